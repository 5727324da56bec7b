"""What the picogame modules share."""

import sys

if False:  # MicroPython has no typing module.
    from typing import Any, Callable

# The simulator sets this, to learn which line made a layer.
note_line: "Callable[[object], object]" = id
# Only a board runs native code.
make_shortcut: "Any" = sys.platform == "rp2" and __import__("sl_shortcuts").make


def shortcut(name: str, *needs: object) -> "Callable[[Any], Callable]":
    """Decorates a function whose usual case firmware/shortcuts has in C, under this name. Change the two together."""
    return lambda function: make_shortcut(name, function, *needs) if make_shortcut else function


def fix(value: float) -> int:
    return int(value * 65536)


def not_offered(owner: str, name: str) -> AttributeError:
    return AttributeError("%s.%s is not offered by Stripline. docs/python.md lists what is." % (owner, name))


def only_in_library(module: str, name: str) -> AttributeError:
    where = "Copy %s.py from https://github.com/MakerClassCZ/picogame-libs to the game's folder." % module
    return AttributeError("%s.%s is not offered by Stripline's own %s. %s" % (module, name, module, where))


class Partial:
    """A class of picogame's, which may have more members there."""

    def __getattr__(self, name: str) -> object:
        raise not_offered(type(self).__name__, name)
