// Hands out memory. Objects are cut one after another from a piece of a hole, or of the space above the heap's top.
#include "internal.h"

enum {
    PIECE_WORDS = 256,
    LEAST_HOLE_WORDS = 4,
    // A hole that cannot take an object of this size is not offered again until the next collection.
    SMALL_WORDS = 16,
    // Always free above the top, as the least queue that marking has.
    SPARE_WORDS = 32,
    // A test leaves this much below the first object, so that each collection can move everything down by a word.
    STRESS_WORDS = 8192,
};

void ts_start_heap(ts_word *start, ts_word *end) {
    RT->floor = start;
    RT->start = RT->top = start + (RT->stressed ? STRESS_WORDS : 0);
    RT->borrowed = RT->end = RT->ceiling = end;
    RT->moves = 1;
}

SL_HOT void ts_clear(ts_word *words, uint32_t count) {
    ts_word *end = words + count;
    for (; count & 3; count--) {
        *words++ = 0;
    }
    for (; words != end; words += 4) {
        words[0] = words[1] = words[2] = words[3] = 0;
    }
}

ts_hole **ts_add_hole(ts_hole **last, ts_word *start, ts_word *end) {
    // A Pico 2 has room for a hole that is larger than a header can say.
    for (; end - start > TS_MOST_WORDS; start += TS_MOST_WORDS) {
        last = ts_add_hole(last, start, start + TS_MOST_WORDS);
    }
    uint32_t words = end - start;
    if (words > 0) {
        *start = TS_HEADER(TS_FREE, words);
    }
    RT->free_words += words;
    if (words < LEAST_HOLE_WORDS) {
        return last;
    }
    RT->usable_words += words;
    ts_hole *hole = (ts_hole *)start;
    hole->next = NULL;
    *last = hole;
    return &hole->next;
}

static uint32_t room_above(void) {
    return RT->end - RT->top - SPARE_WORDS;
}

// Strips only ever lie where nothing else is, and make way. So they change nothing in how the heap fills.
void ts_lend_room(void) {
    ts_runtime *runtime = RT;
    ts_word from = (ts_word)(runtime->top + SPARE_WORDS);
    runtime->borrowed = (ts_word *)runtime->engine->lend((ts_word)runtime->ceiling, from, (ts_word)runtime->end);
}

uint32_t ts_free_bytes(void) {
    return (RT->free_words + room_above()) * 4;
}

// Leaves what is left of the piece in use as free memory, so that the heap can be walked.
void ts_close_piece(void) {
    uint32_t left = ts->limit - ts->cursor;
    if (left > 0) {
        *ts->cursor = TS_HEADER(TS_FREE, left);
    }
    RT->allocated_words -= left;
    ts->limit = ts->cursor;
}

static bool open_piece(uint32_t words) {
    uint32_t wanted = RT->stressed ? words : (uint32_t)sl_max(words, PIECE_WORDS), taken;
    ts_hole **link = &RT->holes;
    while (*link && TS_SIZE((*link)->header) < words) {
        if (words <= SMALL_WORDS) {
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
    if (*link) {
        ts_hole hole = **link;
        ts->cursor = (ts_word *)*link;
        taken = TS_SIZE(hole.header);
        *link = hole.next;
        if (taken >= wanted + LEAST_HOLE_WORDS) {
            *link = (ts_hole *)(ts->cursor + wanted);
            **link = (ts_hole){TS_HEADER(TS_FREE, taken - wanted), hole.next};
            taken = wanted;
        }
    } else if (room_above() >= words) {
        taken = sl_min(wanted, room_above());
        ts->cursor = RT->top;
        RT->top += taken;
        if (RT->top + SPARE_WORDS > RT->borrowed) {
            ts_lend_room();
        }
    } else {
        return false;
    }
    ts->limit = ts->cursor + taken;
    RT->allowance -= taken;
    RT->allocated_words += taken;
    return true;
}

static bool find_room(uint32_t words) {
    ts_close_piece();
    if (!RT->stressed) {
        if (RT->allowance >= (int32_t)words && open_piece(words)) {
            return true;
        }
        ts_collect(false);
        // Where most free memory is in crumbs, collections would follow each other ever more closely.
        bool crumbled = RT->usable_words + room_above() < (RT->free_words - RT->usable_words) / 2;
        if (!crumbled && open_piece(words)) {
            return true;
        }
    }
    // Marking again finds more only if the frame in flight kept something alive.
    if (RT->stressed || RT->has_lingering) {
        ts_collect(true);
    } else {
        ts_compact();
    }
    return open_piece(words);
}

SL_HOT void *ts_new(ts_word header, ts_site site) {
    if (ts->cursor + TS_SIZE(header) > ts->limit && !find_room(TS_SIZE(header))) {
        ts_out_of_memory(TS_SIZE(header), site);
    }
    ts_word *object = ts->cursor;
    ts->cursor = object + TS_SIZE(header);
    *object = header;
    return object;
}

void *ts_allocate(uint32_t kind, uint32_t words, ts_site site) {
    if (words > TS_MOST_WORDS) {
        ts_out_of_memory(words, site);
    }
    return ts_new(TS_HEADER(kind, words), site);
}

// Pages last for good and never move, so they go to the end, where they are in no large object's way.
void *ts_take_page(size_t bytes) {
    uint32_t words = (bytes + 3) / 4;
    if (room_above() < words) {
        ts_collect(true);
    }
    if (room_above() >= words) {
        RT->end -= words;
        ts_lend_room();
        return RT->end;
    }
    if (words + 2 > TS_MOST_WORDS || !find_room(words + 2)) {
        return NULL;
    }
    ts_word *page = ts_new(TS_HEADER(TS_PAGE, words + 2), 0);
    page[1] = RT->pages;
    RT->pages = (ts_word)page;
    return page + 2;
}

ts_buffer *ts_lend(ts_buffer *buffer, bool is_handle) {
    // The collector finds a handle's buffer just before its words, which it cannot do for a view.
    RT->keeps_all_lent |= is_handle && buffer->data != (uint8_t *)(buffer + 1);
    buffer = ts_whole(buffer);
    if (!buffer->link) {
        buffer->link = RT->lent | TS_LENT;
        RT->lent = (ts_word)buffer;
    }
    buffer->link |= is_handle ? TS_HANDLE : 0;
    return buffer;
}

void ts_retain(ts_buffer *buffer) {
    ts_word whole = (ts_word)ts_whole(buffer);
    if (ts_in_heap(whole) && RT->retained[0] != whole) {
        ts_lend(buffer, false);
        ts_move(RT->retained + 1, RT->retained, sizeof RT->retained - sizeof whole);
        RT->retained[0] = whole;
    }
}
