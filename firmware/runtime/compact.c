// Slides the objects of a swept heap together, when no hole is large enough. It needs no memory of its own: all the
// slots that point to an object are chained from its header, as in Jonkers's method, until its new place is known.
#include "internal.h"

// A few words are copied sooner than ts_move is called.
enum { MOST_COPIED_WORDS = 12 };

SL_INLINE void chain_within(ts_word *slot, ts_word floor, ts_word span) {
    ts_word value = *slot;
    if (value - floor < span && !(value & 1)) {
        *slot = *(ts_word *)value;
        *(ts_word *)value = (ts_word)slot;
    }
}

static void chain_root(ts_word *slot) {
    chain_within(slot, (ts_word)RT->floor, (ts_word)RT->end - (ts_word)RT->floor);
}

// A header is odd, and so ends the chain.
SL_INLINE ts_word header_of(const ts_word *object) {
    ts_word word = *object;
    while (!(word & 1)) {
        word = *(const ts_word *)word;
    }
    return word;
}

// Points the chained slots to `place`, and puts the header back.
SL_INLINE void unchain(ts_word *object, const ts_word *place) {
    ts_word word = *object;
    while (!(word & 1)) {
        ts_word *slot = (ts_word *)word;
        word = *slot;
        *slot = (ts_word)place;
    }
    *object = word;
}

SL_INLINE bool is_pinned(const ts_word *object, ts_word header) {
    uint32_t kind = TS_KIND(header);
    if (kind >= TS_FIRST_SHAPE) {
        return false;
    }
    if (kind == TS_PAGE || (ts_is_buffer(kind) && ((const ts_buffer *)object)->link & TS_LENT)) {
        return true;
    }
    return RT->arguments && ts_is_argument(object, TS_SIZE(header));
}

// Settles the slots that point forward, and chains the rest. An address inside another object is made relative to that.
SL_LOOP static void settle_forward(ts_word *object, ts_word *place) {
    const ts_word floor = (ts_word)RT->floor, span = (ts_word)RT->end - floor;
    const uint16_t *shapes = ts_game.shapes;
    for (ts_word *const top = RT->top, header; object < top; object += TS_SIZE(header)) {
        header = header_of(object);
        uint32_t kind = TS_KIND(header);
        if (kind == TS_FREE) {
            continue;
        }
        place = is_pinned(object, header) ? object : place;
        unchain(object, place);
        place += TS_SIZE(header);
        if (kind == TS_ARRAY) {
            ts_array *array = (ts_array *)object;
            array->items--;
            chain_within((ts_word *)&array->items, floor, span);
        } else if (kind == TS_REFERENCES) {
            for (ts_word *slot = object + TS_SIZE(header); --slot != object;) {
                chain_within(slot, floor, span);
            }
        } else if (shapes[kind]) {
            ts_buffer *buffer = (ts_buffer *)object;
            if (ts_is_buffer(kind) && ts_is_view(buffer)) {
                buffer->data -= buffer->link;
            }
            for (const uint16_t *offset = shapes + shapes[kind]; *offset; offset++) {
                chain_within((ts_word *)((char *)object + *offset), floor, span);
            }
        }
    }
}

SL_INLINE void move(ts_word *place, const ts_word *object, ts_word header) {
    uint32_t words = TS_SIZE(header), kind = TS_KIND(header);
    if (words > MOST_COPIED_WORDS) {
        ts_move(place, object, words * 4);
    } else {
        for (uint32_t i = 0; i < words; i++) {
            place[i] = object[i];
        }
    }
    if (kind == TS_ARRAY) {
        ((ts_array *)place)->items++;
    } else if (ts_is_buffer(kind)) {
        ts_buffer *buffer = (ts_buffer *)place;
        buffer->data = ts_is_view(buffer) ? buffer->data + buffer->link : (uint8_t *)(buffer + 1);
    }
}

// Settles the slots that point back, and moves each object. Gives the new top.
SL_LOOP static ts_word *slide(ts_word *object, ts_word *place) {
    ts_hole **last = &RT->holes;
    for (ts_word *const top = RT->top, header; object < top; object += TS_SIZE(header)) {
        header = header_of(object);
        if (TS_KIND(header) == TS_FREE) {
            continue;
        }
        if (is_pinned(object, header)) {
            last = ts_add_hole(last, place, object);
            place = object;
        }
        unchain(object, place);
        move(place, object, header);
        place += TS_SIZE(header);
    }
    return place;
}

void ts_compact(void) {
    ts_word *const first = RT->start;
    RT->holes = NULL;
    RT->free_words = RT->usable_words = 0;
    RT->start -= first > RT->floor;
    RT->moves++;
    ts_visit_roots(chain_root);
    settle_forward(first, RT->start);
    RT->top = slide(first, RT->start);
}
