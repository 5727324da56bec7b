// The unrolled loops of mode7.c: bool loop(uint16_t *pixels, uint16_t *end, const uint16_t *colors, texel_source *source)
#include "thumb.inc"

    .equ INTERP0, SIO_BASE + 0x80
    .equ POP_CELL, 0x1c             // POP_FULL of each interpolator
    .equ POP_TEXEL, 0x5c

// Each of these loads the next pixel. r1 is INTERP0, r2 the palette and r3 is free.
.macro rgb565 to
    ldr \to, [r1, #POP_TEXEL]
    ldrh \to, [\to]
.endm

.macro pal8 to
    ldr \to, [r1, #POP_TEXEL]
    ldrb \to, [\to]
    lsls \to, \to, #1
    ldrh \to, [r2, \to]
.endm

.macro tile to                      // r7 is the frame shift, and lr the number of frames
    ldr r6, [r1, #POP_CELL]
    ldrb r6, [r6]
    cmp r6, lr
    bhs .Lempty
    lsls r6, r7
    ldr \to, [r1, #POP_TEXEL]
    ldrb \to, [\to, r6]
    lsls \to, \to, #1
    ldrh \to, [r2, \to]
.endm

// Stores two pixels from each of the registers, `times` times over, until r0 reaches ip.
.macro blocks pixel, times, registers:vararg
    push {r4-r7, lr}
    mov ip, r1
    ldr r1, =INTERP0
    ldr r7, [r3, #8]
    mov lr, r7
    ldr r7, [r3, #4]
1:  .rept \times
    .irp pair, \registers
    \pixel \pair
    \pixel r3
    lsls r3, r3, #16
    orrs \pair, r3
    .endr
    stmia r0!, {\registers}
    .endr
    cmp r0, ip
    bne 1b
    movs r0, #1
    pop {r4-r7, pc}
.endm

function sl_rgb565_blocks
    blocks rgb565, 2, r4, r5, r6, r7
    .pool

function sl_pal8_blocks
    blocks pal8, 2, r4, r5, r6, r7
    .pool

function sl_tile_blocks
    blocks tile, 1, r4, r5
.Lempty:
    movs r0, #0
    pop {r4-r7, pc}
    .pool
