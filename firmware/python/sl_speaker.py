"""Sets up the speaker, for a game that has sound. The engine does the rest."""

import sys

import sl_config
import sl_engine as engine
import sl_host
import sl_loop
from machine import PWM, Pin
from micropython import const

if False:  # MicroPython has no typing module.
    from typing import Callable

# Two ticks of samples, and the stack of the interrupt that makes them.
_SPACE_BYTES = const(1280)
_I2S = const(2)
# These set the pin that enables an amplifier, and run or stop I2S. On a board that lacks one, it does nothing.
_enable: "Callable[[int], object]" = bool
_send: "Callable[[int], object]" = bool


def stop() -> None:
    # No branch here, since that is where another Ctrl-C would be raised.
    engine.speaker_play(False)
    # An amplifier may pop, or worse, when its input stops.
    _enable(1 - sl_config.SPEAKER[5])
    engine.speaker_close()
    _send(0)


def start(channel_a: int, channel_b: int, turn: "Callable[[], int]") -> "Callable[[], int]":
    """Gives what is to stand for `turn` until the first frame is finished, which is when sound begins."""
    global _enable, _send
    output, pin, bit_clock, word_clock, enable, enable_on = sl_config.SPEAKER
    if output == _I2S:
        _send = __import__("sl_i2s").start(pin, bit_clock, word_clock).active
        del sys.modules["sl_i2s"], sys.modules["rp2"]
    else:
        PWM(Pin(pin), freq=1000, duty_u16=0)
    engine.sound_start(sl_config.FPS, sl_config.PULSE_US)
    engine.speaker_open(bytearray(_SPACE_BYTES), pin, channel_a, channel_b, output, sl_config.VOLUME)
    if enable is not None:
        _enable = Pin(enable, Pin.OUT, value=enable_on)
    sl_host.speaker_play = engine.speaker_play

    def before_first() -> int:
        sl_loop._next_buttons = after_first
        return turn()

    def after_first() -> int:
        sl_loop._next_buttons = turn
        buttons = turn()
        engine.speaker_play(buttons >= 0)
        return buttons

    return before_first
