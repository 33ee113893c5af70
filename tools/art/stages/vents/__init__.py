"""Stage 5, the vents: basalt and embers, black smokers, a giant isopod and an eel veined with magma."""

from art.kit.folio import Folio
from art.stages.vents import backdrop, colours, eel, floor, isopod, swimmers


def draw() -> Folio:
    sprites = swimmers.sheets() + floor.sheets() + isopod.sheets() + eel.sheets()
    return Folio(colours.PALETTE, {"vents": sprites}, backdrop.layers(), colours.CYCLES)
