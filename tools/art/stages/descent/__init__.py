"""The descent of stage 1: from the sky, through the surf, the open blue and a kelp shaft, to the sand flats.

Its creatures are those of `surf`.
"""

from art.kit.folio import Folio
from art.kit.palette import BASALT, BONE, LIME
from art.kit.terrain import Rim, tile_set
from art.stages.descent import blue, flats, kelp, rock, surface, water
from art.stages.descent.colours import PALETTE, ROCK


def draw() -> Folio:
    tiles = tile_set("descent_rock", ROCK, Rim(top=BONE, growth=LIME, wall=BONE, underside=BASALT), seed=3)
    layers = [water.layer(), *blue.layers(), kelp.stacks(), *flats.layers(), *kelp.layers()]
    return Folio(PALETTE, {"descent": [tiles]}, layers + surface.layers(), solid_cells=rock.solid_cells())
