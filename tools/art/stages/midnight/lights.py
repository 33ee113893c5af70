"""Living lights. What a creature paints in these ramps is copied to a second sheet, which shows in the dark."""

from dataclasses import replace

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Sheet
from art.kit.palette import Ramp
from art.kit.shapes import Points
from art.stages.midnight.backdrop import PALETTE

AZURE = PALETTE.ramp("0c3c6c 1470b4 28b0f0 80e4ff dcfcff")
VERDANT = PALETTE.ramp("0c4838 14885a 34d080 90f8a8 e4ffd8")
GILT = PALETTE.ramp("54400c a07c14 e8bc28 ffe670 fffcd0")
_GLOWING = Ramp(AZURE.first, AZURE.count + VERDANT.count + GILT.count)


def lamp(c: Canvas, x: float, y: float, radius: float, ramp: Ramp, power: float = 0) -> None:
    """A round light with a dim halo."""
    c.flat(c.circle(x, y, radius + 0.9), ramp, power * 0.8)
    c.glow(c.circle(x, y, radius), ramp, 1.8 + power, 4 + power)


def photophores(c: Canvas, points: Points, ramp: Ramp, phase: float, effort: float = 0) -> None:
    """Dots with a pulse running along them."""
    for i, point in enumerate(points):
        c.flat(c.box(point[0], point[1], 0.75, 1), ramp, 2.6 + 0.9 * np.sin(phase - i) + effort * 2)


def glare(c: Canvas, x: float, y: float, radius: float, ramp: Ramp) -> None:
    """An eye that shines, with a slit for a pupil."""
    c.shade(c.circle(x, y, radius + 1), -2.4)
    c.flat(c.circle(x, y, radius), ramp, 3 - (c.y - y) / radius)
    c.flat(c.ellipse(x - radius * 0.2, y, max(0.6, radius * 0.24), radius * 0.7), ramp, 0)


def _light_of(sheet: Sheet) -> Sheet | None:
    steps = np.array([sheet.frame(i) for i in range(len(sheet.frames))], float) - _GLOWING.first
    lit = (steps >= 0) & (steps < _GLOWING.count)
    if not lit.any():
        return None
    x, y = sheet.frames[0].origin
    rows, columns = np.nonzero(lit.any(axis=0))
    top, bottom = min(y, int(rows.min())), max(y, int(rows.max())) + 1
    left, right = min(x, int(columns.min())), max(x, int(columns.max())) + 1
    frames = []
    for step, area in zip(steps[:, top:bottom, left:right], lit[:, top:bottom, left:right], strict=True):
        frames.append(Canvas(right - left, bottom - top, (x - left, y - top)))
        frames[-1].flat(area, _GLOWING, step)
    name = f"{sheet.name}_light"
    clips = {
        key: replace(clip, next=clip.next and clip.next.replace(sheet.name, name)) for key, clip in sheet.clips.items()
    }
    note = f"Drawn over the darkness at the place and angle of {sheet.name}, with the same clip and frame."
    return replace(sheet, name=name, frames=frames, clips=clips, note=note)


def with_lights(sheets: list[Sheet]) -> list[Sheet]:
    """Follows each sheet that has lights with `<name>_light`."""
    return [each for sheet in sheets for each in (sheet, _light_of(sheet)) if each]
