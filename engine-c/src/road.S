// The usual row of a road. Its thin parts are stored directly, which costs less than a call to sl_fill.
#include "thumb.inc"

    .equ ROAD_A, 2                  // byte offsets of the colours, and of a surface's sides
    .equ RUMBLE_A, 6
    .equ DASH, 10
    .equ SURFACE_LEFT, 8
    .equ SURFACE_RIGHT, 16

// Stores r3 in \count pixels, which may be none, from both \a and \b on. \count is in bytes.
.macro fill_both a, b, count
    subs \count, #2
    bmi 2f
1:  strh r3, [\a, \count]
    strh r3, [\b, \count]
    subs \count, #2
    bpl 1b
2:
.endm

// bool sl_draw_plain_row(uint16_t *line, const road_row *row, const uint16_t *colors, const sl_surface *surface)
function sl_draw_plain_row
    push {r4-r7, lr}
    ldmia r1, {r1, r5}
    sxth r4, r1                     // left
    asrs r1, r1, #16                // right
    ldr r6, [r3, #SURFACE_LEFT]
    cmp r4, r6
    blt .Lother
    ldr r6, [r3, #SURFACE_RIGHT]
    cmp r1, r6
    bgt .Lother
    subs r1, r4                     // width
    lsls r4, r4, #1
    adds r4, r0                     // the first pixel
    uxth r6, r5
    lsls r6, r6, #1                 // the bytes of one rumble strip, or the pixels of both
    lsrs r5, r5, #16
    subs r7, r1, r6                 // the pixels between them
    cmp r7, r5                      // more than the dash has, so it lies between them too
    ble .Lother
    movs r0, #1
    ands r0, r5
    subs r5, r0                     // the bytes of half the dash
    lsls r0, r0, #1
    adds r0, r2                     // the colours of this stripe
    mov ip, r2
    ldrh r3, [r0, #RUMBLE_A]
    ldrh r2, [r0, #ROAD_A]
    adds r0, r4, r6                 // the first pixel of tarmac
    lsls r1, r7, #1
    adds r1, r0
    fill_both r4, r1, r6
    mov r6, ip
    lsrs r4, r7, #1
    lsls r4, r4, #1
    adds r4, r0                     // the middle
    lsls r3, r2, #16
    orrs r2, r3
    movs r1, r7
    bl sl_fill
    ldrh r3, [r6, #DASH]
    subs r0, r4, r5
    fill_both r0, r4, r5
    movs r0, #1
    pop {r4-r7, pc}
.Lother:
    movs r0, #0
    pop {r4-r7, pc}
