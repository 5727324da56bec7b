#include "texels.h"
#include "interpolator.h"

static const uint8_t DITHER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

static int32_t dither_level(uint32_t style) {
    return style >> SL_DITHER_SHIFT & 15;
}

// Writes a bitmap's palette with a paint over it. False if it has none, or a longer one.
static bool tint_palette(uint16_t *tinted, const sl_bitmap *bitmap, uint32_t paint) {
    const sl_palette *palette = (const sl_palette *)bitmap->base.uses;
    if (!palette || palette->length > SL_MOST_TINTED) {
        return false;
    }
    sl_paint(memcpy(tinted, palette->colors, palette->length * 2), palette->length, paint);
    return true;
}

// White leaves a colour as it is.
static uint32_t multiply(uint32_t color, uint32_t light) {
    uint32_t a = sl_swap(color), b = sl_swap(light & 0xffff);
    uint32_t red = (a >> 11) * ((b >> 11) + 1) >> 5, green = (a >> 5 & 63) * ((b >> 5 & 63) + 1) >> 6;
    return sl_swap(red << 11 | green << 5 | (a & 31) * ((b & 31) + 1) >> 5);
}

void sl_draw_turned(const sl_bitmap *bitmap, const sl_mapping *mapping, int32_t du_row, int32_t dv_column,
                    const sl_surface *surface) {
    const uint16_t *colors = sl_bitmap_colors(bitmap);
    uint32_t style = mapping->style;
    for (int32_t y = surface->top; y < surface->bottom; y++) {
        uint32_t u = mapping->u + surface->left * mapping->du + y * du_row;
        uint32_t v = mapping->v + surface->left * dv_column + y * mapping->dv;
        uint16_t *pixel = sl_at(surface, surface->left, y);
        for (int32_t x = surface->left; x < surface->right; x++, pixel++, u += mapping->du, v += dv_column) {
            if (u >> 16 >= bitmap->width || v >> 16 >= bitmap->height) {
                continue;
            }
            int32_t texel = sl_texel(mapping->texels + (v >> 16) * bitmap->row_bytes, bitmap->format, u >> 16);
            if (texel == bitmap->key || DITHER[y & 3][x & 3] < dither_level(style)) {
                continue;
            }
            uint32_t color = style & SL_SOLID ? style & 0xffff : colors ? colors[texel] : (uint32_t)texel;
            color = style & SL_MULTIPLY ? multiply(color, style) : color;
            *pixel = style & SL_TINT          ? sl_blend(color, style)
                     : sl_transparency(style) ? sl_blend(*pixel, (style & ~0xffff) | color)
                                              : color;
        }
    }
}

// One row, or two that show the same texels. It runs from right to left, so the offset also counts the loop.
// texels.S loads the fields in this order.
typedef struct {
    int32_t key, du;
    const uint8_t *row;
    const uint16_t *colors;
    uint16_t *pixels, *below;
    uint32_t u;
    int32_t offset, step; // in bytes
} texel_run;
SL_LAYOUT(texel_run);

enum { SINGLE, TALL, DOUBLED };

#if SL_ON_BOARD
extern void (*const sl_texel_loops[3][3])(const texel_run *run);

SL_INLINE void copy_run(const texel_run *run, int32_t format, int32_t store) {
    sl_texel_loops[format][store](run);
}
#else
static void copy_run(const texel_run *run, int32_t format, int32_t store) {
    uint32_t u = run->u;
    for (int32_t x = run->offset / 2; x >= 0; x -= store == DOUBLED ? 2 : run->step / 2, u += run->du) {
        int32_t texel = sl_texel(run->row, format, u >> 16);
        for (int32_t i = 0; texel != run->key && i < 1 << store; i++) {
            (i & 1 ? run->below : run->pixels)[x + i / 2] = run->colors ? run->colors[texel] : texel;
        }
    }
}
#endif

// Aims a run at every `step`-th pixel from `left` up to `right`.
static void aim(texel_run *run, const sl_mapping *mapping, int32_t left, int32_t right, int32_t step) {
    int32_t last = (right - left - 1) & -step;
    run->u = mapping->u + (left + last) * mapping->du;
    run->du = -step * mapping->du;
    run->offset = last * 2;
    run->step = step * 2;
}

// Whether each texel is two pixels wide and fills one aligned word on every row.
static bool doubles(const sl_mapping *mapping, const sl_surface *surface) {
    int32_t u = mapping->u + surface->left * mapping->du;
    uintptr_t odd =
        (uintptr_t)sl_at(surface, surface->left, 0) >> 1 | surface->stride | (surface->right - surface->left);
    return sl_abs(mapping->du) == 0x8000 && u >> 16 == (u + mapping->du) >> 16 && !(odd & 1);
}

static void draw_scaled(const sl_bitmap *bitmap, const sl_mapping *mapping, const sl_surface *surface) {
    _Alignas(4) uint16_t tinted[SL_MOST_TINTED];
    uint32_t style = mapping->style;
    if (style & (SL_SOLID | SL_MULTIPLY) ||
        (style & SL_TINT ? !tint_palette(tinted, bitmap, style) : sl_transparency(style))) {
        sl_draw_turned(bitmap, mapping, 0, 0, surface);
        return;
    }
    int32_t level = dither_level(mapping->style), left = surface->left, right = surface->right;
    texel_run single, twice;
    single.key = bitmap->key;
    single.colors = style & SL_TINT ? tinted : sl_bitmap_colors(bitmap);
    aim(&single, mapping, left, right, 1);
    int32_t store = SINGLE;
    if (level == 0 && sl_abs(mapping->dv) < 0x10000) {
        twice = single;
        store = doubles(mapping, surface) ? DOUBLED : TALL;
        if (store == DOUBLED) {
            aim(&twice, mapping, left, right, 2);
            twice.step = 0x10001;
        }
    }
    int32_t v = mapping->v + surface->top * mapping->dv;
    for (int32_t y = surface->top; y < surface->bottom; y++, v += mapping->dv) {
        const uint8_t *row = mapping->texels + (v >> 16) * bitmap->row_bytes;
        uint16_t *pixels = sl_at(surface, left, y);
        if (store != SINGLE && y + 1 < surface->bottom && v >> 16 == (v + mapping->dv) >> 16) {
            twice.row = row;
            twice.pixels = pixels;
            twice.below = pixels + surface->stride;
            copy_run(&twice, bitmap->format, store);
            y++;
            v += mapping->dv;
            continue;
        }
        single.row = row;
        // A dithered row is up to four runs, each over every fourth pixel.
        for (int32_t x = left; x < sl_min(level ? left + 4 : left + 1, right); x++) {
            if (level) {
                if (DITHER[y & 3][x & 3] < level) {
                    continue;
                }
                aim(&single, mapping, x, right, 4);
            }
            single.pixels = pixels + (x - left);
            copy_run(&single, bitmap->format, SINGLE);
        }
    }
}

#if SL_ON_BOARD
// In columns.S. One paints whole columns. The other paints count_and_half / 2 pixels across, and starts in the high
// half of a byte if that is odd.
extern const void *const sl_column_loops[3][2][2];
void sl_paint_columns(const sl_column_kit *kit, const uint8_t *texels, uint16_t *pixels, const uint16_t *end);
void sl_paint_edge(const sl_column_kit *kit, const uint8_t *texels, uint16_t *pixels, int32_t count_and_half);

SL_HOT void sl_fit_columns(sl_column_kit *kit, const sl_bitmap *bitmap, int32_t stride, bool wide) {
    int32_t format = bitmap->format, key = bitmap->key;
    kit->format = format;
    kit->row_bytes = bitmap->row_bytes;
    kit->up = -2 * stride;
    kit->mask = kit->key = key;
    kit->lead = format >> 1;
    if (format != SL_RGB565) {
        kit->colors = (uintptr_t)((const sl_palette *)bitmap->base.uses)->colors;
        kit->mask = kit->key = sl_min(key, 256) * 2;
        // Wide columns read whole words, and know no key but 0.
        wide = wide && key <= 0 && !(((uintptr_t)bitmap->pixels | bitmap->frame_bytes | bitmap->row_bytes) << 30);
        if (wide) {
            kit->lead = format * 4 - 1;
            kit->mask = format == SL_PAL8 ? 255 * 2 : 15 * 2;
        }
        if (wide && key && format == SL_PAL4) {
            // Lane 0 moves a word on by one texel, and lane 1 looks up the second texel of that word.
            sl_interpolator *unit = SL_INTERPOLATORS;
            unit->ctrl_lane[0] = 31 << MASK_MSB | 4;
            unit->ctrl_lane[1] = CROSS_INPUT | 4 << MASK_MSB | 1 << MASK_LSB | 3;
            unit->base[0] = 0;
            unit->base[1] = kit->colors;
            kit->mask = (uintptr_t)unit;
        }
    }
    kit->pixel_step = 8 << wide;
    kit->texel_step = kit->pixel_step >> format;
    kit->loop = sl_column_loops[format][wide][key >= 0];
}

SL_INLINE const uint8_t *texel_at(const sl_column_kit *kit, const uint8_t *row, int32_t column) {
    return row + (column * 2 >> kit->format);
}

void sl_draw_plain(const sl_column_kit *kit, const uint8_t *row, int32_t column, uint16_t *pixels, int32_t width) {
    int32_t before = sl_min(-column & kit->lead, width);
    if (before) {
        sl_paint_edge(kit, texel_at(kit, row, column), pixels, before * 2 + (column & kit->format >> 1));
        width -= before;
        column += before;
        pixels += before;
    }
    int32_t middle = width & -(kit->pixel_step >> 1);
    if (middle) {
        sl_paint_columns(kit, texel_at(kit, row, column), pixels, pixels + middle);
    }
    if (width != middle) {
        sl_paint_edge(kit, texel_at(kit, row, column + middle), pixels + middle, (width - middle) * 2);
    }
}

static void draw_unscaled(const sl_bitmap *bitmap, const sl_mapping *mapping, const sl_surface *surface) {
    int32_t column = (uint16_t)((mapping->u >> 16) + surface->left), width = surface->right - surface->left;
    sl_column_kit kit;
    sl_fit_columns(&kit, bitmap, surface->stride, width >= 32 || !((column | width) & 7));
    kit.last_row = (surface->bottom - 1 - surface->top) * kit.row_bytes;
    sl_draw_plain(&kit, mapping->texels + ((mapping->v + surface->top * 0x10000) >> 16) * kit.row_bytes, column,
                  sl_at(surface, surface->left, surface->bottom - 1), width);
}
#endif

void sl_draw_upright(const sl_bitmap *bitmap, const sl_mapping *mapping, const sl_surface *surface) {
#if SL_ON_BOARD
    if (mapping->du == 0x10000 && mapping->dv == 0x10000 && mapping->style == 0 && surface->top < surface->bottom) {
        draw_unscaled(bitmap, mapping, surface);
        return;
    }
#endif
    draw_scaled(bitmap, mapping, surface);
}
