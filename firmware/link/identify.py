# Says what the board is. This has to run on any MicroPython or CircuitPython, however old.
import gc
import json
import sys

gc.collect()
implementation = sys.implementation
print(
    json.dumps(
        {
            "name": implementation.name,
            "version": list(implementation.version[:3]),
            "machine": getattr(implementation, "_machine", sys.platform),
            "platform": sys.platform,
            "mpy": getattr(implementation, "_mpy", 0),
            "freeRam": gc.mem_free(),  # type: ignore[attr-defined]
        }
    )
)
