"""The pistol shrimp, which sits on rock and fires a bubble from its one huge claw."""

import math

from art.kit.canvas import Canvas
from art.kit.folio import Clip, Sheet
from art.kit.palette import BONE, CYAN, GOLD, ORANGE, TEAL
from art.kit.shapes import phases

_NOTE = "The origin is at its feet, and the muzzle at (-15, -9). The claw shuts 12 ticks into `snap`."


def _shrimp(phase: float, gape: float, flash: float = 0) -> Canvas:
    c = Canvas(40, 26, (20, 25))
    sway = math.sin(phase)
    for hip in (1, 4, 7, 10):
        c.flat(c.line([(hip, -9), (hip - 1.5, -4.5), (hip - 0.5, -0.5)]), GOLD, 4.6, outline=True)
    c.flat(c.line([(-2, -15), (-7, -21), (-14, -22 + sway)]), GOLD, 5.4)
    c.flat(c.line([(-1, -16), (2, -22), (12, -22 - sway)]), GOLD, 5.4)
    c.fin((15, -6), [(11, -1), (15, -1), (18.5, -2.5)], TEAL, 5, 2)
    for x, y, radius in ((15.4, -6.5, 2.3), (14, -9.6, 2.9), (10.8, -11.6, 3.4)):
        c.solid(c.circle(x, y, radius), TEAL, 4.6)
        c.tint((c.circle(x, y, radius) < 0) & (c.x - c.y > x - y + radius * 0.6), BONE, 1.6)
    c.solid(c.limb([(-4, -15, 0.6), (1, -13.4, 3), (6, -12, 4)]), TEAL, 4.8, gloss=1)
    c.solid(c.limb([(4, -9, 1.4), (1, -5.5, 1.4), (-2, -6, 1.8)], smooth=False), ORANGE, 3.8)
    with c.placed(-1 + flash * 1.5, -5.6, 10 + sway * 3):
        c.solid(c.limb([(-8, 1.4, 2.4), (-13, 2, 1.5), (-16, 0, 0.5)]), ORANGE, 5.2)
        with c.placed(-8, -2, gape * 62):
            c.solid(c.limb([(0, 0, 2.2), (-4.6, -0.6, 1.7), (-7.6, 1.2, 0.6)]), BONE, 6, seam=3)
        c.solid(c.ellipse(-5, 0, 5.4, 4.3), ORANGE, 4.2, gloss=1.4, seam=2)
    c.eye(1, -16.4, 2.2)
    if flash == 1:
        c.glow(c.star(-15, -9, 6, 5, 2.2), CYAN, 6, 8)
    elif flash:
        c.bubble(-16, -10, 3, CYAN, 6)
    return c


def sheets() -> list[Sheet]:
    frames = [_shrimp(p, 0.35) for p in phases(4)]
    frames += [_shrimp(0, 0.7), _shrimp(1, 1), _shrimp(1, 0, 1), _shrimp(0, 0, 0.5)]
    snap = Clip([4, 5, 5, 6, 7], 4, loop=False, next="pistol_shrimp")
    return [Sheet("pistol_shrimp", frames, 8, order=range(4), clips={"snap": snap}, note=_NOTE)]
