// What every command goes through. command.c has it in C.
#include "thumb.inc"

layout(sl_command)
layout(sl_surface)
layout(sl_resource)
layout(sl_canvas)
layout(sl_frame_state)
layout(sl_bin)
layout(sl_shadow)
    .equ COMMAND_BYTES, 4           // the offset of a command's `size`

// Cuts a side of the box to the canvas's clip.
.macro clip side, field, origin, within
    ldrh r3, [r0, #sl_canvas.\field]
    subs r3, \origin
    cmp \side, r3
    \within 1f
    movs \side, r3
1:
.endm

// void *sl_begin(sl_canvas *canvas, sl_draw draw, uint32_t size, sl_box *box)
function sl_begin
    push {r0-r2, r4-r7, lr}
    ldr r7, =sl_frame
    ldr r4, [r7, #sl_frame_state.shadow]
    ldrb r5, [r7, #sl_frame_state.open]
    subs r5, #1
    orrs r4, r5
    bne .Lask
.Laccepted:
    mov ip, r3
    ldmia r3!, {r4-r7}
    ldr r2, [r0, #sl_canvas.origin_x]
    sxth r1, r2
    asrs r2, r2, #16
    clip r4, left, r1, bge
    clip r5, top, r2, bge
    clip r6, right, r1, ble
    clip r7, bottom, r2, ble
    mov r3, ip
    stmia r3!, {r4-r7}
    cmp r4, r6
    bge .Lnothing
    cmp r5, r7
    bge .Lnothing
    lsls r5, r5, #16
    adds r5, r4
    lsls r7, r7, #16
    adds r6, r7
    lsls r2, r2, #16
    adds r2, r1
    adds r5, r2                     // r5, r6 and r7: the header's last three words
    adds r6, r2
    ldr r7, [r0, #sl_canvas.origin_x]
    ldr r4, [sp, #8]
.Lfit:
    ldr r1, =sl_frame
    ldr r0, [r1, #sl_frame_state.free]
    ldr r1, [r1, #sl_frame_state.limit]
    subs r1, r0
    cmp r4, r1
    bhi .Lturn
    adds r4, #3
    lsrs r4, r4, #2
    lsls r4, r4, #2
    ldr r3, [sp, #4]
    movs r1, r0
    stmia r1!, {r3-r7}
    movs r3, #0
    subs r4, #sl_command.size + 4
    bmi 2f
1:  str r3, [r1, r4]
    subs r4, #4
    bpl 1b
2:  add sp, #12
    pop {r4-r7, pc}
.Lturn:
    movs r0, r4
    bl sl_list_turn
    cmp r0, #0
    bne .Lfit
.Lnothing:
    movs r0, #0
    b 2b
.Lask:
    movs r4, r3
    bl sl_accept
    movs r3, r4
    cmp r0, #0
    beq .Lnothing
    ldr r0, [sp]
    b .Laccepted
    .ltorg

// void sl_list_command(const sl_command *command)
// r4 is the command, r5 the frame's state, r6 the first bin and r7 how many follow it.
function sl_list_command
    push {r4-r7, lr}
    sub sp, #4
    movs r4, r0
    ldr r5, =sl_frame
    ldr r6, [r5, #sl_frame_state.shadow]
    cmp r6, #0
    bne .Lshape
    ldrh r6, [r4, #sl_command.top]
    ldrh r7, [r4, #sl_command.bottom]
    ldr r1, [r5, #sl_frame_state.strip_reciprocal]
    subs r7, #1
    muls r6, r1
    muls r7, r1
    lsrs r6, r6, #20
    lsrs r7, r7, #20
    subs r7, r6
    movs r1, #sl_bin.size
    muls r6, r1
    muls r1, r7
    ldr r0, [r5, #sl_frame_state.recorded]
    adds r6, r0
.Lbins:
    adds r1, r6
    movs r0, r6
    movs r2, r4
    movs r3, #0
    bl sl_bins_append               // which keeps r1 to r3
    cmp r0, r1
    bls .Lfull
.Llisted:
    ldr r0, [r5, #sl_frame_state.used]
    ldrh r1, [r4, #COMMAND_BYTES]
    lsls r7, r7, #2
    adds r0, r1
    adds r0, r7
    adds r0, #4
    str r0, [r5, #sl_frame_state.used]
    str r4, [r5, #sl_frame_state.latest]
    ldrb r0, [r4, #sl_command.sources]
    ldrh r3, [r5, #sl_frame_state.epoch]
    lsls r0, r0, #2
    beq 4f
1:  adds r1, r4, r0
    ldr r1, [r1, #sl_command.size - 4]
    b 3f
2:  strh r3, [r1, #sl_resource.used]
    ldr r1, [r1, #sl_resource.uses]
3:  cmp r1, #0
    bne 2b
    subs r0, #4
    bne 1b
4:  ldrb r0, [r4, #sl_command.flags]
    lsrs r0, r0, #1                 // SL_OPAQUE
    bcc .Lleave
    ldrh r0, [r4, #sl_command.left]
    ldrh r1, [r4, #sl_command.right]
    ldr r2, [r5, #sl_frame_state.width]
    ldr r3, [r5, #sl_frame_state.shadow]
    subs r1, r2
    orrs r0, r1
    orrs r0, r3
    bne .Lleave
    ldrh r0, [r4, #sl_command.top]
    ldrh r1, [r4, #sl_command.bottom]
    bl sl_cover_rows
.Lleave:
    pop {r3-r7, pc}
.Lshape:
    adds r6, #sl_shadow.shapes
    movs r7, #0
    movs r1, #0
    b .Lbins
.Lfull:
    str r3, [sp]
    movs r3, r2
    movs r2, r1
    movs r1, r0
    movs r0, r6
    bl sl_bins_extend
    cmp r0, #0
    bne .Llisted
    b .Lleave
    .ltorg

// Cuts a side of the target to the command's box, which is never below zero.
.macro cut side, field, within
    ldrh r1, [r0, #sl_command.\field]
    cmp \side, r1
    \within 1f
    movs \side, r1
1:
.endm

// void sl_run(const sl_command *command, const sl_surface *target)
function sl_run
    push {r4-r7, lr}
    ldmia r1!, {r2-r7}
    cut r5, top, bge
    cut r7, bottom, ble
    cut r4, left, bge
    cut r6, right, ble
    cmp r4, r6
    bge 3f
    cmp r5, r7
    bge 3f
    ldr r1, [r0, #sl_command.origin_x]
    cmp r1, #0
    beq 2f
    sxth r1, r1
    subs r4, r1
    subs r6, r1
    adds r2, r1
    adds r2, r1
    movs r1, #sl_command.origin_y
    ldrsh r1, [r0, r1]
    subs r5, r1
    subs r7, r1
    muls r1, r3
    lsls r1, r1, #1
    adds r2, r1
2:  push {r1-r7}                    // r1 keeps the stack aligned
    add r1, sp, #4
    ldr r2, [r0, #sl_command.draw]
    blx r2
    add sp, #sl_surface.size + 4
3:  pop {r4-r7, pc}
