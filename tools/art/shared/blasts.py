"""Water thrown about: bursts and the splash. Each is drawn from its `age`, which runs from 0 to 1.

Bursts are hollow and have no dark rim, so that they neither hide a bullet nor look like one.
"""

import math
import random

import numpy as np

from art.kit.canvas import Canvas
from art.kit.palette import ABYSS, CYAN, GREY, ICE
from art.kit.shapes import polar
from art.kit.texture import bayer, noise

_COLLAPSE_AGE = 0.45


def _cavity(c: Canvas, reach: float, time: float) -> None:
    """A bubble that swells behind a shock wave, buckles and falls in."""
    radius = reach * float(np.interp(time, [0, 0.25, 0.55, 0.8, 1], [0.4, 0.68, 0.84, 0.62, 0.25]))
    angle = np.arctan2(c.y, c.x)
    wall = c.circle(0, 0, radius) + np.sin(angle * 7 + 1) * np.sin(angle * 3) * radius * 0.2 * time**3
    lit = -(c.x * 0.6 + c.y * 0.8) / radius
    thickness = (1.3 + reach / 14) * (1.5 - time * 0.6)
    c.flat((wall < 0) & (bayer(c) + 0.5 < 0.9 + wall / thickness / 2.6), CYAN, 4.2 + lit * 0.6)
    c.flat((wall < 0) & (wall > -thickness * (0.75 + 0.3 * abs(lit))), CYAN, 6.6 + lit * 0.8 + wall / thickness)
    c.flat((abs(c.circle(0, 0, radius * 0.66)) < (lit - 0.55) * radius * 0.7) & (wall < -thickness), GREY, 7)
    if time < 0.4:
        c.glow(c.circle(0, 0, radius * (0.6 - time)) + noise(c, 3, 3, 1) * reach * 0.08, CYAN, 5, 9)
    for i in range(7 + int(reach / 4)):
        # Streaks fly out with the shock, then rush in after the wall.
        near, far = (radius + 2, reach * (0.75 + i % 3 * 0.12)) if abs(time - 0.55) > 0.15 else (0, 0)
        if far > near:
            c.flat(c.limb([(*polar(near, i * 137.5), 0.8), (*polar(far, i * 137.5), 0.3)]), CYAN, 6.2 - time)


def _aftermath(c: Canvas, reach: float, time: float) -> None:
    """Ink curls and thins, inside a ring of rising bubbles."""
    dice = random.Random(int(reach))
    spread = 1 - (1 - time) ** 2
    size = reach * (0.55 + spread * 0.4)
    with c.bent(*(noise(c, reach / 2.5, reach / 2.5, seed) * reach * 0.17 * spread for seed in (1, 2))):
        wisp = ((-0.2, 0.45, 0.05), (0.15, 0.25, 0.2), (-0.2, -0.05, 0.22), (0.2, -0.35, 0.12), (0, -0.75, 0.02))
        ink = c.limb([(x * size, y * size - time * reach * 0.1, radius * size) for x, y, radius in wisp])
    if time > 0.15:
        c.flat((ink < 0) & (bayer(c) + 0.5 < 0.8 - time * 0.75 - ink / reach * 1.6), ABYSS, 1 + time)
    if 0.15 < time < 0.4:
        shock = abs(c.circle(0, 0, reach * (0.55 + time * 1.1))) < 0.9 - time + noise(c, 6, 6, 3) * 0.8
        c.flat(shock, CYAN, 6.4 - time * 4)
    count = 5 + int(reach / 1.3)
    for i in range(count):
        x, y = polar(reach * (0.36 + 0.42 * spread) * dice.uniform(0.75, 1.05), (i + dice.random()) * 360 / count)
        radius = (1 + dice.random() ** 2 * (1 + reach / 10)) * (1.15 - time * 0.45)
        if time < dice.uniform(0.6, 1.4):
            c.bubble(x, y - time * time * reach * 0.12, radius, CYAN, 6.3 - time * 1.3)
    if time < 0.15:
        c.glow(c.star(0, 0, 7, reach * 0.8, reach * 0.2, 10), CYAN, 5.6, 10)


def blast(size: int, age: float) -> Canvas:
    c = Canvas(size, size)
    reach = size / 2 - 1
    if age == 0:
        flash = np.minimum(c.star(0, 0, 4, reach, reach * 0.2), c.star(0, 0, 8, reach * 0.62, reach * 0.26))
        c.glow(flash, CYAN, 5.2, 11)
    elif age < _COLLAPSE_AGE:
        _cavity(c, reach, age / _COLLAPSE_AGE)
    else:
        _aftermath(c, reach, (age - _COLLAPSE_AGE) / (1 - _COLLAPSE_AGE))
    return c


def splash(age: float) -> Canvas:
    """A crown of spray above the origin, which is on the waterline, and a plume of bubbles below."""
    c = Canvas(96, 72, (48, 36))
    dice = random.Random(3)
    spread = 1 - (1 - age) ** 2
    rise = math.sin(math.pi * (0.16 + 0.8 * age**0.9))
    plume = c.limb([(0, 2, 6 + 9 * spread), (0, 8 + 16 * spread, 4 + 5 * spread)]) + noise(c, 5, 6, 4) * 3
    c.flat((plume < 0) & (c.y > 0) & (bayer(c) + 0.5 < 0.5 - age * 0.9 - plume / 12), CYAN, 6.6 - c.y / 14)
    for _ in range(34):
        along, side, size = dice.random(), dice.uniform(-1, 1), dice.random()
        x, y = side * (7 + 17 * spread) * (1.2 - along * 0.6), 4 + along * (13 + 15 * spread) - age**3 * 5 * along
        if size * 0.3 <= age < 0.7 + size * 0.6:
            c.bubble(x, y, 1 + size * size * 2.6, CYAN, 6.6 - age)
    for lean in (-0.12, 0.2, -0.42, 0.5, -0.72, 0.78, -1, 1):
        tall = (30 - 14 * lean * lean) * dice.uniform(0.8, 1)
        root, tip = lean * (8 + 12 * spread), lean * (15 + 25 * spread)
        girth = 3.8 - age * 2.2
        jet = c.limb(
            [(root, 0, girth + 1), (root * 0.7 + tip * 0.3, -tall * rise * 0.55, girth * 0.6), (tip, -tall * rise, 0.6)]
        )
        c.shade(jet - 1, -1.2)
        torn = noise(c, 3, 4, 1) > 1.7 - age * 1.9
        c.flat((jet < 0) & (c.y < 1) & ~torn, ICE, 4.8 - c.y / 8 - np.roll(jet > 0, -1, 1) * 1.4)
        for drop in range(3):
            height = (tall + 3 - drop * 3) * math.sin(math.pi * (0.22 + 0.62 * age))
            c.flat(c.circle(tip * dice.uniform(0.9, 1.16), -height - 1, 1.5 - drop * 0.3 - age * 0.3), ICE, 7)
    foam = c.ellipse(0, 0, 15 + 22 * spread, 3.6 - age * 2) + noise(c, 4, 3, 2) * (1 + age)
    c.flat(foam, ICE, 6.8 - c.y * 0.4)
    return c
