import sl_config
import sl_parts
from sl_scene import Scene


def screen() -> "tuple[int, int]":
    return sl_config.WIDTH, sl_config.HEIGHT


def setup(
    display: object = None,
    strip_h: "int | None" = None,
    background: int = 0,
    fast: bool = True,
    top: int = 0,
    bottom: int = 0,
    left: int = 0,
    right: int = 0,
    rgb444: "bool | str" = False,
) -> "tuple[Scene, None, None]":
    """The engine owns the panel and its strips, so only the background and the four bands count."""
    return Scene(background=background, top=top, bottom=bottom, left=left, right=right), None, None


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
