@ From reset to `main`: vectors, FPU, initial data, zeroed memory and a painted stack.

.section .vectors, "a", %progbits
    .word   stack_top, start
    .rept 14
    .word   trap
    .endr

.section .text.start, "ax", %progbits
.thumb_func
trap:
    ldr     r0, =stack_top
    mov     sp, r0
    b       {fault}

.global start
.thumb_func
start:
    cpsid   i
    ldr     r0, =0xE000ED88         @ CPACR: allow the FPU.
    mov     r1, #0xF << 20
    str     r1, [r0]
    dsb
    isb

    fill    data_start, bss_end, 0
    fill    stack_bottom, stack_top, {paint}

    ldr     r0, =first_words
1:  ldmia   r0!, {{r1, r2}}
    cbz     r1, 2f
    str     r2, [r1]
    b       1b
2:  b       {main}
.ltorg
