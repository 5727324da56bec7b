// Unscaled bitmaps and tiles, in columns. A column is painted from its bottom row up, so a row costs no more than a turn
// of the loop. columns.inc has the registers.
#include "thumb.inc"
#include "columns.inc"

layout(sl_interpolator)

// Stores the colour of the index at \bit of r7. r3 masks an index, doubled, and the key is 0.
.macro indexed keyed, bit, pixel
    palette_offset \bit
.if \keyed
    beq 4f
.endif
    ldrh r6, [r2, r6]
    strh r6, [r1, #(\pixel) * 2]
4:
.endm

// The four indices in r7, unless all are the key.
.macro word keyed, first
.if \keyed
    cmp r7, #0
    beq 3f
.endif
.irp index, 0, 1, 2, 3
    indexed \keyed, (\index * 8), (\first + \index)
.endr
3:
.endm

// With no key to look for, r3 is an interpolator, which gives the address of a colour in one cycle.
.macro pal4_8 keyed
    ldr r7, [r0, r4]
.if \keyed
    lsls r6, r7, #28
    beq .Lclear_first
    lsrs r6, r6, #27
    ldrh r6, [r2, r6]
    strh r6, [r1]
.Lsecond:
.irp pixel, 1, 2, 3, 4, 5, 6
    indexed 1, (\pixel * 4), \pixel
.endr
    lsrs r6, r7, #28
    beq 4f
    lsls r6, r6, #1
    ldrh r6, [r2, r6]
    strh r6, [r1, #14]
4:
.else
    str r7, [r3, #sl_interpolator.accum]
    lsls r6, r7, #28
    lsrs r6, r6, #27
    ldrh r6, [r2, r6]
    strh r6, [r1]
.irp pixel, 1, 2, 3, 4, 5, 6, 7
    ldr r6, [r3, #sl_interpolator.pop_lane + 4]
    ldrh r6, [r6]
    strh r6, [r1, #\pixel * 2]
.endr
.endif
.endm

.macro pal8_8 keyed
    ldr r7, [r0, r4]
    word \keyed, 0
    adds r7, r0, r4
    ldr r7, [r7, #4]
    word \keyed, 4
.endm

// From here on r3 is the key. This stores the colour of the texel in r6, which is doubled if it is an index.
.macro put indexed, keyed, pixel
.if \keyed
    cmp r6, r3
    beq 3f
.endif
.if \indexed
    ldrh r6, [r2, r6]
.endif
    strh r6, [r1, #(\pixel) * 2]
3:
.endm

.macro colors keyed, pixels:vararg
    adds r7, r0, r4
.irp pixel, \pixels
    ldrh r6, [r7, #\pixel * 2]
    put 0, \keyed, \pixel
.endr
.endm

.macro rgb565_8 keyed
    colors \keyed, 0, 1, 2, 3, 4, 5, 6, 7
.endm

.macro rgb565_4 keyed
    colors \keyed, 0, 1, 2, 3
.endm

.macro pal8_4 keyed
    adds r7, r0, r4
.irp pixel, 0, 1, 2, 3
    ldrb r6, [r7, #\pixel]
    lsls r6, r6, #1
    put 1, \keyed, \pixel
.endr
.endm

.macro halves keyed, first
    lsls r6, r7, #28
    lsrs r6, r6, #27
    put 1, \keyed, \first
    lsrs r6, r7, #4
    lsls r6, r6, #1
    put 1, \keyed, (\first + 1)
.endm

.macro pal4_4 keyed
    ldrb r7, [r0, r4]
    halves \keyed, 0
    adds r7, r0, r4
    ldrb r7, [r7, #1]
    halves \keyed, 2
.endm

.macro up_to again
    add r1, ip
    subs r4, r5
    bpl \again
.endm

.macro column format, pixels, keyed
function column_\format\()_\pixels\()_\keyed
1:  \format\()_\pixels \keyed
.ifc \format\pixels\keyed, pal480   // whole screens of tiles repay a second row
    add r1, ip
    subs r4, r5
    bmi 2f
    pal4_8 0
.endif
    up_to 1b
2:  bx lr
.ifc \format\pixels\keyed, pal481
.Lclear_first:                      // only such a word is asked whether it has anything else
    cmp r7, #0
    bne .Lsecond
    up_to 1b
    bx lr
.endif
.endm

.irp format, rgb565, pal8, pal4
.irp pixels, 4, 8
    column \format, \pixels, 0
    column \format, \pixels, 1
.endr
.endr

    .section .rodata.sl_column_loops, "a"
    .balign 4
    .global sl_column_loops
sl_column_loops:
.irp format, rgb565, pal8, pal4
    .word column_\format\()_4_0, column_\format\()_4_1, column_\format\()_8_0, column_\format\()_8_1
.endr

// Both functions below keep these on the stack.
    .equ KIT, 0
    .equ PIXELS, 4                  // of the column being painted
    .equ END, 8

// Moves on by r6 bytes of pixels, and returns after the last column. It leaves the kit in r6.
.macro next_column again
    ldr r1, [sp, #PIXELS]
    adds r1, r6
    ldr r6, [sp, #END]
    cmp r1, r6
    beq 5f
    str r1, [sp, #PIXELS]
    ldr r6, [sp, #KIT]
    b \again
5:  pop {r1-r7, pc}
.endm

// void sl_paint_columns(const sl_column_kit *kit, const uint8_t *texels, uint16_t *pixels, const uint16_t *end)
function sl_paint_columns
    push {r0, r2-r7, lr}
    movs r6, r0
    movs r0, r1
    movs r1, r2
    take_kit r6
1:  ldr r4, [r6, #sl_column_kit.last_row]
    ldr r6, [r6, #sl_column_kit.loop]
    blx r6
    ldr r7, [sp, #KIT]
    ldr r6, [r7, #sl_column_kit.texel_step]
    adds r0, r6
    ldr r6, [r7, #sl_column_kit.pixel_step]
    next_column 1b

// void sl_paint_edge(const sl_column_kit *kit, const uint8_t *texels, uint16_t *pixels, int32_t count_and_half)
// Its columns are one pixel wide. A byte that is turned by r7 and masked by r3 is an index, doubled, and lr is the key.
function sl_paint_edge
    push {r0, r2-r7, lr}
    lsrs r4, r3, #1
    lsls r4, r4, #1
    adds r4, r2
    str r4, [sp, #END]
    lsls r7, r3, #31
    lsrs r7, r7, #29
    subs r7, #1
    movs r6, r0
    movs r0, r1
    movs r1, r2
    take_kit r6
    ldr r3, [r6, #sl_column_kit.key]
    mov lr, r3
    ldr r3, [r6, #sl_column_kit.format]
    subs r3, #1
    bmi .Lcolors
    beq 1f
    movs r3, #15 * 2
    b .Lindices
1:  movs r3, #255
    lsls r3, r3, #1
.Lindices:
    ldr r4, [r6, #sl_column_kit.last_row]
1:  ldrb r6, [r0, r4]
    rors r6, r7
    ands r6, r3
    cmp r6, lr
    beq 2f
    ldrh r6, [r2, r6]
    strh r6, [r1]
2:  up_to 1b
    cmp r3, #15 * 2
    bne 3f
    adds r7, #4
    bcs 4f                          // from -1, the low half, to the high half of the same byte
    subs r7, #8
3:  adds r0, #1
4:  movs r6, #2
    next_column .Lindices
.Lcolors:
    ldr r4, [r6, #sl_column_kit.last_row]
1:  ldrh r6, [r0, r4]
    cmp r6, lr
    beq 2f
    strh r6, [r1]
2:  up_to 1b
    adds r0, #2
    movs r6, #2
    next_column .Lcolors
