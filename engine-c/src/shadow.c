// A shadow's shapes are drawn on a scratch surface, and each pixel that they reach is then painted once. So any
// command can cast a shadow, with no code of its own for it.
#include "calls.generated.h"
#include "frame.h"
#include "span.h"

#define SCRATCH_PIXELS 256
// What the scratch starts as. A shape of exactly this colour, a dull violet, would leave no mark.
#define UNMARKED 0x3749

typedef struct {
    sl_command head;
    uint32_t paint;
    uint16_t shape_bytes; // the shapes' commands follow this one
    bool off_screen;
} shadow_command;

// One for the panel's interrupt, and one for the off-screen drawing that it may interrupt.
static uint16_t scratches[2][SCRATCH_PIXELS];

SL_HOT static void paint_marked(uint16_t *pixels, const uint16_t *marks, int32_t width, uint32_t paint) {
    for (int32_t x = 0; x < width; x++) {
        if (marks[x] != UNMARKED) {
            int32_t start = x;
            while (++x < width && marks[x] != UNMARKED) {
            }
            sl_paint(pixels + start, x - start, paint);
        }
    }
}

static void draw_shadow(const void *command, const sl_surface *surface) {
    const shadow_command *shadow = command;
    const sl_command *first = sl_next(command), *end = (const sl_command *)((uintptr_t)first + shadow->shape_bytes);
    uint16_t *scratch = scratches[shadow->off_screen];
    for (int32_t left = surface->left; left < surface->right; left += SCRATCH_PIXELS) {
        int32_t width = sl_min(surface->right - left, SCRATCH_PIXELS), band = sl_udiv(SCRATCH_PIXELS, width);
        for (int32_t top = surface->top; top < surface->bottom; top += band) {
            int32_t bottom = sl_min(top + band, surface->bottom);
            sl_surface marks = {(uintptr_t)scratch - (top * width + left) * 2, width, left, top, left + width, bottom};
            sl_fill(scratch, width * (bottom - top), sl_pair(UNMARKED));
            for (const sl_command *shape = first; shape != end; shape = sl_next(shape)) {
                if (shape->top < bottom && shape->bottom > top) {
                    sl_run(shape, &marks);
                }
            }
            for (int32_t y = top; y < bottom; y++) {
                paint_marked(sl_at(surface, left, y), sl_at(&marks, left, y), width, shadow->paint);
            }
        }
    }
}

int32_t sl_begin_shadow(const sl_begin_shadow_args *a) {
    if (sl_frame.shadow) {
        return sl_fail("a shadow is still open");
    }
    // The shapes carry their own clips and origins, so the shadow's command takes the whole canvas.
    sl_canvas whole = *a->canvas;
    whole.left = whole.top = whole.origin_x = whole.origin_y = 0;
    whole.right = whole.width;
    whole.bottom = whole.height;
    sl_frame.shadow = sl_begin(&whole, draw_shadow, sizeof(shadow_command), &(sl_box){0, 0, SL_FAR, SL_FAR});
    if (sl_frame.shadow) {
        sl_frame.shadow_canvas = a->canvas;
        sl_frame.recorded.used += sl_frame.shadow->size;
    }
    return 0;
}

int32_t sl_end_shadow(const sl_end_shadow_args *a) {
    shadow_command *shadow = (shadow_command *)sl_frame.shadow;
    if (!shadow || sl_frame.shadow_canvas != a->canvas) {
        return sl_fail("no shadow is open on this canvas");
    }
    const sl_command *first = sl_next(&shadow->head), *shape = first;
    sl_box box = {SL_FAR, SL_FAR, 0, 0};
    for (; (const uint8_t *)shape != sl_frame.recorded.commands + sl_frame.recorded.used; shape = sl_next(shape)) {
        box.left = sl_min(box.left, shape->left);
        box.top = sl_min(box.top, shape->top);
        box.right = sl_max(box.right, shape->right);
        box.bottom = sl_max(box.bottom, shape->bottom);
    }
    sl_narrow(&shadow->head, &box);
    shadow->paint = a->paint;
    shadow->shape_bytes = (uintptr_t)shape - (uintptr_t)first;
    shadow->off_screen = a->canvas->base.uses != NULL;
    sl_frame.shadow = NULL;
    sl_frame.recorded.used -= shadow->head.size + shadow->shape_bytes;
    sl_commit(a->canvas, &shadow->head);
    sl_frame.recorded.used += shadow->off_screen ? 0 : shadow->shape_bytes;
    return 0;
}
