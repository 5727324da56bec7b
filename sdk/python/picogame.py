"""The engine, under picogame's names."""

from array import array

import sl_engine
import sl_parts
import sl_sdk
from sl_pixels import PAL8, RGB565, Bitmap, Canvas
from sl_scene import Scene, Sprite, StripDraw, Tilemap, Triangles

__all__ = ["FPU", "PAL8", "RGB565", "Bitmap", "Canvas", "Scene", "Sprite", "StripDraw", "Tilemap", "Triangles"]
__all__ += ["project", "raycast", "rgb565", "road_edges"]

# The RP2040 has none, so `project` takes 16.16 integers.
FPU: bool = False


def rgb565(r: int, g: int, b: int) -> int:
    return sl_sdk.color(r, g, b)


def road_edges(rl: array, rr: array, hw: array, n: int, cx0: int, dist: int, cfg: array) -> None:
    sl_engine.road_edges(rl, rr, hw, n, cx0, dist, cfg)


def project(cam: array, pts: array, n: int, out_sx: array, out_sy: array) -> None:
    sl_engine.project(cam, pts, n, out_sx, out_sy)


def raycast(
    map: "bytes | bytearray",
    mw: int,
    mh: int,
    posx: int,
    posy: int,
    lrx: int,
    lry: int,
    srx: int,
    sry: int,
    sh: int,
    stride: int,
    ncols: int,
    wcolors: array,
    top: array,
    bot: array,
    col: array,
    dist: array,
    runs: "array | None" = None,
) -> "int | None":
    """Gives the number of runs, if there is a buffer for them."""
    count = sl_engine.raycast(
        map, mw, mh, posx, posy, lrx, lry, srx, sry, sh, stride, ncols, wcolors, top, bot, col, dist, runs
    )
    return None if runs is None else count


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
