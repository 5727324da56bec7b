// Finds the strips that a new frame changes. Commands are compared byte for byte, never by hash, so a strip is
// skipped only when the same commands, in the same order, paint it from unchanged sources.
#include "frame.h"

static void mark(const sl_command *command) {
    sl_strip *strip = sl_frame.recorded.strips + sl_strip_of(command->top);
    const sl_strip *last = sl_frame.recorded.strips + sl_strip_of(command->bottom - 1);
    do {
        strip->changed = true;
    } while (strip++ != last);
}

static bool same(const sl_command *a, const sl_command *b) {
    const uint32_t *left = (const uint32_t *)a, *right = (const uint32_t *)b, *end = (const uint32_t *)sl_next(a);
    // The size is in the header, so commands of different sizes differ before either ends.
    do {
        if (*left++ != *right++) {
            return false;
        }
    } while (left != end);
    return true;
}

static void note_sources(const sl_command *command) {
    for (int32_t i = 0; i < command->sources; i++) {
        for (sl_resource *source = sl_sources(command)[i]; source; source = source->uses) {
            source->used = sl_frame.epoch;
            if (source->changed == sl_frame.epoch) {
                mark(command);
            }
        }
    }
}

void sl_find_changes(void) {
    for (int32_t strip = 0; strip < sl_frame.strip_count; strip++) {
        sl_frame.recorded.strips[strip].changed = sl_frame.stale;
    }
    const sl_command *before = (const sl_command *)sl_frame.shown.commands;
    const sl_command *after = (const sl_command *)sl_frame.recorded.commands;
    int32_t before_left = sl_frame.shown.used, after_left = sl_frame.recorded.used;
    while (before_left > 0 || after_left > 0) {
        // Commands of one kind are taken as a pair. Otherwise the list with more left steps alone, which brings
        // the two back in line after something has appeared or gone.
        bool paired = before_left > 0 && after_left > 0 && before->draw == after->draw;
        bool differs = !paired || !same(before, after);
        bool after_steps = paired || after_left >= before_left;
        if (paired || !after_steps) {
            if (differs) {
                mark(before);
            }
            before_left -= before->size;
            before = sl_next(before);
        }
        if (after_steps) {
            if (differs) {
                mark(after);
            }
            note_sources(after);
            after_left -= after->size;
            after = sl_next(after);
        }
    }
}
