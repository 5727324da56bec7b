"""Runs a game that is machine code, and does for it what needs Python. The other side is firmware/runtime/run.c."""

import gc
import struct
import sys
from array import array

import sl_config
import uctypes
from micropython import const
from sl_engine import game_run

_UPDATE = const(1)
_DRAW = const(2)
_MEASURE = const(3)

_PRINT = const(2)
_FAULT = const(3)
_HOST_CALL = const(4)

# The game pauses every 10 ms, so that MicroPython can serve USB and see Ctrl-C.
_SLICE_CYCLES = const(1_250_000)
# What Python needs later, to save a game or to report a frame.
_SPARE_BYTES = const(10240)

_memory: bytearray
_hosted: dict
# The index in `words` of the two details of a request.
_details: int


class Fault(Exception):
    """The game has stopped. The message starts with its own line, so a traceback has nothing to add."""


def _view(code: str, address: int, length: int) -> array:
    # Only bytes can be viewed in place, so an empty array is given a length and items.
    view = array(code)
    struct.pack_into("<II", uctypes.bytearray_at(id(view), 16), 8, length, address)
    return view


# All of memory, so that reading from the game's allocates nothing.
words: array = _view("i", 0, 0x0FFFFFFF)
_bytes: array = _view("B", 0, 0x3FFFFFFF)


def buffer(code: str, at: int) -> array:
    return _view(code, words[at], words[at + 1])


def _call_host(number: int) -> int:
    global _problem
    try:
        return _hosted[number](words[_details] >> 2) or 0
    except (ValueError, OSError) as error:
        # The game reports it, with its own line.
        _problem = (str(error) + "\0").encode()
        words[_details + 1] = uctypes.addressof(_problem)
        return 0


def _serve(request: int) -> None:
    while request:
        answer = 0
        if request == _PRINT:
            sys.stdout.write(_bytes, words[_details], words[_details + 1])  # type: ignore[call-arg]
            print()
        elif request == _FAULT:
            raise Fault(str(buffer("B", _details), "utf-8"))
        elif request >= _HOST_CALL:
            answer = _call_host(request - _HOST_CALL)
        request = game_run(_memory, answer)


def update() -> None:
    request = game_run(_memory, _UPDATE)
    if request:
        _serve(request)


def draw() -> None:
    request = game_run(_memory, _DRAW)
    if request:
        _serve(request)


def measure() -> "tuple[int, int]":
    """The bytes of the game's heap that are free after a collection, and all that it has ever allocated."""
    _serve(game_run(_memory, _MEASURE))
    return words[_details], 4 * words[_details + 1]


def _take(most: int, least: int) -> bytearray:
    # The official firmware for the profile's module has room for `most`. Another gives what it can.
    gc.collect()
    for size in range(most & ~15, least, -1024):
        try:
            return bytearray(size)
        except MemoryError:
            pass
    raise MemoryError("the game needs at least %d bytes in one piece, which the board does not have" % least)


def start(item: int, most: int, least: int, hosted: dict) -> None:
    """Runs the game's top level. `item` is its code's number in the flash image."""
    global _memory, _hosted, _details
    # Its header, and a row for each table, for the code and for the engine.
    places = bytearray(16 * (item + 3))
    with open(sl_config.DIRECTORY + "/sl_places.bin", "rb") as file:
        is_packed = file.readinto(places) < len(places)
    gc.collect()
    most = min(most, gc.mem_free() - _SPARE_BYTES)  # type: ignore[attr-defined]
    _memory = __import__("sl_tables").restore(places, _take, most, least) if is_packed else _take(most, least)
    _hosted = hosted
    _details = uctypes.addressof(_memory) // 4 + 4
    # emulator/image.ts draws the file's layout, and firmware/runtime/state.h that of the memory.
    code = struct.unpack_from("<I", places, 16 + 16 * item)[0]
    slice_cycles = _SLICE_CYCLES if sys.platform == "rp2" else 0
    struct.pack_into("<III", _memory, 0, words[code // 4], uctypes.addressof(places) + 16, slice_cycles)
    _serve(game_run(_memory, 0))
