@ What the compiler calls to copy and to fill, for Thumb-2. Rust's own never move several words at
@ once, nor an unaligned one.

.pushsection .text.aeabi_memcpy,"ax",%progbits
.syntax unified
.thumb

.irp name, __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memcpy8, __aeabi_memclr4, __aeabi_memclr8
.global \name
.type \name,%function
.endr

@ r0 is the destination, r1 the source and r2 the length. Each loop counts r2 down past zero.
.balign 4
__aeabi_memcpy:
    orr     r3, r0, r1
    lsls    r3, r3, #30
    bne     2f
__aeabi_memcpy4:
__aeabi_memcpy8:
    cmp     r2, #48
    blo     2f
    push    {r4-r7}
    subs    r2, #48
1:  .rept 2
    ldmia   r1!, {r3-r7, r12}
    stmia   r0!, {r3-r7, r12}
    .endr
    subs    r2, #48
    bhs     1b
    adds    r2, #48
    pop     {r4-r7}
2:  subs    r2, #16
    blo     4f
3:  .rept 4
    ldr     r3, [r1], #4
    str     r3, [r0], #4
    .endr
    subs    r2, #16
    bhs     3b
4:  adds    r2, #12
    blo     6f
5:  ldr     r3, [r1], #4
    str     r3, [r0], #4
    subs    r2, #4
    bhs     5b
6:  adds    r2, #4
    beq     8f
7:  ldrb    r3, [r1], #1
    strb    r3, [r0], #1
    subs    r2, #1
    bne     7b
8:  bx      lr

@ r0 is the destination, which is aligned, and r1 the length.
__aeabi_memclr4:
__aeabi_memclr8:
    movs    r2, #0
    movs    r3, #0
    subs    r1, #64
    blo     2f
1:  .rept 8
    stmia   r0!, {r2, r3}
    .endr
    subs    r1, #64
    bhs     1b
2:  adds    r1, #56
    blo     4f
3:  stmia   r0!, {r2, r3}
    subs    r1, #8
    bhs     3b
4:  adds    r1, #8
    beq     6f
5:  strb    r2, [r0], #1
    subs    r1, #1
    bne     5b
6:  bx      lr

.popsection
