"""Gives a game in machine code the tables that its pack has in place of the flash image."""

import struct
import sys

import uctypes


def restore(places: bytearray, memory: bytearray) -> None:
    """Inserts a row in `places` for each. toolchain/share/tables.ts draws the file's layout.

    They are inflated to the far end of the game's memory, from where start-up moves them down, in this order.
    """
    with open(sys.path[1] + "/sl_tables", "rb") as file:
        count, total = struct.unpack("<II", file.read(8))
        space, rows = memoryview(memory)[len(memory) - total :], memoryview(places)
        address = uctypes.addressof(space)
        for _ in range(count):
            number, size, typecode = struct.unpack("<III", file.read(12))
            at = 16 + 16 * number
            rows[at + 16 :] = rows[at:-16]
            struct.pack_into("<IIIBBH", places, at, address, size, 0, typecode, 1, 0)
            address += (size + 3) & ~3
        file.readinto(space)


del sys.modules[__name__]
