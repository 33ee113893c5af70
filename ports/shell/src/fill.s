@ Sets each word between two of the linker script's symbols. Leaves `to` in r1.
.macro fill from, to, word
    ldr     r0, =\from
    ldr     r1, =\to
    ldr     r2, =\word
1:  str     r2, [r0], #4
    cmp     r0, r1
    blo     1b
.endm
