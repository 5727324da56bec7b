#include "thumb.inc"
#include "mix.inc"

    .equ SHORT_STORES, 24           // of 4 pixels; longer runs pay for saving four more registers
    .equ LONG_STORES, 91            // a multiple of 7, which leaves little of a strip that is 240 or 320 wide

layout(sl_surface)
layout(box_command)

// An sl_draw, for an opaque box that is as wide as its surface's stride. It goes on into
// void sl_fill(uint16_t *pixels, int32_t count, uint32_t pair)
function sl_draw_whole_rows
    ldrh r2, [r0, #box_command.paint]
    lsls r0, r2, #16
    orrs r2, r0
    mov ip, r2
    ldr r0, [r1, #sl_surface.top]
    ldr r2, [r1, #sl_surface.bottom]
    ldr r3, [r1, #sl_surface.stride]
    subs r2, r0
    muls r2, r3
    muls r0, r3
    ldr r3, [r1, #sl_surface.left]
    adds r0, r3
    lsls r0, r0, #1
    ldr r3, [r1, #sl_surface.origin]
    adds r0, r3
    movs r1, r2
    mov r2, ip
alias sl_fill
    lsrs r3, r0, #2
    bcc 1f
    lsrs r3, r2, #16                // a pixel before the first whole word
    strh r3, [r0]
    adds r0, #2
    subs r1, #1
1:  lsrs r1, r1, #1
    bcc 2f
    lsls r3, r1, #2                 // a pixel after the last
    strh r2, [r0, r3]
2:  lsrs r1, r1, #1
    bcc 3f
    stmia r0!, {r2}
3:  movs r3, #SHORT_STORES
    subs r3, r1
    bmi .Llong
.Lshort:                            // r3 is the number of stores to jump over
    lsls r1, r3, #1
    movs r3, r2
    add pc, r1
    nop                             // pc reads as the address after this
    .rept SHORT_STORES
    stmia r0!, {r2, r3}
    .endr
    bx lr
.Llong:
    push {r4-r7}
    movs r3, r2
    movs r4, r2
    movs r5, r2
    movs r6, r2
    movs r7, r2
    subs r1, #LONG_STORES
    bpl .Lrows
.Lrest:
    adds r1, #LONG_STORES - SHORT_STORES
    bmi 5f
4:  .rept SHORT_STORES / 3
    stmia r0!, {r2-r7}
    .endr
    subs r1, #SHORT_STORES
    bpl 4b
5:  pop {r4-r7}
    negs r3, r1
    b .Lshort
.Lrows:                             // even the count's register holds pixels
    push {lr}
    lsls r1, r1, #3
    adds r1, r0
    mov lr, r1
    movs r1, r2
6:  .rept LONG_STORES * 2 / 7
    stmia r0!, {r1-r7}
    .endr
    cmp r0, lr
    bls 6b
    mov r1, lr
    subs r1, r0
    asrs r1, r1, #3
    pop {r3}
    mov lr, r3
    movs r3, r2
    b .Lrest

// void sl_mix_pairs(uint32_t *to, const uint32_t *from, int32_t count, const sl_mix *mix)
// r0 goes to and fro between the two rows, by ip and lr. r10 is the end of `from`.
function sl_mix_pairs
    save_registers
    push {r4-r7}
    ldmia r3, {r3, r5, r6}
    mov r8, r5
    mov r9, r6
    subs r6, r0, r1
    negs r5, r6
    mov lr, r5
    movs r0, r1
    movs r1, r3
    lsls r5, r2, #2
    adds r3, r0, r5
    mov r10, r3
    ldr r2, =EVEN_CHANNELS
    lsls r5, r5, #28                // single pairs, until whole fours are left
    beq 2f
    movs r7, #1
    lsls r7, r7, #30
1:  ldr r4, [r0]
    mix r4, r1, r2
    str r4, [r0, r6]
    adds r0, #4
    subs r5, r7
    bne 1b
2:  subs r6, #16
    mov ip, r6
    b 4f
3:  ldmia r0!, {r4-r7}
    .irp pair, r4, r5, r6, r7
    mix \pair, r1, r2
    .endr
    add r0, ip
    stmia r0!, {r4-r7}
    add r0, lr
4:  cmp r0, r10
    bne 3b
    pop {r4-r7}
    restore_and_return
    .ltorg
