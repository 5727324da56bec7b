"""Has a board collect its garbage while a frame is on its way to the panel, and not in the middle of the next.

It never lets garbage fill the heap. That would leave what lasts scattered all over it, and no room for a large buffer.
"""

import gc

import sl_config
import sl_engine as engine
from micropython import const

if False:  # MicroPython has no typing module.
    from typing import Any

# In 16ths of the free heap. The more time a frame has left, the less garbage it takes to start a collection.
_WITH_TIME = const(6)
_WITHOUT_TIME = const(9)
_AT_ANY_MOMENT = const(12)
_LEAST_BYTES = const(4096)
# In a heap with less free than this, the gaps are most of it, and are left open.
_ROOMY_BYTES = const(16384)
# Measuring the free heap takes 6 ms, so only one collection in this many is followed by that.
_MEASURE_EVERY = const(16)

# Only a board has these.
_threshold: "Any" = hasattr(engine, "panel_offer") and gc.threshold  # type: ignore[attr-defined]
_free: int = 0
# What closing the heap's gaps has taken of that, since the last collection.
_filled: int = 0
_collections: int = 0
_last_address: int = 0


def _collect_after(sixteenths: int) -> None:
    _threshold(_filled + max((_free - _filled) * sixteenths >> 4, _LEAST_BYTES) if _free else 0)


def tidy() -> None:
    """Call this when a frame is finished."""
    global _free, _filled, _collections, _last_address
    if not _threshold:
        return
    # The first frame waits for a collection, so that the game's time starts after that.
    sixths_left = _free and engine.panel_offer() * sl_config.FPS // 166667
    # MicroPython does not tell how much it has allocated, but collects at the next object if that is past the
    # threshold. After a collection, here or in the frame, the object lies lower than the last frame's.
    _collect_after(max(_WITHOUT_TIME - sixths_left, _WITH_TIME))
    before, _last_address = _last_address, id(object())
    _threshold(-1)
    if _last_address <= before or not _free:
        if _collections % _MEASURE_EVERY == 0:
            _free = gc.mem_free()  # type: ignore[attr-defined]
        _filled = 0
        _collections += 1
    if _free > _ROOMY_BYTES:
        _filled += engine.close_gaps()
    _collect_after(_AT_ANY_MOMENT)
