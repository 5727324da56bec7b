#include "span.h"
#include "frame.h"

#if !SL_ON_BOARD
void sl_fill(uint16_t *pixels, int32_t count, uint32_t pair) {
    for (; count > 0; count--, pixels++) {
        *pixels = (uint16_t)((uintptr_t)pixels & 2 ? pair >> 16 : pair);
    }
}

void sl_mix_pairs(uint32_t *to, const uint32_t *from, int32_t count, const sl_mix *mix) {
    for (int32_t i = 0; i < count; i++) {
        uint32_t pair = sl_swap(from[i]), low = pair & SL_EVEN_CHANNELS;
        uint32_t high = ((pair ^ low) >> 5) * mix->keep + mix->odd;
        to[i] = sl_swap((((low * mix->keep + mix->even) >> 5) & SL_EVEN_CHANNELS) | (high & ~SL_EVEN_CHANNELS));
    }
}
#endif

uint32_t sl_blend(uint32_t background, uint32_t paint) {
    uint32_t keep = sl_min(sl_transparency(paint), 32);
    uint32_t sum = (sl_swap(sl_pair(background)) & SL_EVEN_CHANNELS) * keep + SL_EVEN_HALVES;
    sum = ((sum + (sl_swap(sl_pair(paint)) & SL_EVEN_CHANNELS) * (32 - keep)) >> 5) & SL_EVEN_CHANNELS;
    return sl_swap(sum | sum >> 16) & 0xffff;
}

void sl_paint(uint16_t *pixels, int32_t count, uint32_t paint) {
    uint32_t keep = sl_transparency(paint);
    if (keep == 0) {
        sl_fill(pixels, count, sl_pair(paint));
    } else if (keep < 32) {
        if ((uintptr_t)pixels & 2) {
            *pixels = sl_blend(*pixels, paint);
            pixels++;
            count--;
        }
        if (count & 1) {
            pixels[count - 1] = sl_blend(pixels[count - 1], paint);
        }
        if (count > 1) {
            sl_mix mix = sl_mix_of(paint);
            sl_mix_pairs((uint32_t *)pixels, (uint32_t *)pixels, count >> 1, &mix);
        }
    }
}

SL_HOT void sl_span(const sl_surface *surface, int32_t y, int32_t left, int32_t right, uint32_t paint) {
    left = sl_max(left, surface->left);
    right = sl_min(right, surface->right);
    if (left >= right) {
        return;
    }
    if (paint >> 16 == 0) {
        sl_fill(sl_at(surface, left, y), right - left, paint | paint << 16);
    } else {
        sl_paint(sl_at(surface, left, y), right - left, paint);
    }
}

void sl_flood(const sl_surface *surface, uint32_t paint) {
    int32_t width = surface->right - surface->left, rows = surface->bottom - surface->top;
    uint16_t *row = sl_at(surface, surface->left, surface->top);
    if (width == surface->stride) {
        width *= rows;
        rows = 1;
    }
    for (int32_t y = 0; y < rows; y++) {
        sl_paint(row + y * surface->stride, width, paint);
    }
}

typedef struct {
    sl_command head;
    uint32_t paint;
} box_command;
SL_LAYOUT(box_command);

static void draw_box(const void *command, const sl_surface *surface) {
    sl_flood(surface, ((const box_command *)command)->paint);
}

// Clearing a strip is the commonest command of all.
#if SL_ON_BOARD
void sl_draw_whole_rows(const void *command, const sl_surface *surface);
#else
#define sl_draw_whole_rows draw_box
#endif

int32_t sl_record_box(sl_canvas *canvas, sl_box *box, uint32_t paint) {
    box_command *command = sl_begin(canvas, draw_box, sizeof *command, box);
    if (!command) {
        return 0;
    }
    command->head.flags = sl_transparency(paint) == 0 ? SL_OPAQUE : 0;
    command->paint = paint;
    if (command->head.flags && box->right - box->left == canvas->width && !sl_frame.shadow) {
        command->head.draw = sl_draw_whole_rows;
    }
    return sl_commit(canvas, &command->head);
}

int32_t sl_flat_from(const sl_canvas *canvas, const sl_command *command, uint16_t *color) {
    int32_t last = sl_strip_of(command->bottom - 1), strip = last;
    const box_command *box = NULL;
    for (; !canvas->base.uses && !sl_frame.shadow && strip >= 0; strip--) {
        const sl_bin *bin = sl_frame.recorded + strip;
        if (!bin->covered || bin->first + 1 != bin->tail) {
            break;
        }
        const box_command *only = (const box_command *)*bin->first;
        if (only->head.draw != sl_draw_whole_rows || (box && only != box)) {
            break;
        }
        box = only;
        *color = box->paint;
    }
    return box ? (strip + 1) * sl_frame.strip_rows - command->origin_y : INT32_MAX;
}

int32_t sl_color_under(const sl_canvas *canvas, const sl_command *command) {
    const box_command *box = canvas->base.uses || sl_frame.shadow ? NULL : (const box_command *)sl_frame.latest;
    bool covers = box && box->head.draw == sl_draw_whole_rows && box->head.flags & SL_OPAQUE &&
                  box->head.right - box->head.left == canvas->width && box->head.top <= command->top &&
                  box->head.bottom >= command->bottom;
    return covers ? (uint16_t)box->paint : -1;
}
