@ The ARMv7 kernel that culls a batch; `occlusion.rs` has its layout and its reference in Rust. It
@ follows `armv7.s`, whose macros and conventions it uses.

.pushsection .text.hadal_neon, "ax", %progbits
.fpu neon
.arm

@ r0 map, r1 block, r2 count. r2 goes on to read the block backwards, and r3 to write it.
hadal_function hadal_neon_cull
    push    {{r4-r11, lr}}
    add     r2, r1, r2, lsl #3
    mov     r3, r2
    mov     r8, #{outline_bytes}
    movw    r9, #{columns} * {column_bytes}
    add     r9, r9, r0
    movw    r10, #{last_column}
    movt    r10, #{last_row}
    mov     r11, #{column_bytes}
    vmov.i8 q15, #0xF0
1:
    ldrd    r4, r5, [r2, #-8]!
    and     r12, r4, #{outlines} - 1
    mla     r12, r12, r8, r9
    ldrd    r6, r7, [r12], #16
    sadd16  r7, r5, r7
    uqsub16 lr, r7, r10
    cmp     r6, r4
    cmpeq   lr, #0
    bne     3f
    ubfx    lr, r7, #4, #5
    mla     r6, lr, r11, r0
    add     r6, r6, r7, lsr #15
    @ A shift takes the low byte of its lane, and goes right if that is negative.
    and     lr, r7, #15
    vdup.8  q14, lr
    vorr    q3, q14, q15
    vld1.16 {{d16-d19}}, [r6], r11
    vld1.16 {{d20-d23}}, [r6]
    vld1.16 {{d24-d27}}, [r12]
    @ Both columns are moved under the outline, which is the quicker way if it is hidden.
    vshl.u16 q0, q8, q14
    vshl.u16 q2, q10, q3
    vorr    q0, q0, q2
    vshl.u16 q1, q9, q14
    vshl.u16 q2, q11, q3
    vorr    q1, q1, q2
    vtst.16 q0, q0, q12
    vtst.16 q1, q1, q13
    @ Four bits for each row that shows.
    vuzp.8  q0, q1
    vshrn.i16 d0, q0, #4
    vmov    r4, r5, d0
    orrs    lr, r4, r5
    bne     2f
    cmp     r2, r1
    bhi     1b
    b       4f
2:
    vneg.s8 q14, q14
    vneg.s8 q3, q3
    vshl.u16 q0, q12, q3
    vshl.u16 q1, q13, q3
    vbic    q10, q10, q0
    vbic    q11, q11, q1
    vst1.16 {{d20-d23}}, [r6]
    sub     r6, r6, r11
    vshl.u16 q0, q12, q14
    vshl.u16 q1, q13, q14
    vbic    q8, q8, q0
    vbic    q9, q9, q1
    vst1.16 {{d16-d19}}, [r6]
    @ Four times the hidden rows at the top into r6, and at the bottom into lr.
    cmp     r4, #0
    rbitne  r6, r4
    rbiteq  r6, r5
    clz     r6, r6
    addeq   r6, r6, #32
    cmp     r5, #0
    clzne   lr, r5
    clzeq   lr, r4
    addeq   lr, lr, #32
    ldr     r5, [r12, #-8]
    add     r5, r5, r6, lsr #2
    add     lr, lr, r6
    rsb     lr, lr, #60
    uxth    r4, r7
    orr     r5, r4, r5, lsl #14
    lsl     r5, r5, #4
    orr     r5, r5, lr, lsr #2
    movw    r4, #{first_line}
    add     r4, r4, r7, lsr #16
    add     r4, r4, r6, lsr #2
3:
    strd    r4, r5, [r3, #-8]!
    cmp     r2, r1
    bhi     1b
4:
    sub     r0, r3, r1
    lsr     r0, r0, #3
    pop     {{r4-r11, pc}}

.popsection
