// The two sl_draws of cut-outs with no fade. cutout.c has them in C.
#include "thumb.inc"
#include "mix.inc"

    .equ SHORT_RUN, 32              // pixels; from here on sl_fill repays its call

layout(cutout_command)
layout(sheet_picture)
    .equ HALVES, 0x02008010         // SL_EVEN_HALVES

// The stack starts with 16 colours. Columns count in the order of the runs, up to 0 at the far side of the surface.
    .equ ROW_Q16, 32                // then its step, the picture's row starts, and
    .equ ROWS, ROW_Q16 + 12         // how many are left
    .equ PICTURE, ROWS + 4          // then where a row starts in Q12, the first column, the scale and the end of the sheet
    .equ LOCALS, PICTURE + 20

// Adds the next run to the position, and leaves its first byte in r6. Goes to `two_bytes` for the second of two.
.macro decode two_bytes, resume, done
    cmp r1, r8
    bhs \done
    ldrb r6, [r1]
    adds r1, #1
    lsrs r7, r6, #4
    beq \two_bytes
\resume:
    muls r7, r5
    adds r3, r7
.endm

.macro second_byte resume
    ldrb r7, [r1]
    adds r1, #1
    adds r7, #16
    b \resume
.endm

// Draws the runs at r1 on one row, or on a stack of equal rows.
// r1 runs, r2 colours, r3 the run's end in Q12, r4 its first column, r5 scale, r6 the run and then its colour,
// r8 the end of the sheet, r9 column 0 of the first row, r10 the bytes from there to after the last row, r11 stride.
.macro draw_row mirrored, stacked, next_row
.Lskip\@:                           // runs that end before the first column
    decode .Lskip_long\@, .Lskip_add\@, .Ldone\@
    bpl .Llast\@
    asrs r7, r3, #12
    cmp r7, r4
    blt .Lskip\@
    lsls r6, r6, #28
    beq .Lclear\@
.Lsolid\@:
    lsrs r6, r6, #27
    ldrh r6, [r2, r6]
    lsls r0, r4, #1
    asrs r4, r3, #12
    lsls r7, r4, #1
    subs r7, r0, r7
.if \mirrored
    subs r0, r7, r0                 // going left, the run's last column has the lowest address
.endif
    add r0, r9
.if \stacked
    mov ip, r0
    add ip, r10
.endif
    adds r7, #SHORT_RUN * 2
    bmi .Llong\@
.Lstore\@:
    add pc, r7                      // a store takes as many bytes as its pixel
    nop                             // pc reads as the address after this
    .set offset, SHORT_RUN * 2
.rept SHORT_RUN
    .set offset, offset - 2
    strh r6, [r0, #offset]
.endr
    next_of_stack \stacked, .Lstore\@
.Lnext\@:
    decode .Lnext_long\@, .Lnext_add\@, .Ldone\@
    bpl .Llast\@
    lsls r6, r6, #28
    bne .Lsolid\@
.Lclear\@:
    asrs r4, r3, #12
    b .Lnext\@
.Lskip_long\@:
    second_byte .Lskip_add\@
.Lnext_long\@:
    second_byte .Lnext_add\@
.Llong\@:
    push {r0-r3}
    movs r1, #SHORT_RUN * 2
    subs r1, r7
    lsrs r1, r1, #1
    lsls r2, r6, #16
    orrs r2, r6
    bl sl_fill                      // which leaves ip alone
    pop {r0-r3}
    next_of_stack \stacked, .Llong\@
    b .Lnext\@
.Llast_solid\@:
    movs r3, #0
    mov r8, r3                      // ends the row after this run
    b .Lsolid\@
.Llast\@:
    lsls r6, r6, #28
    bne .Llast_solid\@
.Ldone\@:
    add r9, r10
    ldr r4, [sp, #ROWS]
    cmp r4, #0
    beq 1f
    b \next_row
1:  add sp, #LOCALS
    pop {r4-r7}
    restore_and_return
.endm

.macro next_of_stack stacked, again
.if \stacked
    add r0, r11
    cmp r0, ip
    bne \again
.endif
.endm

// Writes the picture's colours, hazed, after the stack's first. r2 is the picture, and r3 the command's last word.
.macro haze_colors
    lsrs r1, r3, #24                // how many there are, since there is no fade
    lsls r1, r1, #1
    beq 3f
    adds r2, #sheet_picture.colors - 2
    lsls r3, r3, #8
    lsrs r3, r3, #24
    bne 2f
    mov r0, sp
1:  ldrh r4, [r2, r1]
    strh r4, [r0, r1]
    subs r1, #2
    bne 1b
    b 3f
2:  bl sl_haze_on_stack
3:
.endm

// The rest of that, with the haze in r3 and the command in r0.
function sl_haze_on_stack
    ldr r6, =EVEN_CHANNELS
    ldr r7, =0x10001
    ldrh r4, [r0, #cutout_command.tint]
    muls r4, r7
    rev16 r4, r4
    ands r4, r6
    lsls r3, r3, #1
    muls r4, r3
    ldr r5, =HALVES
    adds r5, r4
    mov ip, r5
    negs r3, r3
    adds r3, #32
    mov r0, sp
1:  ldrh r4, [r2, r1]
    muls r4, r7
    rev16 r4, r4
    ands r4, r6
    muls r4, r3
    add r4, ip
    lsrs r4, r4, #5
    ands r4, r6
    lsrs r5, r4, #16
    orrs r4, r5
    rev16 r4, r4
    strh r4, [r0, r1]
    subs r1, #2
    bne 1b
    bx lr
    .ltorg

.macro draw_runs name, mirrored
function \name
    save_registers
    push {r4-r7}
    ldmia r1, {r1-r6}               // the surface
    lsls r2, r2, #1
    mov r11, r2
    muls r2, r4
    adds r1, r2
    subs r6, r4
    mov r8, r6
    mov r10, r4
.if \mirrored
    lsls r2, r3, #1
    lsls r7, r3, #12
.else
    lsls r2, r5, #1
    lsls r7, r5, #12
    negs r7, r7
.endif
    adds r1, r2
    mov r9, r1
    subs r5, r3, r5
    ldr r4, [r0, #cutout_command.edge_q12]
    adds r4, r7
    ldr r2, [r0, #cutout_command.picture]
    ldrh r6, [r0, #cutout_command.scale_q12]
    ldr r3, [r0, #cutout_command.room]
    uxth r7, r3
    lsls r7, r7, #1
    adds r7, r2
    subs r7, #1
    push {r2, r4-r7}
    ldr r5, [r0, #cutout_command.row_step_q16]
    mov r4, r10
    muls r4, r5
    ldr r6, [r0, #cutout_command.row_q16]
    adds r4, r6
    lsrs r6, r3, #24
    lsls r6, r6, #1
    adds r6, r2
    adds r6, #sheet_picture.colors
    mov r7, r8
    push {r4-r7}
    movs r4, #0                     // a run may name a colour that its picture lacks
    movs r5, #0
    movs r6, #0
    movs r7, #0
    push {r4-r7}
    push {r4-r7}
    haze_colors
    mov r2, sp
.Lrow\name:
    add r0, sp, #ROW_Q16
    ldmia r0, {r0, r1, r3, r4}
    lsrs r6, r0, #16
    lsls r6, r6, #1
    ldrh r6, [r3, r6]
    movs r7, #0
1:  add r7, r11                     // takes in every following row with the same runs
    adds r0, r1
    subs r4, #1
    beq 2f
    lsrs r5, r0, #16
    lsls r5, r5, #1
    ldrh r5, [r3, r5]
    cmp r5, r6
    beq 1b
2:  str r0, [sp, #ROW_Q16]
    str r4, [sp, #ROWS]
    mov r10, r7
    add r0, sp, #PICTURE
    ldmia r0!, {r1, r3, r4, r5, r7}
    adds r1, r6
    mov r8, r7
    cmp r10, r11
    bne .Lstack\name
    draw_row \mirrored, 0, .Lrow\name
.Lstack\name:
    draw_row \mirrored, 1, .Lrow\name
.endm

draw_runs sl_draw_runs, 0
draw_runs sl_draw_mirrored_runs, 1
