// The inner loops of raycast.c, which has them in C too.
#include "thumb.inc"

layout(ray_fan)
layout(heading)
layout(run_maker)
layout(wall_rows)

// Starts dividing for the depth between two grid lines, less 1, which changes the ray's \size.
.macro start_delta unit, size
    cmp \size, #255
    bhi 2f
    movs \size, #255
    adds \size, #1
2:  start_reciprocal \unit, \size
.endm

// Starts a walk along one axis, for the ray that is in \next. r0 and [sp] are the fan.
.macro aim axis, next, delta, step, left
    cmp \next, #0
    bge 1f
    negs \next, \next
    adds r0, #heading.size
1:  take_divider \delta
    start_delta \delta, \next
    ldr \next, [r0, #ray_fan.headings + 2 * heading.size * \axis] // these five take the divider's eight cycles
    ldr r1, [r0, #ray_fan.headings + 2 * heading.size * \axis + heading.step]
    ldr \left, [r0, #ray_fan.headings + 2 * heading.size * \axis + heading.left]
    mov \step, r1
    nop
    quotient \delta, \delta
    adds \delta, #1
    uxth r0, \delta
    muls r0, \next
    lsrs r0, r0, #16
    lsrs r1, \delta, #16
    muls \next, r1
    adds \next, r0
    ldr r0, [sp]
.endm

// Steps along one axis, and leaves the cell's type in r1 and the flags.
.macro advance step, left, edge
    subs \left, #1
    bmi \edge
    add r0, \step
    ldrb r1, [r0]
    lsls r1, r1, #1
.endm

// uint32_t sl_cast_ray(const ray_fan *fan, int32_t column, int32_t x_column, int32_t y_column)
function sl_cast_ray
    push {r0, r1, r4-r7, lr}
    movs r1, r0
    ldmia r1!, {r4-r7}
    muls r2, r6
    muls r3, r7
    adds r2, r4
    adds r4, r3, r5
    aim 0, r2, r3, ip, r5
    aim 1, r4, r6, lr, r7
    ldr r0, [r0, #ray_fan.cell]
    cmp r2, r4
    bhs .Ly
.Lx:
    advance ip, r5, .Lx_edge
    bne .Lx_hit
    adds r2, r3
    cmp r2, r4
    blo .Lx
.Ly:
    advance lr, r7, .Ly_edge
    bne .Ly_hit
    adds r4, r6
    cmp r2, r4
    bhs .Ly
    b .Lx
.Ly_edge:
    movs r1, #2
.Ly_hit:
    adds r1, #1
    movs r2, r4
    movs r0, #3
    b .Lhit
.Lx_edge:
    movs r1, #2
.Lx_hit:
    movs r0, #2
.Lhit:
    adds r5, #1
    lsls r5, r5, #14
    adds r5, r7
    lsls r5, r5, #1
    adds r0, r5
    pop {r3, r4}
    ldr r5, [r3, #ray_fan.walls]
    lsls r4, r4, #1
    strh r1, [r5, r4]
    ldr r5, [r3, #ray_fan.depths]
    lsls r4, r4, #1
    str r2, [r5, r4]
    pop {r4-r7, pc}

// void sl_follow_face(const ray_fan *fan, int32_t first, int32_t last, uint32_t face)
// r0: depths, r1: walls, r2: the ray, r3: to_line, ip: lines, lr: the wall, r8: the ray's step, r9: the end.
// Each column is worked out while the divider is busy with the next.
function sl_follow_face
    push {r4-r7, lr}
    mov r4, r8
    mov r5, r9
    push {r4, r5}
    ldr r4, [r0, #ray_fan.depths]
    lsls r2, r2, #2
    adds r2, r4
    mov r9, r2
    lsls r5, r1, #1
    adds r4, r5
    adds r4, r5
    ldr r2, [r0, #ray_fan.walls]
    adds r5, r2
    ldrh r2, [r5]
    mov lr, r2
    lsrs r6, r3, #1
    bcs 1f
    lsrs r3, r3, #15
    ldr r2, [r0, #ray_fan.ray]
    ldr r6, [r0, #ray_fan.ray_step]
    b 2f
1:  lsls r3, r3, #17
    lsrs r3, r3, #18
    ldr r2, [r0, #ray_fan.ray + 4]
    ldr r6, [r0, #ray_fan.ray_step + 4]
    adds r0, #2 * heading.size
2:  muls r1, r6
    adds r2, r1
    bpl 1f
    negs r2, r2
    negs r6, r6
    adds r0, #heading.size
1:  adds r2, r6
    mov r8, r6
    take_divider r6
    movs r7, r2
    start_delta r6, r7
    ldr r7, [r0, #ray_fan.headings + heading.left] // these take the divider's eight cycles
    subs r7, r3
    mov ip, r7
    ldr r3, [r0, #ray_fan.headings + heading.to_line]
    adds r0, r4, #4
    adds r1, r5, #2
    movs r4, r6
    quotient r7, r4
3:  add r2, r8
    movs r5, r2
    start_delta r4, r5
    adds r7, #1
    uxth r5, r7
    muls r5, r3
    lsrs r5, r5, #16
    lsrs r6, r7, #16
    muls r6, r3
    adds r5, r6
    mov r6, ip
    muls r6, r7
    adds r5, r6
    stmia r0!, {r5}
    mov r5, lr
    strh r5, [r1]
    adds r1, #2
    quotient r7, r4
    cmp r0, r9
    bne 3b
    pop {r4, r5}
    mov r8, r4
    mov r9, r5
    pop {r4-r7, pc}

// void sl_measure_walls(const wall_rows *columns)
// r0: depths, r1: bytes up to 0, r2, r8 and r9: the ends of walls, tops and bottoms, r3: colours, ip: known, lr: rows.
function sl_measure_walls
    save_registers
    push {r4-r7}
    ldmia r0, {r0-r7}
    lsls r1, r1, #1
    adds r2, r1
    adds r4, r1
    adds r5, r1
    negs r1, r1
    mov r8, r4
    mov r9, r5
    mov ip, r6
    mov lr, r7
    lsls r7, r7, #16
    mov r10, r7
    ldr r7, =SL_NEAREST_WALL
    mov r11, r7
    take_divider r4
.Lcolumn:
    ldmia r0!, {r5}
    cmp r5, r11
    blt .Lnear
1:  mov r7, r10
    start_udiv r4, r7, r5
    ldrh r5, [r2, r1]
    cmp r5, ip
    bhs .Lunknown
2:  lsls r5, r5, #1
    ldrh r5, [r3, r5]
    strh r5, [r2, r1]
    quotient r5, r4
    lsrs r7, r7, #17
    lsrs r6, r5, #1
    subs r6, r7, r6
    adds r5, r6
    cmp r5, lr                      // a wall that passes the top also reaches the bottom
    bge .Ltall
3:  mov r7, r8
    strh r6, [r7, r1]
    mov r7, r9
    strh r5, [r7, r1]
    adds r1, #2
    bne .Lcolumn
    pop {r4-r7}
    restore_and_return
.Lnear:
    mov r5, r11
    subs r0, #4
    stmia r0!, {r5}
    b 1b
.Lunknown:
    movs r6, #1
    ands r5, r6
    adds r5, #2
    b 2b
.Ltall:
    mov r5, lr
    asrs r7, r6, #31
    bics r6, r7
    b 3b
    .ltorg

// int32_t sl_merge_runs(const run_maker *maker)
// r0, r1 and r2: the ends of tops, bottoms and colours, r3: bytes up to 0, r8: the run, r9: the bytes of a plane, r10: the
// stride, r11: the end of the first plane, ip: the number of columns, lr: where the run starts.
function sl_merge_runs
    save_registers
    push {r4-r7}
    ldmia r0, {r0-r6}
    push {r4}
    mov r8, r4
    lsls r5, r5, #1
    mov r9, r5
    adds r5, r4
    mov r11, r5
    mov r10, r6
    mov ip, r3
    lsls r3, r3, #1
    negs r3, r3
    movs r4, #0
    mov lr, r4
.Lrun:
    cmp r8, r11
    beq .Lno_room
    ldrh r4, [r0, r3]
    ldrh r5, [r1, r3]
    ldrh r6, [r2, r3]
1:  adds r3, #2
    beq 2f
    ldrh r7, [r1, r3]
    cmp r7, r5
    bne 2f
    ldrh r7, [r0, r3]
    cmp r7, r4
    bne 2f
    ldrh r7, [r2, r3]
    cmp r7, r6
    beq 1b
2:  mov r7, r8
    add r7, r9
    add r7, r9
    strh r4, [r7]
    mov r4, r9
    strh r5, [r7, r4]
    adds r7, r4
    strh r6, [r7, r4]
    mov r7, r8
    mov r5, lr
    strh r5, [r7]
    asrs r5, r3, #1
    add r5, ip
    mov r6, r10
    muls r5, r6
    strh r5, [r7, r4]
    mov lr, r5
    adds r7, #2
    mov r8, r7
    cmp r3, #0
    bne .Lrun
    ldr r0, [sp]
    subs r0, r7, r0
    lsrs r0, r0, #1
3:  pop {r3-r7}
    restore_and_return
.Lno_room:
    movs r0, #0
    b 3b
