// The edges of the two-sine road, from the nearest row to the horizon. road.c has them in C.
#include "thumb.inc"

layout(sine_walk)
layout(sl_road_edges_args)

// On the stack, for each sine: its amplitude, its whole degrees, the sine there and how far that rises in one degree.
    .equ AMPLITUDE, 0
    .equ DEGREES, 4
    .equ FROM, 8
    .equ RISE, 12
    .equ SINE_BYTES, 16
    .equ BEND_BYTES, 2 * SINE_BYTES // then the rows of a bend, in bytes of output
    .equ SINES, BEND_BYTES + 4

// r3 is the last row written in rl, r2 the last of the bend and lr that of the road. r6 is the bytes from rl to rr, and r7
// the row of hw. r4 is the road's middle, r5 its slope and ip its curvature. r8 and r10 are what each sine has beyond its
// whole degrees, and r9 and r11 their steps.

// Takes a step, and leaves the sine times its amplitude in r0. A road seldom passes a whole degree.
.macro bend index, phase, step
    add \phase, \step
    mov r0, \phase
    lsrs r1, r0, #20
    bne .Lturn\index
.Lturned\index:
    lsrs r0, r0, #4
    ldr r1, [sp, #\index * SINE_BYTES + RISE]
    muls r0, r1
    asrs r0, r0, #16
    ldr r1, [sp, #\index * SINE_BYTES + FROM]
    adds r0, r1
    ldr r1, [sp, #\index * SINE_BYTES + AMPLITUDE]
    muls r0, r1
    asrs r0, r0, #15
.endm

.macro turn index, phase
.Lturn\index:
    push {r2-r4, lr}
    add r2, sp, #16 + \index * SINE_BYTES
    bl .Lnew_degree
    ldr r0, [sp, #12]
    mov lr, r0
    pop {r2-r4}
    add sp, #4
    mov r0, \phase
    lsls r0, r0, #12
    lsrs r0, r0, #12
    mov \phase, r0
    b .Lturned\index
.endm

// Has a sine start in degree 0, one step before its phase. r7 is how far the sine rises there.
.macro start index, phase, step
    ldr r4, [r3, #\index * sine_walk.size + sine_walk.phase]
    ldr r5, [r3, #\index * sine_walk.size + sine_walk.step]
    subs r4, r5
    mov \phase, r4
    mov \step, r5
    ldr r4, [r3, #\index * sine_walk.size + sine_walk.amplitude]
    movs r5, #0
    movs r6, #0
    push {r4-r7}
.endm

// Makes a negative r0 round toward zero, and goes back.
.macro toward_zero from
.Lnegative\from:
    negs r0, r0
    lsrs r0, r0, #16
    negs r0, r0
    b .Lwhole\from
.endm

// void sl_bend_rows(const sl_road_edges_args *a, int32_t rows, const int16_t *sines, const sine_walk walks[2])
function sl_bend_rows
    save_registers
    lsls r1, r1, #1
    push {r1, r2, r4-r7}
    ldrh r7, [r2, #2]
    start 1, r10, r11
    start 0, r8, r9
    ldr r1, [r0, #sl_road_edges_args.n]
    ldr r3, [r0, #sl_road_edges_args.rl]
    mov lr, r3
    ldr r6, [r0, #sl_road_edges_args.rr]
    ldr r7, [r0, #sl_road_edges_args.hw]
    subs r6, r3
    lsls r1, r1, #1
    adds r3, r1
    lsls r1, r1, #1
    adds r7, r1
    ldr r4, [r0, #sl_road_edges_args.cx0]
    movs r5, #0
    ldr r2, [sp, #BEND_BYTES]
    subs r2, r3, r2
.Lbend:
    bend 0, r8, r9
    mov ip, r0
    bend 1, r10, r11
    add ip, r0
.Lrow:
    subs r7, #4
    ldr r1, [r7]
    subs r3, #2
    add r5, ip
    adds r4, r5
    subs r0, r4, r1
    bmi .Lnegative0
    lsrs r0, r0, #16
.Lwhole0:
    strh r0, [r3]
    adds r0, r4, r1
    bmi .Lnegative1
    lsrs r0, r0, #16
.Lwhole1:
    strh r0, [r3, r6]
    cmp r3, r2
    bne .Lrow
    ldr r0, [sp, #BEND_BYTES]
    subs r2, r0
    cmp r2, lr
    bhs .Lbend
    mov r2, lr                      // what is left makes a shorter bend
    cmp r2, r3
    bne .Lbend
    add sp, #SINES + 4
    pop {r4-r7}
    restore_and_return
    toward_zero 0
    toward_zero 1
    turn 0, r8
    turn 1, r10

// Moves the sine at r2 on by the whole degrees in r0. It changes r0 to r4.
.Lnew_degree:
    asrs r0, r0, #20
    ldr r1, [r2, #DEGREES]
    movs r3, #180
    lsls r4, r3, #1
    adds r0, r1
    bpl 1f
    adds r0, r4
1:  cmp r0, r4
    blo 2f
    subs r0, r4
2:  str r0, [r2, #DEGREES]
    subs r4, r0, r3                 // negative in the first half of a turn
    bmi 3f
    movs r0, r4
3:  ldr r1, [sp, #16 + SINES]
    cmp r0, #90
    blo 4f
    subs r0, r3, r0
    lsls r0, r0, #1
    ldrh r3, [r1, r0]
    subs r0, #2
    b 5f
4:  lsls r0, r0, #1
    ldrh r3, [r1, r0]
    adds r0, #2
5:  ldrh r0, [r1, r0]
    subs r0, r3
    cmp r4, #0
    blt 6f
    negs r3, r3
    negs r0, r0
6:  str r3, [r2, #FROM]
    str r0, [r2, #RISE]
    bx lr
