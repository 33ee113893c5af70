"""Bursts, sparks, bubbles and pick-ups. A one-shot is drawn from its `age`, which runs from 0 to 1."""

import math
from collections.abc import Callable

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Sheet
from art.kit.palette import BLUE, BONE, CYAN, FIRE, GOLD, GREEN, GREY, ICE, ORANGE, STEEL, Ramp
from art.kit.shapes import Field, phases, polar
from art.shared.blasts import blast, splash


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
    """Scales flash as they tumble, and chips of shell sink faster."""
    c = Canvas(32, 32)
    for i in range(11):
        x, y = polar((5.5 + i % 4 * 2) * (1.25 - (1 - age) ** 2) * 0.9, i * 137.5)
        size, face = 1.05 - age * age * 0.6, abs(math.cos(i + age * 7))
        with c.placed(x, y + age * age * (2 if i % 3 else 4), i * 50 + age * 300):
            if i % 3:
                c.flat(c.ellipse(0, 0, 2.3 * size, (0.6 + face * 1.1) * size), STEEL, 4.2 + face * 2.6 - c.x * 0.4)
            else:
                chip = c.polygon([(-3 * size, -size), (0, -2 * size), (3 * size, -size), (0, 2.4 * size)])
                c.flat(chip, BONE, 4.6 + face - c.y * 0.6 - (c.x % 2 < 0.8))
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
    """Lit from one side and with no dark rim, so that even in greyscale it is never taken for a bullet."""
    c = Canvas(9, 9, origin=(4, 4))
    with c.placed(0.5, 0.5):
        ball = c.circle(0, 0, 3.25)
        c.flat(ball, ICE, 6.2 - c.circle(-1, -1, 0) * 0.8)
        c.flat((ball < 0) & (ball > -1) & (c.x + c.y > 2.5), CYAN, 5 + 0.3 * math.sin(phase))
        c.flat(c.box(-1, -1, 1.1, 0.6), GREY, 7)
        glint = 3.4 * math.sin(phase)
        c.flat((abs(c.x + 2) + abs(c.y + 2) < glint - 1) & (abs((c.x + 2) * (c.y + 2)) < 0.5), GREY, 7)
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
        _one_shot("blast_small", lambda age: blast(26, age), 9, 2),
        _one_shot("blast_medium", lambda age: blast(48, age), 11, 3),
        _one_shot("blast_large", lambda age: blast(80, age), 13, 3),
        _one_shot("splash", splash, 8, 3),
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
