"""A volcanic cavern lit from below. Floor and ceiling move with the stage, so that creatures can stand on them."""

import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Layer
from art.kit.palette import Pixels, Ramp
from art.kit.scenery import plant, rock
from art.kit.texture import cells, noise
from art.stages.vents.colours import CRUST, FAR_LAVA, LAVA, STONE, WATER


def _water() -> Pixels:
    """Banks of smoke, their undersides lit by the fires."""
    c = Canvas(256, 272, (0, 0))
    c.flat(c.y > 0, WATER, np.interp(c.y, [14, 80, 140, 200, 224], [4, 9, 14, 21, 22]))
    for y, tone in ((108, 10), (82, 7), (54, 4)):
        bank = c.y - y + noise(c, 85, 300, y) * 14 + cells(c, 26, 17, y)[0] * 13
        c.flat(bank, WATER, tone + np.maximum(bank + 12, 0) * 0.36)
    return c.pixels(dither=0.6)


def _volcanoes() -> Pixels:
    c = Canvas(640, 128, (0, 0))
    for x, top, tone in ((470, 46, 16), (30, 70, 16), (610, 72, 16), (230, 12, 14)):
        spread = (c.x - x + 320) % 640 - 320
        slope = top + np.maximum(abs(spread) - 11, 0) ** 0.8 * 1.6 - c.y + noise(c, 9, 12, x) * 2
        with c.bent(dx=spread - spread * 60 / (abs(c.y - top) + 16) + noise(c, 16, 9, x) * 3):
            gullies = noise(c, 15, 70, x)
        c.flat(slope, WATER, tone - (gullies > 0.1) * 1.2 - (spread > 6 + gullies * 30) + np.maximum(c.y - 70, 0) / 16)
        if top < 50:
            reach = np.clip(1 - (c.y - top) / 110, 0, 1)
            river = (slope < 0) & (abs(spread) < 8 + (c.y - top) * 0.7)
            c.shade(river & (abs(gullies + 0.2) < 0.3 * reach), 3.5)
            flow = river & ((abs(gullies + 0.2) < 0.13 * reach) | (c.y < top + 3))
            c.flat(flow, FAR_LAVA, np.floor(-c.y / 3) % 6)
    return c.pixels()


def _spire(height: int, seed: int) -> Pixels:
    """A distant smoker under its leaning column of smoke."""
    c = Canvas(96, 208, (32, 208))
    dice = random.Random(seed)
    for i in range(17, -1, -1):
        t = i / 17
        y = -height - t * (196 - height)
        puff = c.circle(t * t * 36 + dice.uniform(-5, 5) * t, y, 2.5 + t * 13)
        c.solid(puff, WATER, 7.5 + (1 - t) * 2, relief=-1.5, seam=0)
    for x, tall, wide in ((-13, 0.5, 9), (12, 0.68, 9), (0, 1, 14)):
        stack = c.limb([(x, 0, wide), (x + 2, -height * tall * 0.55, wide * 0.55), (x, 2 - height * tall, 3)])
        rock(c, stack, WATER, 9.5 + np.maximum(c.y + 70, 0) / 12, 1.3, 9, seed)
        c.flat(c.ellipse(x, -height * tall, 2.6, 1.4), FAR_LAVA, seed % 6)
    return c.pixels(outline=False)


def _smokers() -> Pixels:
    layer = np.zeros((208, 768), np.uint8)
    for x, height, seed in ((64, 104, 1), (384, 78, 2), (464, 104, 1), (656, 78, 2)):
        plant(layer, _spire(height, seed), x, 208)
    return layer


def _columns(c: Canvas, ramp: Ramp, tone: float, top: float, swell: float, width: int, seed: int) -> None:
    """A rank of basalt prisms, each with a lit cap, two faces and cross joints."""
    across = c.x % width
    with c.bent(dx=across):
        crown = np.round(top + noise(c, 80, 1e6, seed) * swell + noise(c, width, 1e6, seed + 1) * swell * 0.45)
    down = c.y - crown
    bevel = abs(across - width * 0.45) / width * 4
    faces = np.where(across < width * 0.45, 0.7, -0.5) - (across > width - 1) * 1.2 - (down + bevel) % 19 // 18
    c.flat(down > bevel, ramp, tone + np.where(down < 5 - bevel, 2, faces - np.minimum(down, 30) / 26))


def _causeway() -> Pixels:
    c = Canvas(576, 96, (0, 0))
    _columns(c, WATER, 11, 42, 30, 8, 4)
    c.shade(c.painted, np.clip(c.y - 50, 0, 16) * 0.55)
    c.flat(c.y > 66 + noise(c, 20, 99, 1) * 2, WATER, 23)
    c.flat((c.y > 67) & (noise(c, 22, 2, 3) > -0.2), FAR_LAVA, np.floor(c.x / 8 + c.y) % 6)
    _columns(c, STONE, 4.6, 62, 25, 12, 11)
    return c.pixels()


def _floor() -> Pixels:
    """Pillow lava, still hot between the pillows. Its surface is at row 10."""
    c = Canvas(512, 32, (0, 0))
    with c.bent(noise(c, 9, 7, 1) * 2, noise(c, 11, 7, 2)):
        centre, wall, lit = cells(c, 23, 10, 5)
    ground = 7 + centre * 4 - c.y
    c.flat(ground, STONE, 5 + lit * 4.5 - (c.y - 10) / 9 + (ground > -1.4) * 2.4 - (wall < 0.2) * 1.8)
    c.tint((ground > -3.5) & (noise(c, 20, 4, 7) > 0.25), CRUST, -4)
    c.flat((ground < -3) & (wall < 0.08 + noise(c, 50, 30, 9) * 0.11), LAVA, np.floor(c.x / 6 + c.y / 4) % 8)
    return c.pixels()


def _ceiling() -> Pixels:
    c = Canvas(384, 32, (0, 32))
    with c.bent(dy=2 * c.y):
        _columns(c, STONE, 2.4, 6, 3, 8, 2)
        _columns(c, STONE, 4, 11, 3, 12, 6)
    return c.pixels()


def _embers() -> Pixels:
    """Sparks sit at the same place in their tiles, so that a few tiles serve for all."""
    c = Canvas(400, 176, (0, 0))
    dice = random.Random(5)
    for i in range(24):
        x, y = dice.randrange(25) * 16 + 3 + i % 4 * 3, int(dice.random() ** 0.6 * 11) * 16 + 3 + i % 3 * 4
        c.flat(c.line([(x + 0.5, y + 0.5), (x + 0.5 + i % 2, y + 0.5 + i % 2)]), LAVA, i % 4 * 2)
    return c.pixels()


def layers() -> list[Layer]:
    return [
        Layer("vents_water", _water(), 0, 0.04, drift=0.06, wave=(2, 60, 220)),
        Layer("vents_volcanoes", _volcanoes(), 112, 0.1, wave=(1, 14, 70)),
        Layer("vents_smokers", _smokers(), 24, 0.25, wave=(1, 26, 90)),
        Layer("vents_causeway", _causeway(), 160, 0.5),
        Layer("vents_embers", _embers(), 64, 0.7, drift=0.2, wave=(4, 70, 150)),
        Layer("vents_ceiling", _ceiling(), 0, 1),
        Layer("vents_floor", _floor(), 240, 1),
    ]
