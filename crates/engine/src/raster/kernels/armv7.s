@ The ARMv7 kernels; `mod.rs` has their contracts. Loops over rows are unrolled and entered part
@ way through, so a row costs no counting. ARM code, since that needs instructions of one size.
@ Braces are doubled because this file is a Rust format string.

.pushsection .text.hadal_neon, "ax", %progbits
.fpu neon
.arm

.macro hadal_function name
    .balign 32
    .global \name
    .hidden \name
    .type \name, %function
\name:
.endm

@ Two rows from r4 over the band, which r5 reads and r6 writes.
.macro hadal_strip_pair
    vld1.8  {{d0-d3}}, [r4:128]!
    vld1.8  {{d4-d5}}, [r5], lr
    vld1.8  {{d6-d7}}, [r5], lr
    vceq.i8 q8, q0, #0
    vceq.i8 q9, q1, #0
    vbit    q0, q2, q8
    vbit    q1, q3, q9
    vst1.8  {{d0-d1}}, [r6], lr
    vst1.8  {{d2-d3}}, [r6], lr
.endm

@ Takes the next word apart and jumps to the code for its number of rows.
.macro hadal_strip_next
    ldr     r7, [r2], #4
    cmp     r7, r12
    bhs     .Lhadal_not_a_strip
    lsr     r4, r7, #18
    ubfx    r5, r7, #4, #14
    and     r7, r7, #15
    add     r4, r1, r4, lsl #4
    add     r6, r0, r5
    add     r5, r0, r5
    add     pc, pc, r7, lsl #2
    nop
    .irp rows, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
    b       .Lhadal_rows_\rows
    .endr
.endm

@ r0 origin, r1 rows, r2 next, r3 end, [sp] limit.
hadal_function hadal_neon_strips
    ldr     r12, [sp]
    push    {{r4-r7, lr}}
    mov     lr, #{stride}
.Lhadal_next_strip:
    hadal_strip_next

    .irp rows, 16, 14, 12, 10, 8, 6, 4, 2
.Lhadal_rows_\rows:
    hadal_strip_pair
    .endr
    cmp     r2, r3
    blo     .Lhadal_next_strip
    mov     r0, r2
    pop     {{r4-r7, pc}}

    .irp rows, 15, 13, 11, 9, 7, 5, 3
.Lhadal_rows_\rows:
    hadal_strip_pair
    .endr
.Lhadal_rows_1:
    vld1.8  {{d0-d1}}, [r4:128]
    vld1.8  {{d4-d5}}, [r5]
    vceq.i8 q8, q0, #0
    vbit    q0, q2, q8
    vst1.8  {{d0-d1}}, [r6]
    cmp     r2, r3
    blo     .Lhadal_next_strip
    mov     r0, r2
    pop     {{r4-r7, pc}}

.Lhadal_not_a_strip:
    sub     r0, r2, #4
    pop     {{r4-r7, pc}}

@ r0 base, r1 rows, r2 starts, r3 count. A row is seven instructions.
hadal_function hadal_neon_keyed
    rsb     r3, r3, #{max_rows}
    rsb     r3, r3, r3, lsl #3
    add     pc, pc, r3, lsl #2
    nop
    .rept {max_rows}
    ldrh    r3, [r2], #2
    vld1.8  {{d0-d1}}, [r1:128]!
    add     r3, r0, r3
    vld1.8  {{d2-d3}}, [r3]
    vceq.i8 q2, q0, #0
    vbit    q0, q1, q2
    vst1.8  {{d0-d1}}, [r3]
    .endr
    bx      lr

@ As above. A row is four instructions.
hadal_function hadal_neon_opaque
    rsb     r3, r3, #{max_rows}
    add     pc, pc, r3, lsl #4
    nop
    .rept {max_rows}
    ldrh    r3, [r2], #2
    vld1.8  {{d0-d1}}, [r1:128]!
    add     r3, r0, r3
    vst1.8  {{d0-d1}}, [r3]
    .endr
    bx      lr

@ r0 pixels, r1 line, r2 colours. NEON's tables hold only 32 bytes, so the core does the look-ups.
@ Each store is a whole cache line, which suits write-combined video memory.
hadal_function hadal_neon_expand
    push    {{r4-r10, lr}}
    add     r12, r1, #{width}
1:
    .rept 4
    ldm     r1!, {{r6, r10}}
    uxtb    r3, r6
    uxtb    r4, r6, ror #8
    uxtb    r5, r6, ror #16
    lsr     r6, r6, #24
    uxtb    r7, r10
    uxtb    r8, r10, ror #8
    uxtb    r9, r10, ror #16
    lsr     r10, r10, #24
    .irp index, r3, r4, r5, r6, r7, r8, r9, r10
    ldr     \index, [r2, \index, lsl #2]
    .endr
    stm     r0!, {{r3-r10}}
    .endr
    cmp     r1, r12
    bne     1b
    pop     {{r4-r10, pc}}

.popsection
