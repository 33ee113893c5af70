"""The three submersibles and their drone, facing right. `roll` is -1 when rising and 1 when diving."""

import math
from collections.abc import Callable

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Clip, Sheet
from art.kit.palette import BLUE, CYAN, GOLD, GREY, ICE, ORANGE, STEEL
from art.kit.shapes import Field, phases


def _propeller(c: Canvas, x: float, y: float, reach: float, phase: float) -> None:
    for turn in (0, math.pi):
        c.flat(c.circle(x - 2.2 - phase / 3, y + 2.4 * math.sin(phase + turn), 0.75), ICE, 6 - phase / 3)
    c.solid(c.limb([(x, y, 1), (x + 4, y, 1.2)]), STEEL, 3)
    span = 1.6 + (reach - 1.6) * abs(math.cos(phase / 2))
    c.flat(c.box(x, y, 1, span, 0.8), STEEL, 5.4 - (c.y - y) / reach * (2 if phase < math.pi else -2), outline=True)
    c.flat(c.box(x, y, 1, 1), GOLD, 3, outline=True)


def _canopy(c: Canvas, shape: Field) -> None:
    c.solid(shape, CYAN, 3.8, gloss=2.5, relief=1.15, seam=2.8)


def _minnow(phase: float, roll: int) -> Canvas:
    c = Canvas(38, 24)
    with c.placed(0, 0, roll * 8):
        _propeller(c, -14, 0, 4.6, phase)
        c.solid(c.polygon([(-5, -2), (-10, -8), (-13, -8), (-11, 0), (-12, 7), (-10, 7), (-5, 2)]), ORANGE, bevel=1.5)
        c.solid(c.line([(-2, -6), (-2, -9.5)], 0.7), STEEL, 5)
        c.solid(c.box(-1, -6 + roll * 0.6, 3.6, 2.2, 1.4), GOLD, 4.4, bevel=1.6)
        c.solid(c.limb([(8, 4.5, 1.2), (14.5, 4.5, 1)]), STEEL, 5)
        hull = c.limb([(-10, 0, 2.2), (-3, 0, 5.2), (3, 0, 6), (8, 0.3, 5)])
        c.solid(hull, GOLD, 4.4, gloss=0.9)
        c.tint((hull < 0) & (c.y > 2.6 + roll * 1.4), ORANGE, 0.6)
        c.shade((hull < 0) & (abs(c.x + 5.5) < 0.5), -1.4)
        _canopy(c, c.ellipse(8.6, -1.4 + roll * 0.6, 5.2, 3.9, 12))
        c.flat(c.circle(-1, -1 + roll, 2.1), GOLD, 1.4)
        c.flat(c.circle(-1, -1 + roll, 1.2), CYAN, 5.5 - (c.y + 1 - roll) * 2)
        c.solid(c.limb([(-4, 5 + roll, 1.4), (2, 5 + roll, 1.9)]), STEEL, 5, gloss=1)
    return c


def _manta(phase: float, roll: int) -> Canvas:
    c = Canvas(38, 28)
    _propeller(c, -14, 0, 3.6, phase)
    for side in (-1, 1):
        span = side * (11.5 + side * roll * 2.4 - abs(roll) * 1.2)
        edge = [(10, side * 2), (3, span * 0.58), (-5, span * 0.95), (-11, span), (-11, span), (-7, span * 0.55)]
        wing = c.blob([*edge, (-10, side * 1.5)])
        c.solid(wing, STEEL, 5.6 - side * 0.4 + roll * 0.4, bevel=2.5, relief=0.8)
        c.tint((wing < 0) & (abs(c.y / span - 0.5 + c.x * 0.012) < 0.11), BLUE, -1.6)
        c.tint((wing < 0) & (c.y / span > 0.8), ORANGE, -1)
        c.solid(c.limb([(5, side * 3.2, 1.7), (11, side * 3.6, 1.4), (15, side * 2.8, 0.8)]), ORANGE, 4.6)
    c.solid(c.limb([(-10, 0, 1.8), (-1, roll * 0.6, 4), (8, 0, 3.2)]), STEEL, 5.5, gloss=1, seam=2.2)
    c.tint((abs(c.y - roll * 0.7) < 0.9) & (c.x < 0) & (c.x > -10), BLUE, -1.8)
    c.solid(c.ellipse(5, -0.4 + roll, 4.8, 2.5), GOLD, 4, gloss=3, seam=3.4)
    return c


def _narwhal(phase: float, roll: int) -> Canvas:
    c = Canvas(42, 24)
    with c.placed(0, 0, roll * 7):
        _propeller(c, -16, 0, 4.6, phase)
        c.solid(c.polygon([(-8, -1), (-12, -7), (-15, -7), (-13, 0), (-15, 7), (-12, 7), (-8, 1)]), STEEL, 5, bevel=1.5)
        tusk = c.limb([(8, -0.5, 1.9), (19.5, -0.5, 0.55)])
        c.solid(tusk, GOLD, 5.8, relief=0.6)
        c.shade((tusk < 0) & ((c.x + c.y) % 3 < 1), -2)
        c.solid(c.line([(-4.5, -7), (-4.5, -10), (-2.5, -10)], 0.6), GOLD, 5)
        c.solid(c.box(-3, -5.6, 3.6, 2.8, 1.2), STEEL, 5.6, bevel=1.6)
        hull = c.limb([(-12, 0, 2.2), (-6, 0.3, 5), (0, 0.4, 5.9), (5, 0.4, 5.9)])
        c.solid(hull, ORANGE, 3.8, gloss=0.9)
        c.tint((hull < 0) & (c.y > 2 + roll * 1.4), STEEL, 2.6)
        c.tint((hull < 0) & (c.x > 8), STEEL, 0.6)
        c.shade((hull < 0) & (abs(c.x + 8.5) < 0.5), -1.4)
        _canopy(c, c.ellipse(3.6, -3.6 + roll * 0.7, 4.2, 2.6, 10))
        for x in (-5, -2):
            c.flat(c.box(x, roll, 1, 1), CYAN, 3.5 - (c.y - roll) * 5)
        c.solid(c.limb([(-5, 5.6 + roll, 1.5), (3, 5.6 + roll, 1.7)]), GOLD, 4.4, gloss=1)
    return c


def _ship(name: str, pose: Callable[[float, int], Canvas]) -> Sheet:
    frames = [pose(phase, roll) for roll in (0, -1, 1) for phase in phases(4)]
    clips = {"rise": Clip(range(4, 8), 3), "dive": Clip(range(8, 12), 3)}
    return Sheet(name, frames, 3, order=range(4), clips=clips, lit_outline=0)


def _drone(phase: float) -> Canvas:
    c = Canvas(12, 12)
    c.flat(c.box(-4, 0, 1, 2.6 + 1.6 * math.cos(phase)), STEEL, 5, outline=True)
    c.solid(c.circle(0.5, 0, 4.1), GOLD, 4.5, gloss=1.5)
    c.flat(c.circle(2, 0, 2.2), CYAN, 1)
    c.flat(c.circle(2, 0, 1.3), CYAN, 5.6 + math.sin(phase))
    return c


def _hitbox(phase: float) -> Canvas:
    c = Canvas(7, 7)
    c.flat(c.circle(0.5, 0.5, 2.4), CYAN, 4.4 + 1.4 * math.sin(phase), outline=True)
    c.flat(c.circle(0.5, 0.5, 1.5), GREY, 7)
    return c


def _reticle(phase: float) -> Canvas:
    c = Canvas(22, 22)
    with c.placed(0, 0, math.degrees(phase) / 4):
        c.flat((abs(c.circle(0, 0, 7.6)) < 0.8) & (np.minimum(abs(c.x), abs(c.y)) > 3), GOLD, 6, outline=True)
        c.flat((abs(c.circle(0, 0, 7)) < 2.8) & (np.minimum(abs(c.x), abs(c.y)) < 0.7), GOLD, 7, outline=True)
    return c


def sheets() -> list[Sheet]:
    return [
        _ship("ship_minnow", _minnow),
        _ship("ship_manta", _manta),
        _ship("ship_narwhal", _narwhal),
        Sheet("drone", [_drone(p) for p in phases(4)], 4),
        Sheet("hitbox", [_hitbox(p) for p in phases(4)], 5, lit_outline=0),
        Sheet("reticle", [_reticle(p) for p in phases(6)], 3),
    ]
