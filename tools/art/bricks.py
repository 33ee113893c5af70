"""`python -m art.bricks`: redraws the pictures of the example game, in a palette of its own."""

from pathlib import Path

import numpy as np

from art.kit.canvas import Canvas
from art.kit.folio import Folio, Layer, Sheet
from art.kit.palette import Palette, Ramp
from art.kit.texture import cells, noise
from art.shared import fonts

MASTER = Palette("master")
# The fonts are drawn in the first ramp.
GREY = MASTER.ramp("0d0818 2a2240 4a4266 746e92 a09cba c8c6da e6e4f0 ffffff")
GLAZES = [
    MASTER.ramp(keys, 8)
    for keys in (
        "2c0618 b01c48 ff5c7c ffe0e4",
        "301008 c45414 ffa040 fff0d0",
        "2c2004 b89410 f8e048 fffce0",
        "04241c 14945c 58e094 e4ffec",
        "08143c 2060cc 58b0ff e0f4ff",
    )
]
STAR = MASTER.ramp("1c0838 7428c8 c078ff f8ecff", 8)
DUSK = Palette("dusk", MASTER)
SKY = DUSK.ramp("0a0820 161238 2c1a50 502460 86346a c05468 e88868", 28)
CLOUD = DUSK.ramp("44225c 743068 b04c6c", 5)
HILL = DUSK.ramp("0c081c 1c1030 341a48 542858", 8)


def brick(glaze: Ramp, mark: str = "") -> Canvas:
    c = Canvas(32, 14)
    c.solid(c.box(0, 0, 15, 6, 2), glaze, bevel=2.5, relief=1.1)
    c.shade(c.box(-2, -2.5, 10, 0.6), 1)
    if mark == "star":
        c.flat(c.star(0, 0.5, 5, 5.5, 2.4), GREY, 7)
    if mark == "crack":
        c.flat(c.line([(-5, -6), (-1, -2), (-3, 1), (3, 3), (4, 6)]), GREY, 0)
    return c


def spark(glaze: Ramp) -> Canvas:
    c = Canvas(4, 4)
    c.flat(c.box(0.5, 0.5, 1.4, 1.4), glaze, 5 - (c.x + c.y) * 0.8)
    return c


def ball() -> Canvas:
    c = Canvas(10, 10)
    c.solid(c.circle(0, 0, 4), GREY, 6.5, gloss=1)
    return c


def bat() -> Canvas:
    c = Canvas(58, 12)
    c.solid(c.box(0, 0, 28, 5, 5), GREY, 5, gloss=1)
    c.tint(abs(c.x) > 18, GLAZES[4], -0.5)
    c.shade(abs(abs(c.x) - 18.5) < 0.6, -3)
    return c


def sky() -> Layer:
    c = Canvas(480, 272, (0, 0))
    c.flat(c.y > 0, SKY, (SKY.count - 1) * (c.y / 240) ** 1.7)
    c.flat((cells(c, 34, 22, 1)[0] < 0.02) & (c.y < 150), GREY, 5 - c.y / 60)
    c.flat(c.circle(340, 222, 26), GLAZES[1], 7 - (c.y - 196) / 14)
    return Layer("sky", c.pixels(dither=1))


def clouds() -> Layer:
    c = Canvas(480, 64, (0, 32))
    body = noise(c, 110, 7, 3) + 0.3 * noise(c, 30, 3, 4) - (c.y / 30) ** 2
    c.flat(body > 0.25, CLOUD, 2.5 + c.y / 14 - (body - 0.4) * 3)
    return Layer("clouds", c.pixels(dither=0.8), y=146, drift=0.08)


def hills() -> Layer:
    """The land, and the rails that the ball bounces off."""
    c = Canvas(480, 272, (0, 0))
    line = Canvas(480, 1, (0, 0))
    for seed, (top, height, tone) in enumerate([(220, 16, 7), (236, 10, 4), (252, 6, 1.5)]):
        crest = top + height * (noise(line, 90, 1, seed + 5) + 0.3 * noise(line, 24, 1, seed + 9))
        c.flat(c.y > crest, HILL, tone - (c.y - crest) / 16)
    outside = -c.box(240, 218, 233, 200, 3)
    c.flat(outside, GREY, np.where(outside > -1, 4, np.where(outside > -2, 2, 1)))
    c.flat(c.y < 15, GREY, 0)
    return Layer("hills", c.pixels(dither=0.8))


def main() -> None:
    assets = Path(__file__).resolve().parents[2] / "examples/bricks/assets"
    kinds = [*((glaze, "") for glaze in GLAZES), (GREY, ""), (GREY, "crack"), (STAR, "star")]
    sheets = [
        Sheet("brick", [brick(glaze, mark) for glaze, mark in kinds]),
        Sheet("spark", [spark(glaze) for glaze, _ in kinds]),
        Sheet("ball", [ball()]),
        Sheet("bat", [bat()]),
    ]
    Folio(MASTER, {"bricks": sheets}, fonts={"small": fonts.small(), "large": fonts.large()}).write(assets)
    Folio(DUSK, layers=[sky(), clouds(), hills()]).write(assets)


if __name__ == "__main__":
    main()
