"""Enlarged contact sheets and mock screens, for judging pictures without building the game."""

from pathlib import Path

import numpy as np
from PIL import Image

from art.kit.folio import Folio, Sheet
from art.kit.palette import TEAL, Palette, Pixels

WIDTH, HEIGHT = 480, 272


def backdrop(folio: Folio, scroll_px: int = 0, depth_px: int = 0) -> Pixels:
    """The painted layers with the camera `scroll_px` along and `depth_px` down, without wave or tint."""
    screen = np.full((HEIGHT, WIDTH), TEAL[2], np.uint8)
    for layer in folio.layers:
        if not layer.tint:
            columns = (np.arange(WIDTH) + int(scroll_px * layer.parallax)) % layer.pixels.shape[1]
            top = layer.y - int(depth_px * (layer.parallax_y or 0))
            strip = layer.pixels[max(-top, 0) : max(HEIGHT - top, 0), columns]
            np.copyto(screen[max(top, 0) :][: len(strip)], strip, where=strip > 0)
    return screen


def stamp(screen: Pixels, sheet: Sheet, x: float, y: float, degrees: float = 0, frame: int = 0) -> None:
    """Draws a frame with its origin at a point, turned clockwise, as the game does."""
    pixels, origin = sheet.frame(frame), sheet.frames[frame].origin
    rows, columns = np.indices(screen.shape) + 0.5
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    dx, dy = columns - round(x), rows - round(y)
    u = np.clip(np.floor(dx * cos + dy * sin + origin[0]).astype(int), -1, pixels.shape[1])
    v = np.clip(np.floor(dy * cos - dx * sin + origin[1]).astype(int), -1, pixels.shape[0])
    turned = np.pad(pixels, 1)[v + 1, u + 1]
    np.copyto(screen, turned, where=turned > 0)


def save_enlarged(screen: Pixels, palette: Palette, path: Path, scale: int = 3) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(palette.rgba[screen].repeat(scale, 0).repeat(scale, 1)).save(path)


def _contact_sheet(sheets: list[Sheet], ground: int) -> Pixels:
    page = np.full((4096, WIDTH), ground, np.uint8)
    x = y = bottom = 2
    for sheet in sheets:
        for number in range(len(sheet.frames)):
            pixels = sheet.frame(number)
            height, width = pixels.shape
            if x + width > WIDTH:
                x, y = 0, bottom
            np.copyto(page[y : y + height, x : x + width], pixels, where=pixels > 0)
            x, bottom = x + width + 1, max(bottom, y + height + 2)
    return page[:bottom]


def write_previews(folio: Folio, folder: Path) -> None:
    """Writes every frame of each sprite folder on the water's colour, and two views of the backdrop."""
    ground = int(backdrop(folio)[HEIGHT // 2, WIDTH // 2])
    for name, sheets in folio.sprites.items():
        save_enlarged(_contact_sheet(sheets, ground), folio.palette, folder / f"{name}_sprites.png")
    if folio.layers:
        views = np.vstack([backdrop(folio), backdrop(folio, 1100)])
        save_enlarged(views, folio.palette, folder / f"{folio.palette.name}_backdrop.png")
