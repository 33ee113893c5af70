"""The last of the daylight: whales far off, spires grown with sea lilies, and marine snow."""

import math
import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Layer, Sheet
from art.kit.palette import ICE, MASTER, Palette, Pixels, Ramp
from art.kit.scenery import boulder, plant, rock, shafts
from art.kit.shapes import polar
from art.kit.texture import noise

PALETTE = Palette("twilight", MASTER)
WATER = PALETTE.ramp("0a0c2a 12163e 1a2254 22306a 2c4280 3a5896 5074ac", 29)
STONE = PALETTE.ramp("0a0c26 141a3c 222c56 364670 52688c", 10)
LILY = PALETTE.ramp("141e44 22405e 38687c 60969c", 8)
SNOW = PALETTE.ramp("34447c 4c5e98 6c80b4 94a8d0")
FLAKE = PALETTE.ramp("303e78 3c4c86 54669e 7084b6 52649c 3a4a84")
FLOW = PALETTE.ramp("1e2960 202c64 233169 273872 2c407c 25346e 212e66 1f2a62")
SPARK = PALETTE.ramp("284870 2c5478 387490 54a0ac 3a7892 2e587a")
CYCLES = {FLAKE: 11, FLOW: 6, SPARK: 9}


def _water() -> Pixels:
    c = Canvas(384, 272, (0, 0))
    depth = np.interp(c.y, [14, 60, 130, 200, 272], [19, 14.5, 11, 9, 7])
    c.flat(c.y > 0, WATER, depth + shafts(c, 0.16, 21) * np.interp(c.y, [14, 60, 150], [5, 3.4, 0]))
    for row, y in enumerate((112, 118, 140, 145, 151, 172)):
        course = c.y - y - np.sin(c.x / 384 * math.tau + y / 30) * 13 - np.sin(c.x / 192 * math.tau + y / 14) * 4
        c.flat((abs(course) < 0.6) & (noise(c, 60, 99, row) > -0.3), FLOW, np.floor(c.x / 8 + row * 3) % 8)
    dice = random.Random(3)
    for i in range(170):
        c.flat(
            c.box(dice.randrange(384) + 0.5, dice.randrange(16, 240) + 0.5, 0.6, 0.6), FLAKE, i % 4 + 4 * (i % 7 == 0)
        )
    return c.pixels(dither=0.55)


def _whale(scale: float, tone: float) -> Pixels:
    c = Canvas(int(200 * scale), int(80 * scale))
    with c.placed(0, 0, -9), c.bent(c.x * (1 - 1 / scale), c.y * (1 - 1 / scale)):
        back = [(-88, -4), (-85, -19), (-60, -21), (-20, -20), (20, -16), (28, -19), (36, -13), (74, -7)]
        flukes = [(86, -16), (96, -20), (88, -6), (95, 7), (84, 3), (73, -1)]
        body = c.blob([*back, *flukes, (40, 7), (0, 17), (-36, 16), (-48, 9), (-82, 7)])
        c.solid(c.limb([(-78, 16, 1.4), (-42, 12, 3.6)]) * scale, WATER, tone - 0.5)
        c.solid(body * scale, WATER, tone - c.y / 14, relief=1.2, seam=0)
        c.shade((body < -2) & (c.x > -30) & (noise(c, 16, 2, 1) > 0.4), -0.9)
        c.solid(c.ellipse(-22, 17, 11, 4, 40) * scale, WATER, tone - 0.5)
        c.shade(c.circle(-42, 4, 1.5), 4)
    return c.pixels(outline=False)


def _whales() -> Pixels:
    layer = np.zeros((96, 896), np.uint8)
    plant(layer, _whale(1, 10.2), 290, 84)
    plant(layer, _whale(0.42, 9.8), 400, 96)
    return layer


def _spires() -> Pixels:
    layer = np.zeros((160, 640), np.uint8)
    for x, height, tone in (
        (120, 84, 7.4),
        (330, 60, 7.4),
        (560, 96, 7.4),
        (70, 142, 6.2),
        (260, 88, 6),
        (420, 50, 6),
        (500, 120, 6.2),
    ):
        c = Canvas(128, 160, (64, 160))
        crag = c.limb(
            [(0, 14, 42), (x % 7 - 3, -height * 0.4, 17), (3, -height * 0.75, 11), (x % 9 - 4, 6 - height, 5)]
        )
        rock(c, crag, WATER, tone - c.y / 60, 1.15, 15, x)
        plant(layer, c.pixels(outline=False), x, 160)
    return layer


def _sea_lily(height: int, ramp: Ramp, seed: int) -> Pixels:
    c = Canvas(48, height + 20, (24, height + 20))
    top = (math.sin(seed) * 5, -height)
    c.flat(c.line([(0, 0), (3, -height / 2), top], 0.8), ramp, np.where(c.y % 4 < 1, 3.4, 2.4))
    for heading in range(-100, 81, 30):
        tip = polar(16, heading * 0.8 - 14, top)
        arm = c.line([top, polar(9, heading, top), tip], 0.6)
        c.flat((arm < 1.2) & ((c.x + c.y) % 2 < 1), ramp, 1.6)
        c.flat(arm, ramp, 3.6)
        c.flat(c.circle(*tip, 0.9), SPARK, heading // 30 % 6)
    c.solid(c.ellipse(*top, 2.4, 3), ramp, 4.4)
    return c.pixels(outline=False)


def _glass_sponge(height: int) -> Pixels:
    c = Canvas(32, height + 8, (16, height + 8))
    half = 3 + height / 3.2
    vase = (
        c.polygon([(-1, 0), (-1.4, -height * 0.4), (-half, -height), (half, -height), (1.6, -height * 0.4), (1, 0)])
        - 0.6
    )
    c.solid(vase, LILY, 3.2)
    c.shade((vase < -1) & ((c.x + c.y) % 4 < 2) & ((c.x - c.y) % 4 < 2), -1.6)
    c.flat(c.ellipse(0, -height, half + 1, 3), LILY, 4)
    c.flat(c.ellipse(0, -height, half - 0.6, 1.8), LILY, 0.6)
    return c.pixels(outline=False)


def _ledges() -> Pixels:
    layer = np.zeros((96, 768), np.uint8)
    for x, width, height in ((60, 130, 40), (230, 90, 20), (390, 150, 50), (540, 70, 18), (660, 110, 30)):
        plant(layer, _sea_lily(24 + x % 13, LILY, x), x + 4, 106 - height)
        plant(layer, _sea_lily(height + 6, LILY, x + 2), x - width // 3, 96)
        plant(layer, boulder(width, height, STONE, 3.4, 1.15, x).pixels(outline=False), x, 96)
        for shift, tall in ((0, 26), (15, 12)):
            plant(layer, _glass_sponge(tall + x % 7), x + width // 3 + shift, 98)
    return layer


def _salps() -> Pixels:
    """Colonies like strings of beads, with a pulse running down them."""
    c = Canvas(704, 128, (0, 0))
    for x, y, count in ((70, 84, 15), (430, 30, 19)):
        for i in range(count):
            at = x + i * 6, y + math.sin(i * 0.42) * 11 + i * 0.6
            c.flat(abs(c.ellipse(*at, 2.6, 5 - i / 8, 18)) < 0.55, WATER, 20 - y / 16)
            c.flat(c.circle(at[0], at[1] + 1, 0.9), SPARK, i % 6)
    return c.pixels()


def _snow() -> Pixels:
    c = Canvas(352, 240, (0, 0))
    dice = random.Random(8)
    for i in range(34):
        x, y = dice.randrange(22) * 16 + dice.uniform(4, 12), dice.randrange(15) * 16 + dice.uniform(4, 12)
        if i % 3 == 0:
            c.flat(c.line([(x, y), (x + 1.6, y - 2.4)], 0.8), SNOW, 0)
        c.flat(c.circle(x, y, 1.1 if i % 3 == 0 else 0.8), SNOW, 2.6 - y / 150)
    return c.pixels()


def current_streak() -> Sheet:
    frames = []
    for i, strength in enumerate((0.3, 0.6, 1, 1, 0.7, 0.35)):
        c = Canvas(5, 30)
        with c.bent(dx=0.5 + np.sin(c.y / 7 + i * 0.7) * 0.7):
            streak = c.limb([(0, -12.5 * strength, 0.7 + 0.6 * strength), (0, 14 * strength, 0.45)])
        # Other stages have currents too, so the colours are the master palette's.
        c.flat(streak, ICE, 2 + strength * 2.6 - c.y / 5)
        frames.append(c)
    return Sheet("current_streak", frames, 5, loop=False, note="Shows a current; turn it to the flow.")


def layers() -> list[Layer]:
    return [
        Layer("twilight_water", _water(), 0, 0.05, drift=0.06, wave=(3, 120, 280)),
        Layer("twilight_whales", _whales(), 32, 0.06, drift=0.1),
        Layer("twilight_spires", _spires(), 112, 0.2),
        Layer("twilight_salps", _salps(), 48, 0.32, drift=0.08, wave=(4, 60, 210)),
        Layer("twilight_ledges", _ledges(), 176, 0.55),
        Layer("twilight_snow", _snow(), 16, 0.9, drift=0.2, wave=(6, 130, 230)),
    ]
