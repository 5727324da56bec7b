#include "thumb.inc"

    .equ SHORT_RUN, 32              // pixels; from here on sl_fill repays its call

// The fields of run_state, in cutout.c.
    .equ LINE, 32
    .equ ROW_Q16, 36
    .equ ROW_STEP_Q16, 40
    .equ ROW_STARTS, 44
    .equ PICTURE, 48
    .equ START_Q12, 52
    .equ FIRST, 56
    .equ SCALE_Q12, 60
    .equ END, 64
    .equ STRIDE, 68
    .equ ROWS, 72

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

// void name(run_state *state)
// r1 runs, r2 state, r3 the run's end in Q12, r4 its first column, r5 scale, r6 the run and then its colour,
// r8 the end of the sheet, r9 the row's `line`.
.macro draw_runs name, mirrored
function \name
    mov r2, r8
    mov r3, r9
    push {r2-r7, lr}
    movs r2, r0
    ldr r5, [r2, #SCALE_Q12]
    ldr r0, [r2, #LINE]
    mov r9, r0
.Lrow\@:
    movs r0, r2
    adds r0, #ROW_Q16
    ldmia r0, {r0, r1, r3, r4}
    adds r1, r0
    str r1, [r2, #ROW_Q16]
    lsrs r0, r0, #16
    lsls r0, r0, #1
    ldrh r1, [r3, r0]
    adds r1, r4
    ldr r3, [r2, #END]
    mov r8, r3
    ldr r3, [r2, #START_Q12]
    ldr r4, [r2, #FIRST]
.Lskip\@:                           // runs that end before the first column
    decode .Lskip_long\@, .Lskip_add\@, .Lrow_done\@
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
    adds r7, #SHORT_RUN * 2
    bmi .Llong\@
    add pc, r7                      // a store takes as many bytes as its pixel
    nop                             // pc reads as the address after this
    .set offset, SHORT_RUN * 2
.rept SHORT_RUN
    .set offset, offset - 2
    strh r6, [r0, #offset]
.endr
.Lnext\@:
    decode .Lnext_long\@, .Lnext_add\@, .Lrow_done\@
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
.Llast\@:
    movs r3, #0
    mov r8, r3                      // ends the row after this run
    lsls r6, r6, #28
    bne .Lsolid\@
.Lrow_done\@:
    ldr r0, [r2, #STRIDE]
    add r9, r0
    ldr r0, [r2, #ROWS]
    subs r0, #1
    str r0, [r2, #ROWS]
    bne .Lrow\@
    pop {r2-r7}
    mov r8, r2
    mov r9, r3
    pop {pc}
.Llong\@:
    push {r1-r4}
    movs r1, #SHORT_RUN * 2
    subs r1, r7
    lsrs r1, r1, #1
    lsls r2, r6, #16
    orrs r2, r6
    bl sl_fill
    pop {r1-r4}
    b .Lnext\@
.endm

draw_runs sl_draw_runs, 0
draw_runs sl_draw_mirrored_runs, 1
