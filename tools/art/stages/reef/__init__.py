"""Stage 2, the reef: a coral gallery with turrets above and below, a lionfish and a great crab."""

from art.kit.folio import Folio
from art.stages.reef import backdrop, crab, fish, turrets


def draw() -> Folio:
    sprites = turrets.sheets() + fish.sheets() + crab.sheets()
    return Folio(backdrop.PALETTE, {"reef": sprites}, backdrop.layers(), backdrop.CYCLES)
