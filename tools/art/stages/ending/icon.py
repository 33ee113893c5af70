"""The program's icon: the yellow submersible, diving with its lamp lit."""

import numpy as np

from art.kit.canvas import Canvas
from art.kit.palette import CYAN, GOLD, GREY, ICE, ORANGE, STEEL, Pixels
from art.kit.scenery import shafts
from art.kit.shapes import polar
from art.stages.ending.backdrop import SEA


def _submersible() -> Pixels:
    c = Canvas(128, 128)
    with c.placed(1, 3, 12):
        c.solid(c.limb([(-52, 0, 2.6), (-36, 0, 4)]), STEEL, 3.6)
        for side in (-1, 1):
            c.solid(c.ellipse(-50, side * 9, 3.6, 9, side * 10), STEEL, 5, gloss=1)
            fin = c.polygon([(-16, side * 8), (-32, side * 26), (-42, side * 26), (-38, 0)])
            c.solid(fin - 1, ORANGE, 4, bevel=3)
        c.solid(c.circle(-51, 0, 3.6), GOLD, 4, gloss=2)
        c.solid(c.limb([(-7, -28, 2), (-7, -42, 2), (1, -42, 2.8)], False), STEEL, 5)
        c.solid(c.box(-4, -24, 13, 9, 5), GOLD, 4.4, bevel=5, gloss=1)
        c.solid(c.box(-4, -32, 11, 2, 2), ORANGE, 4.4)
        c.solid(c.limb([(24, 18, 4), (46, 18, 4.4)]), STEEL, 4.6, gloss=1)
        c.glow(c.ellipse(49, 18, 2.6, 4), GOLD, 6, outline=True)
        hull = c.limb([(-36, 0, 7), (-12, 0, 19.5), (10, 0, 22.5), (26, 1, 19)])
        c.solid(hull, GOLD, 4.4, gloss=0.5)
        c.tint((hull < 0) & (c.y > 10), ORANGE, 0.6)
        for x in (-22, 10):
            seam = c.x - x - c.y * c.y / 110
            c.shade((hull < 0) & (abs(seam) < 0.6), -1.6)
            c.shade((hull < -1) & (abs(seam + 3) < 0.8) & (c.y % 6 < 1.6), -1.6)
        canopy = c.ellipse(31, -4, 18, 14.5, 14)
        c.solid(canopy - 2.4, STEEL, 5, bevel=2, seam=2.4)
        c.solid(canopy, CYAN, 3.6, gloss=1.2, relief=1.2, seam=3)
        c.solid(c.circle(-6, -3, 8.6), ORANGE, 3.8, bevel=2.4, seam=2)
        c.solid(c.circle(-6, -3, 5.2), CYAN, 3.8, gloss=2, seam=3)
        for heading in range(0, 360, 60):
            c.flat(c.circle(*polar(7, heading, (-6, -3)), 0.7), GOLD, 6)
        c.solid(c.limb([(-16, 20, 4.4), (8, 21, 6.4)]), STEEL, 4.8, gloss=1, seam=2.4)
    return c.pixels(lit_outline=0)


def pixels() -> Pixels:
    c = Canvas(128, 128)
    tile = c.box(0, 0, 63, 63, 24)
    c.flat(tile, SEA, 13 - c.y / 6 + shafts(c, 0.35, 5) * np.clip(2.4 - c.y / 20, 0, 6))
    with c.placed(45, 31, 12):
        c.shade((c.x > 0) & (abs(c.y) < 3 + c.x * 0.6), 16 - c.x * 0.4)
    for x, y, radius in ((-48, -34, 3), (-40, -46, 4), (-52, -45, 1), (-27, -53, 2)):
        c.bubble(x, y, radius, ICE, 4.4)
    c.shade(tile > -3, 5)
    c.flat((tile < 0) & (tile > -1.2), GREY, 0)
    ship = _submersible()
    return np.where(ship > 0, ship, c.pixels(dither=0.5))
