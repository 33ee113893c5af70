"""Lets `python -m art` and `python -m art.bricks` find tools/art from the root of the checkout."""

import runpy
from pathlib import Path

# A module with a `__path__` is a package.
__path__ = [str(Path(__file__).resolve().parent / "tools" / "art")]

if __name__ == "__main__":
    runpy.run_module("art.__main__", run_name="__main__")
