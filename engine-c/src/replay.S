// void sl_replay(const sl_bin *bin, const replay_job *job, int32_t top, int32_t bottom), as in replay.c.
#include "thumb.inc"

layout(sl_bin)
layout(sl_command)
layout(sl_surface)
layout(replay_job)
    .equ JOB, sl_surface.size       // on the stack, after the surface that commands are given

// r4 is the next reference, r5 its bin, and r6 and r7 are the top and the bottom of the strip.

// Cuts a side of the command's box to the strip's.
.macro cut side, field, strip, within
    ldrh \side, [r0, #sl_command.\field]
    cmp \side, \strip
    \within 1f
    movs \side, \strip
1:
.endm

// Stores a side of the command's box, less \origin. A strip is as wide as the screen, so it cuts neither.
.macro upright field, origin
    ldrh r2, [r0, #sl_command.\field]
.ifnb \origin
    subs r2, \origin
.endif
    str r2, [sp, #sl_surface.\field]
.endm

.macro draw
    ldr r2, [r0, #sl_command.draw]
    mov r1, sp
    blx r2
.endm

// Loads `keep`, `strip_rows` and `end` into r1, r2 and r3.
.macro take_job
    ldr r1, [sp, #JOB]
    ldmia r1, {r1-r3}
.endm

function sl_replay
    push {r1, r4-r7, lr}
    movs r5, r0
    movs r6, r2
    movs r7, r3
    sub sp, #16
    ldr r0, [r1, #replay_job.origin]
    ldmia r1, {r1-r4}
    push {r0, r4}
    b .Lstrip

.Lspecial:
    lsls r1, r1, #1
    beq .Ljump
    ldr r3, [sp, #JOB]
    movs r0, #0
    ldr r1, [sp, #sl_surface.stride]
    str r0, [sp, #sl_surface.left]
    str r6, [sp, #sl_surface.top]
    str r1, [sp, #sl_surface.right]
    str r7, [sp, #sl_surface.bottom]
    subs r0, r4, #4
    movs r1, r5
    mov r2, sp
    ldr r3, [r3, #replay_job.draw_stamps]
    blx r3
    movs r4, r0
    b .Lfollow
.Ljump:
    subs r4, r0, #SL_JUMP
    b .Lfollow

.Lblack:
    ldr r1, [sp, #sl_surface.stride]
    ldr r0, [sp, #sl_surface.origin]
    lsls r2, r6, #1
    muls r2, r1
    adds r0, r2
    subs r2, r7, r6
    muls r1, r2
    movs r2, #0
    bl sl_fill
    b .Lfollow

.Lfilled:
    cmp r7, r3
    ble 1f
    movs r7, r3
1:  ldrb r0, [r5, #sl_bin.covered]
    orrs r0, r1
    beq .Lblack
.Lreference:
    ldmia r4!, {r0}
    lsls r1, r0, #30
    bne .Lspecial
    cut r2, top, r6, bge
    cut r3, bottom, r7, ble
    cmp r2, r3
    bge .Lfollow
    ldr r1, [r0, #sl_command.origin_x]
    cmp r1, #0
    bne .Lmoved
    str r2, [sp, #sl_surface.top]
    str r3, [sp, #sl_surface.bottom]
    upright left
    upright right
    draw
.Lfollow:
    ldr r0, [r5, #sl_bin.tail]
    cmp r4, r0
    bne .Lreference
    take_job
    cmp r7, r3
    bge .Ldone
.Lnext_strip:
    adds r5, #sl_bin.size
    movs r6, r7
    adds r7, r2
.Lstrip:
    ldr r4, [r5, #sl_bin.first]
    ldr r0, [r5, #sl_bin.tail]
    cmp r4, r0
    bne .Lfilled
    cmp r1, #0
    beq .Lfilled
    cmp r7, r3
    blt .Lnext_strip
.Ldone:
    add sp, #JOB + 4
    pop {r4-r7, pc}

.Lmoved:                            // r1 is both halves of the origin
    mov ip, r1
    asrs r1, r1, #16
    subs r2, r1
    subs r3, r1
    str r2, [sp, #sl_surface.top]
    str r3, [sp, #sl_surface.bottom]
    ldr r3, [sp, #sl_surface.stride]
    muls r3, r1
    mov r1, ip
    sxth r1, r1
    adds r3, r1
    upright left, r1
    upright right, r1
    lsls r3, r3, #1
    ldr r2, [sp, #sl_surface.origin]
    adds r2, r3
    str r2, [sp, #sl_surface.origin]
    draw
    ldr r0, [sp, #JOB]
    ldr r0, [r0, #replay_job.origin]
    str r0, [sp, #sl_surface.origin]
    b .Lfollow
