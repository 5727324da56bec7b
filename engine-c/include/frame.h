// The two draw lists, and what a panel driver needs to replay them.
#pragma once

#include "list.h"

// A shadow keeps its shapes in a bin of its own.
typedef struct {
    sl_command head;
    uint32_t paint;
    bool off_screen;
    sl_bin shapes;
} sl_shadow;
SL_LAYOUT(sl_shadow);

typedef struct {
    bool open;             // between begin_frame and end_frame
    bool finished;         // `recorded` holds a whole frame that has not been shown
    bool stale;            // the panel's picture is unknown, so every strip of the next frame counts as changed
    volatile bool drawing; // set by the driver while it reads `shown` and its sources
    volatile bool sending; // set by the driver while it uses `buffers`
    uint16_t epoch;        // counts shown frames
    int32_t count;         // counts the game's own
    int32_t width, height, strip_rows, strip_count;
    uint32_t strip_reciprocal;
    sl_bin *recorded, *shown; // one for each strip
    uint8_t *free, *limit;    // what is left of the page being written
    int32_t used;             // by the commands and references that have been recorded
    const sl_command *latest; // of the recorded frame, unless a stamp has followed it
    sl_page *pages;
    uint32_t pass; // counts restarts of the list
    // Set by the first stamp, so that a game without sprites links none of their code.
    sl_stamp_painter *draw_stamps;
    uint16_t *buffers[2]; // width * strip_rows pixels each, word-aligned
    // More buffers, which a game lends to the driver: a bit for each, and the address below which they lie.
    volatile uint32_t spares;
    uintptr_t spares_end;
    sl_shadow *shadow; // the shadow being recorded
    sl_canvas *shadow_canvas;
    const void *workspace;
} sl_frame_state;
SL_LAYOUT(sl_frame_state);

extern sl_frame_state sl_frame;

// Makes room for `bytes` at `free`. False if the call has failed.
SL_INLINE bool sl_list_fits(uint32_t bytes) {
    return bytes <= (uint32_t)(sl_frame.limit - sl_frame.free) || sl_list_turn(bytes);
}

// Notes that the frame being recorded points to a resource, so that a write to it will wait for that frame.
SL_INLINE void sl_note_use(sl_resource *source) {
    for (; source; source = source->uses) {
        source->used = sl_frame.epoch;
    }
}

// Sleeps until an interrupt has cleared the flag.
void sl_wait(const volatile bool *flag);

// The driver's part of that. Ctrl-C may raise its exception from here.
void sl_panel_wait(const volatile bool *flag);

// Waits until `drawing` is clear, then makes the finished frame the shown one. False if the call has failed.
// A frame that is never shown is simply dropped.
bool sl_frame_show(void);

SL_INLINE bool sl_strip_changed(int32_t strip) {
    return sl_frame.shown[strip].changed;
}

SL_INLINE int32_t sl_strip_of(int32_t row) {
    return (int32_t)(((uint32_t)row * sl_frame.strip_reciprocal) >> 20);
}

// Paints one strip of the shown frame, and returns its number of rows.
int32_t sl_strip_draw(int32_t strip, uint16_t *pixels);

// Leaves marked as changed only the strips in which the recorded frame differs from the shown one.
void sl_find_changes(void);
