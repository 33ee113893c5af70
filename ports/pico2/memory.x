/* For cortex-m-rt: the Pico 2's 4 MiB of flash and 520 KiB of RAM. There is no heap. */
MEMORY {
    /* The rest holds the saves of src/flash.rs, so they outlast an update. */
    FLASH : ORIGIN = 0x10000000, LENGTH = 4M - 40K
    /* DMA wraps only round a ring that is aligned to its size. */
    SOUND : ORIGIN = 0x20000000, LENGTH = 16K
    /* Start-up makes its end the core's limit, so an overflow faults and overwrites nothing. */
    STACK : ORIGIN = 0x20000000 + 16K, LENGTH = 40K
    RAM : ORIGIN = 0x20000000 + 56K, LENGTH = 520K - 56K
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

/* The boot ROM looks for this in the first 4 KiB. */
SECTIONS {
    .start_block : ALIGN(4) { KEEP(*(.start_block)) } > FLASH
} INSERT AFTER .vector_table;
_stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 16);

SECTIONS {
    .stack (NOLOAD) : { . += LENGTH(STACK); } > STACK
    .sound (NOLOAD) : { *(.sound) } > SOUND
} INSERT AFTER .got;

INCLUDE ram_code.x
INCLUDE first_words.x
