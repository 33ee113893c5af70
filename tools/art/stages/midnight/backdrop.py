"""A canyon with a whale's bones on its floor. Its lights are dimmer than any creature's."""

import math
import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Layer
from art.kit.palette import MASTER, Palette, Pixels, Ramp
from art.kit.scenery import boulder, plant, rock
from art.kit.shapes import polar
from art.kit.texture import noise

PALETTE = Palette("midnight", MASTER)
WATER = PALETTE.ramp("02050f 061022 0a1c34 0e2a46 153c58 20546c", 21)
STONE = PALETTE.ramp("040814 0c1a2e 182e46 28485e 406870", 10)
IVORY = PALETTE.ramp("0c1a2e 1c3448 345060 527078", 8)
BLUE_PULSE = PALETTE.ramp("10385e 124672 1a5e94 2884b8 1c6096 144874 123c64 10365a")
GREEN_PULSE = PALETTE.ramp("0e4044 10524c 186e5a 2a9470 1a705c 12544e 104446 0e3c40")
GOLD_PULSE = PALETTE.ramp("24302c 38402c 585830 847838 5a5a32 3a422e")
CYCLES = {BLUE_PULSE: 8, GREEN_PULSE: 11, GOLD_PULSE: 14}


def _water() -> Pixels:
    c = Canvas(384, 272, (0, 0))
    with c.bent(dy=noise(c, 96, 80, 4) * 26):
        cloud = noise(c, 128, 40, 1) + 0.5 * noise(c, 48, 14, 2)
    haze = np.clip(cloud, 0, 1) * np.interp(c.y, [40, 100, 190, 240], [0, 3, 3, 0])
    c.flat(c.y > 0, WATER, np.interp(c.y, [14, 110, 200, 272], [3.4, 6, 8.4, 9.6]) + haze)
    dice = random.Random(4)
    for i in range(700):
        x, y = dice.randrange(384), dice.randrange(20, 236)
        if dice.random() < 0.1 + haze[y, x] / 3:
            ramp = GREEN_PULSE if i % 3 == 0 else BLUE_PULSE
            c.flat(c.box(x + 0.5, y + 0.5, 0.6, 0.6), ramp, i % 8)
    return c.pixels(dither=0.6)


def _canyon() -> Pixels:
    layer = np.zeros((144, 576), np.uint8)
    for x, width, height in ((70, 130, 118), (200, 90, 56), (330, 110, 84), (470, 120, 44)):
        c = boulder(width, height, WATER, 5.4, 1.5, x)
        c.flat(c.painted & (noise(c, 2, 2, x) > 0.8) & (noise(c, 20, 9, x) > 0.3), BLUE_PULSE, np.floor(-c.y / 5) % 8)
        plant(layer, c.pixels(outline=False), x, 144)
    return layer


def _ghost_jelly(size: float, ramp: Ramp) -> Pixels:
    c = Canvas(48, 64, (24, 16))
    with c.placed(0, 0, -12):
        dome = np.maximum(c.ellipse(0, 0, size, size * 0.9), c.y - 1)
        c.flat(dome, WATER, 9 + (dome > -1.2) * 3.6 + (np.sin(c.x / (size * 1.3 + c.y) * 14) > 0.6) * 1.6)
        c.flat((dome < 0) & (c.y > 0) & (c.x % 2 < 1), ramp, np.floor(c.x / 2) % 8)
        for i in (-2, -1, 0, 1, 2):
            strand = c.line(
                [
                    (i * size * 0.34 + math.sin(t * 1.5 + i) * t * 0.6, 2 + t * size * (0.9 - abs(i) * 0.1))
                    for t in range(5)
                ]
            )
            c.flat(strand, WATER, 13 - c.y / size)
            c.flat((strand < 0) & (c.y % 5 < 1), ramp, np.floor(-c.y / 5) % 8)
    return c.pixels()


def _jellies() -> Pixels:
    layer = np.zeros((128, 736), np.uint8)
    for i, (x, bottom, size) in enumerate(((56, 80, 11), (100, 124, 6), (312, 64, 7), (504, 112, 12), (552, 64, 5))):
        plant(layer, _ghost_jelly(size, GREEN_PULSE if i % 2 else BLUE_PULSE), x, bottom)
    return layer


def _whale_fall() -> Pixels:
    c = Canvas(288, 84, (144, 84))
    for i in range(19):
        x = -52 + i * 10
        y = -50 + (max(x + 14, 0) / 23) ** 2 + (min(x + 14, 0) / 13) ** 2
        if i < 8:
            c.solid(c.limb([(x, y, 1.8), (x - 10, y + 17, 1.9), (x - 7, -6, 1)]), IVORY, 1.4)
        c.solid(c.limb([(x, y, 2), (x + 4, y - 13 + i * 0.4, 0.9)]), IVORY, 3.4)
        c.solid(c.ellipse(x, y, 4.8, 5 - i * 0.12), IVORY, 4)
    for i in range(8):
        x = -48 + i * 10
        c.solid(c.limb([(x, -44, 2), (x + 10, -30, 2.3), (x + 9, -2 - (i == 4) * 16, 1.2)]), IVORY, 4)
    skull = c.blob([(-140, -12), (-108, -28), (-82, -38), (-66, -48), (-54, -36), (-60, -18), (-84, -19)])
    c.solid(skull, IVORY, 4.2 + noise(c, 9, 3, 1) * 0.5)
    c.flat(c.ellipse(-72, -29, 5.6, 4.4), IVORY, 0)
    c.solid(c.limb([(-62, -14, 4), (-98, -6, 3.4), (-138, -4, 1.6)]), IVORY, 3.8)
    c.flat(c.painted & (noise(c, 2, 2, 3) > 0.62) & (noise(c, 14, 10, 5) > 0.3), GREEN_PULSE, np.floor(c.x / 7) % 8)
    return c.pixels(outline=False)


def _graveyard() -> Pixels:
    layer = np.zeros((96, 896), np.uint8)
    plant(layer, _whale_fall(), 250, 84)
    for x, width, height in (
        (110, 110, 20),
        (230, 150, 16),
        (370, 130, 24),
        (560, 110, 52),
        (700, 80, 28),
        (830, 100, 40),
    ):
        plant(layer, boulder(width, height, STONE, 2.8, 1.1, x).pixels(outline=False), x, 96)
    return layer


def _sea_pen(height: int, ramp: Ramp) -> Pixels:
    c = Canvas(32, height + 6, (16, height + 6))
    with c.bent(dx=-5 * (c.y / height) ** 2):
        for y in range(-height + 3, -9, 4):
            for side in (-1, 1):
                tip = polar(2.4 + 6 * math.sin((y + height) / (height - 5) * math.pi), side * 58, (0, y))
                c.flat(c.line([(0, y), tip], 0.7), IVORY, 3.4 - side * 0.6)
                c.flat(c.circle(*tip, 1.1), ramp, y // 4 % ramp.count)
        c.flat(c.limb([(0, 0, 1.6), (0, -height, 0.5)]), IVORY, 4)
    return c.pixels()


def _ooze() -> Pixels:
    c = Canvas(608, 64, (0, 0))
    ground = 50 - c.y + noise(c, 70, 99, 2) * 5
    rock(c, ground, STONE, 4.4 - (c.y - 46) / 8, 1, 17, 6)
    c.flat((ground < -1) & (noise(c, 2, 2, 3) > 0.7) & (noise(c, 24, 9, 1) > 0.3), GOLD_PULSE, np.floor(c.x / 4) % 6)
    layer = c.pixels(outline=False)
    for i, x in enumerate((40, 58, 168, 280, 296, 314, 440, 520, 536)):
        plant(layer, _sea_pen(26 + x * 7 % 25, (GREEN_PULSE, BLUE_PULSE, GOLD_PULSE)[i % 3]), x, 58)
    return layer


def _overhang() -> Pixels:
    c = Canvas(512, 64, (0, 0))
    roof = c.y - 21 + noise(c, 64, 99, 3) * 12
    dice = random.Random(6)
    for i in range(26):
        x, end = dice.randrange(512) + 0.5, dice.randrange(32, 62)
        c.flat((c.x == x) & (c.y < end), WATER, 8)
        c.flat((c.x == x) & (c.y < end) & ((end - c.y) % 6 < 1), BLUE_PULSE, np.floor(i - c.y / 6) % 8)
    rock(c, roof, STONE, 1.4 + c.y / 16, 1, 16, 2)
    return c.pixels(outline=False)


def layers() -> list[Layer]:
    return [
        Layer("midnight_water", _water(), 0, 0.04, drift=0.05, wave=(4, 140, 320)),
        Layer("midnight_canyon", _canyon(), 128, 0.15),
        Layer("midnight_jellies", _jellies(), 48, 0.22, drift=0.06, wave=(3, 50, 190)),
        Layer("midnight_graveyard", _graveyard(), 176, 0.4),
        Layer("midnight_overhang", _overhang(), 0, 0.6),
        Layer("midnight_ooze", _ooze(), 208, 0.85),
    ]
