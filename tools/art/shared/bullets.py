"""Enemy bullets: a white core, a red, pink or violet body and a dark rim, each with its own silhouette."""

import math
from collections.abc import Callable

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Sheet
from art.kit.palette import PINK, RED, VIOLET, Ramp
from art.kit.shapes import phases, polar


def _ball(size: int, ramp: Ramp, phase: float) -> Canvas:
    c = Canvas(size, size)
    reach = c.circle(0, 0, 0) / (size / 2 - (1.1 if size == 16 else 0.85))
    core = 0.46 + 0.06 * math.cos(phase)
    c.flat(reach < 1, ramp, np.interp(reach, [core, core + 0.14, 0.85, 1], [7, 4.8, 3.2, 2.2]), outline=True)
    return c


def _ring(phase: float) -> Canvas:
    c = Canvas(16, 16)
    c.flat(c.circle(0, 0, 6.9), VIOLET, 7.3 - abs(c.circle(0, 0, 4.4 + 0.25 * math.sin(phase))) * 1.9, outline=True)
    return c


def _star(phase: float) -> Canvas:
    c = Canvas(16, 16)
    c.glow(c.star(0, 0, 5, 6.9, 3.3, math.degrees(phase) / 5) - 0.5, PINK, 2.8, 9, outline=True)
    return c


def _spore(phase: float) -> Canvas:
    c = Canvas(16, 16)
    for i in range(6):
        c.glow(c.circle(*polar(5.2, i * 60 + math.degrees(phase) / 6), 1.9), VIOLET, 3.4, 6, outline=True)
    c.glow(c.circle(0, 0, 4.6), VIOLET, 3, 10, outline=True)
    return c


def _big(phase: float) -> Canvas:
    c = _ball(28, RED, phase)
    swirl = np.sin(3 * np.arctan2(c.y, c.x) - phase)
    c.shade(abs(c.circle(0, 0, 10.4)) < swirl * 1.1, 2.4)
    return c


def _beam_glow(phase: float) -> Canvas:
    c = Canvas(22, 22)
    pulse = math.cos(phase)
    rays = np.minimum(c.star(0, 0, 4, 9.4 + pulse, 3), c.star(0, 0, 4, 7.2 - pulse * 1.3, 3, 45)) - 0.3
    c.flat(rays, PINK, 8.4 + pulse * 0.5 - c.circle(0, 0, 0) * 0.62, outline=True)
    c.flat(c.circle(0, 0, 3 + pulse * 0.6), PINK, 7)
    return c


def _needle(c: Canvas) -> None:
    c.glow(c.ellipse(0, 0, 2.5, 7.1), PINK, 3, 8.6, outline=True)


def _dart(c: Canvas) -> None:
    c.glow(c.polygon([(0, -6.8), (4, 5), (0, 2.8), (-4, 5)]) - 0.4, RED, 2.8, 8.6, outline=True)


def _scale(c: Canvas) -> None:
    c.glow(c.blob([(0, -6.6), (0, -6.6), (4.2, 0), (3.6, 5), (0, 3.8), (-3.6, 5), (-4.2, 0)]), VIOLET, 3, 8.8, True)


def _turned(name: str, paint: Callable[[Canvas], None]) -> Sheet:
    frames = [Canvas(16, 16) for _ in range(32)]
    for number, c in enumerate(frames):
        with c.placed(0, 0, number * 360 / 32):
            paint(c)
    return Sheet(name, frames, 1, note="32 headings: frame 0 points up, and they go clockwise.", lit_outline=0)


def sheets() -> list[Sheet]:
    loops = {
        "bullet_pellet": [_ball(8, RED, 0)],
        "bullet_bead": [_ball(12, PINK, p) for p in phases(2)],
        "bullet_orb": [_ball(16, RED, p) for p in phases(4)],
        "bullet_ring": [_ring(p) for p in phases(4)],
        "bullet_star": [_star(p) for p in phases(4)],
        "bullet_spore": [_spore(p) for p in phases(4)],
        "bullet_big": [_big(p) for p in phases(4)],
        "beam_glow": [_beam_glow(p) for p in phases(4)],
    }
    aimed = [_turned("bullet_needle", _needle), _turned("bullet_dart", _dart), _turned("bullet_scale", _scale)]
    return [Sheet(name, frames, 4, lit_outline=0) for name, frames in loops.items()] + aimed
