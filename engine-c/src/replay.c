// Turns a list into pixels: for the panel, for dumps and for frame hashes alike.
#include "calls.generated.h"
#include "frame.h"
#include "span.h"

// replay.S loads the first four fields together.
typedef struct {
    int32_t keep; // pixels that no command paints are left alone, and not made black
    int32_t strip_rows, end, width;
    uintptr_t origin; // the address that pixel (0, 0) would have
    sl_stamp_painter *draw_stamps;
} replay_job;
SL_LAYOUT(replay_job);

// Paints the rows from `top`, at least one, up to the job's end. The first of them is in the strip of `bin`, which ends
// at `bottom`.
void sl_replay(const sl_bin *bin, const replay_job *job, int32_t top, int32_t bottom);

#if !SL_ON_BOARD
void sl_replay(const sl_bin *bin, const replay_job *job, int32_t top, int32_t bottom) {
    for (; top < job->end; top = bottom, bottom += job->strip_rows, bin++) {
        sl_surface strip = {job->origin, job->width, 0, top, job->width, sl_min(bottom, job->end)};
        if (!bin->covered && !job->keep) {
            sl_fill(sl_at(&strip, 0, top), job->width * (strip.bottom - top), 0);
        }
        for (const sl_ref *ref = bin->first; (ref = sl_follow(bin, ref)) != bin->tail;) {
            if (*ref & SL_STAMP) {
                ref = job->draw_stamps(ref, bin, &strip);
            } else {
                sl_run((const sl_command *)*ref++, &strip);
            }
        }
    }
}
#endif

// Paints the rows from `top` to `end` of the frame that `bins` hold.
SL_INLINE void replay(const sl_bin *bins, uint16_t *pixels, int32_t top, int32_t end, bool keep) {
    int32_t width = sl_frame.width, rows = sl_frame.strip_rows, strip = sl_strip_of(top);
    replay_job job = {keep, rows, end, width, (uintptr_t)pixels - top * width * 2, sl_frame.draw_stamps};
    sl_replay(bins + strip, &job, top, (strip + 1) * rows);
}

// Returns the strip's number of rows.
static int32_t replay_strip(const sl_bin *bins, int32_t strip, uint16_t *pixels) {
    int32_t top = strip * sl_frame.strip_rows, end = sl_min(top + sl_frame.strip_rows, sl_frame.height);
    replay(bins, pixels, top, end, false);
    return end - top;
}

int32_t sl_strip_draw(int32_t strip, uint16_t *pixels) {
    return replay_strip(sl_frame.shown, strip, pixels);
}

// Whether the finished frame can be replayed outside the panel's interrupt. If not, the call has failed.
static bool can_replay(void) {
    sl_wait(&sl_frame.drawing);
    sl_wait(&sl_frame.sending);
    return sl_frame.finished || sl_fail("no frame is finished");
}

int32_t sl_render_rows(const sl_render_rows_args *a) {
    if (a->top < 0 || a->rows < 0 || a->rows > sl_frame.height - a->top) {
        return sl_fail("rows are off the screen");
    }
    if (a->out.length < a->rows * sl_frame.width) {
        return sl_fail("out is too short");
    }
    if (can_replay() && a->rows > 0) {
        replay(sl_frame.recorded, a->out.data, a->top, a->top + a->rows, a->keep);
    }
    return 0;
}

int32_t sl_show_changes(const sl_show_changes_args *a) {
    if (a->out.length < sl_frame.width * sl_frame.height) {
        return sl_fail("out is too short");
    }
    if (can_replay() && sl_frame_show()) {
        for (int32_t strip = 0; strip < sl_frame.strip_count; strip++) {
            if (sl_strip_changed(strip)) {
                sl_strip_draw(strip, a->out.data + strip * sl_frame.strip_rows * sl_frame.width);
            }
        }
    }
    return 0;
}

// Each step is one-to-one in the hash and in the word, so one wrong pixel always changes the result.
SL_INLINE uint32_t hash_step(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b1;
    return hash >> 15 | hash << 17;
}

SL_HOT static uint32_t hash_words(uint32_t hash, const uint32_t *words, int32_t count) {
    const uint32_t *end = words + count;
    for (; count & 3; count--) {
        hash = hash_step(hash, *words++);
    }
    for (; words != end; words += 4) {
        hash = hash_step(hash_step(hash_step(hash_step(hash, words[0]), words[1]), words[2]), words[3]);
    }
    return hash;
}

int32_t sl_frame_hash(const sl_frame_hash_args *a) {
    (void)a;
    uint32_t hash = 1;
    if (can_replay()) {
        for (int32_t strip = 0; strip < sl_frame.strip_count; strip++) {
            int32_t rows = replay_strip(sl_frame.recorded, strip, sl_frame.buffers[0]);
            hash = hash_words(hash, (const uint32_t *)sl_frame.buffers[0], rows * sl_frame.width / 2);
        }
    }
    return (int32_t)hash;
}
