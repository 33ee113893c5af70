"""The ribbon eel, in parts that point up. They are symmetrical, so the chain reads whichever way it swims."""

import math

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Clip, Sheet
from art.kit.palette import BLUE, CYAN, GOLD, GREY, RUST
from art.kit.shapes import Field, phases

_ASSEMBLY = """The ribbon eel is a chain; each part is turned to its heading (degrees, 0 up, clockwise).
Draw the tail first and the head last. Origins are 11 px apart along the path (9 to 13 fits),
except that the first segment is 13 px behind the head. The mouth is at (0, -14) on the head."""


def _ribbon(c: Canvas, shape: Field, phase: float) -> None:
    c.flat(shape, GOLD, 3 + abs(c.x) * 0.3, outline=True)
    c.shade((shape < 0) & ((c.y - abs(c.x) * 0.6 - phase / math.tau * 3.67) % 3.67 < 1.1), -1.2)


def _hide(c: Canvas, shape: Field, radius: float) -> None:
    """Lit as an endless tube, so that neighbouring parts run together."""
    c.solid(shape, BLUE, 4, form=abs(c.x) - radius, relief=1.5, seam=2)
    c.tint((shape < 0) & (abs(c.x + 1.5) < 1), CYAN, 0.2)
    c.shade((shape < 0) & ((c.y + abs(c.x) * 0.7) % 5.5 < 1), -0.9)


def _head(gape: float, phase: float) -> Canvas:
    c = Canvas(32, 44)
    _ribbon(c, c.ellipse(0, 10, 9.6, 10), phase)
    c.flat(c.polygon([(0, 0), (-3 - gape * 3, -9 + gape), (0, -7), (3 + gape * 3, -9 + gape)]), RUST, 1.4)
    for side in (-1, 1):
        with c.placed(side * 2.4, 0, side * (gape * 24 - 1)):
            for y in (-7, -10.5, -14):
                c.flat(c.polygon([(0, y - 1.5), (-side * 4.4, y + 0.8), (0, y + 1.5)]), GREY, 6.6)
            flare = math.sin(phase) * 0.8
            c.fin((0, -15), [(-side, -20), (side * 2.4, -20.4 + flare), (side * 4.6, -17 + flare)], GOLD, 5.6, 0)
            c.solid(c.limb([(side * 1.4, 0, 3.8), (side * 0.6, -8, 2.4), (0, -16, 1.3)]), GOLD, 4.8, gloss=1)
    _hide(c, c.limb([(0, 5, 6.4), (0, 14, 6)]), 6.4)
    skull = c.blob([(0, -5), (5, -5), (8, 1), (6, 9), (0, 12), (-6, 9), (-8, 1), (-5, -5)])
    c.solid(skull, BLUE, 4, gloss=0.8, seam=1.2)
    c.solid(c.limb([(0, 3, 0.6), (0, 9, 1.4), (0, 17, 0.5)]), GOLD, 5)
    for side in (-1, 1):
        with c.placed(side * 4.8, -1, 90):
            c.eye(0, 0, 2.7, GOLD)
        c.solid(c.limb([(side * 1.6, -2.6, 0.7), (side * 3, 1.6, 1), (side * 7, 3.6, 0.6)]), BLUE, 3, seam=0.6)
    return c


def _segment(phase: float) -> Canvas:
    c = Canvas(24, 24)
    _ribbon(c, np.maximum(c.ellipse(0, 1, 10.2 + 0.5 * math.sin(phase), 13), c.y - 7.5 - abs(c.x) * 0.2), phase)
    _hide(c, c.limb([(0, -5, 6), (0, 4.6, 6)]), 6)
    return c


def _tail(phase: float) -> Canvas:
    c = Canvas(24, 44, (12, 12))
    with c.bent(dx=np.clip(c.y / 30, 0, 1) * 3 * np.sin(phase - c.y / 7)):
        _ribbon(c, c.limb([(0, -1, 9.6), (0, 14, 6.6), (0, 29, 1.4)]), phase)
        _hide(c, c.limb([(0, -4, 6), (0, 10, 4), (0, 25, 0.7)]), 5)
    return c


def sheets() -> list[Sheet]:
    heads = [_head(0.22 + 0.12 * math.sin(p), p) for p in phases(4)] + [_head(g, 0) for g in (0.55, 0.85, 1.1, 0)]
    bite = Clip([4, 5, 6, 6, 6, 6, 4, 7, 7], 3, loop=False, next="eel_head")
    return [
        Sheet("eel_head", heads, order=range(4), clips={"bite": bite}, note=_ASSEMBLY, lit_outline=0),
        Sheet("eel_segment", [_segment(p) for p in phases(4)], 5),
        Sheet("eel_tail", [_tail(p) for p in phases(6)], 5),
    ]
