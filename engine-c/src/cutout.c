#include "cutout.h"
#include "calls.generated.h"
#include "span.h"

// A sheet is the pixels of an RGB565 bitmap, used as plain halfwords. Nothing in it is trusted.
//
//   sheet:   | count | where each picture starts... | pictures...
//   picture: | sheet_picture | its colours... | where each row starts, in bytes from the picture... | runs...
//   run:     one byte, length << 4 | colour, or for 16 pixels and more two bytes: colour, length - 16
//
// Colour 0 is clear and colour 1 is the first in the list. Equal rows share their runs.
typedef struct {
    uint16_t width, height, foot_q4, color_count;
    uint16_t half_size; // where the same picture at half the size starts, or 0
    uint16_t colors[];
} sheet_picture;

#define NOT_A_SHEET "sheet holds no cut-outs"
#define MAX_SIDE 2047
#define MAX_SCALE_Q12 0xffff
#define MAX_HALVINGS 8
// Below 1/sqrt(2), the picture at half the size is nearer to the size drawn.
#define HALVE_BELOW_Q12 2896

typedef struct {
    sl_command head;
    sl_bitmap *sheet;
    uint16_t start; // of the picture, in halfwords
    uint16_t scale_q12, tint;
    uint8_t haze, fade, color_count, mirrored;
    int32_t edge, top; // the column and row of the picture's first pixel
    uint32_t row_step_q16;
} cutout_command;

uint32_t sl_haze(uint32_t color, uint32_t tint, uint32_t haze) {
    return haze ? sl_blend(color, (tint & 0xffff) | (32 - 2 * haze) << 16) : color;
}

SL_INLINE int32_t sheet_halfwords(const sl_bitmap *sheet) {
    return sl_min(sheet->width * sheet->height, 65535);
}

// What is the same for every row of a strip. Columns count from the first visible one, in the order of the runs.
typedef struct {
    const uint8_t *end;
    int32_t start_q12, scale_q12, columns;
    int32_t direction; // in bytes
    uint16_t colors[16];
} run_state;

#if SL_RP2040
void sl_draw_runs(uint16_t *out, const uint8_t *runs, const run_state *state);
#else
static void sl_draw_runs(uint16_t *out, const uint8_t *runs, const run_state *state) {
    for (int32_t at = 0, to_q12 = state->start_q12; at < state->columns && runs < state->end;) {
        uint32_t run = *runs++;
        to_q12 += (run >> 4 ? run >> 4 : *runs++ + 16u) * state->scale_q12;
        for (int32_t to = sl_min(to_q12 >> 12, state->columns); at < to; at++) {
            if (run & 15) {
                out[at * state->direction / 2] = state->colors[run & 15];
            }
        }
    }
}
#endif

#define FADE_CHUNK 64

// Draws a row in pieces, and puts back the pixels that an ordered dither leaves out.
static void draw_faded(uint16_t *line, int32_t y, const uint8_t *runs, const cutout_command *cutout, run_state *state,
                       const sl_surface *surface) {
    static const uint16_t BAYER_ROWS[4] = {0xa280, 0x6e4c, 0x91b3, 0x5d7f};
    uint16_t under[FADE_CHUNK];
    for (int32_t left = surface->left; left < surface->right; left += FADE_CHUNK) {
        int32_t count = sl_min(surface->right - left, FADE_CHUNK), first = cutout->mirrored ? left + count - 1 : left;
        uint16_t *pixels = line + left;
        for (int32_t i = 0; i < count; i++) {
            under[i] = pixels[i];
        }
        state->columns = count;
        state->start_q12 = 2048 - (int32_t)(sl_abs(first - cutout->edge) << 12);
        sl_draw_runs(line + first, runs, state);
        for (int32_t phase = 0; phase < 4; phase++) {
            if ((BAYER_ROWS[y & 3] >> ((left + phase) & 3) * 4 & 15) < cutout->fade) {
                for (int32_t i = phase; i < count; i += 4) {
                    pixels[i] = under[i];
                }
            }
        }
    }
}

static void draw_cutout(const void *command, const sl_surface *surface) {
    const cutout_command *cutout = command;
    const sheet_picture *picture = (const sheet_picture *)(cutout->sheet->pixels + cutout->start * 2);
    int32_t first = cutout->mirrored ? surface->right - 1 : surface->left;
    run_state state;
    // One byte is kept back for the second half of a long run.
    state.end = cutout->sheet->pixels + sheet_halfwords(cutout->sheet) * 2 - 1;
    state.start_q12 = 2048 - (int32_t)(sl_abs(first - cutout->edge) << 12);
    state.scale_q12 = cutout->scale_q12;
    state.columns = surface->right - surface->left;
    state.direction = cutout->mirrored ? -2 : 2;
    for (int32_t i = 0; i < 15; i++) {
        state.colors[i + 1] = i < cutout->color_count ? sl_haze(picture->colors[i], cutout->tint, cutout->haze) : 0;
    }
    const uint16_t *rows = picture->colors + cutout->color_count;
    uint32_t row_q16 = (surface->top - cutout->top) * cutout->row_step_q16 + (cutout->row_step_q16 >> 1);
    uint16_t *line = sl_at(surface, 0, surface->top);
    for (int32_t y = surface->top; y < surface->bottom; y++) {
        const uint8_t *runs = (const uint8_t *)picture + rows[row_q16 >> 16];
        if (cutout->fade) {
            draw_faded(line, y, runs, cutout, &state, surface);
        } else {
            sl_draw_runs(line + first, runs, &state);
        }
        row_q16 += cutout->row_step_q16;
        line += surface->stride;
    }
}

// The picture that starts at a halfword of the sheet. Null if it does not fit there, and the call has failed.
static const sheet_picture *picture_at(const sl_bitmap *sheet, int32_t start) {
    const sheet_picture *picture = (const sheet_picture *)(sheet->pixels + start * 2);
    int32_t room = sheet_halfwords(sheet) - start - (int32_t)sizeof *picture / 2;
    if (room < 0 || picture->color_count > 15 || (picture->width | picture->height) > MAX_SIDE ||
        picture->color_count + picture->height > room) {
        sl_fail(NOT_A_SHEET);
        return NULL;
    }
    return picture;
}

int32_t sl_record_cutout(sl_canvas *canvas, sl_bitmap *sheet, const sl_placing *placing) {
    const uint16_t *index = (const uint16_t *)sheet->pixels;
    if (!sl_bitmap_ready(sheet, 0)) {
        return 0;
    }
    if (sheet->format != SL_RGB565) {
        return sl_fail(NOT_A_SHEET);
    }
    if (placing->picture < 0 || placing->picture >= sheet_halfwords(sheet) - 1 || placing->picture >= index[0]) {
        return sl_fail("picture is out of range");
    }
    bool mirrored = placing->scale_q12 < 0;
    int32_t scale = sl_min(sl_abs(placing->scale_q12), MAX_SCALE_Q12), start = index[1 + placing->picture];
    const sheet_picture *picture = picture_at(sheet, start);
    for (int32_t i = 0; i < MAX_HALVINGS && picture && picture->half_size && scale < HALVE_BELOW_Q12; i++) {
        start = picture->half_size;
        picture = picture_at(sheet, start);
        scale *= 2;
    }
    if (!picture) {
        return 0;
    }
    int32_t width = (picture->width * scale + 2048) >> 12, height = (picture->height * scale + 2048) >> 12;
    if (width == 0 || height == 0) {
        return 0;
    }
    int32_t foot_q4 = (uint32_t)picture->foot_q4 * scale >> 12, bottom = (placing->y_q4 + 7) >> 4;
    int32_t left = mirrored ? ((placing->x_q4 + foot_q4 + 8) >> 4) - width : (placing->x_q4 - foot_q4 + 8) >> 4;
    sl_box box = {left, bottom - height, left + width, sl_min(bottom, placing->clip)};
    cutout_command *cutout = placing->fade < 16 ? sl_begin(canvas, draw_cutout, sizeof *cutout, &box) : NULL;
    if (cutout) {
        cutout->head.sources = 1;
        cutout->sheet = sheet;
        cutout->start = start;
        cutout->scale_q12 = scale;
        cutout->tint = placing->tint;
        cutout->haze = sl_clamp(placing->haze, 0, 16);
        cutout->fade = sl_max(placing->fade, 0);
        cutout->color_count = picture->color_count;
        cutout->mirrored = mirrored;
        cutout->edge = mirrored ? left + width - 1 : left;
        cutout->top = bottom - height;
        cutout->row_step_q16 = sl_udiv(picture->height << 16, height);
        sl_commit(canvas, &cutout->head);
    }
    return sl_error ? 0 : width;
}

// Past this nothing can reach a canvas, and sixteen times it still fits.
SL_INLINE int32_t near_q4(int32_t pixels) {
    return sl_clamp(pixels, -(1 << 20), 1 << 20) * 16;
}

int32_t sl_cutout(const sl_cutout_args *a) {
    sl_placing placing = {a->picture, near_q4(a->x), near_q4(a->y), a->scale >> 4, SL_FAR, a->tint, a->haze, a->fade};
    sl_record_cutout(a->canvas, a->sheet, &placing);
    return 0;
}

int32_t sl_parallax(const sl_parallax_args *a) {
    // A first try that is wholly faded draws nothing, and gives the width.
    sl_placing placing = {a->picture, 0, near_q4(a->y), 4096, SL_FAR, a->tint, a->haze, 16};
    int32_t width = sl_record_cutout(a->canvas, a->sheet, &placing);
    if (width == 0) {
        return 0;
    }
    // Copies never overlap, which also bounds their number.
    int32_t period = sl_clamp(a->period, width, 1 << 20);
    sl_box visible;
    sl_visible(a->canvas, &visible);
    int32_t from = visible.left - width, offset = sl_smod(sl_smod(a->x, period) - from, period);
    placing.fade = a->fade;
    for (int32_t x = from + offset + (offset < 0 ? period : 0); x < visible.right + width && !sl_error; x += period) {
        placing.x_q4 = x * 16;
        sl_record_cutout(a->canvas, a->sheet, &placing);
    }
    return 0;
}
