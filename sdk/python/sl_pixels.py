"""picogame's Bitmap and Canvas."""

from array import array

import sl_engine as engine
import sl_sdk as sdk
from sl_parts import Partial
from uctypes import addressof, bytearray_at

if False:  # MicroPython has no typing module.
    from typing import Any

RGB565: int = 0
PAL8: int = 1
FLIP_X: int = 1 << 22
FLIP_Y: int = 1 << 23

# Set for a frame in which every bitmap may have been edited in place.
doubt: bool = False
# The addresses of the buffers that were lent to a Canvas. It changes them unknown to a Bitmap with the same data.
_lent: "set[int]" = set()
# The bitmaps that were edited in place for this frame.
_edited: "list[Bitmap]" = []


def _bytes_of(data: "Any") -> bytearray:
    return bytearray_at(addressof(data), len(data) * len(bytes(memoryview(data)[:1])))


def expect_edits() -> None:
    """A script tells of an edit afterwards, too late for the frame in flight. So this waits for that frame, if it
    shows a bitmap that is likely to be edited again."""
    while _edited:
        bitmap = _edited.pop()
        bitmap._is_edited = False
        sdk.touchBitmap(bitmap._own)


class Bitmap(Partial):
    """Frames lie side by side in `data`. RGB565 pixels are in wire order, as `rgb565` gives them."""

    def __init__(
        self,
        data: "Any",
        width: int,
        height: int,
        *,
        format: int = RGB565,
        palette: "Any" = None,
        frames: int = 1,
        stride: int = 0,
        transparent: "int | None" = None,
    ) -> None:
        if format not in (RGB565, PAL8):
            raise ValueError("Bitmap: format must be RGB565 or PAL8")
        if format == PAL8 and palette is None:
            raise ValueError("Bitmap: PAL8 needs a palette")
        self.width, self.height, self.frames, self.format = width, height, frames, format
        self.stride = stride or width * frames
        self.palette, self.transparent = palette, transparent
        self._data = data
        self._address: "int | None" = addressof(data)
        self._is_edited = False
        pixels = _bytes_of(data)
        size = 2 - format
        if self.stride < width * frames or len(pixels) < ((height - 1) * self.stride + width * frames) * size:
            raise ValueError("Bitmap: data is too short for this width, height, frames and stride")
        # The engine wants each frame's rows together, from a word boundary on.
        self._copy = bytearray(width * height * frames * size) if self.stride != width or addressof(data) & 3 else None
        self._pack()
        if isinstance(palette, (bytes, bytearray)):
            palette = array("H", palette)
        key = -1 if transparent is None else transparent
        self._own = sdk.newBitmap(self._copy or pixels, format, width, height, frames, palette if format else None, key)
        self._handle = sdk.bitmapHandle(self._own)

    def _pack(self) -> None:
        if self._copy is None:
            return
        source, size = memoryview(_bytes_of(self._data)), 2 - self.format
        row, at = self.width * size, 0
        for frame in range(self.frames):
            for y in range(self.height):
                start = y * self.stride * size + frame * row
                self._copy[at : at + row] = source[start : start + row]
                at += row

    def _touch(self) -> None:
        sdk.touchBitmap(self._own)
        self._pack()
        if not self._is_edited:
            self._is_edited = True
            _edited.append(self)

    def _current(self) -> "array":
        if doubt or self._address in _lent:
            self._touch()
        return self._handle


_corners: array = array("h", [0] * 6)
_color: array = array("H", [0])


class Surface(Partial):
    """The drawing calls of a Canvas, and of the view that a StripDraw is given."""

    def __init__(self, width: int, height: int, bitmap: "Bitmap | None") -> None:
        self.x = self.y = 0
        self.width, self.height = width, height
        self._own = sdk.newCanvas(bitmap and bitmap._own)
        self._handle = sdk.canvasHandle(self._own)
        # Where the engine's origin is.
        self._left = self._top = 0

    def clear(self, color: int) -> None:
        engine.clear(self._handle, color)

    def pixel(self, x: int, y: int, color: int) -> None:
        engine.fill_rect(self._handle, x, y, 1, 1, color)

    def fill_rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        engine.fill_rect(self._handle, x, y, w, h, color)

    def rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        engine.rect(self._handle, x, y, w, h, color)

    def line(self, x0: int, y0: int, x1: int, y1: int, color: int) -> None:
        engine.line(self._handle, x0, y0, x1, y1, color)

    def circle(self, cx: int, cy: int, r: int, color: int) -> None:
        engine.ellipse(self._handle, cx, cy, r, r, color)

    def fill_circle(self, cx: int, cy: int, r: int, color: int) -> None:
        engine.fill_ellipse(self._handle, cx, cy, r, r, color)

    def ellipse(self, cx: int, cy: int, rx: int, ry: int, color: int) -> None:
        engine.ellipse(self._handle, cx, cy, rx, ry, color)

    def fill_ellipse(self, cx: int, cy: int, rx: int, ry: int, color: int) -> None:
        engine.fill_ellipse(self._handle, cx, cy, rx, ry, color)

    def triangle(self, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
        self.line(x0, y0, x1, y1, color)
        self.line(x1, y1, x2, y2, color)
        self.line(x2, y2, x0, y0, color)

    def fill_triangle(self, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
        _corners[0], _corners[1], _corners[2] = x0, y0, x1
        _corners[3], _corners[4], _corners[5] = y1, x2, y2
        _color[0] = color
        engine.fill_triangles(self._handle, _corners, _color, 1)

    def blit(self, bitmap: Bitmap, x: int, y: int, frame: int = 0, flip_x: bool = False, flip_y: bool = False) -> None:
        style = (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
        engine.blit_box(self._handle, bitmap._current(), x, y, bitmap.width, bitmap.height, frame, style)

    def text(self, x: int, y: int, s: str, fg: int, font: object = None, bg: "int | None" = None) -> None:
        """Always in the engine's own font, of 6 by 9 pixels."""
        if bg is not None:
            engine.fill_rect(self._handle, x, y, len(s) * 6, 9, bg)
        engine.text(self._handle, s, x, y, fg)

    def road(self, ri0: int, tab: array, rl: array, rr: array, d05: int, d07: int, colors: array) -> None:
        engine.road(self._handle, ri0, tab, rl, rr, d05, d07, colors)

    def mode7(
        self,
        texture: Bitmap,
        horizon: int,
        y_off: int,
        z: int,
        rx0: int,
        ry0: int,
        rsx: int,
        rsy: int,
        cam_x: int,
        cam_y: int,
    ) -> None:
        engine.mode7(self._handle, texture._current(), horizon, y_off, z, rx0, ry0, rsx, rsy, cam_x, cam_y)

    def vspans(
        self, x0s: array, x1s: array, tops: array, bots: array, colors: array, n: int, x_off: int = 0, y_off: int = 0
    ) -> None:
        engine.vspans(self._handle, x0s, x1s, tops, bots, colors, n, x_off, y_off)

    def fill_triangles(self, verts: array, colors: array, n: int, x_off: int = 0, y_off: int = 0) -> None:
        engine.fill_triangles(self._handle, verts, colors, n, x_off, y_off)


class Canvas(Surface):
    """Pixels of its own, or those of `buffer`, in wire order. It is a layer too."""

    def __init__(self, width: int, height: int, *, transparent: "int | None" = None, buffer: "Any" = None) -> None:
        if buffer is None:
            buffer = bytearray(width * height * 2)
        elif addressof(buffer) & 3:
            raise ValueError("Canvas: buffer must start at a multiple of 4 bytes")
        else:
            _lent.add(addressof(buffer))
        self._bitmap = Bitmap(buffer, width, height, transparent=transparent)
        # The engine knows when a canvas draws on its own bitmap.
        self._bitmap._address = None
        super().__init__(width, height, self._bitmap)

    def move(self, x: int, y: int) -> None:
        self.x, self.y = x, y

    def _paint(self, scene: "Any", dx: int, dy: int) -> None:
        scene._view.blit(self._bitmap, self.x + dx, self.y + dy)
