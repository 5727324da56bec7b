"""Pseudo-terminals for the tests, which Node cannot open by itself.

terminal.py serve        prints the path of a new terminal, then joins it to standard input and output.
terminal.py run COMMAND  runs MicroPython's unix port on a terminal, and restarts it where a board would soft-reset.
"""

import os
import pty
import select
import signal
import sys
import termios
import tty

STDIN, STDOUT = 0, 1


def relay(master: int, unsent: bytes = b"") -> bytes:
    """Copies both ways until the far side hangs up, and returns the last bytes that came from it."""
    os.set_blocking(master, False)
    tail = b""
    while True:
        readable, writable, _ = select.select([STDIN, master], [master] if unsent else [], [])
        if STDIN in readable:
            unsent += os.read(STDIN, 65536) or sys.exit()
        try:
            if writable:
                unsent = unsent[os.write(master, unsent) :]
            if master in readable:
                data = os.read(master, 65536)
                if not data:
                    return tail
                tail = (tail + data)[-16:]
                sys.stdout.buffer.write(data)
                sys.stdout.flush()
        except BlockingIOError:
            continue
        except OSError:
            return tail


def serve() -> None:
    # The slave stays open here, so that the terminal outlives each program that uses it.
    master, slave = pty.openpty()
    tty.setraw(slave)
    print(os.ttyname(slave), flush=True)
    relay(master)


def run(command: list) -> None:
    raw = False
    while True:
        child, master = pty.fork()
        if child == 0:
            settings = termios.tcgetattr(STDIN)
            settings[tty.LFLAG] = termios.ISIG
            termios.tcsetattr(STDIN, termios.TCSANOW, settings)
            os.execv(command[0], [*command, "raw" if raw else "friendly"])
        try:
            # The first byte says that the terminal is set up and the file system is mounted.
            os.read(master, 1)
            raw = relay(master, b"\x01" if raw else b"").rstrip().endswith(b"OK")
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            os.close(master)
        os.write(STDOUT, b"MPY: soft reboot\r\n")


if sys.argv[1] == "serve":
    serve()
else:
    run(sys.argv[2:])
