"""Shows on the panel why the game has stopped."""

import io
import sys
from array import array

import sl_engine as engine
import sl_loop
from micropython import const
from sl_config import HANDLE_WORDS, HEIGHT, WIDTH

# RGB565 with the bytes swapped.
_DARK_RED = const(0x0060)
_WHITE = const(0xFFFF)
_MARGIN = const(8)
_ADVANCE = const(6)
_LINE_ROWS = const(11)


def _lines(error: Exception) -> "list[str]":
    traceback = io.StringIO()
    sys.print_exception(error, traceback)
    lines = traceback.getvalue().split("\n")[1:-1]
    places = [line.strip() for line in lines if line.startswith('  File "')]
    # The innermost call first, since the screen may not hold them all.
    return lines[len(places) :] + [""] + places[::-1]


def show(error: Exception) -> None:
    # The game may have stopped in the middle of a frame or a shadow.
    sl_loop.reset_engine()
    screen = array("i", [0] * HANDLE_WORDS)
    engine.canvas_init(screen)
    engine.begin_frame()
    engine.clear(screen, _DARK_RED)
    engine.text(screen, "The game stopped", _MARGIN, _MARGIN, _WHITE, 2)
    columns, y = max(1, (WIDTH - 2 * _MARGIN) // _ADVANCE), 3 * _LINE_ROWS
    for line in _lines(error):
        for start in range(0, len(line) or 1, columns):
            if y < HEIGHT - _LINE_ROWS:
                engine.text(screen, line[start : start + columns], _MARGIN, y, _WHITE)
                y += _LINE_ROWS
    engine.end_frame()
    engine.panel_show()
