// uint32_t sl_march(const uint8_t *cell, axis_walk walks[2]), as in raycast.c.
#include "thumb.inc"

// Steps along one axis. It falls through when it has met a wall, with the type in r1.
.macro advance next, delta, step, left, edge
    subs \left, #1
    bmi \edge
    add r0, \step
    adds \next, \delta
    ldrb r1, [r0]
    cmp r1, #0
.endm

function sl_march
    push {r1, r4-r7, lr}
    ldmia r1!, {r2, r3, r4, r5}     // x: next, delta, step, left
    mov ip, r4
    ldr r4, [r1, #8]
    mov lr, r4
    ldr r7, [r1, #12]
    ldr r6, [r1, #4]
    ldr r4, [r1]                    // y: next in r4, delta in r6, step in lr, left in r7
    cmp r2, r4
    bhs .Ly
.Lx:
    advance r2, r3, ip, r5, .Lx_edge
    bne .Lx_wall
    cmp r2, r4
    blo .Lx
.Ly:
    advance r4, r6, lr, r7, .Ly_edge
    bne .Ly_wall
    cmp r2, r4
    bhs .Ly
    b .Lx
.Lx_wall:
    subs r2, r3
    lsls r0, r1, #1
    b .Ldone
.Lx_edge:
    movs r0, #2
    b .Ldone
.Ly_edge:
    movs r2, r4
    movs r0, #3
    b .Ldone
.Ly_wall:
    subs r2, r4, r6
    lsls r0, r1, #1
    adds r0, #1
.Ldone:
    pop {r1}
    str r2, [r1]
    pop {r4-r7, pc}
