"""Stands in for `os`, and adds CircuitPython's settings."""

import os as _os
from os import *  # noqa: F403  # pyright: ignore

# The build adds those of settings.toml. picogame_fx must know that the picture is not inverted to begin with.
settings: dict = {"PICOGAME_INVERT": 0}


def getenv(key: str, default: object = None) -> object:
    return settings.get(key, default)


def listdir(path: str = "") -> list:
    """On CircuitPython the root is the game's folder, which sl_files has mounted elsewhere."""
    return _os.listdir("/files" if path == "/" else path)
