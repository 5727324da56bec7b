"""CircuitPython's audio output. The board's profile says where the speaker is, so no argument counts."""

from sl_voices import Channel, Resource, outputs

if False:  # MicroPython has no typing module.
    from typing import Any


class PWMAudioOut(Channel, Resource):
    def __init__(self, left_channel: object = None, **options: object) -> None:
        pass

    def play(self, sample: "Any", *, loop: bool = False) -> None:
        super().play(sample, loop=loop)
        if self not in outputs:
            outputs.append(self)

    def _stop(self) -> None:
        self.stop()
        if self in outputs:
            outputs.remove(self)
