/* For cortex-m-rt. The MPS2 board has more than 4 MiB of flash and 256 KiB of RAM, but the link
   fails if the game outgrows those. There is no heap. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 4M
    /* Lowest in RAM, so that an overflow faults and overwrites nothing. */
    STACK : ORIGIN = 0x20000000, LENGTH = 28K
    RAM : ORIGIN = 0x20000000 + 28K, LENGTH = 256K - 28K
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

/* So that `size` lists it. */
SECTIONS {
    .stack (NOLOAD) : { . += LENGTH(STACK); } > STACK
} INSERT AFTER .got;

/* A game's state starts as zeroes but for a few words, and flash has no room for a copy of it.
   So it is cleared with .bss, and `cargo xtask port cortex-m` lists those words in .first_words:
   address, value, until address 0. It finds the place by the letters LIST. */
SECTIONS {
    .first_words : { first_words = .; LONG(0); LONG(0x5453494C); . = first_words + 1K; } > FLASH
} INSERT AFTER .rodata;

SECTIONS {
    .state : { *(.state) } > RAM AT> RAM
} INSERT AFTER .bss;
