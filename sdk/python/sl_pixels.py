"""picogame's Bitmap and Canvas."""

from array import array

import sl_engine as engine
from sl_config import HANDLE_WORDS
from sl_parts import Partial, shortcut
from uctypes import addressof, bytearray_at

if False:  # MicroPython has no typing module.
    from typing import Any, Callable

RGB565: int = 0
PAL8: int = 1
FLIP_X: int = 1 << 22
FLIP_Y: int = 1 << 23
# Where the engine's glyphs start in a cell of terminalio.FONT.
GLYPH_TOP: int = 3

# The addresses of the pixels and ids of the palettes that were edited in place for this frame. None stands for all.
edited: "set[int | None]" = set()
# The addresses of the buffers that were lent to a Canvas. It changes them unknown to a Bitmap with the same data.
lent: "set[int]" = set()
# The handles that are likely to be edited again.
_restless: "list[array]" = []
_NO_HANDLE = bytes(4 * HANDLE_WORDS)


def new_handle() -> array:
    return array("i", _NO_HANDLE)


def bytes_of(data: "Any") -> bytearray:
    """The bytes of any buffer, where they are."""
    return bytearray_at(addressof(data), len(data) * len(bytes(memoryview(data)[:1])))


def _table_of(palette: "Any") -> array:
    return array("H", palette if isinstance(palette, (list, tuple)) else bytes_of(palette))


def after_frame() -> None:
    """A script tells of an edit afterwards, too late for the frame in flight. So this waits for that frame, if it
    shows a bitmap that is likely to be edited again."""
    if edited:
        edited.clear()
    while _restless:
        engine.touch(_restless.pop())


class Bitmap(Partial):
    """Frames lie side by side in `data`, which is used and not copied. RGB565 pixels are as `rgb565` gives them."""

    _colors: "Any" = None
    _colors_at = 0
    # The engine's copy of a palette that is no array.
    _table: "Any" = None
    # What `render` last saw of it, and its first frame as one block.
    _still: "Any" = None
    _block: "Any" = None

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
        self.stride = stride = stride or width * frames
        self.palette, self.transparent = palette, transparent
        pixels = bytes_of(data)
        if stride < width * frames or len(pixels) < ((height - 1) * stride + width * frames) * (2 - format):
            raise ValueError("Bitmap: data is too short for this width, height, frames and stride")
        if format == PAL8:
            self._colors, self._colors_at = new_handle(), id(palette)
            if type(palette) is not array:
                palette = self._table = _table_of(palette)
            engine.palette_init(self._colors, palette)
        elif addressof(data) & 1:
            data = pixels = bytearray(pixels)
        self._data = data
        self._address: int = addressof(data)
        self._handle = new_handle()
        key = -1 if transparent is None else transparent
        if self._is_block():
            engine.bitmap_init(self._handle, pixels, format, width, height, 1, key, 0, self._colors)
        else:
            engine.sheet_init(self._handle, pixels, format, width, height, frames, key, stride, self._colors)

    def _is_block(self) -> bool:
        return self.stride == self.width and not addressof(self._data) & 3

    def _touch(self) -> None:
        edited.add(self._address)
        if self._colors:
            edited.add(self._colors_at)
        self._renew()

    def _renew(self) -> None:
        if self._table:
            self._table[:] = _table_of(self.palette)[: len(self._table)]
        engine.touch(self._handle)
        _restless.append(self._handle)
        if self._colors:
            engine.touch(self._colors)
        if self._block:
            self._block = None

    def _current(self, view: "Surface") -> array:
        """The handle to draw on this view."""
        if self._address in lent or edited and (None in edited or self._address in edited or self._colors_at in edited):
            self._renew()
        return self._handle if view._engine is engine else view._engine.still(self)

    def _copy(self, data: "Any", palette: "Any", stride: int, frames: int = 1) -> "Bitmap":
        kind, key = self.format, self.transparent
        size = self.width, self.height
        return Bitmap(data, *size, format=kind, palette=palette, frames=frames, stride=stride, transparent=key)

    def _texture(self, view: "Surface") -> array:
        """Mode 7 needs a frame's rows together, from a word boundary on."""
        handle = self._current(view)
        if self._is_block():
            return handle
        if not self._block:
            pixels, size, block = bytes_of(self._data), 2 - self.format, bytearray()
            for start in range(0, self.height * self.stride * size, self.stride * size):
                block += pixels[start : start + self.width * size]
            self._block = self._copy(block, self.palette, 0)
        return self._block._handle


_corners: array = array("h", [0] * 6)
_color: array = array("H", [0])


def forwards(call: object, order: bytes) -> "Callable[[Any], Callable]":
    """Decorates a method that is one call of the engine. `order` picks its arguments by number. A dot is a 1."""
    return shortcut("forward", engine, call, order)


class Surface(Partial):
    """The drawing calls of a Canvas, and of the view that a StripDraw is given."""

    def __init__(self, width: int, height: int, bitmap: "Bitmap | None") -> None:
        self.x = self.y = 0
        self.width, self.height = self._size = width, height
        # While `render` runs, this is what notes the calls.
        self._engine: "Any" = engine
        self._handle = new_handle()
        engine.canvas_init(self._handle, bitmap and bitmap._handle)
        # Where the engine's origin is.
        self._left = self._top = 0

    @shortcut("window", engine, engine.clip)
    def _window(self, left: int, top: int, right: int, bottom: int) -> None:
        self._engine.clip(self._handle, left, top, right - left, bottom - top)

    @forwards(engine.origin, b"01")
    def _origin(self, x: int, y: int) -> None:
        self._engine.origin(self._handle, x, y)

    def _run(self, draw: "Any", *values: object) -> None:
        """Calls a function of the SDK that draws here."""
        if self._engine is engine:
            draw(self._handle, *self._size + values)
        else:
            self._engine.calls.append((draw, (self._handle,) + self._size + values))

    @forwards(engine.clear, b"0")
    def clear(self, color: int) -> None:
        self._engine.clear(self._handle, color)

    @forwards(engine.fill_rect, b"01..2")
    def pixel(self, x: int, y: int, color: int) -> None:
        self._engine.fill_rect(self._handle, x, y, 1, 1, color)

    @forwards(engine.fill_rect, b"01234")
    def fill_rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        self._engine.fill_rect(self._handle, x, y, w, h, color)

    @forwards(engine.rect, b"01234")
    def rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        self._engine.rect(self._handle, x, y, w, h, color)

    @forwards(engine.line, b"01234")
    def line(self, x0: int, y0: int, x1: int, y1: int, color: int) -> None:
        self._engine.line(self._handle, x0, y0, x1, y1, color)

    @forwards(engine.ellipse, b"01223")
    def circle(self, cx: int, cy: int, r: int, color: int) -> None:
        self._engine.ellipse(self._handle, cx, cy, r, r, color)

    @forwards(engine.fill_ellipse, b"01223")
    def fill_circle(self, cx: int, cy: int, r: int, color: int) -> None:
        self._engine.fill_ellipse(self._handle, cx, cy, r, r, color)

    @forwards(engine.ring, b"01234")
    def ring(self, cx: int, cy: int, r: int, thickness: int, color: int) -> None:
        self._engine.ring(self._handle, cx, cy, r, thickness, color)

    @forwards(engine.fill_round_rect, b"012345")
    def fill_round_rect(self, x: int, y: int, w: int, h: int, r: int, color: int) -> None:
        self._engine.fill_round_rect(self._handle, x, y, w, h, r, color)

    def frame3d(self, x: int, y: int, w: int, h: int, light: int, dark: int) -> None:
        """A bevel: `light` along the top and the left, and `dark` along the other two sides."""
        if w > 0 and h > 0:
            self.rect(x, y, w, h, light)
            self.fill_rect(x, y + h - 1, w, 1, dark)
            self.fill_rect(x + w - 1, y, 1, h, dark)

    @forwards(engine.ellipse, b"01234")
    def ellipse(self, cx: int, cy: int, rx: int, ry: int, color: int) -> None:
        self._engine.ellipse(self._handle, cx, cy, rx, ry, color)

    @forwards(engine.fill_ellipse, b"01234")
    def fill_ellipse(self, cx: int, cy: int, rx: int, ry: int, color: int) -> None:
        self._engine.fill_ellipse(self._handle, cx, cy, rx, ry, color)

    def triangle(self, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
        self.line(x0, y0, x1, y1, color)
        self.line(x1, y1, x2, y2, color)
        self.line(x2, y2, x0, y0, color)

    @shortcut("triangle", engine, engine.fill_triangles, _corners, _color)
    def fill_triangle(self, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
        _corners[0], _corners[1], _corners[2] = x0, y0, x1
        _corners[3], _corners[4], _corners[5] = y1, x2, y2
        _color[0] = color
        self._engine.fill_triangles(self._handle, _corners, _color, 1)

    def blit(self, bitmap: Bitmap, x: int, y: int, frame: int = 0, flip_x: bool = False, flip_y: bool = False) -> None:
        style = (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
        self._engine.blit_box(
            self._handle, bitmap._current(self), x, y, bitmap.width, bitmap.height, frame % bitmap.frames, style
        )

    @shortcut("text", engine, engine.text, GLYPH_TOP)
    def text(self, x: int, y: int, s: str, fg: int, font: object = None, bg: "int | None" = None) -> None:
        """In cells of 6 by 12 pixels or, with no font, of 6 by 9."""
        if bg is not None:
            self._engine.fill_rect(self._handle, x, y, len(s) * 6, 12 if font else 9, bg)
        self._engine.text(self._handle, s, x, y + GLYPH_TOP if font else y, fg)

    def road(self, ri0: int, tab: array, rl: array, rr: array, d05: int, d07: int, colors: array) -> None:
        self._engine.road(self._handle, ri0, tab, rl, rr, d05, d07, colors)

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
        self._engine.mode7(self._handle, texture._texture(self), horizon, y_off, z, rx0, ry0, rsx, rsy, cam_x, cam_y)

    def vspans(
        self, x0s: array, x1s: array, tops: array, bots: array, colors: array, n: int, x_off: int = 0, y_off: int = 0
    ) -> None:
        self._engine.vspans(self._handle, x0s, x1s, tops, bots, colors, n, x_off, y_off)

    def fill_triangles(self, verts: array, colors: array, n: int, x_off: int = 0, y_off: int = 0) -> None:
        self._engine.fill_triangles(self._handle, verts, colors, n, x_off, y_off)


class Canvas(Surface):
    """Pixels of its own, or those of `buffer`, in wire order. It is a layer too."""

    visible = True
    _look = None

    def __init__(self, width: int, height: int, *, transparent: "int | None" = None, buffer: "Any" = None) -> None:
        if buffer is None:
            buffer = bytearray(width * height * 2)
        elif addressof(buffer) & 1:
            raise ValueError("Canvas: buffer must start at an even address")
        else:
            lent.add(addressof(buffer))
        self._bitmap = Bitmap(buffer, width, height, transparent=transparent)
        # The engine knows when a canvas draws on its own bitmap.
        self._bitmap._address = -1
        super().__init__(width, height, self._bitmap)

    def move(self, x: int, y: int) -> None:
        self.x, self.y = int(x), int(y)

    def _paint(self, view: Surface, dx: int, dy: int, area: tuple) -> None:
        view.blit(self._bitmap, self.x + dx, self.y + dy)
