// void sl_plot_glyphs(const glyph_rows *rows), for text.c. Each of the 32 patterns of a glyph's row has its own code,
// which stores only the pixels that are set.
#include "thumb.inc"

    .equ ADVANCE_BYTES, 12
    .equ PATTERN_BYTES, 12          // five stores and a branch

// r0 is the glyph's pixels, r1 the end of the glyphs, r2 the font's row, r3 counts up to 0, r4 is the colour, and r5 the
// rows to go. ip is where r3 starts, and lr what takes r0 from the end of one row to the next.
function sl_plot_glyphs
    push {r4-r7, lr}
    ldmia r0, {r0-r6}
    movs r7, #ADVANCE_BYTES
    subs r0, r7
    lsls r6, r6, #1
    muls r7, r3
    subs r6, r7
    mov lr, r6
    lsls r3, r3, #1
    negs r3, r3
    mov ip, r3
    movs r7, #PATTERN_BYTES
    b .Lglyph
.Lrow_done:
    add r0, lr
    mov r3, ip
    adds r2, #1
    subs r5, #1
    bne .Lglyph
    pop {r4-r7, pc}
.Lnext:
    adds r3, #2
    beq .Lrow_done
.Lglyph:
    adds r0, #ADVANCE_BYTES
    ldrh r6, [r1, r3]
    ldrb r6, [r2, r6]
    muls r6, r7
    add pc, r6
    nop                             // pc reads as the address after this
    .set pattern, 0
.rept 32
1:
    .irp column, 0, 1, 2, 3, 4
    .if (pattern >> \column) & 1
    strh r4, [r0, #\column * 2]
    .endif
    .endr
    b .Lnext
    .fill (PATTERN_BYTES - (. - 1b)) / 2, 2, 0
    .set pattern, pattern + 1
.endr
