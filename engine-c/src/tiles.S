// int32_t sl_paint_tiles(const tile_row *row, const uint8_t *cells, uint16_t *pixels, int32_t count), for tilemap.c.
#include "thumb.inc"
#include "columns.inc"

layout(tile_row)
    .equ NUMBER_BITS, 13            // of a cell

// The stack has a copy of the row's first fields, and then these.
    .equ TEXEL_STEP, tile_row.kit
    .equ PIXEL_STEP, TEXEL_STEP + 4
    .equ LAST_ROW, PIXEL_STEP + 4
    .equ END, LAST_ROW + 4          // of the cells

// r8 is the next cell and r9 its pixels.
function sl_paint_tiles
    save_registers
    push {r4-r7}
    mov r8, r1
    mov r9, r2
    adds r7, r1, r3
    movs r6, r0
    adds r6, #tile_row.kit + sl_column_kit.loop
    ldmia r6, {r3-r6}
    mov r10, r3
    push {r4-r7}
    ldmia r0!, {r1-r7}
    push {r1-r7}
    take_kit r0
    mov r7, r8
.Lcell:
    ldrb r0, [r7]
    ldr r6, [sp, #tile_row.to_high]
    cmp r6, #0
    beq 1f
    ldrb r6, [r7, r6]
    lsls r6, r6, #8
    orrs r0, r6
    lsrs r6, r0, #NUMBER_BITS
    bne .Lflipped
1:  ldr r6, [sp, #tile_row.shown_count]
    cmp r0, r6
    blo .Lanimated
.Lframe:
    ldr r6, [sp, #tile_row.frames]
    cmp r0, r6
    bhs .Lempty
    adds r7, #1
    mov r8, r7
    ldr r6, [sp, #tile_row.frame_bytes]
    muls r0, r6
    ldr r6, [sp, #tile_row.texels]
    adds r0, r6
    ldr r6, [sp, #tile_row.width_bytes]
    add r6, r9
    mov r11, r6
    paint_columns TEXEL_STEP, PIXEL_STEP, ldr r4, [sp, #LAST_ROW]
    mov r7, r8
.Lnext:
    ldr r0, [sp, #END]
    cmp r7, r0
    bne .Lcell
.Lstopped:
    ldr r0, [sp, #END]
    subs r0, r7
    add sp, #END + 4
    pop {r4-r7}
    restore_and_return

.Lflipped:
    adds r0, #1
    lsls r0, r0, #32 - NUMBER_BITS  // an empty cell has all of those bits
    bne .Lstopped
.Lempty:
    adds r7, #1
    ldr r6, [sp, #tile_row.width_bytes]
    add r9, r6
    b .Lnext
.Lanimated:
    ldr r6, [sp, #tile_row.shown]
    lsls r0, r0, #1
    ldrh r0, [r6, r0]
    b .Lframe
