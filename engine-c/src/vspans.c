// Many upright rectangles in one command: the walls of a flat-coloured raycaster.
#include "calls.generated.h"
#include "span.h"

// From this width on, filling row by row beats filling a pair of columns at a time.
#define WIDE 40

typedef struct {
    int16_t top, bottom, left, right;
    uint16_t color;
} span;

typedef struct {
    sl_command head;
    uint32_t count;
    span spans[];
} spans_command;

// Fills a rectangle of 1 to 8 rows. `stride` is in bytes, and a multiple of 4.
void sl_fill_bars(uint16_t *pixels, int32_t width, uint32_t color_and_rows, int32_t stride);

SL_HOT static void draw_spans(const void *command, const sl_surface *surface) {
    const spans_command *spans = command;
    int32_t first = surface->top, end = surface->bottom;
    for (const span *s = spans->spans, *last = s + spans->count; s != last; s++) {
        if (s->top >= end || s->bottom <= first) {
            continue;
        }
        int32_t top = sl_max(s->top, first), rows = sl_min(s->bottom, end) - top;
        int32_t left = sl_max(s->left, surface->left), width = sl_min(s->right, surface->right) - left;
        if (width <= 0) {
            continue;
        }
        uint16_t *pixels = sl_at(surface, left, top);
        if (SL_RP2040 && width < WIDE && rows <= 8 && !(surface->stride & 1)) {
            sl_fill_bars(pixels, width, s->color | rows << 16, surface->stride * 2);
            continue;
        }
        for (int32_t y = 0; y < rows; y++) {
            sl_fill(pixels + y * surface->stride, width, sl_pair(s->color));
        }
    }
}

int32_t sl_vspans(const sl_vspans_args *a) {
    sl_box box = {-SL_FAR, -SL_FAR, SL_FAR, SL_FAR};
    spans_command *spans = sl_begin(a->canvas, draw_spans, sizeof *spans, &box);
    // The cap keeps the size from wrapping. No list holds that many.
    if (!spans || !sl_resize(&spans->head, sizeof *spans + sl_clamp(a->n, 0, 65536) * sizeof(span))) {
        return 0;
    }
    int32_t x = sl_min(a->x_off, SL_FAR), y = sl_min(a->y_off, SL_FAR), top = SL_FAR, bottom = -SL_FAR;
    span *s = spans->spans;
    for (int32_t i = 0; i < a->n; i++) {
        int32_t left = sl_max(a->x0s.data[i] + x, box.left), right = sl_min(a->x1s.data[i] + x, box.right);
        int32_t from = sl_max(a->tops.data[i] + y, box.top), to = sl_min(a->bots.data[i] + y, box.bottom);
        if (left < right && from < to) {
            *s++ = (span){from, to, left, right, a->colors.data[i]};
            top = sl_min(top, from);
            bottom = sl_max(bottom, to);
            spans->count++;
        }
    }
    sl_narrow(&spans->head, &(sl_box){box.left, top, box.right, bottom});
    return sl_commit(a->canvas, &spans->head);
}

int32_t sl_fill_runs(const sl_fill_runs_args *a) {
    sl_vspans_args spans;
    spans.canvas = a->canvas;
    spans.n = a->n;
    spans.x_off = 0;
    spans.y_off = a->y_off;
    int32_t plane = sl_udiv(a->runs.length, 5);
    spans.x0s.data = a->runs.data;
    spans.x1s.data = spans.x0s.data + plane;
    spans.tops.data = spans.x1s.data + plane;
    spans.bots.data = spans.tops.data + plane;
    spans.colors.data = spans.bots.data + plane;
    return sl_vspans(&spans);
}
