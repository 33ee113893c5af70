"""Shapes as signed distance fields over a pixel grid: negative inside, in pixels.

`np.minimum` joins two shapes, `np.maximum` intersects them, and subtracting a number grows one.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]
Point = tuple[float, float]
Points = Sequence[Sequence[float]] | Field


def polar(length: float, degrees: float, start: Point = (0, 0)) -> Point:
    """The point `length` from `start`; 0 degrees is up, and angles run clockwise."""
    return start[0] + length * math.sin(math.radians(degrees)), start[1] - length * math.cos(math.radians(degrees))


def phases(count: int) -> list[float]:
    """One turn in radians, split evenly for the frames of a loop."""
    return [math.tau * frame / count for frame in range(count)]


def spline(points: Points, steps: int = 5, closed: bool = False) -> Field:
    """A Catmull-Rom curve through points of any dimension, `steps` samples to a span."""
    knots = np.array(points, float)
    padded = np.vstack([knots[-1], knots, knots[:2]] if closed else [knots[0], knots, knots[-1]])
    t = (np.arange(steps) / steps)[:, None]
    spans = [
        b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
    ]
    return np.vstack(spans if closed else [*spans, knots[-1]])


def blend(a: Field, b: Field, radius: float) -> Field:
    """Joins two shapes with a fillet."""
    overlap = np.maximum(radius - abs(a - b), 0) / radius
    return np.asarray(np.minimum(a, b) - overlap * overlap * radius / 4)


class Grid:
    """Pixel centres, measured from an origin (default: the middle), in a space that can be moved and bent."""

    def __init__(self, width: int, height: int, origin: tuple[int, int] | None = None) -> None:
        self.origin = origin or (width // 2, height // 2)
        rows, columns = np.mgrid[:height, :width]
        self.x: Field = columns + 0.5 - self.origin[0]
        self.y: Field = rows + 0.5 - self.origin[1]

    @contextmanager
    def bent(self, dx: Field | float = 0, dy: Field | float = 0) -> Iterator[None]:
        """Displaces all that is drawn inside the block, by a different amount at each pixel if need be."""
        saved = self.x, self.y
        self.x, self.y = self.x - dx, self.y - dy
        try:
            yield
        finally:
            self.x, self.y = saved

    @contextmanager
    def placed(self, x: float, y: float, degrees: float = 0) -> Iterator[None]:
        """Draws the block at a point, turned clockwise. The light does not turn with it."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        u, v = self.x - x, self.y - y
        with self.bent(self.x - (u * cos + v * sin), self.y - (v * cos - u * sin)):
            yield

    def circle(self, x: float, y: float, radius: float) -> Field:
        return np.asarray(np.hypot(self.x - x, self.y - y) - radius)

    def ellipse(self, x: float, y: float, rx: float, ry: float, degrees: float = 0) -> Field:
        with self.placed(x, y, degrees):
            u, v = self.x / rx + 1e-6, self.y / ry
        reach = np.hypot(u, v)
        return np.asarray(reach * (reach - 1) / np.hypot(u / rx, v / ry))

    def box(self, x: float, y: float, rx: float, ry: float, corner: float = 0) -> Field:
        u, v = abs(self.x - x) - rx + corner, abs(self.y - y) - ry + corner
        return np.asarray(np.hypot(np.maximum(u, 0), np.maximum(v, 0)) + np.minimum(np.maximum(u, v), 0) - corner)

    def _segment(self, a: Field, b: Field) -> tuple[Field, Field]:
        u, v, dx, dy = self.x - a[0], self.y - a[1], b[0] - a[0], b[1] - a[1]
        along = np.clip((u * dx + v * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
        return np.hypot(u - along * dx, v - along * dy), along

    def limb(self, joints: Points, smooth: bool = True) -> Field:
        """A tapering tube through (x, y, radius) joints: a spine, a leg, a tentacle."""
        field = np.full(self.x.shape, 1e6)
        for a, b in pairwise(spline(joints) if smooth and len(joints) > 2 else np.array(joints, float)):
            distance, along = self._segment(a, b)
            field = np.minimum(field, distance - (a[2] + (b[2] - a[2]) * along))
        return field

    def line(self, points: Points, radius: float = 0.52) -> Field:
        """A curve through points, one pixel thick unless told otherwise."""
        return self.limb([(point[0], point[1], radius) for point in points])

    def polygon(self, points: Points) -> Field:
        corners = np.array(points, float)
        distance = np.full(self.x.shape, 1e6)
        inside = np.zeros(self.x.shape, bool)
        for a, b in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            distance = np.minimum(distance, self._segment(a, b)[0])
            if a[1] != b[1]:
                crossing = a[0] + (self.y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
                inside ^= ((a[1] > self.y) != (b[1] > self.y)) & (self.x < crossing)
        return np.where(inside, -distance, distance)

    def blob(self, points: Points) -> Field:
        """A smooth closed outline through points. Repeat a point for a sharp corner."""
        return self.polygon(spline(points, 4, closed=True))

    def star(self, x: float, y: float, tips: int, outer: float, inner: float, degrees: float = 0) -> Field:
        return self.polygon(
            [polar(inner if i % 2 else outer, degrees + i * 180 / tips, (x, y)) for i in range(tips * 2)]
        )
