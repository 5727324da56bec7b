// Recording and painting upright spans. vspans.c explains their groups.
#include "thumb.inc"

layout(span)
layout(span_source)
layout(sl_command)
layout(sl_surface)
    .equ IN_BLOCK, SL_BAND_ROWS - 1

// The stack has a copy of the source up to its `x`, and then these.
    .equ LEADER, span_source.x      // the first span of the last group
    .equ LEADER_ROWS, LEADER + 4
    .equ SOURCE, LEADER_ROWS + 4

// Out of line: takes \limit for \side, and goes back.
.macro cut side, limit
.Lcut_\side:
    mov \side, \limit
    b .Lkept_\side
.endm

.macro keep side, limit, outside
    cmp \side, \limit
    \outside .Lcut_\side
.Lkept_\side:
.endm

// Moves a row of the source to \row, unless it is \within.
.macro stretch field, row, within
    ldr r6, [sp, #span_source.\field]
    cmp \row, r6
    \within 1f
    str \row, [sp, #span_source.\field]
1:
.endm

// void sl_clip_spans(span *out, span_source *source, int32_t count)
// r0 counts up to 0, r1 is the next span, and r7 the right edge and the colour of the one before. r8 to r11 are the clip,
// and ip and lr the offsets.
function sl_clip_spans
    save_registers
    push {r1, r4-r7}
    movs r3, r1
    adds r3, #span_source.x
    ldmia r3, {r1, r3-r7}
    mov ip, r1
    mov lr, r3
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    movs r1, r0
    lsls r0, r2, #1
    negs r0, r0
    ldr r2, [sp]
    adds r2, #span_source.top
    mvns r7, r7                     // no span has such rows
    push {r6, r7}
    ldmia r2!, {r3-r6}
    push {r3-r6}
    subs r2, #span_source.x
    ldmia r2!, {r3-r7}
    push {r3-r7}
    mov r7, r8
.Lsource:
    mov r2, sp
    ldmia r2, {r2-r5}
    ldrh r2, [r2, r0]               // r2 to r5: left, right, top and bottom
    ldrh r3, [r3, r0]
    ldrh r4, [r4, r0]
    ldrh r5, [r5, r0]
    add r2, ip
    add r3, ip
    add r4, lr
    add r5, lr
    keep r2, r8, blt
    keep r3, r10, bgt
    keep r4, r9, blt
    keep r5, r11, bgt
    cmp r2, r3
    bge .Lnext_source
    cmp r4, r5
    bge .Lnext_source
    stretch top, r4, bge
    stretch bottom, r5, ble
    lsls r5, r5, #16
    orrs r4, r5
    ldr r6, [sp, #span_source.colors]
    ldrh r6, [r6, r0]
    lsls r5, r3, #16
    orrs r5, r2
    stmia r1!, {r4-r6}
    lsls r6, r6, #16
    orrs r2, r6
    orrs r6, r3
    movs r3, r7
    movs r7, r6
    eors r2, r3                     // 0 if it is joined
    bne .Lapart
    ldr r5, [sp, #LEADER_ROWS]
    eors r5, r4
    ldr r6, =~(IN_BLOCK * 0x10001)
    tst r5, r6
    bne .Ljoined_group
    ldr r5, [sp, #LEADER]
    ldrh r6, [r5, #span.link]
    adds r6, #span.size
    strh r6, [r5, #span.link]
.Lnext_source:
    adds r0, #2
    bne .Lsource
    uxth r7, r7
    add r1, sp, #span_source.top
    ldmia r1!, {r2-r5}
    cmp r7, r10
    beq 1f
    movs r5, #0
1:  add sp, #SOURCE
    pop {r1}
    adds r1, #span_source.top
    stmia r1!, {r2-r5}
    pop {r4-r7}
    restore_and_return
    cut r2, r8
    cut r3, r10
    cut r4, r9
    cut r5, r11
.Lapart:
    lsls r2, r2, #16
    beq .Lgroup
    movs r2, #0                     // there is a gap, so no row is full
    str r2, [sp, #span_source.inner_bottom]
    b .Lgroup
.Ljoined_group:
    movs r2, #1
.Lgroup:                            // r2 is whether it is joined
    movs r5, r1
    subs r5, #span.size
    strh r2, [r5, #span.link]
    str r5, [sp, #LEADER]
    str r4, [sp, #LEADER_ROWS]
    movs r2, #IN_BLOCK
    lsrs r5, r4, #16
    bics r5, r2
    uxth r4, r4
    orrs r4, r2
    stretch inner_top, r4, ble
    stretch inner_bottom, r5, bge
    b .Lnext_source
    .ltorg

// Below, r0 is the next span. The band's top and bottom are r8 and r9, and its stride, in bytes, is ip. r10 and r11 are
// the block boundaries at or around those rows, which a whole group is compared with.
    .equ GROUP_END, 0               // on the stack
    .equ ORIGIN, 4
    .equ SPANS, 8
    .equ BOTTOM, 12                 // of the surface

// Stores down the rows from r2, and leaves r2 alone. lr is the number of bytes of code to jump over.
.macro bar stride, store:vararg
    movs r3, r2
    add pc, lr                      // pc reads as the address after the first store
    .rept SL_BAND_ROWS - 1
    \store
    add r3, \stride
    .endr
    \store
.endm

// Loads the rows of the span at r0 into r4 and r5, and its other two words into r6 and r7.
.macro next_span
    ldmia r0!, {r5-r7}
    uxth r4, r5
    lsrs r5, r5, #16
.endm

// void sl_draw_span_bands(const void *command, const sl_surface *surface)
function sl_draw_span_bands
    save_registers
    push {r4-r7}
    adds r0, #sl_command.size
    movs r3, r0
    ldmia r1, {r1, r2, r4-r7}
    lsls r2, r2, #1
    mov ip, r2
    push {r0, r1, r3, r7}
.Lband:                             // from row r5, and the surface ends at r7
    mov r8, r5
    movs r2, #IN_BLOCK
    adds r3, r5, #1
    bics r3, r2
    mov r10, r3
    orrs r5, r2
    adds r5, #1
    mov r11, r5
    cmp r5, r7
    ble 1f
    movs r5, r7
1:  mov r9, r5
    b .Lgroup_start

.Lmissed:
    lsrs r7, r7, #17
    lsls r7, r7, #1
    adds r0, r7
.Lgroup_start:
    next_span
    cmp r4, r11
    bge .Lmissed                    // never the last, whose top is 0
    cmp r5, r10
    bge .Lseen
    cmp r5, #0
    bne .Lmissed
.Lband_done:
    mov r5, r9
    ldr r7, [sp, #BOTTOM]
    ldr r0, [sp, #SPANS]
    cmp r5, r7
    blt .Lband
    add sp, #BOTTOM + 4
    pop {r4-r7}
    restore_and_return
.Lseen:
    uxth r2, r6                     // r2 and r1: left and right
    uxth r3, r7
    cmp r4, r10
    bge .Lone_by_one
    cmp r5, r11
    blt .Lone_by_one
.Ljoin:                             // groups that cover the band and are joined are one rectangle
    lsrs r7, r7, #17
    lsls r7, r7, #1
    adds r0, r7
    next_span
    cmp r4, r10
    bge 1f
    cmp r5, r11
    blt 1f
    lsls r4, r7, #15
    bmi .Ljoin
1:  subs r0, #2 * span.size
    ldrh r1, [r0, #span.right]
    adds r0, #span.size
    str r0, [sp, #GROUP_END]
    mov r4, r8
    mov r5, r9
    b .Lrectangle

.Lone_by_one:
    cmp r5, #0
    beq .Lband_done
    lsrs r7, r7, #17
    lsls r7, r7, #1
    adds r7, r0
    str r7, [sp, #GROUP_END]
    b .Lspan
.Lpainted:
    ldr r4, [sp, #GROUP_END]
    cmp r0, r4
    beq .Lgroup_start
    next_span
    uxth r2, r6
    uxth r3, r7
.Lspan:
    lsrs r1, r6, #16
    cmp r4, r8
    bge 1f
    mov r4, r8
1:  cmp r5, r9
    ble .Lrectangle
    mov r5, r9
.Lrectangle:
    subs r5, r4, r5
    bge .Lpainted
    subs r1, r2                     // r1: the width
    lsls r5, r5, #2
    adds r5, #SL_BAND_ROWS * 4 - 2
    mov lr, r5
    mov r5, ip
    muls r4, r5
    ldr r7, [sp, #ORIGIN]
    lsls r2, r2, #1
    adds r2, r4
    adds r2, r7                     // r2: the first pixel
    lsls r4, r3, #16
    orrs r4, r3
    lsrs r3, r2, #2
    bcc .Laligned
.Lsingle:
    bar r5, strh r4, [r3]
    adds r2, #2
    subs r1, #1
    beq .Lpainted
.Laligned:
    subs r1, #8
    bpl .Lwide
.Lnarrow:
    adds r1, #6
    bmi .Llast
1:  bar ip, str r4, [r3]
    adds r2, #4
    subs r1, #2
    bpl 1b
.Llast:
    adds r1, #2
    bne .Lsingle
    b .Lpainted
.Lwide:
    subs r5, #16                    // a store of 8 pixels moves on by itself
    mov ip, r5
    movs r5, r4
    movs r6, r4
    movs r7, r4
1:  bar ip, stmia r3!, {r4-r7}
    adds r2, #16
    subs r1, #8
    bpl 1b
    mov r5, ip
    adds r5, #16
    mov ip, r5
    b .Lnarrow
