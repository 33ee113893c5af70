"""What lies at the surface: clouds and an island, the rolling surf seen from above and below, and a boat."""

import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Layer
from art.kit.palette import Pixels
from art.kit.scenery import plant
from art.kit.texture import noise
from art.stages.descent.colours import CORAL, KELP, ROCK, SAND, SKY, SLATE, WATER
from art.stages.descent.water import HORIZON_Y

_SURFACE_Y = 200


def _cumulus(width: int, height: int, seed: int) -> Pixels:
    c = Canvas(width, height, (width // 2, height))
    dice = random.Random(seed)
    for rise in (1, 0.8, 0.6, 0.4, 0.2, 0):
        count = 2 + round(width / 16 * (1 - rise))
        for i in dice.sample(range(count), count):
            along = (i + dice.random()) / count * 2 - 1
            radius = (4 + height * dice.uniform(0.08, 0.16)) * (1 - abs(along) * 0.4)
            x = along * (width / 2 - radius - 2) * (1 - rise * 0.75) - rise * width * 0.1
            y = -rise * (height - radius - 2) * (1 - abs(along) * 0.25) - 1
            puff = c.circle(x, y, radius) + noise(c, 4, 4, seed) * 0.9
            lit = -c.circle(x - radius * 0.3, y - radius * 0.5, radius * 0.8) / radius
            c.flat(puff, SKY, np.clip(5.5 + lit * 2 - c.y / height * 1.5 - c.x / width * 1.6, 4.4, 7))
    return c.pixels(dither=0.3)


def _island() -> Pixels:
    c = Canvas(128, 48, (64, 48))
    skyline = np.interp(c.x, [-62, -44, -26, -16, -8, 4, 16, 28, 44, 62], [0, 7, 22, 39, 36, 19, 16, 24, 8, 0])
    hill = -skyline - c.y + noise(c, 5, 5, 1) * 1.3
    spur = np.where(c.x < 12, c.x + 14 - (c.y + 39) * 0.2, c.x - 28) + noise(c, 5, 9, 2) * 7
    c.flat(hill, KELP, 9.4 + noise(c, 4, 3, 3) * 1.3)
    c.flat((hill < 0) & (spur > 0), SLATE, 9.6 + noise(c, 4, 5, 3))
    c.flat((hill < 1) & (c.y > -2), SAND, 5)
    return c.pixels()


def _gulls() -> Pixels:
    c = Canvas(48, 32, (0, 0))
    for x, y, span, lift in ((9, 22, 7, 1), (25, 8, 6, 4), (39, 24, 5, -1)):
        for side in (-1, 1):
            c.flat(c.line([(x, y), (x + side * span / 2, y - 2.5), (x + side * span, y - lift)], 0.65), SKY, 7)
            c.flat(c.circle(x + side * span, y - lift, 0.9), SLATE, 4)
    return c.pixels()


def _sky() -> Pixels:
    layer = np.zeros((HORIZON_Y, 512), np.uint8)
    tower, puff = _cumulus(144, 80, 4), _cumulus(96, 16, 7)
    for x in (56, 328):
        plant(layer, tower, x, HORIZON_Y + (x < 100) * 32)
    for x, bottom in ((192, 160), (448, 160), (240, 64), (432, 80)):
        plant(layer, puff, x, bottom)
    plant(layer, _island(), 400, HORIZON_Y)
    plant(layer, _gulls(), 184, 112)
    plant(layer, _gulls(), 344, 64)
    return layer


def _sea() -> Pixels:
    """The sea's top, from the horizon to the surface, and its underside, in rows that shrink with distance."""
    c = Canvas(128, 80, (0, 0))
    surface = _SURFACE_Y - HORIZON_Y
    for row, (y, length, swell) in enumerate(((74, 16, 1.4), (69, 32, 2.4), (61, 64, 4))):
        crest = abs(np.sin(np.pi * (c.x / length + row * 0.37 + 0.2 * noise(c, 64, 99, row))))
        edge = c.y - y - swell * (crest - 0.5)
        c.flat(edge, WATER, 22.4 + row * 1.1 + np.maximum(edge, -7) * 0.3 + noise(c, 14, 1.6, row) * 0.7)
        c.shade((abs(edge + 0.5) < 0.6) & (noise(c, 16, 9, row + 4) > 0.2 - row * 0.3), 1 + row)
    glitter = noise(c, 9, 1.2, 5)
    c.flat(c.y < surface + 6, WATER, 13 + c.y / 6 + glitter * 1.2 + (glitter > 0.72) * 6)
    return c.pixels()


def _rollers() -> Pixels:
    """The nearest waves in section: steep faces, white crests, and the foam that they drag under."""
    c = Canvas(192, 48, (0, 24))
    along = (c.x / 96 + 0.08 * noise(c, 96, 999, 3)) % 1
    height = np.interp(along, [0, 0.14, 0.24, 0.3, 0.36, 0.5, 0.75, 1], [-3, -1, 4, 11, 12, 6, -1, -3])
    under = c.y + height * (0.85 + 0.2 * np.cos(c.x / 192 * 2 * np.pi - 1))
    hem = c.y - 9 - 2.5 * np.sin(c.x / 48 * 2 * np.pi)
    c.flat((under > 0) & (hem < 0), WATER, 26.4 - under * 0.24 + noise(c, 16, 2, 1) * 0.9)
    c.flat(abs(hem) < 0.6, WATER, 26 + noise(c, 16, 9, 2) * 2)
    froth = np.clip(height, 0, 9) * 0.55 + 1.4
    lace = noise(c, 4, 3, 6)
    c.flat((under > 0) & (under < froth * 2.2) & (lace > 0.15), WATER, 28.4)
    c.flat((under > -0.6 - lace * froth * 0.4) & (under < froth * (0.8 + lace * 0.5)), SKY, 7.2 - under * 0.3)
    c.flat((under < 0) & (under > -froth * 1.3) & (height > 3) & (noise(c, 1.5, 1.5, 8) > 0.55), SKY, 7)
    return c.pixels()


def _boat() -> Pixels:
    """A fishing boat at anchor, whose keel hangs below the waves."""
    c = Canvas(112, 96, (56, 56))
    c.flat(c.line([(-6, -8), (-6, -54)], 0.9), ROCK, 4)
    c.flat(c.polygon([(-4, -52), (14, -34), (30, -16), (-4, -15)]), SKY, 7.2 - (c.x + c.y * -0.2) / 22)
    c.flat(c.polygon([(-9, -48), (-42, -15), (-12, -16)]), SKY, 6.6 + c.x / 60)
    hull = c.blob([(-50, -14), (-50, -14), (-10, -9), (44, -11), (44, -11), (38, 12), (6, 22), (-30, 14)])
    keel = np.minimum(c.polygon([(-14, 16), (16, 16), (16, 35), (2, 35)]), c.polygon([(34, 6), (45, 8), (44, 27)]))
    c.solid(keel, WATER, 15.4, bevel=2)
    c.solid(hull, WATER, 16.6 - ((c.y + c.x * c.x / 260) % 5 < 1) * 1.6, relief=1.6, bevel=9)
    c.flat((hull < 0) & (c.y < 3), CORAL, np.where((c.y + c.x * c.x / 600) % 4 < 1, 2.0, 3.0))
    c.flat((hull < 3) & (abs(c.y - 3 - np.sin(c.x / 6)) < 1.5 + noise(c, 4, 3, 1)), SKY, 7)
    layer = np.zeros((96, 1536), np.uint8)
    plant(layer, c.pixels(outline=False), 632, 96)
    return layer


def layers() -> list[Layer]:
    return [
        Layer("descent_sky", _sky(), 0, 0.08, parallax_y=0.875),
        Layer("descent_sea", _sea(), HORIZON_Y, 0.35, drift=0.15, wave=(3, 24, 130), parallax_y=1),
        Layer("descent_rollers", _rollers(), _SURFACE_Y - 24, 0.7, drift=0.5, wave=(2, 40, 70), parallax_y=1),
        Layer("descent_boat", _boat(), _SURFACE_Y - 54, 0.7, parallax_y=1),
    ]
