// Says what holds the memory, when there is none left.
#include "internal.h"

enum { NAMED = 3, LEAST_NAMED_BYTES = 1024 };

typedef struct {
    const char *name;
    uint32_t bytes;
} holder;

// Keeps the largest, in order.
static void consider(holder *largest, holder next) {
    for (int32_t i = 0; i < NAMED; i++) {
        if (next.bytes > largest[i].bytes) {
            holder smaller = largest[i];
            largest[i] = next;
            next = smaller;
        }
    }
}

// The bytes that have been marked since the last call, which `counted` adds up.
static uint32_t newly_marked(uint32_t *counted) {
    uint32_t before = *counted;
    *counted = 0;
    for (const ts_word *object = RT->start; object < RT->top; object += TS_SIZE(*object)) {
        *counted += *object & TS_MARKED ? TS_SIZE(*object) * 4 : 0;
    }
    return *counted - before;
}

// What several variables reach is put down to the first.
static void find_holders(holder *largest) {
    uint32_t counted = 0;
    for (uint32_t i = 0; i < ts_game.root_count; i++) {
        ts_mark((ts_word *)((char *)ts + ts_game.roots[i].offset));
        consider(largest, (holder){ts_string(ts_game.roots[i].name), newly_marked(&counted)});
    }
    ts_visit_roots(ts_mark);
    consider(largest, (holder){"the running functions' variables", newly_marked(&counted)});
    uint32_t copied = 0;
    for (const ts_fixed_row *row = ts_game.fixed; row < ts_game.fixed + ts_game.fixed_count; row++) {
        uint32_t bytes = row->length << ts_element_shift(row->tag);
        if (row->table < 0) {
            consider(largest, (holder){ts_string(row->name), bytes});
        } else if ((uintptr_t)(((ts_buffer *)((char *)ts + row->offset))->data - (uint8_t *)ts) <
                   (uintptr_t)RT->floor - (uintptr_t)ts) {
            copied += bytes;
        }
    }
    consider(largest, (holder){"baked data", copied});
    consider(largest, (holder){"the draw list", (RT->ceiling - RT->end) * 4});
    consider(largest, (holder){"the stack", ts_game.stack_bytes});
}

void ts_out_of_memory(uint32_t words, ts_site site) {
    ts_message message;
    ts_collect(true);
    uint32_t free_bytes = ts_free_bytes();
    bool is_enough = words <= free_bytes / 4;
    if (is_enough && words > TS_MOST_WORDS) {
        ts_fail(site, "One array or string cannot take more than 256 KB. Split it in two.");
    }
    ts_begin_message(&message, site);
    ts_say(&message, "Out of memory. This needs ");
    ts_say_number(&message, words < 1 << 30 ? words * 4 : UINT32_MAX);
    ts_say(&message, " bytes, and ");
    ts_say_number(&message, free_bytes);
    if (is_enough) {
        ts_say(&message, " are free, but in pieces. A bitmap, palette or tilemap that the game made cannot move aside, "
                         "so make those before its large arrays.");
        ts_stop(&message);
    }
    holder largest[NAMED] = {0};
    find_holders(largest);
    ts_say(&message, " are free. The most is held by");
    for (int32_t i = 0; i < NAMED && (i == 0 || largest[i].bytes >= LEAST_NAMED_BYTES); i++) {
        ts_say(&message, i == 0 ? " " : ", ");
        ts_say(&message, largest[i].name);
        ts_say(&message, " (");
        ts_say_number(&message, largest[i].bytes);
        ts_say(&message, i == 0 ? " bytes)" : ")");
    }
    ts_say(&message, words > TS_MOST_WORDS ? ". No one object can pass 256 KB." : ".");
    ts_stop(&message);
}
