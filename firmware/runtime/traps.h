// The checks that keep a compiled game inside its memory, and open to Ctrl-C.
#pragma once

#include "values.h"

// The game's own line that last called into the SDK.
extern ts_line ts_caller;

#define TS_TRAP __attribute__((noreturn, cold)) void
#define TS_UNLIKELY(test) __builtin_expect(!!(test), 0)

// Stops the game with "file:line: " and the two parts of a message.
TS_TRAP ts_trap(ts_line line, const char *first, const char *second);
TS_TRAP ts_trap_index(ts_line line);
TS_TRAP ts_trap_missing(ts_line line);
TS_TRAP ts_trap_type(ts_line line);
TS_TRAP ts_trap_division(ts_line line);
TS_TRAP ts_trap_stack(ts_line line);
TS_TRAP ts_trap_heap(ts_line line);
TS_TRAP ts_trap_uncaught(const ts_text *message, ts_line line);

SL_INLINE int32_t ts_index(int32_t index, int32_t length, ts_line line) {
    if (TS_UNLIKELY((uint32_t)index >= (uint32_t)length)) {
        ts_trap_index(line);
    }
    return index;
}

// A reference that may never have been set.
SL_INLINE void *ts_present(const void *reference, ts_line line) {
    if (TS_UNLIKELY(!reference)) {
        ts_trap_missing(line);
    }
    return (void *)reference;
}
#define TS_PRESENT(reference, line) ((__typeof__(reference))ts_present((const void *)(reference), line))

// Gives the value, whose type has been tested.
SL_INLINE ts_value ts_checked(ts_value value, bool right_type, ts_line line) {
    if (TS_UNLIKELY(!right_type)) {
        ts_trap_type(line);
    }
    return value;
}

#if SL_RP2040
// MicroPython's stack ends at the top of its heap. The margin is for a function that calls no other, and so is not
// checked, then the deepest engine call (mesh_add), a collection or a print, with an interrupt on top.
#define ts_stack_limit (0x20040000u + 2560)
#else
extern uintptr_t ts_stack_limit;
#endif

// Starts every function that calls another.
SL_INLINE void ts_check_stack(ts_line line) {
#if SL_RP2040
    register uintptr_t top __asm__("sp");
#else
    uintptr_t top = (uintptr_t)__builtin_frame_address(0);
#endif
    if (TS_UNLIKELY(top < ts_stack_limit)) {
        ts_trap_stack(line);
    }
}

// MicroPython serves USB, and so sees Ctrl-C, only between bytecodes. Loops count their turns against this fuel, and
// run a few bytecodes whenever it is spent. So does whatever else takes time in proportion to its data.
extern int32_t ts_fuel;
enum { TS_FULL_TANK = 1 << 15 };

SL_INLINE void ts_yield(void) {
#if SL_RP2040
    // The compiler is not told of the call, or it would read every variable again on every turn of a loop.
    __asm__ volatile("bl ts_yield_unseen" ::: "lr", "cc");
#endif
}

SL_INLINE void ts_spend(int32_t turns) {
    if (TS_UNLIKELY((ts_fuel -= turns) < 0)) {
        ts_fuel = TS_FULL_TANK;
        ts_yield();
    }
}

// For an innermost loop, which keeps a count of its own in a register.
SL_INLINE int32_t ts_turn(int32_t fuel) {
    if (TS_UNLIKELY(--fuel == 0)) {
        ts_yield();
        return TS_FULL_TANK / 16;
    }
    return fuel;
}

// A `throw` on its way to a `catch`. Whoever calls a function that may throw tests `pending`.
typedef struct {
    bool pending;
    ts_value value;
    const ts_text *message;
    ts_line line;
} ts_exception;
extern ts_exception ts_thrown;
