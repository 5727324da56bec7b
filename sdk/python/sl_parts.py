"""What the picogame modules share."""

import sl_loop

if False:  # MicroPython has no typing module.
    from typing import Any

# The buttons of the frame that is being made.
buttons: int = 0
# The scene that was refreshed last, and whether that was since the clock's last tick.
scene: "Any" = None
refreshed: bool = False


def next_frame() -> None:
    global buttons
    buttons = sl_loop.next_frame()


def fix(value: float) -> int:
    return int(value * 65536)


def not_offered(owner: str, name: str) -> AttributeError:
    return AttributeError("%s.%s is not offered by Stripline. docs/python.md lists what is." % (owner, name))


class Partial:
    """A class of picogame's, which may have more members there."""

    def __getattr__(self, name: str) -> object:
        raise not_offered(type(self).__name__, name)
