// Recording and painting the usual stamp. sprites.c draws its layout, and takes every other.
#include "thumb.inc"
#include "columns.inc"

layout(sl_resource)
layout(sl_bitmap)
layout(sl_canvas)
layout(sl_frame_state)
layout(sl_bin)
layout(sl_surface)
    .equ X_BIT, 3
    .equ Y_BIT, 13
    .equ FRAME_BIT, 23
    .equ FLIP_X_BIT, 22             // of a style; SL_FLIP_Y is the next

// Gives up unless the \size pixels from \from lie between two sides of the clip. It leaves their end in \size.
.macro within from, size, near, far
    cmp \size, #SL_LARGEST_STAMP
    bhi .Lunusual
    ldrh r5, [r0, #sl_canvas.\near]
    cmp \from, r5
    blt .Lunusual
    adds \size, \from
    ldrh r5, [r0, #sl_canvas.\far]
    cmp \size, r5
    bhi .Lunusual
.endm

// Takes the anchor in r6 from \position. It flips with the picture, as anchor_of says.
.macro anchor position, size, flip_bit
    beq 2f
    lsls r7, r5, #31 - \flip_bit
    bpl 1f
    ldrh r7, [r1, #sl_bitmap.\size]
    subs r6, r7, r6
1:  subs \position, r6
2:
.endm

// int32_t sl_blit(const sl_blit_args *a)
// r0 is the canvas, r1 the bitmap, r2 and r3 the position, r4 the frame and then the stamp, and r5 the style.
function sl_blit
    push {r0, r4-r7, lr}
    ldmia r0, {r0-r5}
    ldr r6, [r1, #sl_bitmap.anchor_x]
    orrs r6, r5
    orrs r6, r4                     // every bitmap has a frame 0
    bne .Lstyled
.Lplaced:
    ldrh r6, [r1, #sl_bitmap.format]
    lsrs r6, r6, #8 * (sl_bitmap.enabled - sl_bitmap.format)
    beq .Lunusual
    ldr r6, [r0, #sl_canvas.origin_x]
    sxth r7, r6
    asrs r6, r6, #16
    adds r2, r7
    adds r3, r6
    ldrh r6, [r1, #sl_bitmap.width]
    within r2, r6, left, right
    ldrh r6, [r1, #sl_bitmap.height]
    within r3, r6, top, bottom
    ldr r7, =sl_frame
    ldr r0, [r0, #sl_resource.uses]
    ldr r5, [r7, #sl_frame_state.shadow]
    orrs r0, r5
    bne .Lunusual
    ldrb r0, [r7, #sl_frame_state.open]
    cmp r0, #0
    beq .Lunusual
    lsls r2, r2, #X_BIT
    lsls r0, r3, #Y_BIT
    adds r4, r2
    adds r4, r0
    ldr r0, =SL_LARGEST_STAMP << X_BIT | SL_LARGEST_STAMP << Y_BIT | SL_STAMP
    adds r0, r4                     // the stamp
    ldr r5, [r7, #sl_frame_state.strip_reciprocal]
    subs r6, #1
    muls r3, r5
    muls r6, r5
    lsrs r3, r3, #20                // the first strip, and r6 the last
    lsrs r6, r6, #20
    subs r6, r3
    movs r4, #sl_bin.size
    muls r3, r4
    ldr r5, [r7, #sl_frame_state.recorded]
    adds r3, r5
    movs r2, r6
.Lbin:                              // r3 is the bin, and r2 how many follow it
    ldr r4, [r3, #sl_bin.tail]
    ldr r5, [r3, #sl_bin.last]
    subs r5, #4
    cmp r4, r5
    bhs .Lfull
    stmia r4!, {r0, r1}
    str r4, [r3, #sl_bin.tail]
    adds r3, #sl_bin.size
    subs r2, #1
    bpl .Lbin
.Ladded:
    lsls r6, r6, #3
    ldr r5, [r7, #sl_frame_state.used]
    adds r5, r6
    adds r5, #8
    str r5, [r7, #sl_frame_state.used]
    ldr r5, =sl_draw_stamps
    str r5, [r7, #sl_frame_state.draw_stamps]
    movs r0, #0
    str r0, [r7, #sl_frame_state.latest]
    ldrh r5, [r7, #sl_frame_state.epoch]
    strh r5, [r1, #sl_resource.used]
    ldr r1, [r1, #sl_resource.uses]
    cmp r1, #0
    beq .Lrecorded
    strh r5, [r1, #sl_resource.used] // a palette uses nothing further
.Lrecorded:
    pop {r3-r7, pc}

.Lunusual:
    ldr r0, [sp]
    bl sl_blit_any
    pop {r3-r7, pc}

.Lstyled:
    ldrh r6, [r1, #sl_bitmap.frames]
    cmp r4, r6
    bhs .Lunusual
    lsrs r6, r4, #32 - FRAME_BIT
    bne .Lunusual
    lsls r4, r4, #FRAME_BIT
    ldr r6, [r1, #sl_bitmap.anchor_x]
    orrs r6, r5
    beq .Lplaced
    lsrs r6, r5, #FLIP_X_BIT
    cmp r6, #3
    bhi .Lunusual
    lsls r7, r5, #32 - FLIP_X_BIT
    bne .Lunusual
    lsls r6, r6, #1
    adds r4, r6
    ldr r6, [r1, #sl_bitmap.anchor_x]
    lsls r6, r6, #16
    asrs r6, r6, #16
    anchor r2, width, FLIP_X_BIT
    ldr r6, [r1, #sl_bitmap.anchor_x]
    asrs r6, r6, #16
    anchor r3, height, (FLIP_X_BIT + 1)
    b .Lplaced

.Lfull:                             // as add_block, if the page has room
    push {r1, r2}
    ldr r1, [r7, #sl_frame_state.free]
    ldr r5, [r7, #sl_frame_state.limit]
    movs r2, r1
    adds r2, #SL_BLOCK_REFS * 4
    cmp r2, r5
    bhi .Lturn
    str r2, [r7, #sl_frame_state.free]
    subs r2, #4
    str r2, [r3, #sl_bin.last]
    str r1, [r3, #sl_bin.tail]
    adds r1, #SL_JUMP
    str r1, [r4]
    pop {r1, r2}
    b .Lbin
.Lturn:
    ldr r1, [sp]
    ldr r2, [sp, #4]
    movs r5, r1
    movs r4, #sl_bin.size
    movs r1, r3
    muls r2, r4
    adds r2, r3
    muls r4, r6
    movs r3, r0
    subs r0, r2, r4
    bl sl_bins_extend
    add sp, #8
    movs r1, r5
    cmp r0, #0
    bne .Ladded
    b .Lrecorded
    .ltorg

// On the stack. Rows and columns have SL_LARGEST_STAMP added, as a stamp's do.
    .equ TAIL, 0
    .equ BITMAP, 4
    .equ COLUMNS, 8                 // the bytes across the strip where a whole stamp can start, with nothing added
    .equ ORIGIN, 12
    .equ TOP, 16
    .equ LAST, 20                   // row of the strip
    .equ HEIGHT, 24                 // less 1
    .equ FRAME_BYTES, 28
    .equ TEXELS, 32
    .equ WIDTH_BYTES, 36            // or 0 if that is one column
    .equ TEXEL_STEP, 40
    .equ PIXEL_STEP, 44
    .equ LAST_ROW, 48

// const sl_ref *sl_paint_stamps(const sl_ref *ref, const sl_bin *bin, const sl_surface *strip, const sl_column_kit *kit)
// r8 is the reference after the stamp being painted, r9 the bitmap, and r11 the bin's tail.
function sl_paint_stamps
    save_registers
    push {r3-r7}
    mov r8, r0
    mov r9, r3
    ldr r7, [r1, #sl_bin.tail]
    mov r11, r7
    ldr r1, [r0, #4]
    adds r3, #sl_column_kit.loop
    ldmia r3!, {r4, r6, r7}
    mov r10, r4
    ldrh r5, [r1, #sl_bitmap.width]
    lsls r5, r5, #1
    subs r5, r7
    beq 1f
    adds r5, r7
1:  ldr r4, [r1, #sl_bitmap.pixels]
    ldr r3, [r1, #sl_bitmap.frame_bytes]
    ldrh r0, [r1, #sl_bitmap.height]
    subs r0, #1
    push {r0, r3-r7}
    ldmia r2, {r2-r7}               // the strip
    lsls r3, r3, #7                 // the bytes of SL_LARGEST_STAMP rows
    subs r4, r2, r3
    adds r5, #SL_LARGEST_STAMP
    adds r7, #SL_LARGEST_STAMP - 1
    ldrh r2, [r1, #sl_bitmap.width]
    subs r2, r6, r2
    adds r2, #1
    lsls r2, r2, #1
    bpl 2f
    movs r2, #0
2:  mov r0, r11
    push {r0-r2, r4, r5, r7}
    mov r6, r9
    take_kit r6
    mov r9, r1
    mov r7, r8
.Lreference:
    ldmia r7!, {r0, r1}
    subs r0, #SL_STAMP
    lsls r6, r0, #32 - X_BIT
    bne .Lother
    cmp r1, r9
    bne .Lstopped
    lsls r1, r0, #32 - Y_BIT
    lsrs r1, r1, #31 - Y_BIT + X_BIT
    subs r1, #2 * SL_LARGEST_STAMP
    ldr r6, [sp, #COLUMNS]
    cmp r1, r6
    bhs .Lstopped
    mov r8, r7
    ldr r6, [sp, #ORIGIN]
    adds r1, r6
    lsls r7, r0, #32 - FRAME_BIT
    lsrs r7, r7, #32 - FRAME_BIT + Y_BIT
    lsrs r0, r0, #FRAME_BIT
    ldr r6, [sp, #FRAME_BYTES]
    muls r0, r6
    ldr r6, [sp, #TEXELS]
    adds r0, r6
    ldr r4, [sp, #HEIGHT]           // r7 and r4 become the first row and the last
    adds r4, r7
    ldr r6, [sp, #LAST]
    cmp r4, r6
    ble 1f
    movs r4, r6
1:  ldr r6, [sp, #TOP]
    subs r6, r7
    ble 2f
    adds r7, r6
    muls r6, r5
    adds r0, r6
2:  mov r6, ip
    muls r6, r4
    subs r1, r6
    subs r4, r7
    bmi .Lpainted
    muls r4, r5
    ldr r6, [sp, #WIDTH_BYTES]
    cmp r6, #0
    bne .Lwide
    blx r10
.Lpainted:
    mov r7, r8
.Lfollow:
    cmp r7, r11
    bne .Lreference
    b .Ldone
.Lwide:
    str r4, [sp, #LAST_ROW]
    mov r9, r1
    adds r6, r1
    mov r11, r6
    paint_columns TEXEL_STEP, PIXEL_STEP, ldr r4, [sp, #LAST_ROW]
    ldr r6, [sp, #TAIL]
    mov r11, r6
    ldr r6, [sp, #BITMAP]
    mov r9, r6
    b .Lpainted
.Lother:
    subs r7, r0, #SL_JUMP - SL_STAMP
    lsls r6, r7, #30
    beq .Lfollow
.Lstopped:
    mov r7, r8
.Ldone:
    movs r0, r7
    add sp, #LAST_ROW + 4
    pop {r4-r7}
    restore_and_return
