"""The game's folder, as a file system. Its data files are read from flash. Its modules, and what it writes, are in the
game's directory on the board, which has no folders: there the module `a/b.mpy` is `a.b.mpy`, the written file `a/b.txt`
is `a|b.txt`, and a folder that the game has made is the empty file `a|`."""

import io
import os
import sys

import sl_config
import sl_flash
import vfs
from micropython import const
from uctypes import addressof

if False:  # MicroPython has no typing module.
    from typing import Any

_ROOT = const("/files")
_MANIFEST = const("stripline.json")
_FOLDER = const(0x4000)
_FILE = const(0x8000)
_ENOENT = const(2)

# For each data file, its number in the flash image. A module of a package has None, and an empty file -1.
# Text with a byte-order mark or CRLF has two numbers: of its bytes, and of its text without those.
_paths: "dict[str, Any]" = {}
_mounts: "list[str]" = []
# The file that was opened last, and its bytes.
_reading: "Any" = None
# The names in the game's directory, between slashes.
_listing: str = ""


def _flat(path: str) -> str:
    return path.replace("/", "." if path.endswith(".mpy") else "|")


def _stored(path: str) -> str:
    return sl_config.DIRECTORY + "/" + _flat(path)


def _names() -> str:
    # An import asks for three names, and the board's file system is slow to say no.
    global _listing
    _listing = _listing or "/%s/" % "/".join(os.listdir(sl_config.DIRECTORY))
    return _listing


def _is_stored(path: str) -> bool:
    return "/%s/" % _flat(path) in _names()


def _changing(path: str) -> str:
    global _listing
    _listing = ""
    return _stored(path)


def _contents(path: str, kind: type = bytes) -> "Any":
    # A module of lib/ takes itself to be beside the script.
    number = _paths.get(path, _paths.get("lib/" + path))
    if number is None:
        # CircuitPython's drive ignores the case of a name.
        for known in _paths:
            if known.lower() == path.lower():
                number = _paths[known]
    if type(number) is tuple:
        number = number[kind is str]
    if number is None:
        rule = "A file goes with a game if a string in its code has its name, its folder or its ending, up to 1 MB."
        raise OSError(_ENOENT, "%s is not among the game's files. %s" % (path, rule))
    return kind() if number < 0 else sl_flash.item(number, kind)


class Lined(io.IOBase):
    """MicroPython's files in memory lack `readlines`. The build has them wrapped in this, for a game that names it."""

    def __init__(self, file: "Any") -> None:
        self._file = file

    def readlines(self, *limit: int) -> list:
        return list(self._file)

    def __getattr__(self, name: str) -> object:
        return getattr(self._file, name)

    def __iter__(self) -> "Any":
        return iter(self._file)

    def __enter__(self) -> "Lined":
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()


wrap: "Any" = lambda file: file  # noqa: E731


class _Folder:
    """MicroPython calls these."""

    def __init__(self, top: str) -> None:
        self._top, self._current = top, "/"

    def _path(self, path: str) -> str:
        parts: "list[str]" = []
        for part in (self._top + ("/" if path[:1] == "/" else self._current + "/") + path).split("/"):
            if part == "..":
                parts = parts[:-1]
            elif part and part != ".":
                parts.append(part)
        return "/".join(parts)

    def mount(self, *flags: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def chdir(self, path: str) -> None:
        self.stat(path)
        self._current = "/" + self._path(path)

    def getcwd(self) -> str:
        return self._current

    def open(self, path: str, mode: str) -> "Any":
        global _reading
        path = self._path(path)
        if mode.strip("rbt"):
            if not _is_stored(path) and _paths.get(path) is not None:
                with open(_stored(path), "wb") as file:
                    file.write(_contents(path))
            return open(_changing(path), mode)
        if _is_stored(path):
            return open(_stored(path), mode)
        if "b" not in mode:
            return wrap(io.StringIO(_contents(path, str)))
        data = _contents(path)
        _reading = wrap(io.BytesIO(data)), data
        return _reading[0]

    def stat(self, path: str) -> tuple:
        path = self._path(path)
        if not path or any(known.startswith(path + "/") for known in _paths) or "/" + _flat(path + "/") in _names():
            return (_FOLDER,) + (0,) * 9
        return os.stat(_stored(path)) if _is_stored(path) else (_FILE, 0, 0, 0, 0, 0, len(_contents(path)), 0, 0, 0)

    def ilistdir(self, path: str) -> "Any":
        self.stat(path)
        start = (self._path(path) + "/").lstrip("/")
        found = {}
        written = [
            name
            for name in _names().split("/")
            if not (name[:3] == "sl_" or name.endswith(".mpy") or name == _MANIFEST)
        ]
        for known in list(_paths) + [name.replace("|", "/") for name in written]:
            if known.startswith(start) and known != start:
                name, slash, _ = known[len(start) :].partition("/")
                found[name.replace(".mpy", ".py")] = _FOLDER if slash else _FILE
        return iter([(name, found[name], 0) for name in sorted(found)])

    def mkdir(self, path: str) -> None:
        open(_changing(self._path(path) + "/"), "w").close()

    def remove(self, path: str) -> None:
        os.remove(_changing(self._path(path)))

    def rename(self, old: str, new: str) -> None:
        os.rename(_changing(self._path(old)), _stored(self._path(new)))


def xip_map(path: str) -> memoryview:
    """A file's bytes where they lie in flash, at no cost in RAM."""
    return memoryview(_contents(_Folder("")._path(path.replace(_ROOT + "/", "/", 1))))


def in_flash(file: object) -> "bytes | None":
    """All the bytes of the file that was opened last."""
    return _reading[1] if _reading and _reading[0] is file else None


def find_in_flash(pixels: bytearray) -> "bytes | None":
    """The same bytes in flash, if they are what was last read from a file."""
    try:
        start = _reading[0].seek(0, 1) - len(pixels) if _reading else -1
    except ValueError:
        return None  # It is closed.
    if start < 0 or start + len(pixels) > len(_reading[1]):
        return None
    there = sl_flash.over(addressof(_reading[1]) + start, len(pixels))
    return there if pixels == there else None


def attach(paths: dict, tops: tuple) -> None:
    """`tops` are the files and folders that the game names from the root, where CircuitPython has its folder."""
    global _paths
    _paths = paths
    for top in ("",) + tops:
        if not (sl_config.DIRECTORY + "/").startswith("/%s/" % top):
            _mounts.append("/" + top if top else _ROOT)
            vfs.mount(_Folder(top), _mounts[-1])
    os.chdir(_ROOT)
    sys.path.insert(0, _ROOT)


def detach() -> None:
    os.chdir(sl_config.DIRECTORY)
    sys.path.remove(_ROOT)
    while _mounts:
        vfs.umount(_mounts.pop())
