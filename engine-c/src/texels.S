// The inner loops of upright bitmaps: one for each format and way of storing. texels.c has them in C.
#include "thumb.inc"

// Leaves the texel at u in r7.
.macro fetch_rgb565
    lsrs r7, r4, #16
    lsls r7, r7, #1
    ldrh r7, [r0, r7]
.endm

.macro fetch_pal8
    lsrs r7, r4, #16
    ldrb r7, [r0, r7]
.endm

.macro fetch_pal4
    lsrs r7, r4, #17                // the carry says which nibble
    ldrb r7, [r0, r7]
    bcs 3f
    lsls r7, r7, #28
    lsrs r7, r7, #24
3:  lsrs r7, r7, #4
.endm

.macro store_single
    strh r7, [r2, r5]
2:  subs r5, r6
.endm

.macro store_tall
    strh r7, [r2, r5]
    strh r7, [r3, r5]
2:  subs r5, r6
.endm

.macro store_doubled                // the step is always 4, so its register holds 0x10001
    muls r7, r6
    str r7, [r2, r5]
    str r7, [r3, r5]
2:  subs r5, #4
.endm

// void run(const texel_run *run). ip: key, lr: du, r0: row, r1: colours, r2: pixels, r3: below, r4: u, r5: offset.
.macro run format, store
function run_\format\()_\store
    push {r4-r7, lr}
    ldmia r0!, {r1, r2}
    mov ip, r1
    mov lr, r2
    ldmia r0, {r0-r6}
1:  fetch_\format
    add r4, lr
    cmp r7, ip
    beq 2f
.ifnc \format, rgb565
    lsls r7, r7, #1
    ldrh r7, [r1, r7]
.endif
    store_\store
    bpl 1b
    pop {r4-r7, pc}
.endm

.irp format, rgb565, pal8, pal4
.irp store, single, tall, doubled
    run \format, \store
.endr
.endr

    .section .rodata.sl_texel_loops, "a"
    .balign 4
    .global sl_texel_loops
sl_texel_loops:
.irp format, rgb565, pal8, pal4
    .word run_\format\()_single, run_\format\()_tall, run_\format\()_doubled
.endr
