"""The vents' palette. The backdrop's fires are dull orange; only what can hurt the ship burns yellow."""

from art.kit.palette import MASTER, Palette

PALETTE = Palette("vents", MASTER)
WATER = PALETTE.ramp("09131e 0f202c 1a2832 2c2e34 423430 573a2c 70482a 8a5a2a", 29)
STONE = PALETTE.ramp("0c0c13 18171f 27232b 3a3136 524340 6c584a", 11)
CRUST = PALETTE.ramp("2e2620 4c4026 6c5e30 8a7c44", 5)
LAVA = PALETTE.ramp("6a3814 7c4214 945214 ac661c b87624 9c5a18 824614 703c14")
FAR_LAVA = PALETTE.ramp("6c4020 7a4820 8c5422 9c6226 8a5224 784622")
OBSIDIAN = PALETTE.ramp("06070e 181c2e 2a3248 404c64 5c6c84 8494a6 b4c2ca eaf2f0")
MAGMA = PALETTE.ramp("f07a0c ff9a14 ffc02c ffe470 ffc83c ff9e1c")
CYCLES = {LAVA: 9, FAR_LAVA: 13, MAGMA: 6}
