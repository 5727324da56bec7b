// Copying a bitmap's texels to a surface.
#pragma once

#include "span.h"

// A style is a paint, whose colour counts only with SL_SOLID, SL_TINT or SL_MULTIPLY, and these.
enum {
    SL_FLIP_X = 1 << 22,
    SL_FLIP_Y = 1 << 23,
    SL_SOLID = 1 << 24,    // every visible texel takes the paint's colour
    SL_DITHER_SHIFT = 25,  // 4 bits: how many pixels of every 16 are left out
    SL_TINT = 1 << 29,     // the paint goes over each visible texel, and the background never shows through
    SL_MULTIPLY = 1 << 30, // each texel is first multiplied by the paint's colour
};

// A palette up to this long is tinted on the stack, in place of every pixel.
#define SL_MOST_TINTED 64

// Where each pixel finds its texel, in 16.16. u and v belong to pixel (0, 0), and may have wrapped.
typedef struct {
    const uint8_t *texels;
    uint32_t style;
    int32_t u, v;
    int32_t du, dv; // what one column adds to u, and one row to v
} sl_mapping;

// Paints an upright bitmap. Every pixel of the surface must map to a texel.
void sl_draw_upright(const sl_bitmap *bitmap, const sl_mapping *mapping, const sl_surface *surface);

// Paints a turned one, in which a row also adds to u and a column to v. Pixels off the bitmap are left alone.
void sl_draw_turned(const sl_bitmap *bitmap, const sl_mapping *mapping, int32_t du_row, int32_t dv_column,
                    const sl_surface *surface);

#if SL_ON_BOARD
// What it takes to paint an unscaled bitmap in columns, each from its bottom row up. columns.inc loads the first four
// fields together.
typedef struct {
    uintptr_t colors;
    uintptr_t mask;                 // of an index; some loops have the key here, or the interpolator that finds colours
    int32_t row_bytes, up;          // from one row of texels to the next, and from a row of pixels to the one above
    const void *loop;               // paints one column
    int32_t texel_step, pixel_step; // in bytes, from one column to the next
    int32_t last_row;               // bytes from the top row's texels to the bottom row's; the caller sets it
    int32_t key;                    // doubled, if it is an index
    int32_t format;
    int32_t lead; // a column starts at a texel whose number has none of these bits
} sl_column_kit;
SL_LAYOUT(sl_column_kit);

// Columns are eight pixels `wide` if the bitmap suits that, and otherwise four. The kit lasts until something else uses
// the interpolators.
void sl_fit_columns(sl_column_kit *kit, const sl_bitmap *bitmap, int32_t stride, bool wide);

// Paints `width` pixels across, from texel `column` of the top row of texels. `pixels` are those of the bottom row.
void sl_draw_plain(const sl_column_kit *kit, const uint8_t *row, int32_t column, uint16_t *pixels, int32_t width);
#endif
