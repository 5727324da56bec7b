// Marks what the roots reach, and sweeps the rest into holes. Interrupts stay on, since nothing that they read moves.
//
// The time that it takes grows with the objects that are alive, and with those made since the last collection.
// An allowance keeps the second number small, however large the heap.
#include "internal.h"

enum { LEAST_ALLOWANCE_WORDS = 6 * 1024, ALLOWANCE_FOR_EACH_OBJECT = 2 };

void ts_visit_roots(void (*visit)(ts_word *slot)) {
    for (uint32_t i = 0; i < ts_game.root_count; i++) {
        visit((ts_word *)((char *)ts + ts_game.roots[i].offset));
    }
    for (ts_roots *frame = ts->roots; frame; frame = frame->previous) {
        ts_word *slot = frame->slots;
        for (uint32_t alive = frame->alive; alive; alive >>= 1, slot++) {
            if (alive & 1) {
                visit(slot);
            }
        }
    }
    visit(RT->held);
    visit(RT->held + 1);
}

// The part of the heap in which some objects are marked and not yet scanned.
typedef struct {
    ts_word *first, *last;
} backlog;

__attribute__((noinline)) static void postpone(backlog *left, ts_word *object) {
    left->first = object < left->first ? object : left->first;
    left->last = object > left->last ? object : left->last;
}

// Objects wait to be scanned in the free memory above the top, which may be very little. They wait in a queue, since a
// stack would grow with the length of a linked list. One that finds no room is postponed.
SL_HOT static void scan(ts_word *object, backlog *left) {
    const uint16_t *shapes = ts_game.shapes;
    const ts_word floor = (ts_word)RT->floor, span = (ts_word)RT->top - floor;
    ts_word *const bottom = RT->top, *const end = RT->borrowed, *head = bottom, *tail = bottom;

#define VISIT(value)                                                                                                   \
    do {                                                                                                               \
        ts_word *found = (ts_word *)(value);                                                                           \
        if ((ts_word)found - floor < span && !((ts_word)found & 1) && !(*found & TS_MARKED)) {                         \
            if (shapes[TS_KIND(*found |= TS_MARKED)]) {                                                                \
                ts_word *after = tail + 1 == end ? bottom : tail + 1;                                                  \
                if (after == head) {                                                                                   \
                    postpone(left, found);                                                                             \
                } else {                                                                                               \
                    *tail = (ts_word)found;                                                                            \
                    tail = after;                                                                                      \
                }                                                                                                      \
            }                                                                                                          \
        }                                                                                                              \
    } while (0)

    for (;;) {
        uint32_t kind = TS_KIND(*object);
        if (kind == TS_ARRAY) {
            ts_array *array = (ts_array *)object;
            ts_word *block = array->items - 1;
            if (array->holds_references && TS_KIND(*block) == TS_WORDS) {
                *block += (TS_REFERENCES - TS_WORDS) << 2;
            }
            VISIT(block);
        } else if (kind == TS_REFERENCES) {
            for (ts_word *slot = object + TS_SIZE(*object); --slot != object;) {
                VISIT(*slot);
            }
        } else {
            for (const uint16_t *offset = shapes + shapes[kind]; *offset; offset++) {
                VISIT(*(ts_word *)((char *)object + *offset));
            }
        }
        if (head == tail) {
            return;
        }
        object = (ts_word *)*head++;
        head = head == end ? bottom : head;
    }
}

void ts_mark(ts_word *slot) {
    ts_word *object = (ts_word *)*slot;
    if (!ts_in_heap(*slot) || *object & TS_MARKED) {
        return;
    }
    *object |= TS_MARKED;
    const backlog none = {RT->top, NULL};
    for (backlog next = {object, object}, left = none; next.last; next = left, left = none) {
        for (object = next.first; object <= next.last; object += TS_SIZE(*object)) {
            if (*object & TS_MARKED) {
                scan(object, &left);
            }
        }
    }
}

static void mark(const void *object) {
    ts_mark(&(ts_word){(ts_word)object});
}

static bool is_alive(const ts_buffer *buffer) {
    return !ts_in_heap((ts_word)buffer) || buffer->header & TS_MARKED;
}

static ts_buffer *lent_after(ts_word link) {
    return (ts_buffer *)(link & ~(TS_LENT | TS_HANDLE));
}

// Whether a draw list may still point to a resource.
static bool is_in_list(const sl_resource *resource) {
    const sl_frame_state *frame = RT->engine->frame;
    uint16_t age = frame->epoch - resource->used;
    return (frame->open && age == 0) || (frame->drawing && age <= 1);
}

// A handle keeps alive what it was made from. Then whatever is dead leaves the list.
static void mark_lent(void) {
    for (ts_buffer *buffer = lent_after(RT->lent); buffer; buffer = lent_after(buffer->link)) {
        const sl_resource *resource = (const sl_resource *)buffer->data;
        if (RT->keeps_all_lent) {
            mark(buffer);
        } else if (buffer->link & TS_HANDLE && (is_alive(buffer) || is_in_list(resource))) {
            RT->has_lingering |= !is_alive(buffer);
            for (; resource; resource = resource->uses) {
                mark((const ts_buffer *)resource - 1);
                mark(resource->owner);
                if (resource->kind == SL_TILEMAP) {
                    mark(((const sl_tilemap *)resource)->high_owner);
                }
            }
        }
    }
    for (ts_word *link = &RT->lent; lent_after(*link);) {
        ts_buffer *buffer = lent_after(*link);
        if (is_alive(buffer)) {
            link = &buffer->link;
        } else {
            *link += (ts_word)lent_after(buffer->link) - (ts_word)buffer;
        }
    }
}

bool ts_is_argument(const ts_word *object, uint32_t words) {
    for (uint32_t i = RT->arguments ? ts_game.calls[RT->call].words : 0; i-- > 0;) {
        if (RT->arguments[i] - (ts_word)object < words * 4) {
            return true;
        }
    }
    return false;
}

static void mark_for_engine(void) {
    for (const ts_word *page = (ts_word *)RT->pages; page; page = (ts_word *)page[1]) {
        mark(page);
    }
    for (int32_t i = 0; i < TS_RETAINED; i++) {
        ts_mark(RT->retained + i);
    }
    for (ts_word *object = RT->start; RT->arguments && object < RT->top; object += TS_SIZE(*object)) {
        uint32_t kind = TS_KIND(*object);
        if ((kind == TS_TEXT || ts_is_buffer(kind)) && ts_is_argument(object, TS_SIZE(*object))) {
            mark(object);
        }
    }
    mark_lent();
}

// Gives the number of objects that are alive.
SL_HOT static int32_t sweep(void) {
    ts_word *object = RT->start, *top = RT->top;
    ts_hole **last = &RT->holes;
    int32_t alive = 0;
    *last = NULL;
    RT->free_words = RT->usable_words = 0;
    // These two end the inner loops.
    top[0] = TS_HEADER(TS_FREE, 1) | TS_MARKED;
    top[1] = TS_HEADER(TS_FREE, 1);
    for (;;) {
        ts_word header;
        for (; (header = *object) & TS_MARKED; object += TS_SIZE(header), alive++) {
            *object = header - TS_MARKED;
        }
        if (object > top) {
            return alive;
        }
        ts_word *dead = object;
        do {
            object += TS_SIZE(header);
        } while (!((header = *object) & TS_MARKED));
        if (object == top) {
            RT->top = dead;
            return alive;
        }
        last = ts_add_hole(last, dead, object);
    }
}

void ts_collect(bool thorough) {
    ts_close_piece();
    if (thorough && RT->lent) {
        RT->engine->wait(&RT->engine->frame->drawing);
    }
    ts_visit_roots(ts_mark);
    mark_for_engine();
    RT->allowance = LEAST_ALLOWANCE_WORDS + ALLOWANCE_FOR_EACH_OBJECT * sweep();
    if (thorough) {
        ts_compact();
    }
}
