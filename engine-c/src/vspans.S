// void sl_fill_bars(uint16_t *pixels, int32_t width, uint32_t color_and_rows, int32_t stride), as in vspans.c.
#include "thumb.inc"

// Stores r2 down the rows at r0, skipping r4 bytes of the stores, and leaves r0 alone.
.macro bar store
    movs r5, r0
    add pc, r4
    nop                             // pc reads as the address after this
    .rept 7
    \store r2, [r5]
    adds r5, r3
    .endr
    \store r2, [r5]
.endm

function sl_fill_bars
    push {r4, r5, lr}
    lsrs r5, r2, #16
    movs r4, #8
    subs r4, r5
    lsls r4, r4, #2
    lsls r5, r2, #16
    uxth r2, r2
    orrs r2, r5
    lsrs r5, r0, #2
    bcc .Lpairs                     // the first column shares no word with the second
.Lsingle:
    bar strh
    adds r0, #2
    subs r1, #1
    beq .Ldone
.Lpairs:
    cmp r1, #1
    beq .Lsingle
1:  bar str
    adds r0, #4
    subs r1, #2
    cmp r1, #1
    bgt 1b
    beq .Lsingle
.Ldone:
    pop {r4, r5, pc}
