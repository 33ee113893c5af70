"""A drowned city at the bottom of the trench, its carvings still alight, and the walls that close on it."""

import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Layer
from art.kit.palette import Pixels, Ramp
from art.kit.scenery import boulder, plant, rock, shafts
from art.kit.shapes import Field, Mask, polar
from art.kit.texture import noise
from art.stages.hadal.colours import RUNE, STONE, WATER


def _water() -> Pixels:
    c = Canvas(256, 272, (0, 0))
    veils = shafts(c, -0.12, 3) * np.interp(c.y, [30, 110, 190], [0, 2.6, 0])
    c.flat(c.y > 0, WATER, np.interp(c.y, [14, 90, 170, 208], [3, 9, 16, 17]) + veils)
    crags = c.y - 40 + noise(c, 64, 400, 2) * 22 + noise(c, 12, 70, 3) * 15 + noise(c, 5, 9, 1) * 2
    c.flat(crags, WATER, 1.4 + c.y / 22 + (noise(c, 9, 40, 5) > 0.2))
    return c.pixels(dither=0.5)


def _runes(c: Canvas, area: Mask, seed: int) -> None:
    """Fills an area with square glyphs, along which a light travels."""
    strokes = ((c.x % 2 < 1) | (c.y % 2 < 1)) & (c.x % 8 < 5) & (c.y % 8 < 5) & (noise(c, 1, 1, seed) > -0.25)
    c.flat(area & strokes, RUNE, (c.x // 8 + c.y // 8) % 8)


def _masonry(c: Canvas, shape: Field, ramp: Ramp, tone: Field | float, course: int) -> None:
    joints = (c.y % course < 1) | ((c.x + c.y // course * course) % (2 * course) < 1)
    c.solid(shape, ramp, tone - joints * 1.5 + (noise(c, 9, course, 4) > 0.35) * 0.8, bevel=2.4, seam=1, relief=1.6)


def _ziggurat(steps: int) -> Pixels:
    c = Canvas(192, 128, (96, 128))
    for step in range(steps, -1, -1):
        half, y = 11 + (steps - step) * 12, -step * 14
        c.flat(c.box(0, y, half, 7), WATER, np.where(c.x > half * 0.5, 11, 12) - step * 0.5)
        c.shade(c.box(0, y - 6, half, 1), 2)
        c.shade((c.box(0, y + 1, half - 3, 2) < 0) & (c.x % 8 < 2), -2)
    top = -steps * 14
    c.flat((abs(c.x) < 4 + (c.y - top) / 9) & (c.y > top + 6), WATER, 12 + (c.y % 3 < 1) * 2)
    c.flat(c.polygon([(-13, top - 7), (0, top - 17), (13, top - 7)]), WATER, np.where(c.x > 0, 9.4, 10.4))
    c.flat(c.box(0, top + 1, 3, 5), RUNE, steps)
    return c.pixels()


def _gate() -> Pixels:
    """A ring of carved stone, taller than the temples."""
    c = Canvas(144, 144, (72, 72))
    radius, angle = c.circle(0, 0, 0), np.degrees(np.arctan2(c.y, c.x))
    for heading in range(-120, 121, 30):
        c.flat(c.limb([(*polar(56, heading), 6), (*polar(69, heading), 1)]), WATER, 8.4)
    c.solid(abs(radius - 50) - 9, WATER, 10 + c.y / 30 - (angle % 15 < 1.2) * 2, bevel=3, relief=1.5)
    c.flat((abs(np.maximum(abs(radius - 50), abs(angle % 15 - 8) * 0.8) - 3) < 0.7), RUNE, angle // 15 % 8)
    c.erase(c.star(46, -44, 4, 27, 15, 10) + noise(c, 5, 5, 1) * 3)
    c.flat(c.box(0, 66, 40, 10), WATER, 11.4)
    return c.pixels(outline=False)


def _city() -> Pixels:
    c = Canvas(768, 160, (0, 0))
    with c.bent(dx=c.x % 8):
        roofs = 128 + noise(c, 14, 1e6, 2) * 16 + noise(c, 80, 1e6, 3) * 8
    c.flat(c.y > np.round(roofs), WATER, np.where(c.x % 8 > 6, 13, 14))
    layer = c.pixels()
    for x, prop in ((96, _ziggurat(4)), (296, _gate()), (512, _ziggurat(6)), (672, _ziggurat(4))):
        plant(layer, prop, x, 160)
    return layer


def _pillar(c: Canvas, x: float, height: float, ramp: Ramp, tone: float, broken: bool) -> None:
    shaft = c.box(x, -height / 2, 7, height / 2)
    if broken:
        shaft = np.maximum(shaft, -height + 7 - c.y + (c.x - x) * 0.6 + noise(c, 4, 9, 1) * 3)
    c.solid(shaft, ramp, tone - ((c.x - x) % 4 < 1) * 1.5 - (c.y % 16 < 1), form=abs(c.x - x) - 7, relief=2)
    for y in (-4,) if broken else (-4, -height):
        c.solid(c.box(x, y, 10, 3, 1), ramp, tone + 0.4, bevel=2)


def _arcade() -> Pixels:
    c = Canvas(160, 128, (80, 128))
    wall = c.box(0, -98, 62, 20)
    for x in (-24, 24):
        wall = np.maximum(wall, -c.circle(x, -78, 18))
    wall = np.maximum(wall, c.x - c.y * 1.3 - 170 + noise(c, 8, 6, 3) * 9)
    _masonry(c, wall, WATER, 6.4, 8)
    _runes(c, (wall < -3) & (abs(c.y + 108) < 4), 2)
    for x in (-48, 0, 48):
        _pillar(c, x, 78, WATER, 7, False)
    return c.pixels(outline=False)


def _colossus() -> Pixels:
    """The head of a fallen statue."""
    c = Canvas(96, 96, (48, 64))
    with c.placed(0, 0, 14):
        _masonry(c, c.box(0, -8, 27, 42, 12), WATER, 7, 16)
        _masonry(c, c.box(0, -42, 31, 8, 2), WATER, 7.4, 8)
        for x in (-13, 13):
            c.flat(c.ellipse(x, -17, 9, 5), WATER, 2.6)
            c.flat(c.ellipse(x, -16, 5, 1.6), RUNE, 3)
        for shape in (c.box(0, -24, 25, 3, 2), c.polygon([(-3, -23), (3, -23), (8, 2), (-8, 2)])):
            c.solid(shape, WATER, 8.4, relief=1.6, seam=2.4)
        c.solid(c.ellipse(0, 13, 13, 4.4), WATER, 8, relief=1.5)
        c.shade(c.box(0, 13, 12, 0.8), -4)
    return c.pixels(outline=False)


def _stump(height: int) -> Pixels:
    c = Canvas(32, 96, (16, 96))
    _pillar(c, 0, height, WATER, 7, True)
    return c.pixels(outline=False)


def _ruins() -> Pixels:
    c = Canvas(896, 144, (0, 0))
    c.flat(c.y > 120 + noise(c, 60, 400, 1) * 7, WATER, 7)
    layer = c.pixels()
    arcade = _arcade()
    for x, prop in ((64, arcade), (192, _stump(60)), (400, _colossus()), (480, _stump(88)), (656, arcade)):
        plant(layer, prop, x, 144)
    for x in (150, 270, 355, 450, 560, 800):
        plant(layer, boulder(44 + x % 31, 20 + x % 17, WATER, 5.4, 1.2, x).pixels(outline=False), x, 144)
    return layer


def _pavement() -> Pixels:
    """A carved kerb under drifts of silt. Its surface is at row 26."""
    c = Canvas(512, 48, (0, 0))
    _masonry(c, 26 - c.y, STONE, 4.6 - (c.y - 26) / 9, 16)
    _runes(c, abs(c.y - 43) < 4, 5)
    for x, tall in ((60, 20), (250, 12), (290, 24), (430, 10)):
        with c.placed(x, 28, x % 25 - 10):
            _masonry(c, c.box(0, -tall / 2, 7, tall / 2 + 2, 1), STONE, 4.6, 8)
            _runes(c, c.box(2.5, -tall / 2, 3, tall / 2 - 2) < 0, x)
    drift = abs(c.y - 29) - noise(c, 34, 400, 4) * 6 - noise(c, 9, 9, 2)
    c.solid(drift, WATER, np.where(np.sin(c.y * 1.6 + noise(c, 14, 8, 1) * 4) > 0.6, 13, 12), bevel=4, relief=1.6)
    return c.pixels(outline=False)


def _snow() -> Pixels:
    c = Canvas(368, 192, (0, 0))
    dice = random.Random(8)
    for i in range(24):
        x, y = dice.randrange(23) * 16 + 3 + i % 4 * 3, dice.randrange(12) * 16 + 3 + i % 3 * 4
        c.flat(c.box(x + 0.5, y + 0.5, 0.6 + (i % 4 == 0), 0.6), RUNE if i % 2 else WATER, i % 4 * 2 if i % 2 else 22)
    return c.pixels()


def _wall(down: int, near: bool) -> Pixels:
    """A trench wall that runs from its surface toward the screen's edge: `down` is 1 below and -1 above."""
    c = Canvas(256 if near else 320, 64, (0, 0))
    inward = (c.y - 32) * down + 32
    if near:
        edge = 10 - inward + noise(c, 40, 400, 3 + down) * 4
        rock(c, edge, STONE, 5.8 - inward / 18, 1.2, 19, 7 + down)
        c.shade(edge > -6, 1.8)
        frieze = np.maximum(abs(inward - 36) - 8, noise(c, 40, 30, 5 + down) * 14 - 9 + noise(c, 6, 6, 1) * 3)
        _masonry(c, frieze, STONE, 3.8, 16)
        _runes(c, (frieze < -2) & (abs(inward - 36) < 4), 3)
    else:
        teeth = 24 - inward + noise(c, 13, 400, 9 + down) * 15 + noise(c, 50, 400, 2) * 8
        rock(c, teeth, WATER, 7 - inward / 30, 1.2, 13, 5 + down)
    return c.pixels(outline=False)


def _distance() -> list[Layer]:
    return [
        Layer("hadal_water", _water(), 0, 0.04, drift=0.03, wave=(2, 110, 300)),
        Layer("hadal_city", _city(), 72, 0.12, wave=(1, 60, 240)),
    ]


def _snowfall() -> Layer:
    return Layer("hadal_snow", _snow(), 32, 0.7, drift=0.12, wave=(4, 90, 260))


def layers() -> list[Layer]:
    ruins = Layer("hadal_ruins", _ruins(), 112, 0.4)
    return [*_distance(), ruins, _snowfall(), Layer("hadal_pavement", _pavement(), 224, 1)]


def narrow_layers() -> list[Layer]:
    """The near walls' surfaces are at y = 54 and y = 218."""
    return [
        *_distance(),
        Layer("hadal_far_roof", _wall(-1, False), 40, 0.5),
        Layer("hadal_far_bed", _wall(1, False), 168, 0.5),
        _snowfall(),
        Layer("hadal_roof", _wall(-1, True), 0, 1),
        Layer("hadal_bed", _wall(1, True), 208, 1),
    ]
