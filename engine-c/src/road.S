// The rows of a road, as in road.c. Below, every position and width counts bytes.
#include "thumb.inc"

layout(sl_command)
layout(road_command)
layout(road_row)
layout(road_pairs)
layout(sl_road_args)

// void sl_copy_road_rows(road_row *row, const sl_road_args *a, int32_t first, int32_t count)
// r1 and r2 are the ends of rl and rr, r3 counts up to 0, r4 is the row of tab, and ip and lr are the two phases.
function sl_copy_road_rows
    push {r4-r7, lr}
    ldr r4, [r1, #sl_road_args.d05]
    adds r4, #255                   // stripe b is where bit 8 of the sum would be clear
    adds r4, #1
    mov ip, r4
    ldr r4, [r1, #sl_road_args.d07]
    mov lr, r4
    movs r5, #10
    muls r5, r2
    ldr r4, [r1, #sl_road_args.tab]
    adds r4, r5
    adds r5, r2, r3
    lsls r5, r5, #1
    ldr r2, [r1, #sl_road_args.rr]
    ldr r1, [r1, #sl_road_args.rl]
    adds r1, r5
    adds r2, r5
    lsls r3, r3, #1
    negs r3, r3
1:  ldrh r5, [r1, r3]
    ldrh r6, [r2, r3]
    lsls r6, r6, #16
    orrs r5, r6
    ldrh r6, [r4]
    lsls r6, r6, #17
    bcs 4f
2:  ldrh r7, [r4, #4]
    add r7, ip
    lsrs r7, r7, #8
    lsls r7, r7, #31
    lsrs r6, r6, #16
    orrs r6, r7
    ldrh r7, [r4, #6]
    add r7, lr
    lsls r7, r7, #24
    bcc 3f
    ldrh r7, [r4, #8]
    lsrs r7, r7, #1
    bcc 3f
    ldrh r7, [r4, #2]
    lsls r7, r7, #16
    bmi 3f
    orrs r6, r7
3:  stmia r0!, {r5, r6}
    adds r4, #10
    adds r3, #2
    bne 1b
    pop {r4-r7, pc}
4:  movs r6, #0                     // a negative width
    b 2b

// A usual row lies whole on the screen, and has thin edges. Its ground and then its tarmac are painted from left to
// right in stores of 8 pixels, and whatever one spills is painted over by what follows.
    .equ SPILL, 14
    .equ WIDEST_ROW, 1024
    .equ THIN_EDGE, 15              // pixels
    .equ THIN_DASH, 7               // pixels on each side of the middle

// The stack starts with a copy of the pairs.
    .equ LEFT, road_pairs.size      // of the surface
    .equ WIDTH, LEFT + 4
    .equ END, WIDTH + 4             // of the rows
    .equ GROUNDED, END + 4

// Paints the pair in r4 from r0 to \end, or up to SPILL further.
.macro spill end, longest
    lsls r5, r0, #30
    bpl 1f
    strh r4, [r0]
    adds r0, #2
1:  subs r5, r0, \end
    asrs r5, r5, #3
    adds r5, #\longest / 8 - 2
    mov ip, r5
    movs r5, r4
    movs r6, r4
    movs r7, r4
    add pc, ip                      // pc reads as the address of the second store, and its bit 0 is dropped
    .rept \longest / 16
    stmia r0!, {r4-r7}
    .endr
.endm

// Stores r4 from both \a and \b on. r5 is minus the width of each.
.macro thin a, b, widest
    adds r5, #\widest * 2 - 1
    lsls r5, r5, #1
    add pc, r5
    .set offset, \widest * 2
    .rept \widest
    .set offset, offset - 2
    strh r4, [\a, #offset]
    strh r4, [\b, #offset]
    .endr
.endm

// Leaves in \to the address of the stripe's pairs.
.macro stripe to
    lsrs \to, r3, #28
    add \to, sp
.endm

// Turns a position in the row into its address, or that of the nearest end. r3 is the width.
.macro place at
    cmp \at, r3
    bls 1f
    asrs \at, \at, #31
    mvns \at, \at
    ands \at, r3
1:  add \at, r9
.endm

// Paints from the address in r0 to \end, if that is further.
.macro part end, pair:vararg
    subs r1, \end, r0
    ble 1f
    lsrs r1, r1, #1
    ldr r2, \pair
    bl sl_fill
1:
.endm

.macro next_row
    add r9, r10
    mov r1, r8
    cmp r1, lr
    beq .Lend
    b .Lrow
.endm

// void sl_draw_road_rows(const void *command, const sl_surface *surface)
// r0 is where the ground goes on, r8 the next row and lr the end of the rows. r9 is the row's first pixel, r10 the stride
// and r11 the furthest that a usual row reaches.
function sl_draw_road_rows
    save_registers
    push {r4-r7}
    ldmia r1, {r1, r2, r4-r7}
    subs r7, r5
    ldr r3, [r0, #road_command.top]
    subs r3, r5, r3
    lsls r3, r3, #3
    adds r3, r0
    adds r3, #road_command.rows
    mov r8, r3
    lsls r7, r7, #3
    adds r7, r3
    mov lr, r7
    lsls r2, r2, #1
    mov r10, r2
    muls r5, r2
    adds r1, r5
    subs r6, r4
    lsls r6, r6, #1
    lsls r5, r4, #1
    adds r1, r5
    mov r9, r1
    ldrb r3, [r0, #sl_command.flags]
    push {r3}                       // SL_OPAQUE or nothing
    subs r3, #1
    orrs r3, r5
    beq 1f
    movs r2, #0                     // no row is usual without the ground, or with an origin
1:  subs r2, #SPILL
    mov r11, r2
    push {r5-r7}
    adds r0, #road_command.pairs
    ldmia r0!, {r2-r7}
    push {r2-r7}
    mov r1, r8
    mov r0, r9
    b .Lrow

// Any other row, with each part cut to the surface.
.Lunusual:
    mov r1, r8
    subs r1, #road_row.size
    ldmia r1, {r1, r3}
    ldr r2, [sp, #LEFT]
    sxth r4, r1
    lsls r4, r4, #1
    subs r4, r2                     // r4 to r7: where the left edge, the tarmac, the right edge and the ground start
    asrs r7, r1, #16
    lsls r7, r7, #1
    subs r7, r2
    uxth r2, r3
    adds r5, r4, r2
    subs r6, r7, r2
    lsrs r1, r3, #31
    lsls r1, r1, #3
    add r1, sp
    mov ip, r1                      // the stripe's pairs
    cmp r4, r7
    bge .Lno_road
    subs r2, r7, r5                 // negative if an edge or the dash reaches past the road's ends
    lsls r3, r3, #1
    lsrs r3, r3, #17
    bne .Ldashed
.Lmeasured:
    push {r1, r3}                   // the middle, and half of the dash
    ldr r3, [sp, #8 + WIDTH]
    place r4
    place r5
    place r6
    place r7
    movs r1, r4
    add r3, r9
    cmp r2, #0
    bmi .Loverhang
    movs r3, r7
2:  push {r3, r4}
    ldr r2, [sp, #16 + GROUNDED]
    cmp r2, #0
    beq 3f
    part r1, [sp, #16 + road_pairs.ground]
3:  mov r4, ip
    movs r0, r5
    part r6, [r4]
    ldr r0, [sp, #4]
    part r5, [r4, #4]
    movs r0, r6
    part r7, [r4, #4]
    pop {r4-r7}
    cmp r7, #0
    beq 4f
    subs r0, r6, r7
    adds r6, r7
    ldr r3, [sp, #WIDTH]
    place r0
    place r6
    part r6, [sp, #road_pairs.dash]
4:  movs r0, r4
    ldr r1, [sp, #END]
    mov lr, r1
    b .Lpainted
.Loverhang:                         // the ground goes under all of the row
    movs r1, r3
    b 2b
.Ldashed:
    lsls r3, r3, #1
    adds r1, r4, r7
    asrs r1, r1, #2
    lsls r1, r1, #1
    subs r1, r3
    cmp r1, r4
    bge 1f
    subs r2, r1, r4
1:  adds r1, r3
    b .Lmeasured
.Lno_road:                          // the ground must not grow longer than a usual row can paint
    ldr r4, [sp, #WIDTH]
    add r4, r9
    ldr r2, [sp, #GROUNDED]
    cmp r2, #0
    beq 4b
    part r4, [sp, #road_pairs.ground]
    b 4b

.Lnear_side:                        // what this row spills lands in the next, so there has to be one
    mov r4, r11
    cmp r4, #0
    blt .Lto_unusual
    cmp r8, lr
    beq .Lto_unusual
    cmp r2, r10
    ble .Lwhole
.Lto_unusual:
    b .Lunusual
.Lrow:                              // r1 is the row
    ldmia r1!, {r2, r3}
    mov r8, r1
    lsls r1, r2, #16
    bmi .Lto_unusual
    lsrs r1, r1, #15
    asrs r2, r2, #15
    cmp r2, r11
    bgt .Lnear_side
.Lwhole:
    ldr r4, =~(1 << 31 | THIN_DASH << 16 | THIN_EDGE * 2)
    tst r3, r4
    bne .Lto_unusual
    uxth r4, r3
    subs r2, r4
    adds r4, r1
    cmp r4, r2
    bge .Lto_unusual
    add r1, r9                      // r1 and r2: where the two edges start
    add r2, r9
    ldr r4, [sp, #road_pairs.ground]
    spill r1, 2 * WIDEST_ROW
    stripe r5
    ldr r4, [r5]
    uxth r0, r3
    adds r0, r1
    spill r2, WIDEST_ROW
    stripe r5
    ldr r4, [r5, #4]
    uxth r0, r3
    negs r5, r0
    adds r0, r2
    thin r1, r2, THIN_EDGE
    lsls r3, r3, #1
    lsrs r3, r3, #16                // half of the dash
    bne .Ldash
.Lpainted:
    next_row
.Ldash:
    adds r2, r0, r1
    lsrs r2, r2, #2
    lsls r2, r2, #1
    subs r6, r2, r3
    cmp r6, r1
    blo .Lwide_dash
    ldr r4, [sp, #road_pairs.dash]
    negs r5, r3
    thin r6, r2, THIN_DASH
    next_row
.Lend:
    ldr r1, [sp, #GROUNDED]
    cmp r1, #0
    beq 1f
    mov r4, r9
    part r4, [sp, #road_pairs.ground]
    add sp, #GROUNDED + 4
    pop {r4-r7}
    restore_and_return
.Lwide_dash:
    movs r0, r1
    b .Lunusual
    .ltorg
