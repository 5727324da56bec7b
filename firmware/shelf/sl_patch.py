"""Makes a game's engine from the one that the whole shelf shares, while `import` reads it."""

import io
import struct
import sys

from micropython import const

_CLOSE = const(4)
_BUFFER_SIZE = const(11)
# The most that `import` takes at a time.
_READ_BYTES = const(255)


class Patched(io.IOBase):
    """Reads `spans`, whose layout toolchain/share/spans.ts draws. `base` is at the start of the old file."""

    def __init__(self, spans: "io.BufferedReader", base: "io.BufferedReader") -> None:
        self.spans, self.base, self.start = spans, base, base.tell()
        # What is left of the span, and where it began in the old file.
        self.span = 0, 0

    def readinto(self, buffer: bytearray) -> int:
        size, offset = self.span
        done = 0
        while done < len(buffer):
            if not size:
                header = self.spans.read(6)
                if not header:
                    break
                size, offset = struct.unpack("<Hi", header)
                if offset >= 0:
                    self.base.seek(self.start + offset)
            space = memoryview(buffer)[done : done + size]
            count = len(space)
            if self.spans.readinto(space) != count:
                raise ValueError("damaged pack")
            if offset >= 0:
                # Long integers do in one call what a loop would do a byte at a time.
                change = int.from_bytes(space, "little")
                self.base.readinto(space)
                if change:
                    space[:] = (change ^ int.from_bytes(space, "little")).to_bytes(count, "little")
            size -= count
            done += count
        self.span = size, offset
        return done

    def ioctl(self, request: int, _argument: int) -> int:
        if request == _CLOSE:
            self.spans.close()
            self.base.close()
        return _READ_BYTES if request == _BUFFER_SIZE else 0


del sys.modules[__name__]
