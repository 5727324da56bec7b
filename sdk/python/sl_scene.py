"""picogame's Scene and its layers."""

from array import array

import sl_engine as engine
import sl_parts
import sl_screen
from micropython import const
from sl_config import HEIGHT, WIDTH
from sl_parts import Partial, shortcut
from sl_pixels import FLIP_X, FLIP_Y, Bitmap, Surface, edited, lent, new_handle

if False:  # MicroPython has no typing module.
    from typing import Any

_DIAGONAL = const(1 << 21)
_WHOLE = 0, 0, WIDTH, HEIGHT


class Display(Partial):
    """The board's screen. The engine owns it, so no argument counts."""

    width: int = WIDTH
    height: int = HEIGHT
    rotation: int = 0
    auto_refresh: bool = False
    root_group: object = None

    def __init__(self, display: object = None, *, rgb444: bool = False) -> None:
        pass

    def render(
        self,
        sprites: "Any",
        buffer_a: object,
        buffer_b: object,
        x0: int,
        y0: int,
        x1: int,
        y1: int,
        *,
        background: int = 0,
    ) -> None:
        import sl_patches

        sl_patches.render(self, sprites, None, x0, y0, x1, y1, background=background)


DISPLAY: Display = Display()


def check_layer(item: object) -> None:
    if not hasattr(item, "_look"):
        raise TypeError("A layer is a Sprite, Tilemap, Particles, Canvas, StripDraw or Triangles")


@shortcut("layers", engine, engine.blit_box, edited, lent)
def paint(view: Surface, layers: "Any", dx: int, dy: int, area: tuple) -> None:
    """`area` is what the view is clipped to. A call for every sprite would be slow, so upright ones are drawn here."""
    canvas, blit = view._handle, view._engine.blit_box
    careful = edited or lent or view._engine is not engine
    for item in layers:
        if item.visible:
            look = item._look
            if look is not None:
                handle, x, y, width, height, frames, style, turning = look or item._work_out()
                if turning is None:
                    if careful:
                        handle = item._bitmap._current(view)
                    blit(canvas, handle, item._x + x + dx, item._y + y + dy, width, height, item.frame % frames, style)
                    continue
            item._paint(view, dx, dy, area)


class Scene(Partial):
    """Records its layers anew at each refresh. The two buffers are not used."""

    # The build sets this for a script that uses what `refresh` gives.
    _find_changes: "Any" = None

    def __init__(
        self,
        display: object = None,
        buffer_a: object = None,
        buffer_b: object = None,
        *,
        background: int = 0,
        top: int = 0,
        bottom: int = 0,
        left: int = 0,
        right: int = 0,
    ) -> None:
        self.display = display or DISPLAY
        self.view = (0, 0)
        self._background = background
        self._area = left, top, WIDTH - right, HEIGHT - bottom
        # Runs of layers that are all fixed or all not.
        self._runs: "list[tuple[bool, list]]" = []
        self._repaints = True

    def add(self, item: "Any", *, fixed: bool = False) -> "Any":
        check_layer(item)
        sl_parts.note_line(item)
        if not self._runs or self._runs[-1][0] != bool(fixed):
            self._runs.append((bool(fixed), []))
        self._runs[-1][1].append(item)
        return item

    def add_all(self, items: "Any") -> None:
        for item in items:
            self.add(item)

    def remove(self, item: object) -> None:
        if not any(item in layers for _, layers in self._runs):
            raise ValueError("Scene.remove: the item is not in the scene")
        runs = [(fixed, [layer for layer in layers if layer is not item]) for fixed, layers in self._runs]
        self._runs, self._repaints = [run for run in runs if run[1]], True

    def set_view(self, ox: int, oy: int) -> None:
        view = int(ox), int(oy)
        if view != self.view:
            self.view, self._repaints = view, True

    def invalidate(self) -> None:
        """Paints over what `render` drew, and looks at every bitmap again."""
        self._repaints = True
        edited.add(None)

    def refresh(self) -> "list[int] | None":
        """Shows one frame, and waits until the next is due. Gives [x1, y1, x2, y2] around what changed, or None."""
        repaints = self._repaints or sl_screen.scene is not self
        self._repaints, sl_screen.scene = False, self
        changes = self._find_changes and self._find_changes(repaints)
        if repaints and sl_screen.patches:
            sl_screen.patches.show_uncovered(self._area)
        else:
            sl_screen.show()
        return changes

    def _draw(self) -> None:
        view, area = sl_screen.view, self._area
        view._window(*area)
        engine.clear(view._handle, self._background)
        for fixed, layers in self._runs:
            # Only a fixed layer may paint in the bands.
            if fixed:
                view._window(0, 0, WIDTH, HEIGHT)
                paint(view, layers, 0, 0, _WHOLE)
                view._window(*area)
            else:
                paint(view, layers, self.view[0], self.view[1], area)


class Layer(Partial):
    visible = True
    # Only a sprite has one.
    _look = None


class StripDraw(Layer):
    """`callback(view, vx, vy, vw, vh)` runs once a frame, with a view of all of the rectangle that is on the screen."""

    # What was invalidated since the last refresh, from its corner.
    _stale: "Any" = None

    def __init__(
        self,
        callback: "Any",
        x: int = 0,
        y: int = 0,
        width: int = 0,
        height: int = 0,
        *,
        always_dirty: bool = True,
    ) -> None:
        self._callback = callback
        self.x, self.y, self.width, self.height = x, y, width, height
        self.always_dirty = always_dirty

    def invalidate(self, x: int = 0, y: int = 0, w: int = 0, h: int = 0) -> None:
        """The engine finds what has changed, so this counts only for what `refresh` gives."""
        if w <= 0 or h <= 0:
            x, y, w, h = 0, 0, self.width, self.height
        old = self._stale or (x, y, x, y)
        self._stale = min(x, old[0]), min(y, old[1]), max(x + w, old[2]), max(y + h, old[3])

    @shortcut("strip")
    def _paint(self, view: Surface, dx: int, dy: int, area: tuple) -> None:
        if self.width <= 0:
            return
        dx += self.x
        dy += self.y
        left, top = max(dx, area[0]), max(dy, area[1])
        right, bottom = min(dx + self.width, area[2]), min(dy + self.height, area[3])
        if left < right and top < bottom:
            view._window(left, top, right, bottom)
            view._origin(left, top)
            view._left, view._top, view.width, view.height = left, top, right - left, bottom - top
            self._callback(view, left, top, right - left, bottom - top)
            view._origin(0, 0)
            view._window(*area)


class Triangles(Layer):
    """The first `count` triangles of two tables, as `Canvas.fill_triangles` takes them, in screen space."""

    def __init__(self, verts: array, colors: array) -> None:
        self._verts, self._colors = verts, colors
        self._count = 0

    @property
    def count(self) -> int:
        return self._count

    @count.setter
    def count(self, value: int) -> None:
        self._count = max(0, min(int(value), len(self._colors), len(self._verts) // 6))

    def _paint(self, view: Surface, dx: int, dy: int, area: tuple) -> None:
        view._engine.fill_triangles(view._handle, self._verts, self._colors, self._count)


class Tilemap(Layer):
    # A second byte for each cell, once a tile is flipped.
    _flips: "Any" = None

    def __init__(self, tileset: Bitmap, cols: int, rows: int) -> None:
        self.x = self.y = 0
        self.cols, self.rows = cols, rows
        self._tileset = tileset
        self._cells = bytearray(cols * rows)
        self._handle = new_handle()
        engine.tilemap_init(self._handle, tileset._handle, cols, rows, self._cells)

    @shortcut("tile", engine.tile_set)
    def tile(
        self,
        tx: int,
        ty: int,
        value: "int | None" = None,
        *,
        flip_x: bool = False,
        flip_y: bool = False,
        transpose: bool = False,
    ) -> int:
        """Reads a cell or, with a value, sets it. Off the map, it reads 0 and sets nothing."""
        if tx < 0 or ty < 0 or tx >= self.cols or ty >= self.rows:
            return 0
        if value is None:
            return self._cells[ty * self.cols + tx]
        cell = value & 255
        if flip_x or flip_y or transpose:
            if not self._flips:
                self._flips = bytearray(len(self._cells))
                engine.tilemap_widen(self._handle, self._flips)
            # picogame flips a tile before it swaps the axes, and the engine after.
            if transpose:
                flip_x, flip_y, cell = flip_y, flip_x, cell | _DIAGONAL
            cell |= (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
        engine.tile_set(self._handle, tx, ty, cell)
        return value

    def fill(self, value: int) -> None:
        engine.touch(self._handle)
        # A row at a time, since a large map may not fit in RAM twice.
        row, unflipped = bytes((value,)) * self.cols, bytes(self.cols)
        for start in range(0, len(self._cells), self.cols):
            self._cells[start : start + self.cols] = row
            if self._flips:
                self._flips[start : start + self.cols] = unflipped

    def move(self, x: int, y: int) -> None:
        self.x, self.y = int(x), int(y)

    def _paint(self, view: Surface, dx: int, dy: int, area: tuple) -> None:
        self._tileset._current(sl_screen.view)
        view._engine.tilemap(view._handle, self._handle, self.x + dx, self.y + dy)
