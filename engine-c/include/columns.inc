// How assembly calls the loop of an sl_column_kit, which paints one column and changes only r1, r4, r6 and r7:
//
//   r0: the texels of its top row          r1: the pixels of its bottom row    r4: from r0 to the bottom row's texels
//   r2, r3, r5 and ip: from take_kit

layout(sl_column_kit)

// It changes r4, and keeps \kit.
.macro take_kit kit
    movs r4, \kit
    ldmia r4, {r2-r5}
    mov ip, r5
    movs r5, r4
.endm

// Paints columns from r0 and r9 on, until r9 reaches r11. Their loop is in r10, and \last_row loads r4.
.macro paint_columns texel_step, pixel_step, last_row:vararg
9:  mov r1, r9
    \last_row
    blx r10
    ldr r6, [sp, #\texel_step]
    adds r0, r6
    ldr r6, [sp, #\pixel_step]
    add r9, r6
    cmp r9, r11
    bne 9b
.endm
