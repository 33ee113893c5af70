"""The ship's shots and bombs: cool or warm-white streaks with no dark rim, unlike any enemy bullet."""

import math

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Sheet
from art.kit.palette import CYAN, FIRE, GOLD, ICE, STEEL, TEAL
from art.kit.shapes import phases, polar


def _pellet(frame: int) -> Canvas:
    c = Canvas(14, 6)
    c.glow(c.limb([(-7 + frame * 2, 0, 0.6), (4, 0, 2.7)]), GOLD, 4.4, 8.5)
    return c


def _lance(frame: int) -> Canvas:
    c = Canvas(24, 6)
    c.glow(c.polygon([(-14, 0), (5 - frame * 2, -3.1), (13, 0), (5 - frame * 2, 3.1)]), CYAN, 4, 8.6)
    return c


def _ripple(phase: float) -> Canvas:
    c = Canvas(12, 18)
    for x, reach, core in ((-3, 5.5 + math.sin(phase), 5.6), (1, 9, 8)):
        c.glow(
            np.maximum(c.ellipse(x, 0, reach * 0.55, reach), -c.ellipse(x - 3, 0, reach * 0.55, reach)), TEAL, 5, core
        )
    return c


def _torpedo(frame: int) -> Canvas:
    c = Canvas(20, 8)
    c.solid(np.minimum(c.limb([(-2, 0, 1.6), (6, 0, 2)]), c.box(-3, 0, 1, 3)), STEEL, 5.6)
    c.tint(c.x > 4, GOLD, -0.4)
    c.glow(c.limb([(-9 + frame * 2, 0, 0.6), (-5.5, 0, 1.7)]), CYAN, 5)
    return c


def _harpoon() -> Canvas:
    c = Canvas(11, 28)
    with c.placed(0.5, 0):
        c.flat(c.box(0, 3, 0.6, 9), STEEL, 6, outline=True)
        c.solid(c.polygon([(0, 5), (2.8, 12), (0, 10), (-2.8, 12)]), CYAN, 5, bevel=1)
        c.solid(c.polygon([(0, -13), (3.9, -2), (0, -4.5), (-3.9, -2)]), GOLD, 6, bevel=2)
    return c


def _muzzle(age: float) -> Canvas:
    c = Canvas(16, 14)
    flare = np.minimum(c.star(-2, 0, 6, 7 - 3 * age, 2.6 - age, 30), c.ellipse(1, 0, 7 - 2 * age, 2.4 - age))
    c.glow(np.maximum(flare, -c.circle(-5, 0, age * 5)), FIRE, 5.4, 8)
    return c


def _ring() -> Canvas:
    c = Canvas(96, 96)
    radius, angle = c.circle(0, 0, 0), np.arctan2(c.y, c.x)
    c.flat(abs(radius - 44.5) < 3, CYAN, 7.4 - abs(radius - 45.6) * 1.1)
    c.flat((abs(radius - 39) < 0.7) & (np.sin(angle * 9) > -0.5), CYAN, 5)
    c.flat((abs(radius - 35) < 0.5) & (np.sin(angle * 14) > 0.3), CYAN, 4)
    return c


def _vortex(phase: float) -> Canvas:
    c = Canvas(64, 64)
    radius = c.circle(0, 0, 0)
    arm = np.sin(3 * np.arctan2(c.y, c.x) + 6.5 * np.log(radius + 3) - phase) - (radius / 31) ** 2 * 1.7 + 0.7
    c.flat(arm > 0, CYAN, 2.6 + arm * 2.9)
    c.glow(c.circle(0, 0, 5.5), CYAN, 6, 9)
    for i in range(9):
        c.bubble(*polar(29 - i % 3 * 3, i * 40 + math.degrees(phase) / 3), 1.3 + i % 3 * 0.5, ICE, 6)
    return c


def sheets() -> list[Sheet]:
    return [
        Sheet("shot_pellet", [_pellet(0), _pellet(1)], 2),
        Sheet("shot_lance", [_lance(0), _lance(1)], 2),
        Sheet("shot_ripple", [_ripple(p) for p in phases(4)], 3),
        Sheet("shot_torpedo", [_torpedo(0), _torpedo(1)], 2),
        Sheet("harpoon", [_harpoon()]),
        Sheet("muzzle", [_muzzle(age) for age in (0, 0.5, 1)], 2, loop=False),
        Sheet("bomb_ring", [_ring()]),
        Sheet("bomb_vortex", [_vortex(p) for p in phases(6)], 2),
    ]
