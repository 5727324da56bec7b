"""Stands in for `time`, and adds CircuitPython's clock, counted in frames."""

import time as _time
from time import *  # noqa: F403  # pyright: ignore

import sl_config
import sl_screen

# A shorter sleep only paces a loop.
_LEAST_HEARD = 0.06

_slept_at: int = 0


def monotonic_ns() -> int:
    sl_screen.ask()
    return sl_screen.now_ns()


def monotonic() -> float:
    return monotonic_ns() // 1000 / 1000000


def time() -> int:
    """CircuitPython's clock starts in the year 2000."""
    return 946684800 + monotonic_ns() // 1000000000


def sleep(seconds: float) -> None:
    """In a loop that never refreshes, it shows the last scene again. That frame is part of the wait."""
    global _slept_at
    # Sound is made frame by frame, so a wait that is heard needs all of its frames.
    if sl_screen.voices and sl_screen.voices.outputs and seconds >= _LEAST_HEARD:
        for _ in range(max(1, round(seconds * sl_config.FPS))):
            sl_screen.show()
        _slept_at = sl_screen.frames
        return
    ms = round(seconds * 1000)
    has_news = sl_screen.patches and sl_screen.patches.unshown and seconds > 0.1
    if has_news or _slept_at == sl_screen.frames and (sl_screen.scene or sl_screen.patches):
        before = sl_screen.now_ns()
        sl_screen.show()
        ms -= (sl_screen.now_ns() - before) // 1000000
    _slept_at = sl_screen.frames
    if ms > 0:
        sl_screen.earlier_ns += ms * 1000000
        sl_screen.slept_ms += ms
        _time.sleep_ms(ms)  # type: ignore[attr-defined]
