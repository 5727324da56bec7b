#include "traps.h"
#include "platform.h"

ts_line ts_caller;
int32_t ts_fuel = TS_FULL_TANK;
ts_exception ts_thrown;

// Static, because the heap may be full and the stack nearly so.
static char message[240];

static size_t append(size_t used, const char *text, size_t most) {
    for (; most > 0 && *text; most--) {
        // A character is cut only before its first byte.
        if (used >= sizeof message - 4 && (*text & 0xc0) != 0x80) {
            break;
        }
        message[used++] = *text++;
    }
    return used;
}

static TS_TRAP stop(ts_line line, const char *first, const char *second, size_t second_bytes) {
    line = line ? line : ts_caller;
    size_t used = 0;
    if (line) {
        const ts_source *source = ts_game.sources;
        while (source->base >= line) {
            source++;
        }
        char place[16] = "             : ", *digit = place + 13;
        for (uint32_t number = line - source->base; number > 0; number /= 10) {
            *--digit = '0' + number % 10;
        }
        *--digit = ':';
        used = append(append(0, source->name, SIZE_MAX), digit, SIZE_MAX);
    }
    ts_raise(message, append(append(used, first, SIZE_MAX), second, second_bytes));
}

void ts_trap(ts_line line, const char *first, const char *second) {
    stop(line, first, second, SIZE_MAX);
}

void ts_trap_index(ts_line line) {
    ts_trap(line, "An index is out of range.", "");
}

void ts_trap_missing(ts_line line) {
    ts_trap(line, "A value is read before it is set.", "");
}

void ts_trap_type(ts_line line) {
    ts_trap(line, "A value is missing, or is not of the type that it was said to have.", "");
}

void ts_trap_division(ts_line line) {
    ts_trap(line, "Division by zero.", "");
}

void ts_trap_stack(ts_line line) {
    ts_trap(line, "Calls are nested too deep for the stack.", "");
}

void ts_trap_heap(ts_line line) {
    ts_trap(line, "The heap is full.", "");
}

void ts_trap_uncaught(const ts_text *text, ts_line line) {
    stop(line, "Uncaught ", (const char *)text->utf8, text->bytes);
}

void ts_enter(void (*entry)(void)) {
    ts_fuel = TS_FULL_TANK;
    ts_thrown.pending = false;
    if (entry) {
        entry();
    }
    if (ts_thrown.pending) {
        ts_trap_uncaught(ts_thrown.message, ts_thrown.line);
    }
}
