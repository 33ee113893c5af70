"""The slow swimmers of the surf, facing left: moon jelly, box jelly, seahorse and turtle."""

import math

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Sheet
from art.kit.palette import BONE, BROWN, CYAN, GOLD, ICE, LIME, ORANGE
from art.kit.shapes import phases, polar
from art.kit.texture import cells


def _moon_jelly(phase: float) -> Canvas:
    c = Canvas(28, 32, (14, 13))
    squeeze = math.sin(phase)
    rx, ry, hem = 10.4 - 1.8 * squeeze, 9.6 + 1.3 * squeeze, 1 + squeeze * 0.6
    for side in (-0.9, -0.55, 0.55, 0.9):
        strand = [(side * (rx - t * squeeze) + math.sin(phase - t * 1.4) * t * 0.5, hem + t * 3.4) for t in range(4)]
        c.flat(c.line(strand), ICE, 5.6 - c.y / 7)
    for x, length in ((-3, 3.2), (3, 3.4), (0, 4)):
        arm = [(x + math.sin(phase - t * 1.5 + x) * t * 0.5, t * length, 1.7 - t * 0.3) for t in range(5)]
        c.solid(c.limb(arm), ICE, 4.8, relief=0.7)
    dome = c.ellipse(0, hem - 1, rx, ry)
    bell = np.maximum(dome, c.y - hem - 1.4 * abs(np.cos(c.x / rx * 7.8)))
    c.solid(bell, ICE, 3 + 2.4 * (dome > -1.6), form=dome, gloss=1, relief=0.75, seam=2)
    c.flat((bell < 0) & (c.y > hem - 0.8), ICE, 6.4 - c.x / rx, outline=True)
    for side, y in ((-0.44, -3), (0, -4.6), (0.44, -3)):
        c.flat(abs(c.circle(round(side * rx), round(hem + y - 0.6), 1.5)) < 0.5, ICE, 7)
    return c


def _box_jelly(phase: float) -> Canvas:
    c = Canvas(26, 30, (13, 12))
    squeeze = math.sin(phase)
    half, top, hem = 8.4 - squeeze * 1.2, -9.6 - squeeze * 0.8, 5 + squeeze * 0.6
    for side in (-1, -0.45, 0.3, 1):
        root = side * (half - 1.5 - squeeze)
        strand = [(root + side * t * 0.7 + math.sin(phase - t * 1.7) * t * 0.4, hem + t * 2.8) for t in range(5)]
        c.flat(c.line(strand, 0.6), GOLD, 4.6 + (c.y % 3 < 1) * 2)
        c.solid(c.limb([(*strand[0], 1.6), (*strand[1], 0.6)]), CYAN, 5.6)
    with c.bent(dx=-c.x * squeeze * (c.y - top) / 110):
        bell = np.maximum(c.box(0, top + 12, half, 12, 5), c.y - hem + np.cos(c.x / half * 6) * 0.6)
        # The water shows through every other pixel of the faces.
        c.flat((bell < 0) & (np.indices(bell.shape).sum(axis=0) % 2 == 0), CYAN, 4.2 - c.x / half - c.y / 12)
        c.flat((bell < 0) & (c.y < top + 3.6), CYAN, 4.8 - c.x / half * 0.8)
        c.glow(c.star(-1.5, top + 7.5, 4, 3.6, 1.6, 45) - 0.4, ORANGE, 4.4, 7)
        edges = (abs(c.x - half * 0.42) < 0.55) & (c.y > top + 3) | (abs(c.y - top - 3.6) < 0.5)
        c.flat((bell < 0) & edges, CYAN, 6)
        c.flat((bell < 0) & (bell > -1.2), CYAN, 6.4 - (c.x + c.y) / 12, outline=True)
        for x in (-half * 0.55, half * 0.15):
            c.flat(c.box(round(x), round(hem - 2), 1, 1), GOLD, 6)
    return c


def _seahorse(phase: float) -> Canvas:
    c = Canvas(22, 34)
    wag, curl = math.sin(phase * 2), math.sin(phase)
    c.fin((2, 1), [(7 + wag, -3.5), (8.6 - wag, 1), (6.6 + wag, 5)], LIME, 5.6, 3)
    for x, y, heading in ((-1, -12, -10), (1, -11, 40), (3, -9, 70), (3, -5, 80)):
        c.solid(c.limb([(x, y, 1.3), (*polar(4, heading, (x, y)), 0.4)]), GOLD, 5)
    tail = [(2, 7, 2.2), (2.6, 11.5, 1.7), (-0.5 + curl, 14.4, 1.3), (-4 + curl, 12.6, 1), (-3 + curl, 9.6, 0.8)]
    body = c.limb([(1, -9, 2.4), (1.6, -5, 2.3), (-0.6, 1, 4.5), *tail, (-1 + curl, 10.6, 0.6)])
    c.solid(body, ORANGE, 4.5)
    c.tint((body < 0) & (c.ellipse(-3.4, 1, 3.2, 6) < 0), GOLD, 0.8)
    c.shade((body < 0) & ((c.y + c.x * 0.2) % 3 < 1) & (c.y < 11), -1.1)
    head = np.minimum(c.ellipse(-1, -9.5, 4, 3.3, -20), c.limb([(-3, -9, 1.6), (-7, -7.4, 1), (-8.6, -7, 1.4)]))
    c.solid(head, ORANGE, 4.8, gloss=1)
    c.eye(-1.5, -9.8, 1.8)
    return c


def _flipper(c: Canvas, x: float, y: float, degrees: float, length: float, tone: float) -> None:
    with c.placed(x, y, degrees):
        shape = c.limb([(0, 0, 2.2), (-1.6, length * 0.4, length * 0.19), (0.6, length * 0.8, 2), (3.4, length, 0.6)])
        c.solid(shape, LIME, tone, seam=2.2)
        c.shade((shape < -0.6) & (cells(c, 4, 4, 3)[1] < 0.16), -1.2)
        c.tint((shape < 0) & (shape > -1.3) & (c.x > 0), BONE, 1.6)


def _turtle(phase: float) -> Canvas:
    c = Canvas(58, 42, (29, 19))
    beat = math.sin(phase)
    _flipper(c, -11, 3, -5 + beat * 32, 14, 2.6)
    _flipper(c, 16, 3, -82 - beat * 12, 9, 2.8)
    with c.placed(0, beat * 0.7):
        head = np.minimum(
            c.limb([(-10, 1, 4), (-19, -1, 3)]), c.blob([(-27.5, 0), (-24, -5), (-17, -5), (-16, 2), (-23, 3)])
        )
        c.solid(head, LIME, 4.4, gloss=0.6)
        c.shade((head < 0) & (cells(c, 3.6, 3.6, 1)[1] < 0.16) & (c.x > -20), -1.1)
        c.tint((head < 0) & (c.y > 0.6), BONE, 1.8)
        c.shade(c.line([(-27, 0.4), (-23, 0.6), (-20.5, -0.2)]), -3)
        c.eye(-22.4, -2.2, 1.7, GOLD)
    c.solid(c.ellipse(2, 3.5, 16, 5), BONE, 5.6)
    shell = c.blob([(-15, 1), (-11, -8), (0, -13), (13, -9), (23, 2), (12, 3.6), (-4, 3.6)])
    c.solid(shell, BROWN, 2, seam=2.4)
    form = c.ellipse(2, 1, 21, 15)
    scutes = [
        [(-16, -4), (-8, -12), (-5, -8), (-9, -3), (-10, 1), (-16, 1)],
        [(-8, -12), (0, -16), (4, -13), (3, -9), (-1, -7), (-5, -8)],
        [(4, -13), (16, -11), (13, -5), (8, -7), (3, -9)],
        [(-9, -3), (-5, -8), (-1, -7), (1, -3), (-1, 1), (-10, 1)],
        [(-1, -7), (3, -9), (8, -7), (10, -3), (8, 1), (-1, 1), (1, -3)],
        [(8, -7), (13, -5), (16, -11), (24, 1), (8, 1), (10, -3)],
    ]
    for corners in scutes:
        plate = np.maximum(c.polygon(corners) + 0.5, shell)
        c.solid(plate, BROWN, 4.1, form=form, gloss=0.4, seam=0)
        c.tint(plate + 1.4, ORANGE, 0.1)
    rim = c.limb([(-14, 1.4, 1.5), (-4, 3, 1.7), (10, 3, 1.6), (22, 2, 1)])
    c.solid(rim, GOLD, 3.9)
    c.shade((rim < 0) & (c.x % 5 < 1), -1.6)
    _flipper(c, 14, 6, -58 + beat * 14, 10, 4)
    _flipper(c, -9, 5.5, -38 - beat * 36, 16, 4.5)
    return c


def sheets() -> list[Sheet]:
    return [
        Sheet("moon_jelly", [_moon_jelly(p) for p in phases(8)], 7),
        Sheet("box_jelly", [_box_jelly(p) for p in phases(8)], 5),
        Sheet("seahorse", [_seahorse(p) for p in phases(6)], 5),
        Sheet("turtle", [_turtle(p) for p in phases(8)], 7),
    ]
