// What the files of the runtime share among themselves.
#pragma once

#include "arith.h"
#include "routines.h"

// A message that is being put together. What does not fit is left out.
typedef struct {
    size_t used;
    char text[320];
} ts_message;

// Starts a message with "file:line: ".
void ts_begin_message(ts_message *message, ts_site site);
void ts_say(ts_message *message, const char *text);
void ts_say_number(ts_message *message, uint32_t number);
TS_STOPS ts_stop(const ts_message *message);
TS_STOPS ts_fail(ts_site site, const char *problem);
TS_STOPS ts_fail_call(ts_site site, const char *label, const char *problem);
const char *ts_string(uint32_t index);
// Stops the game unless 0 <= start <= end <= length.
void ts_check_range(int32_t start, int32_t end, int32_t length, ts_site site);
void ts_check_length(int32_t length, ts_site site);

void ts_start_heap(ts_word *start, ts_word *end);
// Only the header is set. It takes any size, and stops the game if that is too large.
void *ts_allocate(uint32_t kind, uint32_t words, ts_site site);
void ts_clear(ts_word *words, uint32_t count);
void ts_close_piece(void);
// Offers the panel the memory above the top, for a deeper queue of strips.
void ts_lend_room(void);
// After a collection.
uint32_t ts_free_bytes(void);
// For the draw list. Null if there is no room.
void *ts_take_page(size_t bytes);

// Frees what nothing reaches. A `thorough` one waits for the frame in flight, and then closes the gaps.
void ts_collect(bool thorough);
void ts_compact(void);
// Lists free memory after the hole that `last` belongs to, and gives the place for the next.
ts_hole **ts_add_hole(ts_hole **last, ts_word *start, ts_word *end);
void ts_visit_roots(void (*visit)(ts_word *slot));
// Marks all that a slot leads to.
void ts_mark(ts_word *slot);
// Whether the engine call in progress has an address inside the object.
bool ts_is_argument(const ts_word *object, uint32_t words);
TS_STOPS ts_out_of_memory(uint32_t words, ts_site site);

SL_INLINE bool ts_in_heap(ts_word value) {
    return !(value & 1) && value - (ts_word)RT->floor < (ts_word)RT->end - (ts_word)RT->floor;
}

// A routine holds its arguments while it allocates, and then takes them back from wherever they have moved to.
SL_INLINE void ts_hold(int32_t slot, const void *object) {
    RT->held[slot] = (ts_word)object;
}
SL_INLINE void *ts_release(int32_t slot) {
    void *object = (void *)RT->held[slot];
    RT->held[slot] = 0;
    return object;
}

SL_INLINE ts_word ts_wide_result(int64_t value) {
    ts->high = (uint64_t)value >> 32;
    return (ts_word)value;
}
