"""The descent's ramps. The light map moves a colour to its nearest neighbour, so the waters' ramps are long."""

from art.kit.palette import MASTER, Palette

PALETTE = Palette("descent", MASTER)
WATER = PALETTE.ramp("02061a 051238 081f58 0a2f78 0c448e 0d5c9a 0f789e 1696a6 36b8b4 78dac8 c4f6e2", 30)
SLATE = PALETTE.ramp("04121f 072438 0a3850 0f4e66 176878 2c8888", 12)
KELP = PALETTE.ramp("03141a 06262e 09393e 0f4e48 1a664a 388248 74a44c", 12)
ROCK = PALETTE.ramp("0d0a10 1c1319 2e1e22 452d2a 604032 7e583c a2784c c8a068")
SAND = PALETTE.ramp("1c5058 2c6662 427c6c 5e9276 80a880 a8c090")
SKY = PALETTE.ramp("2c78d4 3e8ee0 56a4ea 72baf0 94cef4 b8e0f6 dceff8 fffdf2")
CORAL = PALETTE.ramp("3c4c50 6c6454 9c8058 c8a468")
