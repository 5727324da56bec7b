"""Gives a game in machine code the tables that its pack has in place of the flash image."""

import struct
import sys

import uctypes

if False:  # MicroPython has no typing module.
    from typing import Callable


def restore(places: bytearray, take: "Callable[[int, int], bytearray]", most: int, least: int) -> bytearray:
    """Gives the game's memory, and inserts a row in `places` for each table. toolchain/share/tables.ts has the layout.

    They are inflated to the far end of the memory, from where start-up moves them down, in this order.
    """
    with open(sys.path[1] + "/sl_tables", "rb") as file:
        count, total = struct.unpack("<II", file.read(8))
        tables = file.read(12 * count)
        # Only now, since what it leaves of the heap may be in pieces too small for the buffers of reading.
        memory = take(most, least)
        space, rows = memoryview(memory)[len(memory) - total :], memoryview(places)
        file.readinto(space)
    address = uctypes.addressof(space)
    for index in range(count):
        number, size, typecode = struct.unpack_from("<III", tables, 12 * index)
        at = 16 + 16 * number
        rows[at + 16 :] = rows[at:-16]
        struct.pack_into("<IIIBBH", places, at, address, size, 0, typecode, 1, 0)
        address += (size + 3) & ~3
    return memory


del sys.modules[__name__]
