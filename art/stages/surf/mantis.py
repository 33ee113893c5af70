"""The peacock mantis shrimp: a body facing left, and parts that point up and turn about their origins."""

import math

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Clip, Sheet
from art.kit.palette import BLUE, BONE, BROWN, CYAN, FIRE, GOLD, GREEN, GREY, LIME, ORANGE, RUST, TEAL
from art.kit.shapes import Field, Point, phases, polar
from art.kit.texture import cells, noise

_ASSEMBLY = """How the mantis shrimp fits together, back to front. Offsets are from the parent's origin, in the
parent's unturned picture. Angles are degrees on screen, 0 up, clockwise (from the parent in brackets).
  part            parent       offset      rest angle
  mantis_tail     mantis_body  (56, 6)     125, swaying 15 either way
  mantis_antenna  mantis_body  (-56, -20)  310 and 280, a pair
  mantis_eye      mantis_body  (-47, -27)  5, the far eye
  mantis_arm      mantis_body  (-47, -2)   235, the far arm
  mantis_body
  mantis_eye      mantis_body  (-53, -24)  325, the near eye; the eyeball is at (0, -15)
  mantis_arm      mantis_body  (-36, 2)    205, the near arm; 265 in a punch
  mantis_club     mantis_arm   (0, -28)    305 (+100) near, 325 (+90) far; 270 (+5) in a punch
The club's striking heel is at (0, -25). The mouth is at (-56, -6) on the body."""

# Each plate of the abdomen, from the tail forward: x, y, half height, tilt.
_PLATES = (
    (54, 5, 12, 34),
    (45, -1, 14.5, 26),
    (34, -6, 16.5, 17),
    (22, -9, 17.5, 8),
    (10, -10, 18, 1),
    (-2, -9, 17, -4),
)
_THORAX = ((-11, -9, 15, 0), (-18, -10, 15, 6))


def _wound(c: Canvas, x: float, y: float, size: float, phase: float) -> None:
    """A hole in the shell, glowing from within, with cracks running from it."""
    shell = c.painted
    for heading in range(int(x) % 60, 360, 75):
        crack = [polar(size * k, heading + turn, (x, y)) for k, turn in ((0.5, 0), (1.4, 16), (2.1, -4))]
        c.flat(shell & (c.line(crack, 0.6) < 0), GREY, 0, outline=True)
    hole = c.star(x, y, 5, size * 1.15, size * 0.7, x * 9) + noise(c, 3, 3, 1) * 0.8
    c.shade(hole - 2.2, 1.5)
    c.flat(shell & (hole < 1.1), RUST, 0, outline=True)
    c.flat(shell & (hole < 0), FIRE, 1.4 - hole * (1.1 + 0.3 * math.sin(phase)), outline=True)


def _legs(c: Canvas, phase: float, near: bool) -> None:
    shift, tone = (0, 4.3) if near else (-5, 2.6)
    for i, (x, y, half, tilt) in enumerate(_PLATES[1:]):
        with c.placed(*polar(half - 4, 180 + tilt, (x + shift, y)), tilt * 0.5 - 14 + 24 * math.sin(phase + i + shift)):
            c.fin((0, -2), [(-3.6, 11), (-2, 16), (2, 17), (4.6, 12)], ORANGE, tone, 2, seam=1.6)
            c.solid(c.limb([(0, 0, 2), (0, 8, 1.5)]), CYAN, tone - 0.8)
    for i, x in enumerate((-9, -16, -23)):
        step = math.sin(phase + i * 2.1 + shift)
        knee, foot = (x + shift + 4 - i * 2 + step * 2, 19), (x + shift + 1 - i * 3 + step * 5, 33 + min(step, 0) * 2)
        c.solid(c.limb([(*knee, 1.8), (*foot, 0.8)]), ORANGE, tone + 0.3)
        c.solid(c.limb([(x + shift, 2, 2.8), (*knee, 1.9)]), RUST, tone + 0.3)
        c.solid(c.circle(*knee, 2.2), CYAN if near else TEAL, tone)


def _abdomen(c: Canvas) -> None:
    form = c.limb([(x, y, half + 1) for x, y, half, _ in (*_PLATES, *_THORAX, (-40, -12, 15, 0))])
    for x, y, half, tilt in (*_PLATES, *_THORAX):
        with c.placed(x, y, tilt), c.bent(dx=-3 * (c.y / half) ** 2):
            plate = c.box(0, 0, 8.5, half, 4.5)
            inside = plate < 0
            c.solid(plate, GREEN, 3.9 + c.x * 0.06, form=form, gloss=0.55, seam=2.4, relief=1.1)
            c.tint(inside & (c.y > half * 0.18 + c.x * 0.3), TEAL, 0.7)
            c.tint(inside & (c.y > half * 0.58 + c.x * 0.2), BLUE, 0.9)
            c.tint(inside & (c.y < -half * 0.68), LIME, -0.2)
            for ridge in (-0.3, 0.38):
                c.shade(inside & (abs(c.y - half * ridge) < 0.55), -1)
                c.shade(inside & (abs(c.y - half * ridge + 1.1) < 0.55), 0.8)
            c.tint(inside & (plate > -1.5) & ((c.x > 5) | (c.y > half - 3)), ORANGE, 0.7)


def _head(c: Canvas, phase: float) -> None:
    for i in range(4):
        wave = math.sin(phase * 2 + i * 1.4) * 1.4
        c.solid(c.limb([(-52 + i * 4, -6, 2), (-56 + i * 4, 3 + i, 1.6), (-59 + i * 4 + wave, 6 + i, 0.6)]), ORANGE)
    c.solid(c.ellipse(-53, -17, 9, 9.5), BLUE, 4, gloss=0.8)
    for x, y, tip in ((-30, -27, (-27, -35)), (-38, -28, (-37, -36)), (-50, -23, (-66, -25))):
        c.solid(c.limb([(x, y, 3), (*tip, 0.4)]), ORANGE, 5)
    shell = c.blob([(-55, -19), (-47, -28), (-31, -30), (-19, -24), (-16, -8), (-22, 6), (-36, 6), (-50, -4)])
    c.solid(shell, GREEN, 4.1, gloss=0.55, seam=2.6, relief=1.1)
    c.tint((shell < 0) & (c.y < -22 + (c.x + 36) ** 2 / 70), LIME, -0.2)
    cheek = np.maximum(c.ellipse(-32, -1, 21, 14, 12), shell)
    c.solid(cheek, BONE, 5.4, form=shell, seam=2)
    spots = cells(c, 6.4, 6, 7)[0]
    c.shade((cheek < -1) & (spots < 0.48), 1)
    c.tint((cheek < -1) & (spots < 0.33), BROWN, -2.6)
    c.tint((shell < 0) & (shell > -1.7) & ((c.x > -24) | (c.y > -4)), ORANGE, 0.4)
    c.shade(c.line([(-51, -19), (-38, -21), (-21, -18)]), -1.5)
    c.shade(c.line([(-51, -20), (-38, -22), (-21, -19)]), 1)
    with c.placed(-52, -11, -112 + 7 * math.sin(phase)):
        paddle = c.ellipse(0, -10, 5, 10.5)
        c.flat(paddle - 0.6 * np.sin(c.y * 2.4), ORANGE, 4, outline=True)
        c.solid(paddle + 1.6, LIME, 5, gloss=1, seam=1)
        c.tint((paddle < -1.6) & (c.y > -9), CYAN, -0.4)


def _body(phase: float, damaged: bool) -> Canvas:
    c = Canvas(148, 84)
    _legs(c, phase, near=False)
    _legs(c, phase, near=True)
    _abdomen(c)
    _head(c, phase)
    if damaged:
        c.shade(noise(c, 9, 7, 5) > 0.3, -1.1)
        for x, y in ((-38, -36), (15, -29), (41, -19)):
            c.erase(c.star(x, y, 4, 7, 4, x))
        for x, y, size in ((-35, -17, 6), (3, -13, 5), (27, -4, 6), (47, -3, 3.6)):
            _wound(c, x, y, size, phase)
    return c


def _fringed(c: Canvas, shape: Field, root: Point) -> None:
    bristle = np.sin(np.arctan2(c.x - root[0], root[1] - c.y) * 30)
    fringe = (shape < 2.6 + bristle * 0.7) & (c.y < root[1] - 2)
    c.shade(shape - 4, -1.2)
    c.flat(fringe, ORANGE, 4.1 + bristle * 0.9, outline=True)


def _tail(phase: float) -> Canvas:
    c = Canvas(64, 48, (32, 40))
    spread = 1 + 0.1 * math.sin(phase)
    for heading, length in ((-52, 27), (52, 27), (-27, 32), (27, 32)):
        with c.placed(0, 0, heading * spread):
            blade = c.limb([(0, -2, 2.5), (0, -length * 0.72, 5), (0, 3.6 - length, 3.6)])
            _fringed(c, blade, (0, -length * 0.55))
            c.solid(blade, BLUE, 3.7, gloss=1)
            c.tint(c.ellipse(0, -length * 0.72, 2.4, 5), CYAN, 1)
            c.tint(c.ellipse(0, -length * 0.74, 1.2, 2), GOLD, 0.6)
    for x, y in ((-6, -28), (6, -28), (0, -35)):
        c.solid(c.limb([(x * 0.7, -18, 3), (x, y, 0.5)]), GOLD, 5)
    shield = c.blob([(0, 6), (9, 2), (9, -12), (5, -22), (0, -25), (-5, -22), (-9, -12), (-9, 2)])
    c.solid(shield, GREEN, 4.1, gloss=0.8, seam=2.4)
    for keel in (-4.5, 0, 4.5):
        c.solid(c.limb([(keel, -1, 0.8), (keel * 0.8, -11, 1.4), (keel * 0.5, -20, 0.6)]), LIME, 4.8, seam=1)
    return c


def _eye(phase: float) -> Canvas:
    c = Canvas(18, 28, (9, 24))
    c.solid(c.limb([(0, 0, 2.8), (0, -6, 2.1), (0, -11, 3.2)]), CYAN, 3.8, gloss=1)
    ball = c.ellipse(0, -15.5, 6.6, 7)
    c.solid(ball, GOLD, 4.6, gloss=1.4, seam=2.4)
    c.tint((ball < 0) & (abs(c.y + 15.5 - c.x * c.x * -0.03 - 0.6) < 1.7), TEAL, -1.2)
    c.flat(c.ellipse(math.sin(phase) * 1.8 - 1, -15.2, 1.5, 3.6), GREY, 0)
    return c


def _arm() -> Canvas:
    c = Canvas(20, 42, (10, 35))
    for y in (-9, -15, -21):
        c.solid(c.limb([(3, y, 2), (8.4, y - 3, 0.4)]), BONE, 6)
    shape = c.limb([(0, 0, 4.6), (-0.6, -11, 6.4), (0, -27, 3.4)])
    c.solid(shape, BLUE, 4, gloss=1)
    c.tint((shape < 0) & (c.y > -5), GREEN, 0)
    c.shade((shape < 0) & (abs(c.y + 5) < 0.6), -1.6)
    c.tint(c.ellipse(-0.5, -13, 3.6, 5), CYAN, 1.4)
    c.tint(c.ellipse(-0.5, -13, 1.9, 3), BLUE, -3.6)
    c.solid(c.box(0, -23, 5, 1.4, 1), GOLD, 4.8)
    return c


def _club(damaged: bool, phase: float = 0) -> Canvas:
    c = Canvas(24, 42, (12, 35))
    c.solid(c.limb([(5, -22, 2.6), (8.6, -14, 1.8), (7, -4, 0.4)]), BONE, 5.8)
    c.solid(c.limb([(0, 0, 3), (0, -9, 3.6), (0, -18, 5)]), ORANGE, 3.8, gloss=1)
    c.solid(c.circle(0, 0, 4.3), TEAL, 4.6, gloss=1.6)
    heel = c.ellipse(-0.5, -24, 8.6, 9.4)
    c.solid(heel, ORANGE, 3.7, gloss=1, seam=2.2)
    c.solid(np.maximum(heel, c.circle(-0.5, -36, 10.5)), BONE, 5.6, form=heel, gloss=1.6, seam=1.6)
    c.solid(c.box(0, -14.5, 5.6, 1.5, 1.2), GOLD, 4.8)
    if damaged:
        c.erase(c.star(-7, -31, 4, 6, 3, 20))
        _wound(c, 1, -23, 4, phase)
    return c


def _antenna(phase: float) -> Canvas:
    c = Canvas(24, 48, (12, 45))
    for lean, length in ((-5, 34), (1, 43), (6, 30)):
        whip = [
            (lean * t * t + math.sin(phase - t * 4) * 2.2 * t, -14 - (length - 14) * t) for t in np.linspace(0, 1, 5)
        ]
        c.flat(c.line(whip, 0.7), GOLD, 4.4 + 1.6 * (c.y % 6 < 3))
    c.solid(c.limb([(0, -8, 1.4), (0, -15, 1.3)]), ORANGE, 4.6)
    c.solid(c.limb([(0, 0, 2), (0, -8, 1.7)]), CYAN, 4)
    return c


def sheets() -> list[Sheet]:
    bodies = [_body(p, damaged) for damaged in (False, True) for p in phases(6)]
    clubs = [_club(False), _club(True, 1.5), _club(True, -1.5)]
    return [
        Sheet("mantis_body", bodies, 5, order=range(6), clips={"damaged": Clip(range(6, 12), 4)}, note=_ASSEMBLY),
        Sheet("mantis_tail", [_tail(p) for p in phases(4)], 8),
        Sheet("mantis_eye", [_eye(p) for p in phases(4)], 14),
        Sheet("mantis_arm", [_arm()]),
        Sheet("mantis_club", clubs, order=[0], clips={"damaged": Clip([1, 2])}),
        Sheet("mantis_antenna", [_antenna(p) for p in phases(6)]),
    ]
