// Many upright rectangles in one command: the walls of a flat-coloured raycaster.
#include "calls.generated.h"
#include "frame.h"
#include "span.h"

// The most in one command, which then fills a page of the list.
#define MOST_SPANS 500
// From here no 16-bit span can reach a canvas.
#define FARTHEST_OFFSET (65536 + SL_FAR)

// In the canvas's pixels. A span is joined if it carries on from the right edge of the one before, in the same colour.
// Joined spans whose tops and bottoms lie in the same blocks of SL_BAND_ROWS rows are a group, which a band can mostly
// skip or fill as one.
typedef struct {
    int16_t top, bottom, left, right;
    uint16_t color;
    uint16_t link; // in the first of a group: the bytes of the others, plus 1 if it is joined
} span;
SL_LAYOUT(span);

typedef struct {
    sl_command head;
    span spans[]; // ending with one of zeros
} spans_command;

// Any surface at all.
static void draw_spans(const void *command, const sl_surface *surface) {
    for (const span *s = ((const spans_command *)command)->spans; s->left != s->right; s++) {
        for (int32_t y = sl_max(s->top, surface->top); y < sl_min(s->bottom, surface->bottom); y++) {
            sl_span(surface, y, s->left, s->right, s->color);
        }
    }
}

// vspans.S loads the fields in this order.
typedef struct {
    const uint16_t *lefts, *rights, *tops, *bottoms, *colors; // each just past its last
    int32_t top, bottom;                                      // of all the spans
    int32_t inner_top, inner_bottom;                          // of rows that they fill from side to side of the clip
    int32_t x, y;                                             // added to each
    sl_box clip;
} span_source;
SL_LAYOUT(span_source);

// Writes what shows of `count` spans, at least one, and narrows the source's four rows to suit them.
void sl_clip_spans(span *out, span_source *source, int32_t count);

#if SL_ON_BOARD
// An sl_draw for a surface that cuts no span's sides, and whose stride is even.
void sl_draw_span_bands(const void *command, const sl_surface *surface);
#else
#define sl_draw_span_bands draw_spans

void sl_clip_spans(span *out, span_source *s, int32_t count) {
    int32_t reached = s->clip.left;
    for (int32_t i = -count; i < 0; i++) {
        int32_t left = sl_max(s->lefts[i] + s->x, s->clip.left), right = sl_min(s->rights[i] + s->x, s->clip.right);
        int32_t top = sl_max(s->tops[i] + s->y, s->clip.top), bottom = sl_min(s->bottoms[i] + s->y, s->clip.bottom);
        if (left < right && top < bottom) {
            *out++ = (span){top, bottom, left, right, s->colors[i], 0};
            s->top = sl_min(s->top, top);
            s->bottom = sl_max(s->bottom, bottom);
            s->inner_top = sl_max(s->inner_top, top);
            s->inner_bottom = left == reached ? sl_min(s->inner_bottom, bottom) : 0;
            reached = right;
        }
    }
    s->inner_bottom = reached == s->clip.right ? s->inner_bottom : 0;
}
#endif

static void record_spans(const sl_vspans_args *a, int32_t first, int32_t end) {
    sl_canvas *canvas = a->canvas;
    sl_draw draw = sl_frame.shadow || canvas->width & 1 ? draw_spans : sl_draw_span_bands;
    spans_command *spans = sl_begin(canvas, draw, sizeof *spans, &(sl_box){-SL_FAR, -SL_FAR, SL_FAR, SL_FAR});
    spans = spans ? sl_resize(&spans->head, sizeof *spans + (end - first + 1) * sizeof(span)) : NULL;
    if (!spans || end == first) {
        return;
    }
    sl_command *head = &spans->head;
    span_source source = {
        a->x0s.data + end,
        a->x1s.data + end,
        a->tops.data + end,
        a->bots.data + end,
        a->colors.data + end,
        .top = head->bottom,
        .bottom = head->top,
        .inner_top = head->top,
        .inner_bottom = head->bottom,
        .x = sl_clamp(a->x_off, -FARTHEST_OFFSET, SL_FAR) + head->origin_x,
        .y = sl_clamp(a->y_off, -FARTHEST_OFFSET, SL_FAR) + head->origin_y,
        .clip = {head->left, head->top, head->right, head->bottom},
    };
    sl_drop_origin(head);
    sl_clip_spans(spans->spans, &source, end - first);
    head->top = source.top;
    head->bottom = source.bottom;
    sl_commit(canvas, head);
    if (!canvas->base.uses && !sl_frame.shadow && head->right - head->left == sl_frame.width) {
        sl_cover_rows(source.inner_top, source.inner_bottom);
    }
}

int32_t sl_vspans(const sl_vspans_args *a) {
    int32_t first = 0;
    do {
        record_spans(a, first, sl_clamp(a->n, first, first + MOST_SPANS));
        first += MOST_SPANS;
    } while (first < a->n && !sl_error);
    return 0;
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
