/* The Versatile Express board's DRAM. There is no heap. */
MEMORY {
    RAM : ORIGIN = 0x60010000, LENGTH = 15M - 64K
    /* start.s leaves this uncached, so the display sees each write. */
    VIDEO : ORIGIN = 0x61000000, LENGTH = 1M
}

ENTRY(start)

SECTIONS {
    .text : { KEEP(*(.text.start)) *(.text .text.*) } > RAM
    .rodata : { *(.rodata .rodata.*) } > RAM
    .data : { *(.data .data.*) } > RAM
    .bss (NOLOAD) : ALIGN(16K) {
        bss_start = .;
        translation_table = .;
        . += 16K;
        *(.bss .bss.*)
        . = ALIGN(8);
        bss_end = .;
    } > RAM
    .stack (NOLOAD) : ALIGN(8) { _stack_end = .; . += 64K; _stack_start = .; } > RAM
    .video (NOLOAD) : { video_memory = .; . += 1M; } > VIDEO
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
