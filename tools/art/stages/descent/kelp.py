"""The kelp shaft: sea stacks, and three planes of giant kelp. Each repeats downward, so its height costs no tiles."""

import math
import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Layer
from art.kit.palette import Pixels, Ramp
from art.kit.scenery import plant
from art.kit.terrain import crags
from art.kit.texture import bayer, noise
from art.stages.descent.colours import KELP, SLATE


def _stalk(width: int, period: int, height: int, ramp: Ramp, tone: float, relief: float) -> Pixels:
    """A stipe with a gas bladder at the root of each blade. Its foot is lost in the gloom."""
    c = Canvas(width, period * 3, (width // 2, 0))
    size, blades = width / 64, 6

    def stipe_x(y: float) -> float:
        return math.sin(y / period * math.tau) * 2.6 * size

    top = period * 0.55
    c.solid(c.line([(stipe_x(y), y) for y in np.linspace(top, period * 3.2, 24)], 0.5 + size), ramp, tone, seam=0)
    for blade in range(3, blades * 4):
        dice = random.Random(blade % blades)
        y, side = (blade + 0.3) * period / blades, 1 if blade % 2 else -1
        reach, rise = dice.uniform(18, 26) * side, dice.uniform(26, 42)
        path = ((0.12, 0.1, 0.8), (0.42, 0.26, 3.8), (0.68, 0.54, 4.4), (0.78, 0.8, 2.6), (1.04, 1, 0.4))
        spine = [(stipe_x(y) + u * reach * size, y - v * rise * size, r * size) for u, v, r in path]
        leaf = c.limb(spine) + np.sin((c.y - y) * 1.1 / size + c.x * side * 0.6) * 0.45 * size
        lit = (y - c.y) / (rise * size) * 1.8 - 0.9 + dice.uniform(-0.7, 0.7)
        c.solid(leaf, ramp, tone + lit * relief, relief=relief, seam=relief)
        c.shade(c.line(spine[:-1]) + (size < 1), -relief)
        c.solid(c.circle(*spine[0][:2], 2.3 * size), ramp, tone + relief * 1.2, relief=relief, seam=0)
    crown, repeat = np.split(c.pixels(outline=False)[: period * 2], 2)
    stalk = np.vstack([crown, *[repeat] * (height // period)])[:height]
    foot = Canvas(width, 64, (0, 0))
    stalk[-64:] -= np.minimum(foot.y / 20 + bayer(foot) + 0.5, stalk[-64:].clip(ramp.first) - ramp.first).astype(
        np.uint8
    )
    stalk[-64:][foot.y / 40 - 0.6 > bayer(foot) + 0.5] = 0
    return stalk


def _forest(width: int, stalk: Pixels, places: tuple[tuple[int, int], ...]) -> Pixels:
    """`places` are in tiles: how far along, and how far below the tallest."""
    layer = np.zeros((len(stalk) + 16 * max(drop for _, drop in places), width), np.uint8)
    for along, drop in places:
        plant(layer, stalk, along * 16 + stalk.shape[1] // 2, len(stalk) + drop * 16)
    return layer


def far_forest(width: int) -> Pixels:
    """How many steps darker the farthest kelp makes the water. Stalks start whole repeats apart, to share tiles."""
    stalk = (_stalk(32, 48, 496, KELP, 5, 0) > 0).astype(np.uint8)
    layer = np.zeros((len(stalk), width), np.uint8)
    for along, drop in ((0, 1), (5, 2), (11, 0), (18, 2), (21, 0), (27, 1)):
        plant(layer, np.vstack([stalk[:48], stalk[48 + drop * 48 :]]), along * 16 + 16, len(layer))
    slender = (_stalk(16, 32, 384, KELP, 5, 0) > 0).astype(np.uint8)
    for along in (3, 8, 10, 14, 16, 24, 30):
        plant(layer, slender, along * 16 + 8, len(layer) - 32 * (along % 3 > 0))
    return layer


def stacks() -> Layer:
    """Pillars whose heads are the far reef of the open blue, and whose feet stand on the flats."""
    c = Canvas(96, 160, (48, 0))
    facets, cracks = (np.tile(field, (2, 1))[:160] for field in crags(96, 15, 3))
    turn = c.y / 96 * math.tau
    flank = abs(c.x - 3 * np.sin(turn)) - 39 - 3 * np.sin(turn * 2 + np.sign(c.x)) - facets + (cracks < 1.5)
    head = np.clip(1 - c.y / 64, 0, 1) ** 2.6 * 40 + np.clip(1 - c.y / 64, 0, 1) * noise(c, 9, 7, 2) * 6
    c.flat(flank + head, SLATE, 4.6 - c.x / 50 + facets * 0.7 - (cracks < 0.8) * 0.4)
    top, repeat = np.split(c.pixels(), [64])
    layer = np.zeros((704, 704), np.uint8)
    pillar = np.vstack([top, *[repeat] * 7])
    for x, drop in ((80, 0), (384, 32)):
        plant(layer, pillar, x, len(pillar) + drop)
    return Layer("descent_stacks", layer, 736, 0.14, parallax_y=0.8125)


def layers() -> list[Layer]:
    middle = _forest(560, _stalk(48, 64, 656, KELP, 6.6, 0.7), ((1, 0), (13, 3), (23, 1)))
    near = _forest(672, _stalk(80, 112, 976, KELP, 7.6, 1), ((3, 0), (23, 3)))
    return [
        Layer("descent_kelp", middle, 912, 0.5, parallax_y=1.125),
        Layer("descent_near_kelp", near, 1376, 0.8, wave=(4, 170, 260), parallax_y=1.625),
    ]
