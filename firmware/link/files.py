# The board's side of device/deploy/files.ts.
import binascii
import hashlib
import io
import json
import os
import struct

import deflate

DIRECTORY = 0x4000


def entries(path: str) -> list:
    try:
        return [(entry[0], entry[1] == DIRECTORY) for entry in os.ilistdir(path)]  # type: ignore[attr-defined]
    except OSError:
        return []


def pieces(path: str) -> "Iterator[bytes]":  # type: ignore[name-defined]  # noqa: F821
    with open(path, "rb") as file:
        while piece := file.read(1536):
            yield piece


def digest(path: str) -> str:
    state = hashlib.sha256()
    for piece in pieces(path):
        state.update(piece)
    return binascii.hexlify(state.digest()).decode()


def show_names(path: str) -> None:
    print(json.dumps([name for name, _ in entries(path)]))


def folders(path: str) -> list:
    found = entries(path)
    return [path] * bool(found) + [path + "/" + name for name, folder in found if folder]


def show_folders(path: str) -> None:
    print(json.dumps(folders(path)))


def show_files(path: str, prefix: str) -> None:
    names = [name for name, folder in entries(path) if not folder and name.startswith(prefix)]
    print(json.dumps({name: [digest(path + "/" + name), os.stat(path + "/" + name)[6]] for name in names}))


def show_bytes(path: str) -> None:
    for piece in pieces(path):
        print(binascii.b2a_base64(piece).decode(), end="")


def show_space(home: str) -> None:
    # MicroPython counts each folder's two blocks twice, and a shelf has many folders.
    status = os.statvfs("/")
    print(json.dumps([status[1], status[3] + 2 * len(folders(home))]))


def make_folder(path: str) -> None:
    try:
        os.stat(path)
    except OSError:
        os.mkdir(path)


def copy(source: str, path: str) -> None:
    with open(path, "wb") as file:
        for piece in pieces(source):
            file.write(piece)
    print(digest(path))


def remove_folder(path: str) -> None:
    for name, folder in entries(path):
        (remove_folder if folder else os.remove)(path + "/" + name)
    try:
        os.rmdir(path)
    except OSError:
        pass


def remove_scratch(name: str, home: str) -> None:
    for folder in [""] + folders(home):
        try:
            os.remove(folder + name)
        except OSError:
            pass


class Writer:
    def __init__(self, path: str, base: str) -> None:
        self.path = path
        self.base = open(base, "rb") if base else None
        self.file = open(path, "wb")

    def add(self, packet: str) -> None:
        # The packet's layout is drawn in toolchain/share/spans.ts.
        stream = deflate.DeflateIO(io.BytesIO(binascii.a2b_base64(packet)), deflate.RAW, 13)
        while header := stream.read(6):
            size, offset = struct.unpack("<Hi", header)
            data = stream.read(size)
            if self.base and offset >= 0:
                # Long integers do in one call what a loop would do a byte at a time.
                self.base.seek(offset)
                mixed = int.from_bytes(data, "little") ^ int.from_bytes(self.base.read(size), "little")
                data = mixed.to_bytes(size, "little")
            self.file.write(data)

    def finish(self) -> None:
        self.file.close()
        if self.base:
            self.base.close()
        print(digest(self.path))


# After a cut rename, littlefs lists the folder wrongly until something tries to write.
remove_folder("/stripline/nothing")
