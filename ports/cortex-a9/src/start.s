@ From reset to `main`: vectors, stack, FPU, zeroed memory, a flat memory map and the L1 caches.

@ Sets each word between two of the linker script's symbols. Leaves `to` in r1.
.macro fill from, to, word
    ldr     r0, =\from
    ldr     r1, =\to
    ldr     r2, =\word
1:  str     r2, [r0], #4
    cmp     r0, r1
    blo     1b
.endm

.section .text.start, "ax", %progbits
.arm
.fpu neon
.balign 32
.global start
start:
    b       reset
    .rept 7
    b       trap
    .endr

trap:
    ldr     sp, =_stack_start
    mov     r0, lr
    b       {fault}

reset:
    cpsid   if
    mrc     p15, 0, r0, c0, c0, 5   @ MPIDR: all cores but the first sleep.
    tst     r0, #3
1:  wfine
    bne     1b
    ldr     r0, =start
    mcr     p15, 0, r0, c12, c0, 0  @ VBAR

    mov     r0, #0xF << 20
    mcr     p15, 0, r0, c1, c0, 2   @ CPACR: allow the FPU and NEON.
    isb
    mov     r0, #1 << 30
    vmsr    fpexc, r0

    fill    bss_start, bss_end, 0
    fill    _stack_end, _stack_start, {paint}
    mov     sp, r1

    @ One section for each MiB: a device, but for the program's 16 (cached) and the video's one.
    ldr     r0, =translation_table
    mov     r1, #0
1:  sub     r3, r1, #0x600
    cmp     r3, #16
    movwhi  r2, #0x0C16
    movwlo  r2, #0x1C0E
    movweq  r2, #0x1C12
    orr     r2, r2, r1, lsl #20
    str     r2, [r0, r1, lsl #2]
    add     r1, r1, #1
    cmp     r1, #4096
    blo     1b
    mcr     p15, 0, r0, c2, c0, 0   @ TTBR0
    mov     r0, #1
    mcr     p15, 0, r0, c3, c0, 0   @ DACR
    mov     r0, #0
    mcr     p15, 0, r0, c2, c0, 2   @ TTBCR
    mcr     p15, 0, r0, c8, c7, 0   @ Invalidate the TLB,
    mcr     p15, 0, r0, c7, c5, 0   @ the instruction cache,
1:  mcr     p15, 0, r0, c7, c6, 2   @ and the data cache's 4 ways of 256 sets.
    adds    r0, r0, #1 << 30
    bcc     1b
    add     r0, r0, #32
    cmp     r0, #256 * 32
    blo     1b
    dsb
    mrc     p15, 0, r0, c1, c0, 0   @ SCTLR: MMU, both caches and branch prediction.
    movw    r1, #0x1805
    orr     r0, r0, r1
    mcr     p15, 0, r0, c1, c0, 0
    isb
    b       main
.ltorg
