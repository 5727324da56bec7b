"""CircuitPython's built-in font: the engine's glyphs, in its cell of 6 by 12 pixels."""

from array import array

from micropython import const
from sl_parts import shortcut
from sl_pixels import Canvas

if False:  # MicroPython has no typing module.
    from typing import Any

# A label is drawn this many characters at a time.
_RUN = const(8)


@shortcut("narrow")
def _narrow(out: bytearray, at: int, stride: int, pixels: bytearray, pixels_stride: int, width: int, rows: int) -> None:
    """Copies the low byte of each 16-bit pixel."""
    for row in range(rows):
        for x in range(width):
            out[at + row * stride + x] = pixels[2 * (row * pixels_stride + x)]


class Glyph:
    """It is its own bitmap, in which it is the only tile."""

    width = shift_x = 6
    height = 12
    tile_index = dx = dy = shift_y = 0

    def __init__(self, pixels: array) -> None:
        self.bitmap, self._pixels = self, pixels

    def __getitem__(self, at: "tuple[int, int] | int") -> int:
        return self._pixels[at if isinstance(at, int) else at[1] * 6 + at[0]]


class BuiltinFont:
    _cell = Canvas(6, 12)
    _run: "Canvas | None" = None

    def get_bounding_box(self) -> "tuple[int, int]":
        return 6, 12

    def get_glyph(self, codepoint: int) -> "Glyph | None":
        # The engine draws a box for a character that it lacks, such as DEL.
        pixels = self._pixels_of(codepoint if codepoint >= 32 else 127)
        return None if not 32 <= codepoint < 127 and pixels == self._pixels_of(127) else Glyph(pixels)

    def _compose(self, text: str, out: bytearray, stride: int, cells: int) -> bool:
        """Fills the first cells of an 8-bit picture with text, as 1 on 0. False unless that is plain ASCII, and fits.
        toolchain/python/labels.ts has picogame's labels try this first."""
        if type(text) is not str or type(out) is not bytearray or not 6 * cells <= stride <= len(out) // 12:
            return False
        # MicroPython searches all its names for each new string, but not for bytes.
        codes: "Any" = text.encode()
        if codes and (min(codes) < 32 or max(codes) > 126):
            return False
        run = self._run = self._run or Canvas(6 * _RUN, 12)
        for first in range(0, cells, _RUN):
            run.clear(0)
            run.text(0, 0, codes[first : first + _RUN], 1, self)
            _narrow(out, 6 * first, stride, run._bitmap._data, 6 * _RUN, 6 * min(_RUN, cells - first), 12)
        return True

    def _pixels_of(self, codepoint: int) -> array:
        self._cell.clear(0)
        self._cell.text(0, 0, chr(codepoint), 1, self)
        return array("H", self._cell._bitmap._data)


FONT: BuiltinFont = BuiltinFont()
