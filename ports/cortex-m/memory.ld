/* The MPS2 board has more of both. The link fails if the game outgrows these. There is no heap. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 4M
    RAM : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(start)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.*) } > FLASH
    .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } > FLASH
    /* The game's state starts as zeroes but for a few words, so flash holds no copy of .data.
       `cargo xtask port cortex-m` lists those words here: address, value, until address 0. */
    .first_words : { first_words = .; LONG(0); . = first_words + 1K; } > FLASH
    /* Lowest in RAM, so that an overflow faults and overwrites nothing. */
    .stack (NOLOAD) : { stack_bottom = .; . += 28K; stack_top = .; } > RAM
    .data : { data_start = .; *(.data .data.*) } > RAM
    .bss (NOLOAD) : { *(.bss .bss.*) . = ALIGN(4); bss_end = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
