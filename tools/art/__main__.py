"""`python -m art [stage]`: redraws the pictures of one stage, or of all, under assets/."""

import argparse
import importlib
import pkgutil
from pathlib import Path

from art import stages
from art.kit.folio import Folio
from art.kit.preview import write_previews


def main() -> None:
    modules = {"shared": "art.shared"}
    modules |= {found.name: f"art.stages.{found.name}" for found in pkgutil.iter_modules(stages.__path__)}
    parser = argparse.ArgumentParser(prog="python -m art", description="Redraw the game's pictures.")
    parser.add_argument("stage", nargs="?", choices=sorted(modules), help="default: all")
    parser.add_argument("--preview", type=Path, metavar="DIR", help="also write enlarged contact sheets here")
    arguments = parser.parse_args()
    for name in [arguments.stage] if arguments.stage else modules:
        folio: Folio = importlib.import_module(modules[name]).draw()
        folio.write(Path(__file__).resolve().parents[2] / "assets")
        if arguments.preview:
            write_previews(folio, arguments.preview)
        print(f"drew {name}")


if __name__ == "__main__":
    main()
