#include "thumb.inc"

    .equ LONG_RUN, 12               // from this many pixels on, sl_fill repays its call

// void sl_draw_runs(uint16_t *out, const uint8_t *runs, const run_state *state)
// r0 out, r1 runs, r2 colours, r3 the run's end in Q12, r4 the columns done, r5 scale, r6 the run and then its colour,
// r7 its length, r8 columns, ip the end of the sheet, lr direction.
function sl_draw_runs
    mov r3, r8
    push {r3-r7, lr}
    ldmia r2!, {r3-r7}
    mov ip, r3
    movs r3, r4
    mov r8, r6
    mov lr, r7
    movs r4, #0
    b .Lnext
.Lclear:
    mov r6, lr
    muls r7, r6
    adds r0, r7
.Lnext:
    cmp r1, ip
    bhs .Ldone
    ldrb r6, [r1]
    adds r1, #1
    lsrs r7, r6, #4
    beq .Ltwo_bytes
.Llength:
    muls r7, r5
    adds r3, r7
    asrs r7, r3, #12
    cmp r7, r8
    bge .Llast
.Lclipped:
    subs r7, r4
    ble .Lnext
    adds r4, r7
    lsls r6, r6, #28
    beq .Lclear
    lsrs r6, r6, #27
    ldrh r6, [r2, r6]
    cmp r7, #LONG_RUN
    bge .Llong
1:  strh r6, [r0]
    add r0, lr
    subs r7, #1
    beq .Lnext
    strh r6, [r0]
    add r0, lr
    subs r7, #1
    bne 1b
    b .Lnext
.Ltwo_bytes:
    ldrb r7, [r1]
    adds r1, #1
    adds r7, #16
    b .Llength
.Llast:
    mov r7, r8
    mov ip, r1                      // ends the loop after this run
    b .Lclipped
.Llong:
    push {r1-r4}
    lsls r2, r6, #16
    orrs r2, r6
    movs r1, r7
    mov r6, lr
    muls r7, r6
    adds r4, r0, r7                 // where the next run starts
    cmp r6, #0
    bgt 2f
    adds r0, r4, #2                 // going left, the run starts beside that
2:  mov r7, ip
    bl sl_fill
    movs r0, r4
    mov lr, r6
    mov ip, r7
    pop {r1-r4}
    b .Lnext
.Ldone:
    pop {r3-r7}
    mov r8, r3
    pop {pc}
