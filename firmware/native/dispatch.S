// mp_obj sl_dispatch(mp_obj self, size_t count, size_t keywords, const mp_obj *arguments), as in dispatch.c.
#include "thumb.inc"
#include "dispatch.h"

layout(sl_function)
layout(mp_buffer)
    .equ MP_BUFFER_READ, 1
    .equ MP_TYPECODE_BYTEARRAY, 1

    .equ SLOTS, mp_buffer.size      // on the stack, after a buffer
    .equ CALL, SLOTS + (SL_MOST_SLOTS + 2) * 4 // an sl_call

// r4 is the next slot, r5 its rule, r6 the next argument and r7 the end of them.
function sl_dispatch
    push {r0, r3-r7, lr}
    sub sp, #CALL
    ldr r5, [r0, #sl_function.signature]
    ldrb r4, [r5, #AT_REQUIRED]
    cmp r1, r4
    blo .Lmiscounted
    ldrb r4, [r5, #AT_TOTAL]
    cmp r1, r4
    bhi .Lmiscounted
    cmp r2, #0
    bne .Lmiscounted
    add r4, sp, #SLOTS
    lsls r7, r1, #2
    beq .Ltaken
    movs r6, r3
    adds r7, r3
    adds r5, #AT_RULES
.Largument:
    ldmia r6!, {r0}
    ldrb r1, [r5]
    lsls r1, r1, #29                // the carry is ARG_BUFFER, and the sign ARG_RESOURCE
    bpl .Lno_resource
    mov r1, sp
    movs r2, #MP_BUFFER_READ
    ldr r3, =sl_get_buffer
    ldr r3, [r3]
    blx r3
    cmp r0, #0
    beq .Lodd_resource
    mov r0, sp
    ldmia r0, {r0-r2}
    cmp r2, #'i'
    bne .Lodd_resource
    cmp r1, #SL_HANDLE_WORDS * 4
    blo .Lodd_resource
    ldr r1, [r0]
    ldrb r2, [r5, #2]
    ldr r3, =SL_FIRST_KIND
    adds r2, r3
    cmp r1, r2
    bne .Lodd_resource
.Lresource:
    adds r5, #3
    stmia r4!, {r0}
    cmp r6, r7
    bne .Largument
    b .Ltaken
.Lno_resource:
    bcs .Lbuffer
    asrs r0, r0, #1
    bcc .Lodd_scalar
.Lword:
    adds r5, #1
    stmia r4!, {r0}
.Lnext:
    cmp r6, r7
    bne .Largument
.Ltaken:
    ldr r6, [sp, #CALL]
    ldr r5, [r6, #sl_function.signature]
    add r0, sp, #SLOTS
    ldrb r1, [r5, #AT_SLOTS]
    lsls r1, r1, #2
    adds r1, r0
    movs r2, #0
    movs r3, #0
1:  stmia r4!, {r2, r3}             // for those left out; there are two slots to spare
    cmp r4, r1
    blo 1b
    ldr r1, [r6, #sl_function.entry]
    blx r1
    ldr r1, =sl_error
    ldr r1, [r1]
    ldrb r2, [r5, #AT_RETURNS]
    orrs r1, r2
    bne 3f
    ldr r0, =mp
    ldr r0, [r0]
    ldr r0, [r0]                    // None is first in the table
    add sp, #CALL + 8
    pop {r4-r7, pc}
3:  movs r1, r6
    bl sl_give_result
    add sp, #CALL + 8
    pop {r4-r7, pc}

.Lmiscounted:
    bl sl_reject_count

.Lbuffer:                           // r1 still has ARG_WRITES, as its bit 30
    lsls r2, r1, #1
    lsrs r2, r2, #30
    adds r2, #MP_BUFFER_READ
    str r0, [r4, #8]
    mov r1, sp
    ldr r3, =sl_get_buffer
    ldr r3, [r3]
    blx r3
    cmp r0, #0
    beq .Lodd_buffer
    mov r0, sp
    ldmia r0, {r0-r2}
    ldrb r3, [r5, #2]
    cmp r2, r3
    bne .Lother_type
.Ltyped:
    lsrs r2, r3, #4                 // b and B have neither of these bits, h and H one, and i and I both
    bcc 1f
    lsrs r1, r1, #1
    lsrs r2, r3, #1
    bcc 1f
    lsrs r1, r1, #1
1:  ldrb r3, [r5, #4]
    ldrb r2, [r5, #3]
    cmp r2, #NO_COUNTER
    bne .Lcounted
.Lneeds:
    cmp r3, r1
    bhi .Lodd_buffer
    stmia r4!, {r0-r1}
    adds r4, #4
    adds r5, #5
    b .Lnext
.Lcounted:
    mov ip, r3
    ldr r3, [sp, #CALL + 4]
    lsls r2, r2, #2
    ldr r2, [r3, r2]
    lsrs r2, r2, #1                 // a negative count is now too large to pass
    bcc .Lodd_buffer
    cmp r2, r1
    bhi .Lodd_buffer
    mov r3, ip
    muls r3, r2
    b .Lneeds
.Lother_type:
    cmp r3, #'B'
    bne .Lodd_buffer
    cmp r2, #MP_TYPECODE_BYTEARRAY
    beq .Ltyped
.Lodd_buffer:
    subs r0, r6, #4
    ldr r0, [r0]
    movs r1, r5
    movs r2, r4
    add r3, sp, #CALL
    bl sl_take_buffer
    adds r4, #12
    adds r5, #5
    b .Lnext

.macro take_word then
    subs r0, r6, #4
    ldr r0, [r0]
    movs r1, r5
    ldr r2, [sp, #CALL]
    bl sl_take_word
    b \then
.endm

.Lodd_resource:
    take_word .Lresource
.Lodd_scalar:
    take_word .Lword
    .ltorg
