// Indexed bitmaps at twice their size, eight texels a turn. Their rows start on a word, and their key is 0.
#include "thumb.inc"

layout(doubled_command)
layout(sl_resource)
layout(sl_bitmap)
layout(sl_palette)

// Paints the colour at the offset in r6. r5 repeats a colour.
.macro paint aligned, column
    ldrh r6, [r2, r6]
.if \aligned
    muls r6, r5
    str r6, [r1, #(\column) * 4]
    str r6, [r4, #(\column) * 4]
.else
    .irp row, r1, r4
    strh r6, [\row, #(\column) * 4]
    strh r6, [\row, #(\column) * 4 + 2]
    .endr
.endif
.endm

// The next word's indices. Only one that starts with the key is asked whether it has anything else.
.macro word bits, aligned, first, name
    ldmia r0!, {r7}
    lsls r6, r7, #32 - \bits
    beq .Lclear\name
    lsrs r6, r6, #31 - \bits
    paint \aligned, \first
.Lsecond\name:
.irp index, 1, 2, 3, 4, 5, 6
.if \index < 32 / \bits - 1
    palette_offset (\index * \bits)
    beq 4f
    paint \aligned, (\first + \index)
4:
.endif
.endr
    lsrs r6, r7, #32 - \bits
    beq .Lafter\name
    lsls r6, r6, #1
    paint \aligned, (\first + 32 / \bits - 1)
.Lafter\name:
.endm

.macro clear name
.Lclear\name:
    cmp r7, #0
    beq .Lafter\name
    b .Lsecond\name
.endm

// r0 is the texels, r2 the colours and r3 masks an index, doubled. r1 and r4 are two rows of pixels, or one twice.
// ip is the end of r4's row, and lr where the row after the last would start. The stack has three numbers of bytes:
// from the end of one row of pixels to the start of the next, their stride, and the same gap between rows of texels.
.macro rows bits, aligned
1:  word \bits, \aligned, 0, a\@
.if \bits == 8
    word \bits, \aligned, 4, b\@
.endif
    adds r1, #32
    adds r4, #32
    cmp r4, ip
    bne 1b
    mov r1, sp
    ldmia r1, {r1, r6, r7}
    adds r0, r7
    adds r1, r4
    adds r4, r1, r6
    add ip, r6
    add ip, r6
    cmp r4, lr
    blo 1b
    beq 2f
    pop {r1-r7, pc}
2:  movs r4, r1
    negs r6, r6
    add ip, r6
    b 1b
    clear a\@
.if \bits == 8
    clear b\@
.endif
.endm

// An sl_draw, for a doubled_command.
.macro doubled bits
function sl_draw_doubled_pal\bits
    push {r4-r7, lr}
    ldmia r1, {r1-r6}               // the surface
    lsls r2, r2, #1
    subs r5, r3
    lsls r3, r3, #1
    adds r1, r3
    muls r6, r2
    adds r6, r1
    mov lr, r6
    ldr r6, [r0, #doubled_command.top]
    subs r6, r4, r6                 // the first row, counted in the sprite
    muls r4, r2
    adds r1, r4
    ldr r7, [r0, #doubled_command.bitmap]
    ldr r0, [r0, #doubled_command.texels]
    ldrh r3, [r7, #sl_bitmap.row_bytes]
    adds r4, r1, r2
    lsrs r6, r6, #1
    bcs 5f
    cmp r4, lr
    bne 6f
5:  movs r4, r1
6:  muls r6, r3
    adds r0, r6
    lsrs r6, r5, #8 / \bits
    subs r6, r3, r6
    lsls r5, r5, #1
    subs r3, r2, r5
    adds r5, r4
    mov ip, r5
    movs r5, r2
    push {r3, r5, r6}
    orrs r2, r1
    lsls r2, r2, #30
    ldr r2, [r7, #sl_resource.uses]
    ldr r2, [r2, #sl_palette.colors]
    ldr r3, .Lmask\bits
    ldr r5, =0x10001
    bmi 7f
    rows \bits, 1
    .ltorg
    .balign 4
.Lmask\bits:
    .word ((1 << \bits) - 1) * 2
7:  rows \bits, 0
.endm

doubled 8
doubled 4
