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
    const sheet_picture *picture;
    uint32_t row_q16, row_step_q16; // the picture's row at y = 0, which may have wrapped
    int32_t edge_q12;               // where the first run starts, counted from x = 0 the way that the runs go
    uint16_t scale_q12, tint;
    uint16_t room;                 // halfwords from the picture to the end of the sheet
    uint8_t haze, fade_and_colors; // the fade times 16, plus the number of colours
} cutout_command;
SL_LAYOUT(cutout_command);
SL_LAYOUT(sheet_picture);

// As sl_blend, with the tint's share worked out once.
SL_HOT void sl_hazed(uint16_t *out, const uint16_t *colors, int32_t count, uint32_t tint, uint32_t haze) {
    uint32_t keep = 32 - 2 * haze, added = (sl_swap(sl_pair(tint)) & SL_EVEN_CHANNELS) * 2 * haze + SL_EVEN_HALVES;
    for (int32_t at = count - 1; at >= 0; at--) {
        uint32_t sum = ((sl_swap(colors[at] * 0x10001u) & SL_EVEN_CHANNELS) * keep + added) >> 5 & SL_EVEN_CHANNELS;
        out[at] = sl_swap(sum | sum >> 16);
    }
}

SL_INLINE int32_t sheet_halfwords(const sl_bitmap *sheet) {
    return sl_min(sheet->width * sheet->height, 65535);
}

// Draws the pixels that an ordered dither leaves in. Columns count in the order of the runs, up to 0 at the far side of
// the surface. `flip` is -1 if they go left, where column c is at x = left + ~c.
SL_HOT static void draw_faded_runs(const cutout_command *cutout, const sl_surface *surface, int32_t flip) {
    static const uint16_t BAYER_ROWS[4] = {0xa280, 0x6e4c, 0x91b3, 0x5d7f};
    int32_t count = cutout->fade_and_colors & 15, fade = cutout->fade_and_colors >> 4;
    // A run may name a colour that its picture lacks.
    _Alignas(4) uint16_t colors[16];
    sl_fill(colors, 16, 0);
    sl_hazed(colors + 1, cutout->picture->colors, count, cutout->tint, cutout->haze);
    const uint16_t *row_starts = cutout->picture->colors + count;
    // One byte is kept back for the second half of a long run.
    const uint8_t *picture = (const uint8_t *)cutout->picture, *end = picture + cutout->room * 2 - 1;
    int32_t edge = flip ? surface->left : surface->right, start_q12 = cutout->edge_q12 - (flip ? -edge : edge) * 4096;
    for (int32_t y = surface->top; y < surface->bottom; y++) {
        const uint8_t *runs = picture + row_starts[(cutout->row_q16 + y * cutout->row_step_q16) >> 16];
        uint16_t *line = sl_at(surface, edge, y);
        uint32_t shown = 0;
        for (int32_t phase = 0; phase < 4; phase++) {
            shown |= ((BAYER_ROWS[y & 3] >> ((edge + (phase ^ flip)) & 3) * 4 & 15) >= fade) << phase;
        }
        for (int32_t at = surface->left - surface->right, to_q12 = start_q12; shown && at < 0 && runs < end;) {
            uint32_t run = *runs++, color = colors[run & 15];
            to_q12 += (run >> 4 ? run >> 4 : *runs++ + 16u) * cutout->scale_q12;
            int32_t to = sl_min(to_q12 >> 12, 0);
            for (; run & 15 && at < to; at++) {
                if (shown >> (at & 3) & 1) {
                    line[at ^ flip] = color;
                }
            }
            at = sl_max(at, to);
        }
    }
}

static void draw_faded(const void *command, const sl_surface *surface) {
    draw_faded_runs(command, surface, 0);
}

static void draw_faded_mirrored(const void *command, const sl_surface *surface) {
    draw_faded_runs(command, surface, -1);
}

// The same with no fade.
#if SL_ON_BOARD
void sl_draw_runs(const void *command, const sl_surface *surface);
void sl_draw_mirrored_runs(const void *command, const sl_surface *surface);
#else
#define sl_draw_runs draw_faded
#define sl_draw_mirrored_runs draw_faded_mirrored
#endif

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
    if (!sl_texture_ready(sheet)) {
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
    int32_t fade = sl_max(placing->fade, 0);
    sl_draw draw = fade       ? (mirrored ? draw_faded_mirrored : draw_faded)
                   : mirrored ? sl_draw_mirrored_runs
                              : sl_draw_runs;
    cutout_command *cutout = fade < 16 ? sl_begin(canvas, draw, sizeof *cutout, &box) : NULL;
    if (cutout) {
        uint32_t step = sl_udiv(picture->height << 16, height);
        cutout->head.sources = 1;
        cutout->sheet = sheet;
        cutout->picture = picture;
        cutout->row_q16 = (step >> 1) - (bottom - height) * step;
        cutout->row_step_q16 = step;
        cutout->edge_q12 = 2048 + (mirrored ? -left - width : left) * 4096;
        cutout->scale_q12 = scale;
        cutout->tint = placing->tint;
        cutout->room = sheet_halfwords(sheet) - start;
        cutout->haze = sl_clamp(placing->haze, 0, 16);
        cutout->fade_and_colors = fade << 4 | picture->color_count;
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
