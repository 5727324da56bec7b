"""Takes the place of a compiled game. Its import runs the script, whose own loop makes the frames."""

import os
import random

import sl_config
import sl_loop
import sl_parts

os.chdir(sl_config.DIRECTORY)
# A board would seed it from noise, and then no two runs could be compared.
random.seed(0)
sl_parts.next_frame()
try:
    __import__("sl_script")
except SystemExit:
    pass
raise sl_loop.Finished
