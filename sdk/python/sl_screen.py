"""Turns what a script has drawn into frames, and counts them."""

import sl_config
import sl_engine as engine
import sl_heap
import sl_loop
import sl_pixels
from micropython import const
from sl_config import HEIGHT, WIDTH

if False:  # MicroPython has no typing module.
    from typing import Any

# A script that asks for the buttons or the time this often in one frame is waiting for them to change.
_PATIENCE = const(200)

view: sl_pixels.Surface = sl_pixels.Surface(WIDTH, HEIGHT, None)
# The scene that was refreshed last.
scene: "Any" = None
# The modules sl_patches and sl_voices, once the script has used `render` or made a sound.
patches: "Any" = None
voices: "Any" = None
inverted: bool = False
# Whether a frame has been shown since the script last waited.
refreshed: bool = False
has_clock: bool = False
# The game's time is `frames` at today's rate, after `earlier_ns`.
frames: int = 0
earlier_ns: int = 0
# How long the script has slept since the last frame. The simulator reads it too.
slept_ms: int = 0
_questions: int = 0
# The buttons of the frame that is being made.
buttons: int = sl_loop.next_frame()


def show() -> None:
    """Shows one frame, and waits until the next is due."""
    global buttons, earlier_ns, frames, refreshed, slept_ms, _questions
    engine.begin_frame()
    # A callback that raised an exception has left its own.
    view._origin(0, 0)
    if scene:
        scene._draw()
    if patches:
        patches.paint()
    if inverted:
        view._window(0, 0, WIDTH, HEIGHT)
        engine.invert(view._handle)
    engine.end_frame()
    if voices:
        voices.step()
    sl_heap.tidy()
    buttons = sl_loop.next_frame()
    frames += 1
    if slept_ms:
        # That much of this frame's wait had passed already.
        earlier_ns, slept_ms = earlier_ns - min(slept_ms * 1000000, 1000000000 // sl_config.FPS), 0
    refreshed, _questions = True, 0
    sl_pixels.after_frame()


def pause() -> None:
    """Ends a turn of the script's loop, with a frame if it has had none and there is something to show."""
    global refreshed
    if not refreshed and (scene or patches):
        show()
    refreshed = False


def ask() -> None:
    global _questions
    _questions += 1
    if _questions > _PATIENCE:
        show()


def now_ns() -> int:
    return earlier_ns + frames * 1000000000 // sl_config.FPS
