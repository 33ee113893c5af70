"""Dawn seen from below, with whales passing. The middle stays dim and plain, for the closing words."""

import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Layer
from art.kit.palette import MASTER, Palette, Pixels
from art.kit.scenery import boulder, grass, plant
from art.kit.shapes import polar
from art.kit.texture import cells, noise

PALETTE = Palette("ending", MASTER)
SEA = PALETTE.ramp("0a1838 10264e 163864 1e4e78 2c6888 488496 7ca0a0 bcb4a0 ecc898 ffe4a8 fffbe0", 51)
GLINT = PALETTE.ramp("e8c49c f8d8a4 ffecbc fffcea ffe8b4 f4d0a0")
GLOW = PALETTE.ramp("24587c 2e748c 4c9ca0 8cd0bc 4a989e 2c7088")
CYCLES = {GLINT: 9, GLOW: 14}
_SUN_X = 256


def _water() -> Pixels:
    c = Canvas(512, 272, (_SUN_X, 0))
    with c.bent(dx=c.x - c.x * 260 / (c.y + 50), dy=c.y):
        beams = np.clip(noise(c, 46, 1, 5) + 0.5 * noise(c, 17, 1, 2), -0.1, 0.8)
    depth = np.interp(c.y, [0, 50, 100, 190, 272], [30, 23, 16, 10, 8])
    halo = np.exp(-np.hypot(c.x / 1.7, c.y - 22) / 62) * 22
    c.flat(c.y > 0, SEA, depth + halo + beams * np.interp(c.y, [20, 70, 220], [2, 5, 0]) * (1 - abs(c.x) / _SUN_X))
    with c.bent(noise(c, 14, 3, 1) * 9, noise(c, 20, 5, 2) * 2):
        c.shade(c.ellipse(0, 22, 52, 24), 3)
        c.flat(c.ellipse(0, 22, 30, 15), SEA, 50)
    return c.pixels(dither=0.6)


def _ripples() -> Pixels:
    """The net of light on the underside of the waves, finer toward the horizon."""
    c = Canvas(384, 64, (0, 0))
    with c.bent(noise(c, 16, 6, 1) * 5, noise(c, 18, 9, 2) * 2 - c.y * c.y / 60):
        wall = cells(c, 44, 13, 3)[1]
    width = 0.18 - c.y / 230 + noise(c, 30, 12, 4) * 0.07
    c.flat(wall < width, SEA, 43 - c.y / 12)
    c.flat(wall < width - 0.09, GLINT, np.floor(c.x / 8 + c.y / 5) % 6)
    return c.pixels()


def _whale(scale: float) -> Pixels:
    """A humpback, heading left and a little upward."""
    c = Canvas(int(190 * scale), int(96 * scale))
    with c.bent(c.x - c.x / scale, c.y - c.y / scale), c.placed(0, -6, 7):
        flukes = c.blob([(66, 0), (76, -12), (91, -17), (84, -3), (82, 0), (88, 10), (76, 8)])
        c.solid(flukes * scale, SEA, 9, bevel=2, relief=2)
        c.solid(c.limb([(-30, 14, 4), (-30, 28, 4), (-22, 40, 1)]) * scale, SEA, 8)
        back = [(-84, -3), (-70, -13), (-36, -20), (4, -18), (22, -15), (29, -20), (33, -12), (70, -3)]
        body = c.blob([*back, (70, 3), (36, 9), (0, 19), (-42, 22), (-72, 11)])
        c.solid(body * scale, SEA, 9.6, relief=2.6)
        jaw = -3 + (c.x + 84) ** 2 / 190
        c.shade((body < 0) & (c.y > jaw), 4 - ((c.y - jaw * 0.55) % 4 < 1.2) * 2.6)
        c.shade((body < 0) & (abs(c.y - jaw) < 0.9) & (c.x < -46), -5)
        c.shade((body < 0) & (body > -2.2) & (c.y < -4), 6)
        c.flat(c.circle(-44, 0, 1.6), SEA, 3)
        c.solid(c.limb([(-30, 10, 4), (-16, 24, 6), (8, 38, 1.4)]) * scale, SEA, 13, relief=2.4, seam=3)
    return c.pixels(outline=False)


def _whales() -> Pixels:
    layer = np.zeros((128, 768), np.uint8)
    plant(layer, _whale(1), 390, 96)
    plant(layer, _whale(0.45), 310, 120)
    return layer


def _shoals() -> Pixels:
    c = Canvas(640, 64, (0, 0))
    for centre, count in ((90, 34), (430, 20)):
        for i in range(count):
            along, across = polar(((i + 1) / 34) ** 0.5, i * 137.5)
            x, y = centre + round(along * 62), round(32 + across * 14 + np.sin(along * 3) * 9) + 0.5
            tail = c.polygon([(x + 2, y), (x + 5, y - 2), (x + 5, y + 2)])
            c.flat(np.minimum(c.ellipse(x, y, 3.6, 1.3), tail), SEA, np.where(c.y < y, 15, 12))
    return c.pixels()


def _bank(tone: float, height: int, seed: int) -> Pixels:
    """Rocks and weed, with small lights among them."""
    c = Canvas(512, height, (0, 0))
    c.flat(c.y > height - 12 + noise(c, 60, 400, seed) * 7, SEA, tone)
    layer = c.pixels()
    dice = random.Random(seed)
    for x in range(0, 512, 57):
        plant(layer, grass(dice.randrange(20, height), 7, SEA, tone + 1.4, x).pixels(), x + 25, height)
        heap = boulder(dice.randrange(36, 70), dice.randrange(14, height // 2 + 4), SEA, tone + 1, 1.5, x)
        for step in range(3):
            heap.glow(heap.circle(dice.randrange(-14, 14) + 0.5, -dice.randrange(4, 13) + 0.5, 1.2), GLOW, step, step)
        plant(layer, heap.pixels(outline=False), x, height)
    return layer


def _bubbles() -> Pixels:
    c = Canvas(352, 160, (0, 0))
    dice = random.Random(4)
    for i in range(18):
        y = dice.randrange(10) * 16 + 8
        c.bubble(dice.randrange(22) * 16 + 5 + i % 3 * 3, y, 1 + i % 3, SEA, 31 - y / 14)
    return c.pixels()


def layers() -> list[Layer]:
    return [
        Layer("ending_water", _water(), 0, 0, wave=(2, 40, 240)),
        Layer("ending_ripples", _ripples(), 0, 0.1, drift=0.12, wave=(3, 30, 170)),
        Layer("ending_far_bank", _bank(6, 64, 2), 208, 0.15, drift=0.03),
        Layer("ending_whales", _whales(), 104, 0.1, drift=0.1),
        Layer("ending_shoals", _shoals(), 64, 0.2, drift=0.22, wave=(2, 40, 150)),
        Layer("ending_bubbles", _bubbles(), 64, 0.3, drift=0.06, wave=(3, 70, 200)),
        Layer("ending_near_bank", _bank(1.6, 48, 5), 224, 0.4, drift=0.08),
    ]
