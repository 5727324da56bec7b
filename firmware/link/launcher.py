# Starts the installed game. If you edit this file, the next flash keeps your version under another name.
import os
import sys

GAME = "/stripline/game"
READY = "/stripline/ready"


def finish_switch() -> None:
    # READY holds a new game's changed files, and "-name" for each that goes. Every step here can be cut and repeated.
    try:
        # After a cut rename, littlefs lists the folder wrongly until something tries to write.
        os.mkdir(GAME)
    except OSError:
        pass
    try:
        names = os.listdir(READY)
    except OSError:
        return
    for name in names:
        if name[0] == "-":
            if name[1:] in os.listdir(GAME):
                os.remove(GAME + "/" + name[1:])
            os.remove(READY + "/" + name)
        else:
            os.rename(READY + "/" + name, GAME + "/" + name)
    os.rmdir(READY)


if __name__ == "__main__":
    finish_switch()
    del finish_switch
    sys.path.insert(0, GAME)
    __import__("sl_play").play(GAME)
