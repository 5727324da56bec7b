"""CircuitPython's `supervisor`: the screen, and a clock that counts frames."""

import sl_parts
import sl_screen
from sl_scene import DISPLAY, Display


class Runtime(sl_parts.Partial):
    display: Display = DISPLAY
    autoreload: bool = False


runtime: Runtime = Runtime()


def ticks_ms() -> int:
    sl_screen.ask()
    return sl_screen.now_ns() // 1000000 & 0x1FFFFFFF


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
