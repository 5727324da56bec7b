import sl_parts

UP: int = 1
DOWN: int = 2
LEFT: int = 4
RIGHT: int = 8
A: int = 16
B: int = 32
X: int = 64
Y: int = 128
ALL: int = 255


class Buttons(sl_parts.Partial):
    """The board's profile says where the buttons are, so no argument counts."""

    UP, DOWN, LEFT, RIGHT, A, B, X, Y, ALL = UP, DOWN, LEFT, RIGHT, A, B, X, Y, ALL

    def __init__(self, profile: object = None, *others: object, **options: object) -> None:
        self.clear()

    def clear(self) -> None:
        self._now = self._before = 0
        self._polls = 0
        self._since = {1 << bit: 0 for bit in range(8)}

    def poll(self) -> int:
        self._before, self._now = self._now, sl_parts.buttons
        self._polls += 1
        if self._now != self._before:
            for button in self._since:
                if self.just_pressed(button):
                    self._since[button] = self._polls
        return self._now

    def is_pressed(self, mask: int = ALL) -> bool:
        return self._now & mask != 0

    def just_pressed(self, mask: int = ALL) -> bool:
        return self._now & ~self._before & mask != 0

    def just_released(self, mask: int = ALL) -> bool:
        return self._before & ~self._now & mask != 0

    def has(self, mask: int = ALL) -> bool:
        return mask & ALL != 0

    def repeat(self, button: int, delay: int = 15, interval: int = 4) -> bool:
        held = self._polls - self._since[button]
        return self.is_pressed(button) and (held == 0 or (held >= delay and (held - delay) % interval == 0))


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
