"""What CircuitPython's audio modules share: the sources that are playing, each of which has a turn in every frame."""

from math import floor, frexp, ldexp

import sl_screen

if False:  # MicroPython has no typing module.
    from typing import Any

# As in engine-c/include/sound.h, which also has the fields of a patch.
FULL: int = 32767
TICK_RATE: int = 350
PULSE, TRIANGLE, SAW, SINE, NOISE, PLAIN = range(6)

outputs: "list[Channel]" = []
sl_screen.voices = __import__("sl_voices")


# A board's logarithms and powers differ from the simulator's in their last bits. These series, good to a cent, do not.
def pitch_of(hz: float) -> int:
    """Of an oscillator."""
    part, octaves = frexp(max(hz, 1) / 22050)
    x = (part - 1) / (part + 1)
    return max(0, min(int(4096 * (16 + octaves) + x * (11818.6 + x * x * (3939.5 + x * x * 2570)) + 0.5), 65535))


def two_to(power: float) -> float:
    x = power % 1
    return ldexp(1 + x * (0.693 + x * (0.2416 + x * (0.0517 + x * 0.0137))), floor(power))


def step() -> None:
    for output in outputs:
        output._step(1.0)


class Channel:
    """Plays one source. A source has `_start(loop)`, `_stop()`, and `_step(gain)`, which is false once it has ended."""

    level: float = 1.0
    loop: bool = False
    _source: "Any" = None
    _kept: tuple = (None,)

    @property
    def playing(self) -> bool:
        # A script may wait in a loop for this to change.
        sl_screen.ask()
        return self._source is not None

    def play(self, sample: "Any", *, loop: bool = False) -> None:
        if not hasattr(sample, "_step"):
            raise TypeError("play takes a RawSample, WaveFile, Synthesizer, MidiTrack or Mixer")
        self.stop()
        # The last one is kept while it fades.
        self._source, self.loop, self._kept = sample, loop, (sample, self._kept[0])
        sample._start(loop)

    def stop(self) -> None:
        if self._source:
            self._source._stop()
            self._source = None

    def _step(self, gain: float) -> None:
        if self._source and not self._source._step(gain * self.level):
            self._source = None


class Resource:
    """CircuitPython's audio objects can be given back, and used in `with`."""

    def deinit(self) -> None:
        self._stop()

    def _start(self, loop: bool) -> None:
        pass

    def _stop(self) -> None:
        pass

    def __enter__(self) -> "Any":
        return self

    def __exit__(self, *error: object) -> None:
        self.deinit()
