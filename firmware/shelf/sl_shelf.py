"""Starts the menu or a game, and gets back to the menu. It asks of a game only what every version of Stripline has."""

import gc
import json
import os
import sys
from time import sleep_ms  # type: ignore[attr-defined]

import deflate
import machine
import sl_shelf_wiring as wiring
import vfs
from micropython import const

if False:  # MicroPython has no typing module.
    from typing import Callable

HOME = const("/stripline/")
MENU = const("/stripline/game-menu")
NEXT = const("/stripline/next")
SETTINGS = const("/stripline/settings.json")
LEVELS = const(8)
_MODULES = const("/sl_modules")
_FILE = const((0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0))
_TICK_MS = const(100)
_HOLD_TICKS = const(10)
# A game that has not finished a frame by then is stuck, or has caught what should have ended it.
_RESET_TICKS = const(25)
_ERROR_TICKS = const(150)

_ticks: int = 0


def _find(pack: str, name: str) -> tuple:
    """A pack at the start of one of its files, and whether that is a patch. toolchain/share/pack.ts has the layout."""
    key = b" " + name.encode() + b":"
    while pack != "-":
        file = open(pack, "rb")
        index = file.readline()
        at = index.find(key) + len(key)
        if at >= len(key):
            offset = index[at : index.find(b" ", at)]
            file.seek(int(offset.rstrip(b"^")), 1)
            return file, b"^" in offset
        file.close()
        pack = index.split(b" ", 2)[1].decode()
    raise OSError(2)


def unpack(pack: str, name: str) -> object:
    """A file in a pack, to read."""
    file, is_patch = _find(pack, name)
    stream = deflate.DeflateIO(file, deflate.ZLIB, 0, True)
    return __import__("sl_patch").Patched(stream, _find(pack, "base")[0]) if is_patch else stream


class _Modules:
    """As much of a file system as `import` needs."""

    def mount(self, *_: bool) -> None:
        pass

    def stat(self, path: str) -> tuple:
        if not path.endswith(".mpy"):
            raise OSError(2)
        gc.collect()
        _find(_pack, path[1:])[0].close()
        return _FILE

    def open(self, path: str, *_: str) -> object:
        # Without this, what lasts lies scattered among old buffers, and a game needs its memory in one piece.
        gc.collect()
        return unpack(_pack, path[1:])


def games() -> "list[str]":
    folders = [HOME + name for name in os.listdir(HOME) if name.startswith("game")]
    return [folder for folder in folders if folder != MENU and "stripline.json" in os.listdir(folder)]


def settings() -> dict:
    found = {"version": 1, "last": "", "brightness": LEVELS, "volume": LEVELS}
    try:
        with open(SETTINGS) as file:
            found.update(json.load(file))
    except (OSError, ValueError, TypeError):
        pass
    return found


def light(level: float) -> None:
    if wiring.BACKLIGHT is not None:
        # The eye sees roughly the square root of the light.
        duty = int(65535 * (level / LEVELS) ** 2)
        machine.PWM(machine.Pin(wiring.BACKLIGHT), freq=20_000, duty_u16=duty if wiring.BACKLIGHT_ON else 65535 - duty)


def _count_held(pins: tuple) -> int:
    count = 0
    for pin in pins:
        count += machine.Pin(pin).value() == wiring.BUTTONS_ON
    return count


def _watch(_timer: object) -> None:
    global _ticks
    _ticks = _ticks + 1 if _ticks >= _HOLD_TICKS or _count_held(wiring.CHORD) == len(wiring.CHORD) else 0
    if _ticks >= _RESET_TICKS:
        machine.reset()


def leave() -> None:
    """Ends the game at its next frame."""
    global _ticks
    _ticks = _HOLD_TICKS


def _first_buttons() -> int:
    global _next_buttons
    # The panel has just been started, at full brightness, and is still black.
    light(_brightness)
    _next_buttons = sys.modules["sl_play"].next_buttons
    return _next_buttons()


_next_buttons: "Callable[[], int]" = _first_buttons


def _turn() -> int:
    return _next_buttons() if _ticks < _HOLD_TICKS else -1


def _wait_for_press() -> None:
    held = len(wiring.BUTTONS)
    for _ in range(_ERROR_TICKS):
        sleep_ms(_TICK_MS)
        held, before = _count_held(wiring.BUTTONS), held
        if held and not before:
            return


class _Visit:
    """A game's time on the board. Nothing but a reset gives the next one the same empty heap."""

    def __enter__(self) -> "Callable[[], int]":
        for pin in wiring.BUTTONS:
            machine.Pin(pin, machine.Pin.IN, machine.Pin.PULL_DOWN if wiring.BUTTONS_ON else machine.Pin.PULL_UP)
        self.timer = machine.Timer()
        if wiring.CHORD and sys.path[0] != MENU:
            self.timer.init(period=_TICK_MS, callback=_watch)
        return _turn

    def __exit__(self, _kind: object, error: "BaseException | None", _traceback: object) -> None:
        self.timer.deinit()
        if isinstance(error, KeyboardInterrupt) or (error and sys.path[0] == MENU):
            return
        if isinstance(error, Exception):
            sys.print_exception(error)  # type: ignore[attr-defined]
            # device/link/console.ts looks for this.
            print("The game stopped. A button goes back to the menu.")
            _wait_for_press()
        light(0)
        machine.soft_reset()


def choose() -> "_Visit | None":
    """Puts the folder of what is to run first in sys.path. A game that has the shelf to itself needs no way back."""
    global _pack, _brightness
    folders = games()
    try:
        with open(NEXT) as file:
            wanted = file.read()
        os.remove(NEXT)
    except OSError:
        wanted = MENU
    folder = folders[0] if len(folders) == 1 else wanted if wanted in folders else MENU
    sys.path[0], _pack = folder, folder + "/sl_pack.bin"
    if "sl_pack.bin" in os.listdir(folder):
        vfs.mount(_Modules(), _MODULES)
        sys.path.insert(1, _MODULES)
    if len(folders) == 1:
        return None
    chosen = settings()
    _brightness = chosen["brightness"]
    if folder == MENU:
        __import__("sl_menu").serve(folders, chosen)
        return _Visit()
    if chosen["last"] != folder:
        chosen["last"] = folder
        keep(chosen)
    for name in "choose", "games", "settings", "keep", "json":
        del globals()[name]
    try:
        import sl_config

        sl_config.VOLUME = 256 * chosen["volume"] ** 2 // LEVELS**2
        if not chosen["volume"]:
            sl_config.SPEAKER = None
    except (ImportError, OSError, ValueError):
        pass  # The game is damaged. It will fail in the same way, where that leads back to the menu.
    return _Visit()


def keep(chosen: dict) -> None:
    # littlefs replaces a file's contents when it is closed, all at once.
    with open(SETTINGS, "w") as file:
        json.dump(chosen, file)
