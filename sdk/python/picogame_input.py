import sl_parts
import sl_screen

if False:  # MicroPython has no typing module.
    from typing import Any

UP: int = 1
DOWN: int = 2
LEFT: int = 4
RIGHT: int = 8
A: int = 16
B: int = 32
X: int = 64
Y: int = 128
# No board has these, so they are never pressed.
L1: int = 256
L2: int = 512
R1: int = 1024
R2: int = 2048
START: int = 4096
SELECT: int = 8192
ALL: int = 16383
PICOPAD: tuple = ()


class Buttons(sl_parts.Partial):
    """The board's profile says where the buttons are, so only `sources` counts. Those are read in place of the board's
    buttons: each has a `read()` that gives a mask."""

    UP, DOWN, LEFT, RIGHT, A, B, X, Y, ALL = UP, DOWN, LEFT, RIGHT, A, B, X, Y, ALL
    L1, L2, R1, R2, START, SELECT = L1, L2, R1, R2, START, SELECT

    def __init__(self, profile: object = None, *others: object, sources: "Any" = None, **options: object) -> None:
        self._sources = sources
        self.state = self.prev = self._polls = 0
        # For each button, the poll at which it went down.
        self._since = {}
        self._is_cleared = False

    def clear(self) -> None:
        """A button that is down at the next poll does not count as just pressed."""
        self.state = self.prev = 0
        self._is_cleared = True

    def poll(self) -> int:
        sl_screen.ask()
        now = sl_screen.buttons
        if self._sources is not None:
            now = 0
            for source in self._sources:
                now |= source.read()
        self.prev, self.state = self.state, now
        self._polls += 1
        pressed = now & ~self.prev
        while pressed:
            self._since[pressed & -pressed] = self._polls - self._is_cleared
            pressed &= pressed - 1
        if self._is_cleared:
            self.prev, self._is_cleared = now, False
        return now

    def is_pressed(self, mask: int = ALL) -> bool:
        return self.state & mask != 0

    def just_pressed(self, mask: int = ALL) -> bool:
        return self.state & ~self.prev & mask != 0

    def just_released(self, mask: int = ALL) -> bool:
        return self.prev & ~self.state & mask != 0

    def has(self, mask: int = ALL) -> bool:
        return mask & 255 != 0

    def repeat(self, button: int, delay: int = 15, interval: int = 4) -> bool:
        button &= self.state
        if not button:
            return False
        held = self._polls - self._since[button & -button]
        return held == 0 or (held >= delay and (held - delay) % interval == 0)


class Timer(sl_parts.Partial):
    """Stays active for some frames after a condition was last true, as for a late or an early jump."""

    def __init__(self, frames: int) -> None:
        self.frames, self.t = frames, 0

    @property
    def is_active(self) -> bool:
        return self.t > 0

    def feed(self, condition: object) -> bool:
        self.t = self.frames if condition else max(self.t - 1, 0)
        return self.t > 0

    def charge(self) -> None:
        self.t = self.frames

    def consume(self) -> bool:
        left, self.t = self.t, 0
        return left > 0


def find_pads(vid: "int | None" = None, pid: "int | None" = None) -> list:
    """These boards take no USB gamepads."""
    return []


def __getattr__(name: str) -> object:
    if name == "NAMES":
        return {key: globals()[key] for key in "UP DOWN LEFT RIGHT A B X Y L1 L2 R1 R2 START SELECT".split()}
    raise sl_parts.not_offered(__name__, name)
