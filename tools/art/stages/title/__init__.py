"""The title screen: the mouth of the trench, with the last of the daylight. The middle stays calm for menus."""

import math
import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Folio, Layer
from art.kit.palette import MASTER, Palette, Pixels
from art.kit.scenery import boulder, grass, plant, rock, shafts
from art.kit.texture import noise

PALETTE = Palette("title", MASTER)
WATER = PALETTE.ramp("040616 070e2a 0a1a40 0c2a56 0e406c 145c82 228098 46a8ae", 36)
STONE = PALETTE.ramp("02030c 060a1e 0c1634 162a4e 26486a", 9)
LIGHTS = PALETTE.ramp("12506c 187088 24a0a8 50dcd0 b0fff0 50d8d8 2498b0 186888")
CAPS = PALETTE.ramp("0a2040 0e3c5c 16647c 2896a0 64d4c8", 8)


def _water() -> Pixels:
    c = Canvas(512, 272, (0, 0))
    depth = np.interp(c.y, [0, 30, 110, 200, 272], [27, 22, 17, 16, 21])
    c.flat(c.y > 0, WATER, depth + shafts(c, 0.28, 11) * np.interp(c.y, [0, 70, 190], [6, 3.6, 0]))
    return c.pixels(dither=0.6)


def _whale() -> Pixels:
    c = Canvas(768, 80, (400, 36))
    back = [(-78, -2), (-68, -13), (-36, -20), (4, -17), (24, -14), (31, -17), (36, -10), (60, -4), (78, -8)]
    flukes = [(88, -20), (99, -23), (92, -9), (101, 2), (90, 2), (78, -1)]
    body = c.blob([*back, *flukes, (56, 7), (16, 15), (-30, 19), (-62, 11)])
    c.solid(body, WATER, 11.6, relief=2)
    for drop in (0, 3, 6, 9):
        c.shade(c.line([(-70 + drop * 2, 3 + drop * 0.6), (-50, 6 + drop), (-24, 7 + drop)]), 1.8)
    c.shade(c.line([(-77, -2), (-60, -4), (-46, 1)]), -2)
    c.flat(c.circle(-43, -1, 1.2), WATER, 17)
    c.solid(c.limb([(-30, 8, 5), (-18, 22, 5), (4, 36, 1.2)]), WATER, 12.4, relief=2)
    return c.pixels(dither=0.4, outline=False)


def _spires(width: int, height: int, tone: float, seed: int) -> Pixels:
    layer = np.zeros((height, width), np.uint8)
    dice = random.Random(seed)
    for x in range(0, width, 64):
        tall = height * dice.uniform(0.25, 0.93)
        c = Canvas(128, height, (64, height))
        lean = dice.uniform(-9, 9)
        spire = c.polygon([(-58, 30), (-24, -tall * 0.35), (lean - 4, -tall), (lean + 13, -tall * 0.7), (56, 30)])
        rock(c, spire, WATER, tone, 1.4, 16, x + seed)
        plant(layer, c.pixels(outline=False), x + dice.randrange(40), height)
    return layer


def _sea_pens(seed: int) -> Canvas:
    c = Canvas(44, 48, (22, 48))
    dice = random.Random(seed)
    for i in range(5):
        x, y = i * 7 - 14 + dice.uniform(-2, 2), -dice.uniform(18, 42)
        c.flat(c.line([(x * 0.3, 0), (x * 0.6 + math.sin(i) * 2, y / 2), (x, y)], 0.7), CAPS, 0.5 - c.y / 18)
        c.glow(c.ellipse(x, y, 3, 4), CAPS, 1, 7)
        c.flat(c.ellipse(x, y, 1.3, 2), LIGHTS, dice.randrange(8))
    return c


def _ledge() -> Pixels:
    layer = np.zeros((80, 768), np.uint8)
    for x in (30, 200, 430, 560, 700):
        plant(layer, grass(44 + x % 31, 7, STONE, 3.6, x).pixels(), x, 80)
    for x in (110, 385, 630):
        plant(layer, _sea_pens(x).pixels(), x, 66)
    for x in range(0, 768, 64):
        plant(layer, boulder(104, 20 + x * 7 % 37, STONE, 3, 1.3, x).pixels(outline=False), x, 80)
    return layer


def _plankton() -> Pixels:
    c = Canvas(384, 224, (0, 0))
    dice = random.Random(5)
    swarm = noise(c, 60, 40, 2)
    for i in range(110):
        x, y = dice.randrange(2, 382), dice.randrange(2, 222)
        if swarm[y, x] > 0:
            c.flat(c.circle(x + 0.5, y + 0.5, 1.2 if i % 9 == 0 else 0.6), LIGHTS, i % 8)
    return c.pixels()


def draw() -> Folio:
    layers = [
        Layer("title_water", _water(), 0, 0.04, drift=0.05, wave=(3, 110, 320)),
        Layer("title_whale", _whale(), 92, 0.05, drift=0.16, wave=(1, 90, 240)),
        Layer("title_far_spires", _spires(512, 128, 13.6, 3), 144, 0.12, drift=0.06),
        Layer("title_spires", _spires(640, 96, 9, 8), 176, 0.3, drift=0.13),
        Layer("title_plankton", _plankton(), 24, 0.5, drift=0.2, wave=(4, 120, 300)),
        Layer("title_ledge", _ledge(), 192, 0.7, drift=0.3),
    ]
    return Folio(PALETTE, layers=layers, cycles={LIGHTS: 12})
