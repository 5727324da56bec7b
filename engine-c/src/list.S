// The loops over bins. list.c has them in C.
#include "thumb.inc"

layout(sl_bin)

// void sl_bins_clear(sl_bin *bin, int32_t count)
function sl_bins_clear
    push {r4, r5, lr}
    movs r2, r0
    adds r2, #sl_bin.refs
    movs r4, r0
    adds r4, #sl_bin.size - 4
    movs r5, #1
    lsls r5, r5, #8 * (sl_bin.changed - sl_bin.covered)
1:  movs r3, r2
    stmia r0!, {r2-r5}
    adds r0, #sl_bin.size - sl_bin.refs
    adds r2, #sl_bin.size
    adds r4, #sl_bin.size
    subs r1, #1
    bne 1b
    pop {r4, r5, pc}

// Adds references to each bin while it has room, which takes \spare bytes more than its first.
.macro append spare, references:vararg
1:  ldr r4, [r0, #sl_bin.tail]
    ldr r5, [r0, #sl_bin.last]
.if \spare
    subs r5, #\spare
.endif
    cmp r4, r5
    bhs 2f
    stmia r4!, {\references}
    str r4, [r0, #sl_bin.tail]
    adds r0, #sl_bin.size
    cmp r0, r1
    bls 1b
2:  pop {r4, r5, pc}
.endm

// sl_bin *sl_bins_append(sl_bin *bin, const sl_bin *last, sl_ref ref, const sl_bitmap *bitmap)
function sl_bins_append
    push {r4, r5, lr}
    cmp r3, #0
    bne 3f
    append 0, r2
3:  append 4, r2, r3

// void sl_bins_cover(sl_bin *bin, const sl_bin *past)
function sl_bins_cover
    movs r3, #1
    b 2f
1:  ldr r2, [r0, #sl_bin.tail]
    subs r2, #4
    str r2, [r0, #sl_bin.first]
    strb r3, [r0, #sl_bin.covered]
    adds r0, #sl_bin.size
2:  cmp r0, r1
    blo 1b
    bx lr
