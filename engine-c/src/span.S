#include "thumb.inc"

    .equ SHORT_STORES, 24           // of 4 pixels; longer runs pay for saving four more registers

// void sl_fill(uint16_t *pixels, int32_t count, uint32_t pair)
function sl_fill
    lsrs r3, r0, #2
    bcc 1f
    lsrs r3, r2, #16                // a pixel before the first whole word
    strh r3, [r0]
    adds r0, #2
    subs r1, #1
1:  lsrs r1, r1, #1
    bcc 2f
    lsls r3, r1, #2                 // a pixel after the last
    strh r2, [r0, r3]
2:  lsrs r1, r1, #1
    bcc 3f
    stmia r0!, {r2}
3:  movs r3, #SHORT_STORES
    subs r3, r1
    bmi .Llong
.Lshort:                            // r3 is the number of stores to jump over
    lsls r1, r3, #1
    movs r3, r2
    add pc, r1
    nop                             // pc reads as the address after this
    .rept SHORT_STORES
    stmia r0!, {r2, r3}
    .endr
    bx lr
.Llong:
    push {r4-r7}
    movs r3, r2
    movs r4, r2
    movs r5, r2
    movs r6, r2
    movs r7, r2
    subs r1, #SHORT_STORES
4:  .rept SHORT_STORES / 3
    stmia r0!, {r2-r7}
    .endr
    subs r1, #SHORT_STORES
    bpl 4b
    pop {r4-r7}
    negs r3, r1
    b .Lshort
