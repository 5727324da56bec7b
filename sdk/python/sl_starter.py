"""Takes the place of a compiled game. Its import runs the script, whose own loop makes the frames."""

import gc
import os
import random

import sl_config
import sl_loop

os.chdir(sl_config.DIRECTORY)
# A board would seed it from noise, and then no two runs could be compared.
random.seed(0)
# Until the first frame, the collector runs often. What lasts then lies together, and leaves the rest in one piece.
if hasattr(gc, "threshold"):
    gc.threshold(16384)  # type: ignore[attr-defined]
screen = __import__("sl_screen")
try:
    # The build writes this module, which imports the script once its files and modules are in place.
    __import__("sl_launch")
except SystemExit:
    pass
# What the script drew last with `render` is still to be shown.
if screen.patches and screen.patches.unshown:
    screen.show()
raise sl_loop.Finished
