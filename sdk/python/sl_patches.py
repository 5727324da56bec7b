"""picogame's `render`. There is no frame buffer to keep what it draws, so its calls are noted as a patch, and made
again in every frame until something is drawn over it."""

from array import array

import sl_engine as engine
import sl_parts
import sl_pixels
import sl_scene
import sl_screen
from sl_config import HEIGHT, WIDTH
from sl_pixels import Bitmap, bytes_of

if False:  # MicroPython has no typing module.
    from typing import Any

# Boxes that do not overlap, each as (left, top, right, bottom, calls).
_patches: "list[tuple]" = []
# The calls of those that no frame has shown yet.
unshown: "list[list]" = []
# sl_files sets this, to find pixels in the file that they were read from.
find_in_flash: "Any" = None


class _Notes:
    """Stands in for the engine."""

    calls: list

    def __getattr__(self, name: str) -> "Any":
        call = getattr(engine, name)
        if name in ("vspans", "fill_triangles", "road", "particles_fill"):
            # The script may fill its tables again.
            def note(*values: "Any") -> None:
                copies = tuple(value[:] if type(value) is array else value for value in values[1:])
                self.calls.append((call, values[:1] + copies))
        else:

            def note(*values: "Any") -> None:
                self.calls.append((call, values))

        setattr(self, name, note)
        return note

    def clip(self, canvas: array, x: int, y: int, width: int, height: int) -> None:
        self.calls.append((None, (x, y, x + width, y + height)))

    def still(self, bitmap: Bitmap) -> array:
        """The handle of a bitmap that keeps today's picture. A script may fill one buffer again for each call."""
        data, palette, still = bitmap._data, bitmap.palette, bitmap._still
        is_sheet = bitmap.frames > 1 and bitmap._address not in sl_pixels.edited
        if type(data) is bytes or is_sheet or bitmap._address < 0:
            return bitmap._handle
        pixels = bytes_of(data)
        if not still or pixels != still._data or palette != still.palette:
            data = find_in_flash and find_in_flash(pixels) or bytes(pixels)
            still = bitmap._still = bitmap._copy(data, palette and palette[:], bitmap.stride, bitmap.frames)
        return still._handle


_view: sl_pixels.Surface = sl_pixels.Surface(WIDTH, HEIGHT, None)
_view._engine = _Notes()
_view._handle = sl_screen.view._handle


def render(
    display: object, sprites: "Any", buffer: object, x0: int, y0: int, x1: int, y1: int, *, background: int = 0
) -> None:
    """Draws layers over a box of the screen. They show from the next frame on."""
    box = max(x0, 0), max(y0, 0), min(x1, WIDTH), min(y1, HEIGHT)
    if box[0] >= box[2] or box[1] >= box[3]:
        return
    sl_screen.patches = __import__("sl_patches")
    # A script with neither a scene nor a clock has finished a frame when it draws the same box again.
    if not (sl_screen.scene or sl_screen.has_clock) and any(p[:4] == box and _is_unshown(p) for p in _patches):
        sl_screen.show()
    for item in sprites:
        sl_scene.check_layer(item)
    calls = _view._engine.calls = []
    sl_parts.note_line(calls)
    _view.clear(background)
    sl_scene.paint(_view, sprites, 0, 0, box)
    _cut(box, True)
    _patches.append(box + (calls,))
    unshown[:] = [patch[4] for patch in _patches if patch[4] is calls or _is_unshown(patch)]


def _is_unshown(patch: tuple) -> bool:
    for calls in unshown:
        if calls is patch[4]:
            return True
    return False


def _cut(box: tuple, even_unshown: bool) -> None:
    """Takes a box out of the patches."""
    x0, y0, x1, y1 = box
    kept = []
    for patch in _patches:
        left, top, right, bottom, calls = patch
        if x0 >= right or x1 <= left or y0 >= bottom or y1 <= top or not even_unshown and _is_unshown(patch):
            kept.append(patch)
            continue
        upper, lower = max(top, y0), min(bottom, y1)
        rows = (left, top, right, upper), (left, lower, right, bottom)
        for rest in rows + ((left, upper, x0, lower), (x1, upper, right, lower)):
            if rest[0] < rest[2] and rest[1] < rest[3]:
                kept.append(rest + (calls,))
    _patches[:] = kept


def show_uncovered(area: tuple) -> None:
    """Shows a frame in which a scene paints all of its area. Even so, each patch is seen once."""
    _cut(area, False)
    is_late = bool(unshown)
    sl_screen.show()
    if is_late:
        _cut(area, True)


@sl_parts.shortcut("replay")
def _replay(view: sl_pixels.Surface, patch: tuple) -> None:
    left, top, right, bottom, calls = patch
    view._window(left, top, right, bottom)
    for call, values in calls:
        if call:
            call(*values)
        else:
            view._window(max(left, values[0]), max(top, values[1]), min(right, values[2]), min(bottom, values[3]))


def paint() -> None:
    for patch in _patches:
        _replay(sl_screen.view, patch)
    unshown.clear()
