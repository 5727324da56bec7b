// The inner loops of mode7.c. Unless it says otherwise, each is a texel_loop.
#include "thumb.inc"
#include "mix.inc"

layout(sl_interpolator)
layout(texel_source)
    .equ TEXEL, sl_interpolator.size // from INTERP0, which finds cells, to INTERP1, which finds texels
    .equ ACCUM, sl_interpolator.accum
    .equ BASE, sl_interpolator.base
    .equ POP_CELL, sl_interpolator.pop_full
    .equ POP_TEXEL, TEXEL + sl_interpolator.pop_full
    .equ BENEATH, 7 * 4             // in fog, on the stack, above what `tiles` pushes
    .equ WIRE_CHANNELS, 0x1f07e0f8  // blue, green and red, in two copies of a pixel

// r0 is the next pixel, r1 INTERP0, r2 the palette and r5 the key, doubled if it is an index. r6 is the offset of the
// tile, r7 the frame shift, ip the end and lr the number of frames.
.macro enter
    push {r4-r7, lr}
    mov ip, r1
    take_interpolators r1
    ldmia r3!, {r6, r7}
    mov lr, r6
.endm

.macro take_key format
    ldr r5, [r3]
.ifnc \format, rgb565
    lsls r5, r5, #1
.endif
.endm

// Turns the address of a half byte into twice the index there. Without a key to compare it with, the other half may
// stay, since the palette repeats.
.macro nibble to, keyed, offset
    lsrs \to, \to, #1
    ldrb \to, [\to, \offset]
    bcc 8f
    lsrs \to, \to, #4
.if \keyed
8:  lsls \to, \to, #28
    lsrs \to, \to, #27
.else
8:  lsls \to, \to, #1
.endif
.endm

// Loads the next texel: a colour, or twice an index. With `finds`, it looks for its tile first.
.macro texel to, format, keyed, offset, finds
.if \finds
    ldr r6, [r1, #POP_CELL]
    ldrb r6, [r6]
    cmp r6, lr
    bhs 9b
    lsls r6, r7
.endif
    ldr \to, [r1, #POP_TEXEL]
.ifc \format, rgb565
    ldrh \to, [\to, \offset]
.endif
.ifc \format, pal8
    ldrb \to, [\to, \offset]
    lsls \to, \to, #1
.endif
.ifc \format, pal4
    nibble \to, \keyed, \offset
.endif
.endm

.macro color of, format
.ifnc \format, rgb565
    ldrh \of, [r2, \of]
.endif
.endm

// Stores two pixels from each of the registers, twice over.
.macro opaque format, offset, finds, registers:vararg
    .rept 2
    .irp pair, \registers
    texel \pair, \format, 0, \offset, \finds
    color \pair, \format
    texel r3, \format, 0, \offset, \finds
    color r3, \format
    lsls r3, r3, #16
    orrs \pair, r3
    .endr
    stmia r0!, {\registers}
    .endr
.endm

// Two pixels of RGB565 in fog. r2 is what shows through it, and r5 the mask.
.macro fogged_pair pair, finds
    texel \pair, rgb565, 0, r6, \finds
    texel r3, rgb565, 0, r6, \finds
    lsls r3, r3, #16
    orrs \pair, r3
    mix \pair, r2, r5
.endm

// Fogs the pixel in r4. Its channels are taken from two copies of it, where they lie, so its bytes need no exchanging.
// r5 is their mask, r8 what the fog adds, and \copier 0x10001, if there is a register for that.
.macro fog_pixel copier
.ifb \copier
    lsls r3, r4, #16
    orrs r4, r3
.else
    muls r4, \copier
.endif
    ands r4, r5
    lsrs r4, r4, #3
    muls r4, r2
    add r4, r8
    lsrs r4, r4, #2
    ands r4, r5
    lsrs r3, r4, #16
    orrs r4, r3
.endm

// Stores an RGB565 texel in fog, or what lies beneath if it is the key in r11. That is still in r4 if the texel is the
// last one again, whose address is in r9.
.macro magnified_pixel at, copier
    ldr r3, [r1, #POP_TEXEL]
    cmp r3, r9
    beq 7f
    mov r9, r3
    ldrh r4, [r3, r6]
    cmp r4, r11
    bne 8f
    ldr r4, [sp, #BENEATH]
    b 7f
8:  fog_pixel \copier
7:  strh r4, [r0, #\at]
.endm

// Where it has to find tiles, r7 is the last pixel's cell, or at first no address at all.
.macro eight_magnified finds
.if \finds
    movs r3, #16
    adds r3, r0
    mov r10, r3
    b 2f
1:  movs r7, r3
    ldrb r6, [r3]
    cmp r6, lr
    bhs 9b
    ldr r3, [sp, #4]
    lsls r6, r3
    mov r9, sp                      // which is no texel's address
    b 3f
2:  ldr r3, [r1, #POP_CELL]
    cmp r3, r7
    bne 1b
3:  magnified_pixel 0
    adds r0, #2
    cmp r0, r10
    bne 2b
.else
    .irp pixel, 0, 1, 2, 3, 4, 5, 6, 7
    magnified_pixel (\pixel * 2), r7
    .endr
    adds r0, #16
.endif
.endm

.macro eight format, keyed, offset, finds
.ifc \format, magnified
    eight_magnified \finds
    .exitm
.endif
.ifc \format\finds, fogged1
    .rept 4
    fogged_pair r4, 1
    stmia r0!, {r4}
    .endr
    .exitm
.endif
.ifc \format, fogged
    .rept 2
    fogged_pair r4, 0
    fogged_pair r7, 0
    stmia r0!, {r4, r7}
    .endr
.elseif \keyed
    .irp pixel, 0, 1, 2, 3, 4, 5, 6, 7
    texel r3, \format, 1, \offset, \finds
    cmp r3, r5
    beq 7f
    color r3, \format
    strh r3, [r0, #\pixel * 2]
7:
    .endr
    adds r0, #16
.else
    opaque \format, \offset, \finds, r4, r5
.endif
.endm

.macro blocks name, format, keyed, wide=0
function \name
    push {r4-r7, lr}
    mov ip, r1
    take_interpolators r1
.if \keyed
    adds r3, #texel_source.key
    take_key \format
.endif
.if \wide
1:  opaque \format, #0, 0, r4, r5, r6, r7
.else
1:  eight \format, \keyed, #0, 0
.endif
    cmp r0, ip
    bne 1b
    pop {r4-r7, pc}
.endm

// A far row looks at the map for every pixel. In a near one, INTERP0 runs ahead in strides of 8 pixels. A stride that
// ends in the cell where it began has stayed in it, and needs no look.
// [sp] is where to go on after 8 pixels that looked, and [sp, #4] the frame shift.
.macro tiles name, format, keyed, cell=r7
function \name
    enter
.if \keyed
    take_key \format
.endif
.ifc \format, pal4
    subs r7, #1                     // from half bytes to bytes
.endif
    push {r6, r7}
    ldr r3, [r3, #texel_source.near - texel_source.key]
    cmp r3, #0
    bne 1f
    b 4f
1:  mov r3, pc                      // which reads as the address after the store
    str r3, [sp]
    .irp axis, 0, 4
    ldr r3, [r1, #TEXEL + BASE + \axis]
    lsls r3, r3, #3
    str r3, [r1, #BASE + \axis]
    .endr
    ldr r7, [r1, #POP_CELL]
.ifnc \cell, r7
    mov \cell, r7
.endif
    ldrb r6, [r7]
    cmp r6, lr
.ifc \format, magnified             // whose stride is too long for a conditional branch to pass
    blo 1f
    b 9f
1:  ldr r3, [sp, #4]
    lsls r6, r3
    ldr r7, =0x10001
    mov r9, sp
    b 1f
2:  eight \format, \keyed, r6, 0
    cmp r0, ip
    beq 9f
1:  ldr r3, [r1, #POP_CELL]
    cmp r3, \cell
    bne 3f
    b 2b
.else
    bhs 9f
    ldr r3, [sp, #4]
    lsls r6, r3
2:  ldr r3, [r1, #POP_CELL]
    cmp r3, \cell
    bne 3f
    eight \format, \keyed, r6, 0
    cmp r0, ip
    bne 2b
    b 9f
.endif
3:  .irp register, ACCUM, ACCUM + 4, BASE, BASE + 4
    ldr r3, [r1, #TEXEL + \register]
    str r3, [r1, #\register]
    .endr
    ldr r7, [sp, #4]
    b 5f
9:  pop {r2-r7, pc}
4:  mov r3, pc
    str r3, [sp]
5:  eight \format, \keyed, r6, 1
    ldr r3, [sp]
    cmp r0, ip
    beq 6f
    mov pc, r3
6:  pop {r2-r7, pc}
.endm

blocks sl_rgb565_blocks, rgb565, 0, 1
blocks sl_pal8_blocks, pal8, 0, 1
blocks sl_pal4_blocks, pal4, 0

.irp format, rgb565, pal8, pal4
    blocks sl_keyed_\format\()_blocks, \format, 1
    tiles sl_\format\()_tiles, \format, 0
    tiles sl_keyed_\format\()_tiles, \format, 1
.endr

tiles mixed_tiles, fogged, 0, r10

function sl_fogged_tiles
    push {r4, r5, r6, lr}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    push {r3-r6}
    ldmia r2, {r2, r4, r5}
    mov r8, r4
    mov r9, r5
    ldr r5, =EVEN_CHANNELS
    bl mixed_tiles
    pop {r3-r6}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    pop {r4, r5, r6, pc}
    .ltorg

tiles magnified_tiles, magnified, 0, r10
    .ltorg

function sl_magnified_tiles
    save_registers
    push {r4-r7}
    movs r7, r3
    ldmia r2, {r2-r6}               // a keyed_fog
    mov r11, r5
    movs r5, #11                    // from green, red and blue to blue, green and red
    rors r3, r5
    mov r8, r3
    ldr r5, =WIRE_CHANNELS
    movs r4, r6
    fog_pixel
    push {r4, r5}
    movs r3, r7
    bl magnified_tiles
    pop {r2-r7}
    restore_and_return
    .ltorg

.macro texel_or_beneath to
    texel \to, rgb565, 0, #0, 0
    cmp \to, lr
    bne 7f
    mov \to, r10
7:
.endm

// void sl_fogged_keyed_blocks(uint16_t *pixels, uint16_t *end, const keyed_fog *fog)
function sl_fogged_keyed_blocks
    save_registers
    push {r4-r7}
    mov ip, r1
    take_interpolators r1
    ldmia r2, {r2-r6}
    mov r8, r3
    mov r9, r4
    mov lr, r5
    mov r10, r6
    ldr r5, =EVEN_CHANNELS
1:  .rept 2
    .irp pair, r4, r6
    texel_or_beneath \pair
    texel_or_beneath r3
    lsls r3, r3, #16
    orrs \pair, r3
    mix \pair, r2, r5
    .endr
    stmia r0!, {r4, r6}
    .endr
    cmp r0, ip
    bne 1b
    pop {r4-r7}
    restore_and_return
    .ltorg

// void sl_repeat_colors(uint32_t *table)
function sl_repeat_colors
    push {r4, r5, lr}
    movs r1, #2                     // halves of the 16 colours
1:  ldmia r0!, {r2-r5}
    push {r0}
    .rept 15
    adds r0, #16
    stmia r0!, {r2-r5}
    .endr
    pop {r0}
    subs r1, #1
    bne 1b
    pop {r4, r5, pc}

// Any run of at least one pixel, with transparency and empty cells.
.macro walk format
function sl_walk_\format
    enter
    take_key \format
    mov r4, ip
    subs r0, r4
1:  ldr r6, [r1, #POP_CELL]
    ldr r3, [r1, #POP_TEXEL]
    ldrb r6, [r6]
    cmp r6, lr
    bhs 2f
    lsls r6, r7
.ifc \format, rgb565
    ldrh r3, [r3, r6]
.endif
.ifc \format, pal8
    ldrb r3, [r3, r6]
    lsls r3, r3, #1
.endif
.ifc \format, pal4
    adds r3, r6
    nibble r3, 1, #0
.endif
    cmp r3, r5
    beq 2f
    color r3, \format
    strh r3, [r4, r0]
2:  adds r0, #2
    bne 1b
    movs r0, r4
    pop {r4-r7, pc}
.endm

walk rgb565
walk pal8
walk pal4
