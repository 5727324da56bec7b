#include "collections.h"
#include "platform.h"

// Past any board's heap, and small enough that no size overflows.
enum { MOST_ELEMENTS = 1 << 24 };

void *ts_allocate(int32_t count, int32_t size, ts_line line) {
    if (count < 0) {
        ts_trap(line, "A length is negative.", "");
    }
    // Asking for no bytes would give null.
    void *block = count <= MOST_ELEMENTS ? ts_reallocate(NULL, 0, count ? (size_t)count * size : 1) : NULL;
    if (!block) {
        ts_trap_heap(line);
    }
    ts_spend(count * size >> 2);
    return block;
}

ts_object *ts_new(uintptr_t layout, int32_t slots, ts_line line) {
    ts_object *object = ts_allocate(slots, sizeof(ts_value), line);
    object->kind = layout;
    return object;
}

ts_value ts_new_box(int32_t value, ts_line line) {
    ts_boxed *box = ts_allocate(1, sizeof *box, line);
    *box = (ts_boxed){{TS_BOX}, value};
    return (ts_value)box;
}

bool ts_truthy(ts_value value) {
    return value >= TS_TRUE ? ts_kind(value) != TS_TEXT || ((const ts_text *)value)->bytes > 0
                            : value & 1 && value != 1;
}

bool ts_equal(ts_value a, ts_value b) {
    uintptr_t kind = ts_kind(a);
    if (a == b || kind != ts_kind(b)) {
        return a == b;
    }
    return kind == TS_TEXT ? ts_compare((const ts_text *)a, (const ts_text *)b) == 0
                           : kind == TS_BOX && ts_to_number(a) == ts_to_number(b);
}

void ts_check_range(int32_t start, int32_t end, int32_t length, ts_line line) {
    if (start < 0 || start > end || end > length) {
        ts_trap_index(line);
    }
}
