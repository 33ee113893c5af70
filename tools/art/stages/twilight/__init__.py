"""Stage 3, the twilight: open indigo water, its glassy drifters, an oarfish and a siphonophore."""

from art.kit.folio import Folio
from art.stages.twilight import backdrop, drifters, fish, siphonophore


def draw() -> Folio:
    sprites = drifters.sheets() + fish.sheets() + siphonophore.sheets() + [backdrop.current_streak()]
    return Folio(backdrop.PALETTE, {"twilight": sprites}, backdrop.layers(), backdrop.CYCLES)
