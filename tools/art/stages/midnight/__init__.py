"""Stage 4, midnight: black water lit by what lives in it, a goblin shark and an anglerfish."""

from art.kit.folio import Folio
from art.stages.midnight import angler, backdrop, drifters, fish, goblin
from art.stages.midnight.lights import with_lights


def draw() -> Folio:
    sprites = with_lights(fish.sheets() + drifters.sheets() + goblin.sheets() + angler.sheets())
    return Folio(backdrop.PALETTE, {"midnight": sprites}, backdrop.layers(), backdrop.CYCLES)
