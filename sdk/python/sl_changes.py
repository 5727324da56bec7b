"""Works out what `Scene.refresh` gives. The engine needs none of it, so only a script that uses the result pays."""

from binascii import crc32

import sl_pixels
from sl_config import HEIGHT, WIDTH
from sl_scene import Scene

if False:  # MicroPython has no typing module.
    from typing import Any

_EVERYWHERE = -32768, -32768, 32767, 32767
_result: "list[int]" = [0] * 4


def _was_edited(bitmap: sl_pixels.Bitmap) -> bool:
    return bitmap._address in sl_pixels.edited or bitmap._colors_at in sl_pixels.edited


def _state(item: "Any") -> tuple:
    """A layer's box, what decides its picture, and a box that has changed in any case."""
    if item._look is not None:
        box = item._box()
        return box, (item._bitmap, item._look[1:], item.frame), item._bitmap and _was_edited(item._bitmap) and box
    if hasattr(item, "_bursts"):
        box = item._extent()
        return box, None, box
    if hasattr(item, "_verts"):
        return _EVERYWHERE, (item._count, crc32(item._verts), crc32(item._colors)), None
    x, y = item.x, item.y
    if hasattr(item, "_cells"):
        tiles = item._tileset
        box = x, y, x + item.cols * tiles.width, y + item.rows * tiles.height
        return box, (crc32(item._cells), crc32(item._flips or b"")), _was_edited(tiles) and box
    box = x, y, x + item.width, y + item.height
    if hasattr(item, "_bitmap"):
        return box, crc32(item._bitmap._data), None
    part, item._stale = item._stale, None
    if part:
        part = x + max(part[0], 0), y + max(part[1], 0), x + min(part[2], item.width), y + min(part[3], item.height)
    return box, None, box if item.always_dirty else part


def _find_changes(scene: "Any", repaints: bool) -> "list[int] | None":
    before, now = getattr(scene, "_states", {}), {}
    boxes = [scene._area] if repaints else []
    for fixed, layers in scene._runs:
        dx, dy = (0, 0) if fixed else scene.view
        left, top, right, bottom = (0, 0, WIDTH, HEIGHT) if fixed else scene._area
        for item in layers:
            state = now[id(item)] = _state(item) if item.visible else (None, None, None)
            old = before.get(id(item), (None, None))
            for box in (old[0], state[0]) if state[:2] != old[:2] else state[2:]:
                if box:
                    x0, y0, x1, y1 = box
                    boxes.append((max(x0 + dx, left), max(y0 + dy, top), min(x1 + dx, right), min(y1 + dy, bottom)))
    scene._states = now
    boxes = [box for box in boxes if box[0] < box[2] and box[1] < box[3]]
    if not boxes:
        return None
    for side in range(4):
        _result[side] = (min if side < 2 else max)(box[side] for box in boxes)
    return _result


Scene._find_changes = _find_changes
