"""CircuitPython's `board`. The board's profile has the pins, so only the screen is here."""

import sl_parts
from sl_scene import DISPLAY

__all__ = ["AUDIO", "DISPLAY", "SPEAKER", "board_id"]

board_id: str = "stripline"
# For PWMAudioOut, which takes any pin for the speaker's.
SPEAKER: str = "SPEAKER"
AUDIO: str = SPEAKER


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
