"""Paints shapes back to front under one light, from the upper left.

A pixel holds a ramp and a fractional step on it until `pixels` rounds it, so markings keep the lighting beneath.
"""

import numpy as np

from art.kit.palette import GREY, Pixels, Ramp
from art.kit.shapes import Field, Grid, Mask, Point, Points, spline
from art.kit.texture import bayer, blur

_LIGHT = (-0.36, -0.72, 0.59)
_HALFWAY = (-0.27, -0.52, 0.81)


def _mask(area: Field | Mask) -> Mask:
    return np.asarray(area if area.dtype == bool else area < 0, bool)


def _normals(shape: Field, bevel: float | None) -> tuple[Field, Field, Field]:
    """Inflates a shape: round all over, or flat with an edge `bevel` pixels wide."""
    radius = bevel or max(-float(shape.min()), 0.8) + 0.3
    dy, dx = np.gradient(blur(shape, int(radius * radius / 12)))
    slope = np.clip(1 + shape / radius, 0, 1) / np.maximum(np.hypot(dx, dy), 0.8)
    nx, ny = dx * slope, dy * slope
    return nx, ny, np.sqrt(np.maximum(1 - nx * nx - ny * ny, 0))


class Canvas(Grid):
    def __init__(self, width: int, height: int, origin: tuple[int, int] | None = None) -> None:
        super().__init__(width, height, origin)
        self._first = np.zeros((height, width), int)
        self._count = np.ones((height, width), int)
        self._tone: Field = np.zeros((height, width))
        self._outlined: Mask = np.zeros((height, width), bool)

    @property
    def painted(self) -> Mask:
        return np.asarray(self._first > 0)

    def flat(self, area: Field | Mask, ramp: Ramp, tone: Field | float, outline: bool = False) -> None:
        """Paints without light: for things that glow, and for hairlines."""
        mask = _mask(area)
        self._first[mask], self._count[mask], self._outlined[mask] = ramp.first, ramp.count, outline
        self._tone = np.where(mask, tone, self._tone)

    def solid(
        self,
        shape: Field,
        ramp: Ramp,
        tone: Field | float = 4,
        *,
        relief: float = 1,
        gloss: float = 0,
        bevel: float | None = None,
        seam: float = 1.6,
        form: Field | None = None,
    ) -> None:
        """Paints a lit, outlined body.

        `relief` scales the shading, `gloss` (0 to 1) sizes the highlight, and `seam` darkens what lies
        around it. With `form`, it is lit as a piece of that larger shape, like a plate on a shell.
        """
        nx, ny, nz = _normals(shape if form is None else form, bevel)
        diffuse = nx * _LIGHT[0] + ny * _LIGHT[1] + nz * _LIGHT[2]
        bounce = np.clip((ny * 0.9 + nx * 0.3 - 0.72) * 6, 0, 1)
        lit = tone + relief * (np.maximum(diffuse, -0.15) * 3.3 - 1.95 + bounce * 0.8)
        if gloss:
            lit = lit + 2 * (nx * _HALFWAY[0] + ny * _HALFWAY[1] + nz * _HALFWAY[2] > 1 - 0.045 * gloss)
        self.shade(shape - 0.95, -seam)
        self.shade((np.roll(shape, (2, 1), (0, 1)) < 0) & (shape >= 0.95) & (shape < 3), -seam * 0.4)
        self.flat(shape, ramp, np.maximum(lit, 0.6), outline=True)

    def shade(self, area: Field | Mask, steps: Field | float) -> None:
        """Lightens what is there, or darkens it if `steps` is negative."""
        self._tone = np.where(_mask(area), self._tone + steps, self._tone)

    def tint(self, area: Field | Mask, ramp: Ramp, steps: Field | float = 0) -> None:
        """Moves what is there onto another ramp, keeping its light: stripes, spots, bellies."""
        mask = _mask(area) & self.painted
        self._first[mask], self._count[mask] = ramp.first, ramp.count
        self.shade(mask, steps)

    def recolour(self, old: Ramp, new: Ramp, steps: float = 0) -> None:
        """Tints all that is painted in one ramp."""
        self.tint(self._first == old.first, new, steps)

    def erase(self, area: Field | Mask) -> None:
        mask = _mask(area)
        self._first[mask], self._outlined[mask] = 0, False

    def glow(self, shape: Field, ramp: Ramp, rim: float = 3, core: float = 7.4, outline: bool = False) -> None:
        """Paints a light, brightest at its heart."""
        self.flat(shape, ramp, rim + (core - rim) * shape / min(float(shape.min()), -0.01), outline)

    def fin(self, root: Point, edge: Points, ramp: Ramp, tone: float = 4, rays: int = 4, seam: float = 1) -> None:
        """Paints a membrane that fans out from `root` to a curved edge, paler toward it and ribbed with rays."""
        rim = spline(edge)
        shape = self.polygon(np.vstack([[root], rim]))
        reach = float(np.hypot(*(rim - root).T).max())
        self.shade(shape - 0.9, -seam)
        self.flat(shape, ramp, tone - 1 + 2.2 * self.circle(*root, 0) / reach, outline=True)
        for ray in range(rays):
            tip = rim[round((ray + 0.5) / rays * (len(rim) - 1))]
            self.shade(np.maximum(self.line([root, (tip[0], tip[1])], 0.45), shape), -1.1)

    def eye(self, x: float, y: float, radius: float, iris: Ramp = GREY) -> None:
        """An eye that looks left."""
        self.shade(self.circle(x, y, radius + 0.9), -1.2)
        self.flat(self.circle(x, y, radius), iris, 6 - (self.y - y) / radius, outline=True)
        self.flat(self.circle(x - radius * 0.2, y, max(radius * 0.58, 0.75)), GREY, 0, outline=True)
        if radius >= 2.2:
            self.flat(self.circle(x - radius * 0.35, y - radius * 0.4, 0.72), GREY, 7)

    def bubble(self, x: float, y: float, radius: float, ramp: Ramp, tone: float = 5) -> None:
        # Centred on a pixel, and at a radius that rounds well, a small ring does not come out square.
        x, y, radius = np.floor(x) + 0.5, np.floor(y) + 0.5, int(radius) + 0.35
        shape = self.circle(x, y, radius)
        self.flat((shape < 0) & (shape > -1.05), ramp, tone - (self.x - x + self.y - y) / radius * 0.8)
        if radius > 3:
            self.flat(self.circle(x - radius * 0.35, y - radius * 0.35, max(0.7, radius * 0.2)), ramp, tone + 2)

    def pixels(self, dither: float = 0, lit_outline: int = 1, outline: bool = True) -> Pixels:
        """Rounds to palette indices and outlines the bodies: step `lit_outline` toward the light, else step 0."""
        step = np.clip(np.floor(self._tone + 0.5 + dither * bayer(self)), 0, self._count - 1)
        indices = np.where(self.painted, self._first + step, 0)
        owners = np.pad(np.where(self._outlined & outline, self._first, 0), 1)
        for neighbour, outline_step in (
            (owners[:-2, 1:-1], 0),
            (owners[1:-1, :-2], 0),
            (owners[2:, 1:-1], lit_outline),
            (owners[1:-1, 2:], lit_outline),
        ):
            indices = np.where((indices == 0) & (neighbour > 0), neighbour + outline_step, indices)
        return indices.astype(np.uint8)
