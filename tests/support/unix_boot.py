# Starts MicroPython's unix port as a Pico starts: littlefs at "/", and then main.py unless the REPL is raw.
import os
import sys

import vfs

BLOCK_BYTES = 4096
BLOCK_COUNT, BLOCK_SIZE = 4, 5


class Flash:
    def __init__(self, path: str) -> None:
        self.blocks = os.stat(path)[6] // BLOCK_BYTES
        self.file = open(path, "r+b")

    def readblocks(self, block: int, data: bytearray, offset: int) -> None:
        self.file.seek(block * BLOCK_BYTES + offset)
        self.file.readinto(data)

    def writeblocks(self, block: int, data: bytes, offset: int) -> None:
        self.file.seek(block * BLOCK_BYTES + offset)
        self.file.write(data)

    def ioctl(self, operation: int, _: int) -> int:
        return {BLOCK_COUNT: self.blocks, BLOCK_SIZE: BLOCK_BYTES}.get(operation, 0)


def mount(flash: Flash) -> None:
    try:
        files = vfs.VfsLfs2(flash, progsize=256)
    except OSError:
        vfs.VfsLfs2.mkfs(flash, progsize=256)
        files = vfs.VfsLfs2(flash, progsize=256)
    vfs.umount("/")
    vfs.mount(files, "/")
    os.chdir("/")


mount(Flash(sys.argv[1]))
sys.path[:] = ["", ".frozen"]
print(end="\0")
if sys.argv[2] == "friendly" and "main.py" in os.listdir():
    with open("main.py") as main:
        exec(main.read(), {"__name__": "__main__"})
