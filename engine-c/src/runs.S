// The two sl_draws of cut-outs with no fade. cutout.c has them in C.
#include "thumb.inc"
#include "mix.inc"

// The most pixels that are stored one by one, in a row and in a stack of equal rows. A stack repays lining up words
// sooner, and has stores for this many of them. Anything longer goes to sl_fill.
    .equ SHORT_IN_ROW, 31
    .equ SHORT_IN_STACK, 9
    .equ WORDS, 22

layout(cutout_command)
layout(sheet_picture)
    .equ HALVES, 0x02008010         // SL_EVEN_HALVES

// The stack starts with 16 colours. Columns count in the order of the runs, up to 0 at the far side of the surface.
    .equ ROW_STEP, 32               // then the picture's row starts, and
    .equ END_Q16, ROW_STEP + 8      // its row after the surface's last
    .equ PICTURE, END_Q16 + 4       // then where a row starts in Q12, and the first column
    .equ LOCALS, PICTURE + 12

// r1 runs, r2 colours, r3 the run's end in Q12, r4 its first column, r5 scale, r6 the run and then its colour,
// r8 the end of the sheet, r9 column 0 of the first row, r10 the picture's next row in Q16, r11 stride. A run is repeated
// on each row until its address reaches ip. Addresses of pixels are kept 2 short, so that r0 can point to the word in
// which a run starts.

// Adds the next run to the position, and leaves its first byte in r6. Goes to `name`_long for the second of two.
.macro decode name, done
    cmp r1, r8
    bhs \done
    ldrb r6, [r1]
    adds r1, #1
    lsrs r7, r6, #4
    beq \name\()_long
\name\()_add:
    muls r7, r5
    adds r3, r7
.endm

.macro second_byte name
\name\()_long:
    ldrb r7, [r1]
    adds r1, #1
    adds r7, #16
    b \name\()_add
.endm

.macro next_of_stack again
    add r0, r11
    cmp r0, ip
    blo \again
.endm

// Jumps over \skipped bytes of stores, rounded down, from offset \last down to \first.
.macro stores skipped, store, bytes, first, last
    add pc, \skipped
    nop                             // pc reads as the address after this
    .set offset, \last
.rept (\last - \first) / \bytes + 1
    \store r6, [r0, #offset]
    .set offset, offset - \bytes
.endr
.endm

// Paints a run of more than \short pixels with sl_fill. r7 is what it lacks of that many, in bytes, and r6 a pair.
.macro fill short
    push {r0-r3}
    adds r0, #2
    movs r1, #\short * 2
    subs r1, r7
    lsrs r1, r1, #1
    movs r2, r6
    bl sl_fill                      // which leaves ip alone
    pop {r0-r3}
.endm

// Paints a stack's run of more than SHORT_IN_STACK pixels. Its last pixel is stored by itself, whether or not it has
// to be, which is cheaper than asking.
.macro paint_words next
    adds r7, #(WORDS * 2 + 1 - SHORT_IN_STACK) * 2
    bmi 4f
    mov r4, r11
    lsrs r4, r4, #2
    bcs 4f                          // with an odd stride, each row is lined up in another way
    lsrs r4, r0, #2
    bcs 2f
    lsrs r4, r7, #1
    adds r4, #1
    negs r7, r7
    adds r7, #WORDS * 4 + 2
1:  strh r6, [r0, #2]
    strh r6, [r0, r7]
    stores r4, str, 4, 4, (WORDS * 4)
    next_of_stack 1b
    asrs r4, r3, #12
    b \next
4:  fill (WORDS * 2 + 1)
    next_of_stack 4b
    asrs r4, r3, #12
    b \next
2:  adds r0, #2
    lsrs r4, r7, #1
    negs r7, r7
    adds r7, #WORDS * 4
3:  strh r6, [r0, r7]
    stores r4, str, 4, 0, (WORDS * 4 - 4)
    next_of_stack 3b
    asrs r4, r3, #12
    b \next
.endm

// Draws the runs that start r6 bytes into the picture, on one row or on a stack of equal rows.
.macro draw_row mirrored, stacked, short, next_row
    mov r10, r0
    add r1, sp, #PICTURE
    ldmia r1, {r1, r3, r4}
    adds r1, r6
.Lskip\@:                           // runs that end before the first column
    decode .Lskip\@, .Ldone\@
    bpl .Llast\@
    asrs r7, r3, #12
    cmp r7, r4
    blt .Lskip\@
    lsls r6, r6, #28
    bne .Lsolid\@
.Lclear\@:
    asrs r4, r3, #12
    decode .Lafter_clear\@, .Ldone\@
    bpl .Llast\@
    lsls r6, r6, #28
    beq .Lclear\@
.Lsolid\@:
    lsrs r6, r6, #27
    ldrh r6, [r2, r6]
    lsls r0, r4, #1
    asrs r4, r3, #12
    lsls r7, r4, #1
    subs r7, r0, r7
.if \mirrored
    subs r0, r7, r0                 // going left, the run's last column has the lowest address
.endif
    add r0, r9
    adds r7, #\short * 2
    bmi .Llong\@
1:  stores r7, strh, 2, 2, (\short * 2) // a store takes as many bytes as its pixel
.if \stacked
    next_of_stack 1b
.endif
.Lnext\@:
    decode .Lnext\@, .Ldone\@
    bpl .Llast\@
    lsls r6, r6, #28
    bne .Lsolid\@
    b .Lclear\@
    second_byte .Lskip\@
    second_byte .Lafter_clear\@
    second_byte .Lnext\@
.Llast_solid\@:
    movs r3, #0
    mov r1, r8                      // ends the row after this run
    b .Lsolid\@
.Llast\@:
    lsls r6, r6, #28
    bne .Llast_solid\@
.Ldone\@:
    ldr r0, [sp, #END_Q16]
    cmp r0, r10
.if \stacked
    beq 1f
    b \next_row
.else
    bne \next_row
.endif
1:  add sp, #LOCALS
    pop {r4-r7}
    restore_and_return
.Llong\@:
    lsls r4, r6, #16
    orrs r6, r4
.if \stacked
    paint_words .Lnext\@
.else
    fill \short
    asrs r4, r3, #12
    b .Lnext\@
.endif
.endm

// Writes the picture's colours, hazed, after the stack's first, and leaves r2 at that. They are the r7 bytes at r2. r0
// is the command, and r3 its last word.
.macro haze_colors
    subs r1, r2, #2
    mov r2, sp
    cmp r7, #0
    beq 2f
    lsls r3, r3, #8
    lsrs r3, r3, #24
    beq 1f
    bl sl_haze_on_stack
    b 2f
1:  ldrh r4, [r1, r7]
    strh r4, [r2, r7]
    subs r7, #2
    bne 1b
2:
.endm

// The rest of that, with the haze in r3.
function sl_haze_on_stack
    mov r9, r0
    ldrh r4, [r0, #cutout_command.tint]
    ldr r6, =EVEN_CHANNELS
    ldr r0, =0x10001
    muls r4, r0
    rev16 r4, r4
    ands r4, r6
    lsls r3, r3, #1
    muls r4, r3
    ldr r5, =HALVES
    adds r5, r4
    negs r3, r3
    adds r3, #32
1:  ldrh r4, [r1, r7]
    muls r4, r0
    rev16 r4, r4
    ands r4, r6
    muls r4, r3
    adds r4, r5
    lsrs r4, r4, #5
    ands r4, r6
    muls r4, r0                     // adds the low half to the high one
    rev r4, r4
    strh r4, [r2, r7]
    subs r7, #2
    bne 1b
    mov r0, r9
    bx lr
    .ltorg

// Loads where the runs start of the picture's row at r0. r3 is the table.
.macro row_start to
    lsrs \to, r0, #16
    lsls \to, \to, #1
    ldrh \to, [r3, \to]
.endm

// Moves r0 on by a row of the surface, and sets Z if that has the runs at r6 too. After the last, it goes to \end.
.macro compare_next_row end
    adds r0, r1
    cmp r0, r4
    beq \end
    row_start r7
    cmp r7, r6
.endm

.macro draw_runs name, mirrored
function \name
    save_registers
    push {r4-r7}
    ldmia r1, {r1-r6}               // the surface
    lsls r2, r2, #1
    mov r11, r2
.if \mirrored
    lsls r7, r3, #1
.else
    subs r1, r2
    lsls r7, r5, #1
.endif
    muls r2, r4
    adds r1, r2
    adds r1, r7
    subs r1, #2
    mov ip, r1
    lsls r7, r7, #11
    subs r1, r3, r5
    ldr r5, [r0, #cutout_command.edge_q12]
.if \mirrored
    adds r5, r7
.else
    subs r5, r7
.endif
    movs r7, r1
    ldr r2, [r0, #cutout_command.picture]
    push {r2, r5, r7}
    ldr r1, [r0, #cutout_command.row_step_q16]
    ldr r3, [r0, #cutout_command.row_q16]
    muls r4, r1
    adds r4, r3
    mov r10, r4
    muls r6, r1
    adds r6, r3
    ldr r3, [r0, #cutout_command.room]
    uxth r7, r3
    lsls r7, r7, #1
    adds r7, r2
    subs r7, #1
    mov r8, r7
    lsrs r7, r3, #24                // how many colours there are, since there is no fade
    lsls r7, r7, #1
    adds r2, #sheet_picture.colors
    adds r4, r2, r7
    push {r1, r4, r6}
    movs r1, #0                     // a run may name a colour that its picture lacks
    movs r4, #0
    movs r5, #0
    movs r6, #0
    push {r1, r4-r6}
    push {r1, r4-r6}
    haze_colors
    ldrh r5, [r0, #cutout_command.scale_q12]
.Lrow\name:
.if \mirrored
    mov r9, ip
    add ip, r11
.else
    add ip, r11
    mov r9, ip
.endif
    mov r0, r10
    add r1, sp, #ROW_STEP
    ldmia r1, {r1, r3, r4}
    row_start r6
    compare_next_row 1f
    beq .Lstack\name
1:  draw_row \mirrored, 0, SHORT_IN_ROW, .Lrow\name
.Lstack\name:
    add ip, r11
    compare_next_row 1f
    beq .Lstack\name
1:  draw_row \mirrored, 1, SHORT_IN_STACK, .Lrow\name
.endm

draw_runs sl_draw_runs, 0
draw_runs sl_draw_mirrored_runs, 1
