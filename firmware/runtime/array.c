// Growable arrays. Items past the length are zero, so they keep nothing alive.
#include "collections.h"
#include "platform.h"

ts_array *ts_new_array(int32_t length, ts_value fill, ts_line line) {
    TS_KEEP(fill);
    // The heap's blocks hold four items each.
    int32_t capacity = length > 0 && length < INT32_MAX - 3 ? (length + 3) & ~3 : length;
    ts_item *items = capacity ? ts_allocate(capacity, sizeof *items, line) : NULL;
    TS_KEEP(items);
    ts_array *array = ts_allocate(1, sizeof *array, line);
    *array = (ts_array){{TS_ARRAY}, length, capacity, items};
    for (int32_t i = 0; fill && i < length; i++) {
        items[i].value = fill;
    }
    return array;
}

ts_array *ts_slice_array(const ts_array *array, int32_t start, int32_t end, ts_line line) {
    TS_KEEP(array);
    ts_check_range(start, end, array->length, line);
    ts_array *part = ts_new_array(end - start, 0, line);
    for (int32_t i = start; i < end; i++) {
        part->items[i - start] = array->items[i];
    }
    return part;
}

void ts_insert(ts_array *array, int32_t index, ts_value value, ts_line line) {
    TS_KEEP(array);
    TS_KEEP(value);
    ts_index(index, array->length + 1, line);
    if (array->length == array->capacity) {
        int32_t capacity = (array->capacity + (array->capacity >> 1) + 4) & ~3;
        ts_item *items = ts_reallocate(array->items, array->capacity * sizeof *items, capacity * sizeof *items);
        if (!items) {
            ts_trap_heap(line);
        }
        array->items = items;
        array->capacity = capacity;
    }
    ts_spend(array->length - index);
    for (int32_t i = array->length++; i > index; i--) {
        array->items[i] = array->items[i - 1];
    }
    array->items[index].value = value;
}

ts_value ts_remove(ts_array *array, int32_t index, ts_line line) {
    ts_value value = ts_get(array, index, line);
    ts_spend(array->length - index);
    for (int32_t i = index + 1; i < array->length; i++) {
        array->items[i - 1] = array->items[i];
    }
    array->items[--array->length].value = 0;
    return value;
}

void ts_truncate(ts_array *array, int32_t length, ts_line line) {
    ts_index(length, array->length + 1, line);
    while (array->length > length) {
        array->items[--array->length].value = 0;
    }
}
