"""The trench's palette. Its violets are dark and grey, and its lights green and blue, to keep clear of the bullets."""

from art.kit.palette import MASTER, Palette

PALETTE = Palette("hadal", MASTER)
WATER = PALETTE.ramp("0d0b1a 18142a 241e3a 302a48 3e3658 4e4668 625c7e", 25)
STONE = PALETTE.ramp("090812 151324 232036 343048 48465c 606074", 11)
RUNE = PALETTE.ramp("28384c 2a4254 2c505e 32646a 3e807c 32626a 2c4e5c 2a4052")
JADE = PALETTE.ramp("0a1216 1c2e32 324c4a 4c6c62 6e907c 98b49a c4d6b8 eef6dc")
HIDE = PALETTE.ramp("120a1c 30162c 562434 803a38 a85a40 cc8450 e8b474 fce4b0", 15)
LIGHT = PALETTE.ramp("1890a8 20b4c0 48dcd4 a8fcec 58e0d8 24b8c4")
CYCLES = {RUNE: 11, LIGHT: 6}
