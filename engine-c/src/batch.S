// Sets up one triangle of a batch, with the stores in the shadow of its divisions. triangles.c has it in C.
#include "thumb.inc"

    .equ NEXT, 4                    // byte offsets in a batch
    .equ END, 8
    .equ CLIP, 12
    .equ REACHED, 28
    .equ LEFT, 0                    // in a box
    .equ TOP, 4
    .equ RIGHT, 8
    .equ BOTTOM, 12
    .equ TRIANGLE_BYTES, 24

.macro corner x, y, index
    ldrh \x, [r1, #4 * \index]
    sxth \x, \x
    ldrh \y, [r1, #4 * \index + 2]
    sxth \y, \y
.endm

.macro order upper_x, upper_y, lower_x, lower_y
    cmp \lower_y, \upper_y
    bge 1f
    movs r1, \upper_x
    movs \upper_x, \lower_x
    movs \lower_x, r1
    movs r1, \upper_y
    movs \upper_y, \lower_y
    movs \lower_y, r1
1:
.endm

// Compares \value with a side of a box, and takes the \branch to \label.
.macro against value, side, branch, label
    ldr r3, [r0, #\side]
    cmp \value, r3
    \branch \label
.endm

.macro reach value, side, within
    against \value, REACHED + \side, \within, 1f
    str \value, [r0, #REACHED + \side]
1:
.endm

// Turns a number of columns into its size as 16.16 in r4, and its sign.
.macro magnitude columns
    lsls r4, \columns, #16
    asrs \columns, \columns, #31
    eors r4, \columns
    subs r4, \columns
.endm

// Divides r4 by a number of rows. That may be 0, since nothing steps along a level edge.
.macro divide rows
    str r4, [r0, #DIV_UDIVIDEND]
    str \rows, [r0, #DIV_UDIVISOR]
.endm

.macro store_slope value, sign, offset
    eors \value, \sign
    subs \value, \sign
    str \value, [r1, #\offset]
.endm

// void sl_batch_add(sl_batch *batch, const int16_t *corners, uint32_t color)
// The corners A, B and C are (r5, r2), (r6, r3) and (r7, r4).
function sl_batch_add
    push {r4-r7, lr}
    mov lr, r2
    corner r5, r2, 0
    corner r6, r3, 1
    corner r7, r4, 2
    order r5, r2, r6, r3
    order r5, r2, r7, r4
    order r6, r3, r7, r4
    mov ip, r3
    against r2, CLIP + BOTTOM, bge, .Lunseen
    against r4, CLIP + TOP, blt, .Lunseen
    push {r6}
    movs r1, r5                     // becomes the leftmost column, and r6 the rightmost
    cmp r5, r6
    ble 1f
    movs r1, r6
    movs r6, r5
1:  cmp r7, r1
    bge 1f
    movs r1, r7
1:  cmp r7, r6
    ble 1f
    movs r6, r7
1:  against r6, CLIP + LEFT, blt, .Laside
    against r1, CLIP + RIGHT, blt, .Lseen
.Laside:
    pop {r6}
.Lunseen:
    pop {r4-r7, pc}
.Lfull:
    bl sl_batch_full
    pop {r4-r7, pc}
.Lseen:
    reach r1, LEFT, bge
    reach r6, RIGHT, ble
    reach r2, TOP, bge
    reach r4, BOTTOM, ble
    pop {r6}
    ldr r1, [r0, #NEXT]
    against r1, END, beq, .Lfull
    movs r3, #TRIANGLE_BYTES
    adds r3, r1
    str r3, [r0, #NEXT]
    ldr r3, [r0, #CLIP + BOTTOM]
    subs r3, #1
    cmp r4, r3
    bge 1f
    movs r3, r4
1:  ldr r0, [r0, #CLIP + TOP]
    subs r3, r0
    strh r3, [r1]
    movs r0, #SIO_BASE >> 24
    lsls r0, r0, #24
    strh r5, [r1, #4]
    subs r3, r4, r2
    subs r5, r7, r5                 // the columns of AC
    push {r3, r5}
    magnitude r5
    divide r3
    strh r2, [r1, #2]
    strh r6, [r1, #6]
    mov r3, ip
    strh r3, [r1, #8]
    subs r2, r3, r2                 // the rows of AB
    ldr r3, [r0, #DIV_QUOTIENT]
    store_slope r3, r5, 12
    pop {r3, r5}
    subs r7, r6                     // the columns of BC
    subs r5, r7                     // and of AB
    subs r6, r3, r2                 // the rows of BC
    magnitude r5
    divide r2
    mov r3, lr
    strh r3, [r1, #10]
    magnitude r7
    nop
    ldr r3, [r0, #DIV_QUOTIENT]
    divide r6
    store_slope r3, r5, 16
    b 1f                            // a branch takes two of the divider's eight cycles
1:  b 1f
1:  ldr r3, [r0, #DIV_QUOTIENT]
    cmp r6, #0
    bne 1f
    mvns r3, r6                     // a level bottom: the steepest slope of its sign
    lsrs r3, r3, #1
1:  store_slope r3, r7, 20
    pop {r4-r7, pc}
