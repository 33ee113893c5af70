"""Seeded noise, cells and dither. Noise and cells repeat across the picture's width, so backdrops have no seam."""

import random

import numpy as np

from art.kit.shapes import Field, Grid

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16 - 0.5


def bayer(grid: Grid) -> Field:
    """Ordered dither thresholds between -0.5 and 0.5."""
    rows, columns = np.indices(grid.x.shape)
    return np.asarray(_BAYER[rows % 4, columns % 4])


def _lattice(seed: int) -> Field:
    dice = random.Random(seed)
    return np.array([dice.random() for _ in range(128 * 64)]).reshape(64, 128)


def noise(grid: Grid, size_x: float, size_y: float, seed: int) -> Field:
    """Smooth noise between -1 and 1, with features of about the given size in pixels."""
    across = max(1, round(grid.x.shape[1] / size_x))
    u, v = grid.x * across / grid.x.shape[1], grid.y / size_y
    i, j = np.floor(u).astype(int), np.floor(v).astype(int)
    s, t = (f * f * (3 - 2 * f) for f in (u - i, v - j))
    lattice = _lattice(seed)
    a, b, c, d = (lattice[(j + dj) % 64, (i + di) % across % 128] for dj in (0, 1) for di in (0, 1))
    return np.asarray(2 * ((a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t) - 1)


def cells(grid: Grid, size_x: float, size_y: float, seed: int) -> tuple[Field, Field, Field]:
    """Voronoi cells, in cell units: distance to the centre, distance to the wall, and how far toward the light."""
    across = max(1, round(grid.x.shape[1] / size_x))
    u, v = grid.x * across / grid.x.shape[1], grid.y / size_y
    jitter_x, jitter_y = _lattice(seed), _lattice(seed + 1)
    offsets = []
    for dj in (-1, 0, 1):
        for di in (-1, 0, 1):
            i, j = np.floor(u).astype(int) + di, np.floor(v).astype(int) + dj
            at = j % 64, i % across % 128
            offsets.append((u - i - 0.1 - 0.8 * jitter_x[at], v - j - 0.1 - 0.8 * jitter_y[at]))
    dx, dy = np.array(offsets).transpose(1, 0, 2, 3)
    distances = np.hypot(dx, dy)
    nearest, second = np.sort(distances, axis=0)[:2]
    lit = np.take_along_axis(-0.5 * dx - 0.85 * dy, distances.argmin(axis=0)[None], axis=0)[0]
    return nearest, second - nearest, lit


def blur(field: Field, passes: int) -> Field:
    for _ in range(passes):
        padded = np.pad(field, 1, mode="edge")
        rows = padded[:-2] + 2 * padded[1:-1] + padded[2:]
        field = (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) / 16
    return field
