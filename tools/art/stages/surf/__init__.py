"""Stage 1, the surf: sunlit shallows, their schools, a ribbon eel and a mantis shrimp."""

from art.kit.folio import Folio
from art.stages.surf import backdrop, drifters, eel, fish, hunters, mantis, pistol_shrimp


def draw() -> Folio:
    sprites = fish.sheets() + drifters.sheets() + eel.sheets() + mantis.sheets()
    sprites += hunters.sheets() + pistol_shrimp.sheets()
    return Folio(backdrop.PALETTE, {"surf": sprites}, backdrop.layers(), backdrop.CYCLES)
