"""Plays the game on the panel, with the board's buttons, speaker and saves."""

# ruff: noqa: E402
import gc
import sys
import time

# Whatever lasts should lie low in the heap, which leaves the rest in one piece for the game.
gc.threshold(4096)  # type: ignore[attr-defined]

import sl_check
import sl_config
import sl_host
import sl_loop
from micropython import const
from rp2 import DMA
from sl_engine import close_gaps, panel_buttons, panel_command, panel_park, panel_show, panel_stop

if False:  # MicroPython has no typing module.
    from typing import Callable

# A soft reset does not start the clock again.
_POWER_ON_MS = const(4000)
_NOP = const(b"\0")
_whole: bool = sl_check.whole
del sl_check
_pins: int = 0
_buttons: int = 0


def next_buttons() -> int:
    """Shows the finished frame, waits until the next update is due, and reads the buttons for it."""
    global _pins, _buttons
    # MicroPython serves USB only between bytecodes, and a host gives a new device 2 ms to take its address.
    while panel_show():
        pass
    held = panel_buttons()
    if held != _pins:
        _pins, _buttons = held, 0
        # Chords come first, and use up their pins.
        for pins, bit in sl_config.BUTTONS:
            if held & pins == pins:
                held ^= pins
                _buttons |= bit
    return _buttons


def _serve_usb(always: bool = True) -> None:
    # MicroPython serves USB, and raises KeyboardInterrupt, at a branch.
    if always:
        return


def _forget(*modules: str) -> None:
    for module in modules:
        if module in sys.modules:
            # A stale address on the stack could keep the module itself alive.
            sys.modules.pop(module).__dict__.clear()
    gc.collect()


def _on_loaded() -> "Callable[[], int] | None":
    gc.collect()
    return None if "sl_machine" in sys.modules else close_gaps


def play(
    directory: str,
    turn: "Callable[[], int]" = next_buttons,
    save_path: "str | None" = sl_config.SAVE_PATH,
    save: "bytes | None" = None,
) -> None:
    """Without a `save_path`, the game starts with `save` and keeps its saves in memory."""
    channels = [DMA() for _ in range(4 if sl_config.SPEAKER else 2)]
    close_speaker: "Callable[[], object]" = bool
    try:
        held = __import__("sl_panel").start(channels[0].channel, channels[1].channel, _serve_usb)
        # The rest of rp2 is its PIO assembler, which is no use to a game.
        sys.modules.pop("rp2", None)
        _forget("sl_check", "sl_panel", "sl_chip", "sl_wiring")
        if not _whole:
            __import__("sl_fault").show_damaged()
        if held and turn is next_buttons and time.ticks_ms() < _POWER_ON_MS:  # type: ignore[attr-defined]
            __import__("sl_fault").show_skipped(held[0])
            return
        sl_host.start(save_path)
        sl_host.saved, sl_host.park = save, panel_park
        if sl_config.SPEAKER:
            from sl_speaker import stop as close_speaker

            turn = __import__("sl_speaker").start(channels[2].channel, channels[3].channel, turn)
        gc.threshold(-1)  # type: ignore[attr-defined]
        try:
            sl_loop.run(directory, turn, _on_loaded)
        except Exception as error:
            sl_host.speaker_play(False)
            # The game or its draw list may have used up the heap.
            sl_loop.reset_engine()
            _forget("sl_game", "sl_machine")
            __import__("sl_fault").show(error)
            raise
        # A command waits for the frame in flight.
        panel_command(_NOP)
    finally:
        # A soft reset would leave DMA and its interrupts running over a heap that is being reused. So no branch comes
        # before these two calls, since that is where another Ctrl-C would be raised.
        panel_stop()
        close_speaker()
        for channel in channels:
            channel.close()
