"""The frame loop, for free play and for lockstep alike."""

import sl_config
from sl_engine import begin_frame, end_frame, engine_init, engine_size, set_buttons

if False:  # MicroPython has no typing module.
    from typing import Callable

_workspace: bytearray = bytearray(engine_size(sl_config.WIDTH, sl_config.HEIGHT, sl_config.STRIP_ROWS))
_next_buttons: "Callable[[], int]"


class Finished(BaseException):
    """Ends a run. It is no Exception, so a game's own handlers let it through."""


def reset_engine() -> None:
    engine_init(_workspace, sl_config.WIDTH, sl_config.HEIGHT, sl_config.STRIP_ROWS)


def next_frame() -> int:
    """Hands over the finished frame, if there is one, and takes the next frame's buttons."""
    buttons = _next_buttons()
    if buttons < 0:
        raise Finished
    set_buttons(buttons)
    return buttons


def run(
    directory: str,
    next_buttons: "Callable[[], int]",
    on_loaded: "Callable[[], Callable[[], int] | None]" = lambda: None,
) -> None:
    """Plays the game until `next_buttons`, which is called before each frame, gives a negative number.

    `on_loaded` may give a function that tidies the heap before each update, until it fails.
    """
    global _next_buttons
    _next_buttons = next_buttons
    sl_config.DIRECTORY = directory
    try:
        from sl_game import draw, update

        tidy = on_loaded()
        while True:
            if tidy and not tidy():
                tidy = None
            next_frame()
            update()
            begin_frame()
            draw()
            end_frame()
    except Finished:
        pass


reset_engine()
