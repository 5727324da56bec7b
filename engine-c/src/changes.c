// Finds the strips that a new frame changes. Commands are compared byte for byte, never by hash, so a strip is
// skipped only when the same commands, in the same order, paint it from unchanged sources. A strip's search ends at
// its first difference.
#include "frame.h"

// A long command crosses many strips, so the outcome of comparing it is remembered.
#define LONG_BYTES 256
#define REMEMBERED 8

typedef struct {
    uint32_t count;
    struct {
        const sl_command *before, *after;
        bool same;
    } pairs[REMEMBERED];
} memory;

static bool is_changed(const sl_resource *source) {
    for (; source; source = source->uses) {
        if (source->changed == sl_frame.epoch) {
            return true;
        }
    }
    return false;
}

static bool same_bins(const sl_bin *before, const sl_bin *after, memory *known);

SL_HOT static bool same_commands(const sl_command *before, const sl_command *after, memory *known) {
    const sl_bin *shapes = after->flags & SL_SHADOW ? &((const sl_shadow *)after)->shapes : NULL;
    const uint32_t *left = (const uint32_t *)before, *right = (const uint32_t *)after;
    const void *end = shapes ? (const void *)shapes : (const uint8_t *)after + after->size;
    // The size is in the header, so commands of different sizes differ before either ends.
    do {
        if (*left++ != *right++) {
            return false;
        }
    } while (right != end);
    for (int32_t i = 0; i < after->sources; i++) {
        if (is_changed(sl_sources(after)[i])) {
            return false;
        }
    }
    return !shapes || same_bins(&((const sl_shadow *)before)->shapes, shapes, known);
}

static bool same_long_commands(const sl_command *before, const sl_command *after, memory *known) {
    for (uint32_t i = 0; i < known->count && i < REMEMBERED; i++) {
        if (known->pairs[i].before == before && known->pairs[i].after == after) {
            return known->pairs[i].same;
        }
    }
    bool same = same_commands(before, after, known);
    uint32_t at = known->count++ % REMEMBERED;
    known->pairs[at].before = before;
    known->pairs[at].after = after;
    return known->pairs[at].same = same;
}

static bool same_bins(const sl_bin *before, const sl_bin *after, memory *known) {
    const sl_ref *old = sl_follow(before, before->first);
    SL_FOR_EACH_REF(ref, after) {
        if (old == before->tail) {
            return false;
        }
        if ((*old | *ref) & SL_STAMP) {
            if (*old++ != *ref++ || *old != *ref || is_changed((const sl_resource *)*ref)) {
                return false;
            }
        } else {
            const sl_command *a = (const sl_command *)*old, *b = (const sl_command *)*ref;
            if (!(b->size > LONG_BYTES || b->flags & SL_SHADOW ? same_long_commands : same_commands)(a, b, known)) {
                return false;
            }
        }
        old = sl_follow(before, old + 1);
    }
    return old == before->tail;
}

void sl_find_changes(void) {
    if (sl_frame.stale) {
        return;
    }
    memory known;
    known.count = 0;
    const sl_bin *before = sl_frame.shown;
    for (sl_bin *after = sl_frame.recorded, *end = after + sl_frame.strip_count; after != end; after++, before++) {
        after->changed = !same_bins(before, after, &known);
    }
}
