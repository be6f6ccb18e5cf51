"""Run the named benchmarks, or all of them."""

import argparse
import importlib

NAMES = [
    "core",
    "loops",
    "models",
    "check",
    "reading",
    "python",
    "start",
    "slider",
    "drag",
    "site",
    "playback",
    "controls",
    "classroom",
    "crowd",
    "forgetting",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
for name in parser.parse_args().names or NAMES:
    if name not in NAMES:
        parser.error(f"choose from {', '.join(NAMES)}")
    print(f"\n{name}", flush=True)
    importlib.import_module(f"benchmarks.{name}").main()
