"""Explosions, sparks, bubbles and pick-ups. A one-shot is drawn from its `age`, which runs from 0 to 1."""

import math
import random
from collections.abc import Callable

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Sheet
from art.kit.palette import BLUE, BONE, CYAN, FIRE, GOLD, GREEN, GREY, ICE, LIME, ORANGE, STEEL, Ramp
from art.kit.shapes import Field, phases, polar


def _fireball(c: Canvas, reach: float, age: float) -> None:
    """Puffs swell, cool from the outside in, turn to foam and are eaten away from below."""
    dice = random.Random(int(reach))
    count = 6 + int(reach / 2)
    spread = 1 - (1 - age) ** 3
    for i in range(count):
        out = math.sqrt(1 - i / count)
        x, y = polar(reach * out * (0.3 + 0.42 * spread), i * 137.5 + dice.uniform(-15, 15))
        y -= age * age * reach * 0.16
        life = age + 0.2 * out - dice.uniform(0.04, 0.2)
        radius = reach * dice.uniform(0.25, 0.36) * (1.15 - 0.4 * out) * min(0.8 + life, 1.1, 2.1 - life * 1.7)
        puff = c.circle(x, y, radius)
        if life > 0.58:
            puff = np.maximum(puff, -c.circle(x * 0.85, y * 0.85 + radius * 0.5, radius * (life - 0.5) * 3.6))
        c.shade(puff - 1, -0.7)
        lit = -c.circle(x - radius * 0.25, y - radius * 0.35, radius * 0.7) / max(radius, 1)
        if life < 0.52:
            c.flat(puff, FIRE, 7 - life * 9 + lit * 2.6)
        else:
            c.flat(puff, ICE, 7.2 - life * 3.6 + lit * 2.4)


def _blast(size: int, age: float) -> Canvas:
    c = Canvas(size, size)
    reach = size / 2 - 1
    if age == 0:
        c.glow(np.minimum(c.star(0, 0, 4, reach, reach * 0.2), c.circle(0, 0, reach * 0.5)), FIRE, 5.5, 11)
        return c
    if age < 0.4:
        c.flat(abs(c.circle(0, 0, reach * (0.66 + age * 0.9))) < (0.5 - age) * (1 + reach / 10), CYAN, 7.4 - age * 6)
    _fireball(c, reach, age)
    dice = random.Random(size)
    for i in range(size // 5):
        heading, out, radius = i * 137.5, dice.uniform(0.5, 0.85), dice.uniform(1.2, 2 + reach / 16)
        if age < 0.45:
            c.flat(c.line([polar(reach * out * (k + age * 1.1), heading) for k in (0.5, 0.7)]), FIRE, 6)
        elif age < dice.uniform(0.85, 1.3):
            x, y = polar(reach * out * (0.55 + age * 0.35), heading)
            c.bubble(x, y - (age - 0.45) * reach * 0.25, radius, ICE, 5.4)
    return c


def _burst(size: int, ramp: Ramp, rays: int, age: float) -> Canvas:
    c = Canvas(size, size)
    reach = size / 2
    if age < 0.4:
        c.glow(c.star(0, 0, 4, reach * (0.8 + age), 2.4 - age * 3), ramp, 5.4, 9)
    for i in range(rays if age else 0):
        ends = [polar(reach * k, 45 + i * 360 / rays) for k in (0.2 + age * 0.68, 0.55 + age * 0.4)]
        c.flat(c.line(ends, 0.65), ramp, 7.4 - age * 3)
    return c


def _cancel(age: float) -> Canvas:
    c = _burst(16, CYAN, 4, age)
    if age < 0.8:
        c.flat(abs(c.circle(0, 0, 3.5 + age * 5)) < 1 - age * 0.8, CYAN, 7 - age * 3)
    return c


def _debris(age: float) -> Canvas:
    c = Canvas(32, 32)
    for i in range(7):
        x, y = polar((7 + i % 3 * 2.5) * (1.25 - (1 - age) ** 2) * 0.9, i * 137.5)
        size = (2.4 + i % 2) * (1.05 - age * age * 0.75)
        with c.placed(x, y + age * age * 4, i * 50 + age * 400):
            c.solid(c.polygon([(-size, -size / 2), (size, -size * 0.3), (0, size * 0.8)]), (BONE, STEEL)[i % 2], 5.4)
    return c


def _bubble(age: float) -> Canvas:
    c = Canvas(12, 32, (6, 28))
    x, y = math.sin(age * 9) * 1.4, -age * 22
    if age < 0.85:
        c.bubble(x, y, 1.6 + age * 2.2, ICE, 5)
    else:
        for i in range(6):
            c.flat(c.circle(*polar(age * 4.2, i * 60, (0, y)), 0.7), ICE, 6)
    return c


def _pearl(phase: float) -> Canvas:
    """A glint with no dark rim, so that even in greyscale it is never taken for a bullet."""
    c = Canvas(9, 9, origin=(4, 4))
    with c.placed(0.5, 0.5):
        reach = 3.6 + math.sin(phase)
        c.flat((abs(c.x) + abs(c.y) < reach) & (abs(c.x * c.y) < 0.5), LIME, 5)
        c.glow(c.circle(0, 0, 2.3), LIME, rim=4.5, core=7.4)
    return c


def _pickup(ramp: Ramp, emblem: Callable[[Canvas], Field], phase: float) -> Canvas:
    """A badge, square so that it is never mistaken for a bullet, with a glint that crosses it."""
    c = Canvas(16, 16)
    c.solid(c.box(0, 0, 7, 7, 2.5), GOLD, 5, bevel=2)
    c.flat(c.box(0, 0, 5, 5, 1), ramp, 3 + c.y * 0.16)
    with c.placed(1, 1):
        c.shade(emblem(c), -2)
    c.flat(emblem(c), GREY, 7)
    c.shade(abs(c.x + c.y + 12 - phase * 6) < 2, 1.8)
    return c


def _letter_p(c: Canvas) -> Field:
    return np.minimum(c.box(-2, 0, 1, 4), np.maximum(c.box(0, -1.5, 3.2, 2.5, 1.6), -c.box(0, -1.5, 1, 1.1) + 0.2))


def _letter_b(c: Canvas) -> Field:
    with c.placed(0, -0.5):
        upper = np.maximum(c.box(-1, -1.5, 3.2, 2.4, 1.8), -c.box(-0.5, -1.5, 0.6, 1.1))
        lower = np.maximum(c.box(0, 2, 3.2, 2.6, 1.8), -c.box(0, 2, 1, 1.6))
    return np.minimum(c.box(-2, 0, 1, 4), np.maximum(np.minimum(upper, lower), -3 - c.x))


def _cross(c: Canvas) -> Field:
    return np.minimum(c.box(0, 0, 1, 4), c.box(0, 0, 4, 1))


def _one_shot(name: str, paint: Callable[[float], Canvas], count: int, hold: int) -> Sheet:
    return Sheet(name, [paint(frame / (count - 1)) for frame in range(count)], hold, loop=False)


def sheets() -> list[Sheet]:
    return [
        _one_shot("blast_small", lambda age: _blast(26, age), 9, 2),
        _one_shot("blast_medium", lambda age: _blast(48, age), 11, 3),
        _one_shot("blast_large", lambda age: _blast(80, age), 13, 3),
        _one_shot("spark", lambda age: _burst(12, FIRE, 5, age), 4, 2),
        _one_shot("graze", lambda age: _burst(14, ICE, 4, age), 5, 2),
        _one_shot("cancel", _cancel, 6, 3),
        _one_shot("debris", _debris, 8, 3),
        _one_shot("bubble", _bubble, 14, 3),
        Sheet("pearl", [_pearl(p) for p in phases(4)]),
        Sheet("pickup_power", [_pickup(ORANGE, _letter_p, p) for p in phases(8)], 4),
        Sheet("pickup_bomb", [_pickup(BLUE, _letter_b, p) for p in phases(8)], 4),
        Sheet("pickup_life", [_pickup(GREEN, _cross, p) for p in phases(8)], 4),
    ]
