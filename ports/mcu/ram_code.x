/* For a board whose flash is behind a small cache, which the pictures flush in every band.
   The code and the tables that are used most are copied to RAM with .data.
   Patterns match the items' paths, and the first one that matches wins. */
SECTIONS {
    .rare_code : ALIGN(4) { *(.text.*hadal_engine*persist*) . = ALIGN(4); } > FLASH
} INSERT AFTER .text;

SECTIONS {
    .ram_code : ALIGN(4) {
        *(.text.*hadal_engine*raster* .text.*hadal_engine*audio* .text.*hadal_mcu*frame*)
        *(.text.*hadal_engine*flock* .text.*hadal_pack*graphics*Graphics*sprite*)
        *(.text.*hadal_engine*animation* .text.*hadal_engine*camera* .text.*hadal_pack*maps*)
        *(.text.*hadal_engine*tree* .text.*hadal_engine*projectile*kernels*)
        *(.text.*compiler_builtins*mem* .text.*aeabi_mem*)
        *(.rodata.*hadal_engine*flock* .rodata.*hadal_engine*math* .rodata.*hadal_engine*raster*)
        . = ALIGN(4);
    } > RAM AT> FLASH
} INSERT AFTER .data;

ASSERT(ADDR(.ram_code) - ADDR(.data) == LOADADDR(.ram_code) - LOADADDR(.data),
    "start-up copies .data and .ram_code as one, but they lie otherwise in flash");
