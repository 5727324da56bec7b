"""Shows on the panel why the game has stopped, or has not started."""

import io
import json
import sys
from array import array

import sl_config
import sl_engine as engine
import sl_loop
from micropython import const
from sl_config import HANDLE_WORDS, HEIGHT, WIDTH

# RGB565 with the bytes swapped.
_DARK_RED = const(0x0060)
_WHITE = const(0xFFFF)
_MARGIN = const(8)
_ADVANCE = const(6)
_LINE_ROWS = const(11)


def _source_places(places: "list[str]") -> "list[str]":
    """The TypeScript behind a traceback's places, from the table in the manifest that docs/formats.md describes."""
    prefix = 'File "sl_game.py", line '
    wanted = [int(place[len(prefix) :].split(",")[0]) for place in places if place.startswith(prefix)]
    with open(sl_config.DIRECTORY + "/stripline.json") as file:
        manifest = json.load(file)
    steps = manifest["lines"]
    for i in range(3, len(steps)):
        steps[i] += steps[i - 3]
    return [
        "%s:%d" % (manifest["sources"][steps[i + 1]], steps[i + 2])
        for line in wanted
        for i in range(0, len(steps), 3)
        if steps[i] == line
    ]


def _lines(error: Exception) -> "list[str]":
    traceback = io.StringIO()
    sys.print_exception(error, traceback)  # type: ignore[attr-defined]
    lines = traceback.getvalue().replace("\n_Uncaught: ", "\n").split("\n")[1:-1]
    # The innermost call first, since the screen may not hold them all.
    places = [line.strip() for line in reversed(lines) if line.startswith('  File "')]
    message = lines[len(places) :]
    if places and "sl_machine.py" in places[0] and message[0].startswith("Fault: "):
        place, found, problem = str(error).partition(": ")
        return problem.split("\n") + ["", place] if found else [place]
    try:
        places = _source_places(places) or places
    except (OSError, MemoryError):
        pass  # A game that is only visiting has no manifest. Python's lines are better than none.
    return message + [""] + places


def show(error: Exception) -> None:
    _show("The game stopped", _lines(error))


def show_skipped(pin: int) -> None:
    lines = ["A button (GPIO %d) was held at" % pin, "power-on. To play, let go of it", "and switch off and on."]
    print("The game was skipped.", *lines)
    _show("Game skipped", lines)


def show_damaged() -> None:
    lines = ["Some of its data on this board has", "been moved, changed or removed."]
    _show("Flash the game again", lines)
    raise RuntimeError(" ".join(["Flash the game again."] + lines))


def _show(title: str, lines: "list[str]") -> None:
    # The game may have stopped in the middle of a frame or a shadow.
    sl_loop.reset_engine()
    screen = array("i", [0] * HANDLE_WORDS)
    engine.canvas_init(screen)
    engine.begin_frame()
    engine.clear(screen, _DARK_RED)
    columns, y = max(1, (WIDTH - 2 * _MARGIN) // _ADVANCE), 3 * _LINE_ROWS
    engine.text(screen, title, _MARGIN, _MARGIN, _WHITE, 2 if 2 * len(title) <= columns else 1)
    for line in lines:
        for start in range(0, len(line) or 1, columns):
            if y < HEIGHT - _LINE_ROWS:
                engine.text(screen, line[start : start + columns], _MARGIN, y, _WHITE)
                y += _LINE_ROWS
    engine.end_frame()
    engine.panel_show()
    # A command waits for the frame in flight.
    engine.panel_command(b"\0")
