"""Both fonts, from the skeletons in glyphs.txt: a character, then its rows from the top."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from art.kit.palette import GREY, Pixels
from art.kit.shapes import Mask

_Dots = set[tuple[int, int]]


def _sheet(ink: Callable[[_Dots], Mask], row_steps: str) -> Pixels:
    """Lays out ASCII, shading each row of a cell with its grey step and outlining all eight sides."""
    skeletons: dict[int, _Dots] = {}
    for line in Path(__file__).with_name("glyphs.txt").read_text().splitlines():
        character, *rows = line.split()
        skeletons[ord(character)] = {(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"}
    shades = np.array([[GREY[int(step)]] for step in row_steps])
    cells = []
    for code in range(32, 128):
        mask = ink(skeletons.get(code, set()))
        halo = np.any([np.roll(mask, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)], axis=0)
        cells.append(np.where(mask, shades, halo * GREY[0]).astype(np.uint8))
    return np.block([cells[start : start + 16] for start in range(0, 96, 16)])


def _thin(dots: _Dots) -> Mask:
    mask = np.zeros((11, 8), bool)
    for x, y in dots:
        mask[y + 1, x + 1] = True
    return mask


def _bold(dots: _Dots) -> Mask:
    """Joins the dots at twice the size with a broad nib, which cuts every corner at 45 degrees."""
    mask = np.zeros((20, 14), bool)
    for x, y in dots:
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)):
            goes_round = dx and dy and ((x + dx, y) in dots or (x, y + dy) in dots)
            if (x + dx, y + dy) in dots and not goes_round:
                left, top = 1 + 2 * x + dx, 1 + 2 * y + dy
                mask[top : top + 2, left : left + 3] = True
    return mask


def small() -> Pixels:
    return _sheet(_thin, "07777766660")


def large() -> Pixels:
    return _sheet(_bold, "07777776555566655550")
