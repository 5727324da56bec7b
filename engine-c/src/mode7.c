// Floors and ceilings. A screen row shows one depth, so it is a straight walk across the texture.
#include "calls.generated.h"
#include "interpolator.h"
#include "level_camera.h"
#include "texels.h"

// The unrolled loops take this many pixels at a time.
#define BLOCK 16
// With steps this short, most strides of a loop for tiles stay within one tile.
#define NEAR_STEP ((1u << SL_TEXTURE_BITS) / 12)
// With steps this short, in texels, blending each texel once is quicker than blending pairs of pixels.
#define MAGNIFIED_STEP ((1u << SL_TEXTURE_BITS) / 8 * 3)
#define KEYED_MAGNIFIED_STEP ((1u << SL_TEXTURE_BITS) / 4 * 3)
#define BYTE_VALUES 256

typedef struct {
    sl_command head;
    const sl_resource *source; // a tilemap, a bitmap, or nothing for a flat colour
    // Row y lies at depth z / |y * row_step + row_bias|, where column x sees eye + depth * (ray + x * ray_step).
    int32_t z, row_step, row_bias;
    int32_t eye[2], ray[2], ray_step[2];
    int32_t ray_shift; // what the products lack of SL_TEXTURE_BITS
    int32_t fog[3];
    uint32_t cell_lanes[2], texel_lanes[2];
    int32_t flat_from; // from this row on, `color` is all that lies beneath a transparent source
    uint16_t color, frame_shift;
} ground_command;

typedef struct texel_source texel_source;

// Paints pixels from the interpolators, and returns where it stopped. Those named for blocks or tiles take whole
// blocks at a word boundary, and stop short of an empty cell.
typedef uint16_t *texel_loop(uint16_t *pixels, uint16_t *end, const uint16_t *colors, const texel_source *source);
texel_loop sl_rgb565_blocks, sl_pal8_blocks, sl_pal4_blocks;
texel_loop sl_rgb565_tiles, sl_pal8_tiles, sl_pal4_tiles;
texel_loop sl_keyed_rgb565_blocks, sl_keyed_pal8_blocks, sl_keyed_pal4_blocks;
texel_loop sl_keyed_rgb565_tiles, sl_keyed_pal8_tiles, sl_keyed_pal4_tiles;
texel_loop sl_fogged_tiles;    // of RGB565; its colours are an sl_mix
texel_loop sl_magnified_tiles; // likewise, with a keyed_fog
texel_loop sl_walk_rgb565, sl_walk_pal8, sl_walk_pal4;

// Fog over RGB565, with `beneath` in place of its key.
typedef struct {
    sl_mix mix;
    uint32_t key, beneath;
} keyed_fog;
SL_LAYOUT(keyed_fog);
void sl_fogged_keyed_blocks(uint16_t *pixels, uint16_t *end, const keyed_fog *fog);

// Repeats 16 colours through a table of BYTE_VALUES, so that a 4-bit texel needs no mask.
void sl_repeat_colors(uint32_t *table);

// What a row's texels come from. mode7.S reads the first four words.
struct texel_source {
    uint32_t frames, frame_shift;
    int32_t key;
    uint32_t near; // whether the row's tiles are many pixels wide
    int32_t format;
    uint16_t *colors;
    texel_loop *blocks, *opaque_blocks;
    bool tiled;
};
SL_LAYOUT(texel_source);

// Any run of at least one pixel, in any format. A 4-bit texel's address counts half bytes.
static void walk(uint16_t *pixels, uint16_t *end, const texel_source *source) {
#if SL_ON_BOARD
    static texel_loop *const WALKS[] = {sl_walk_rgb565, sl_walk_pal8, sl_walk_pal4};
    WALKS[source->format](pixels, end, source->colors, source);
#else
    for (; pixels != end; pixels++) {
        uint32_t cell = *(const uint8_t *)sl_pop(&SL_INTERPOLATORS[0]);
        uintptr_t at = sl_pop(&SL_INTERPOLATORS[1]) + (cell << source->frame_shift);
        if (cell >= source->frames) {
            continue;
        }
        int32_t texel = source->format == SL_PAL4 ? sl_texel((const uint8_t *)(at >> 1), SL_PAL4, at & 1)
                                                  : sl_texel((const uint8_t *)at, source->format, 0);
        if (texel != source->key) {
            *pixels = source->colors ? source->colors[texel] : texel;
        }
    }
#endif
}

SL_INLINE int32_t depth_of(const ground_command *ground, int32_t y) {
    return sl_sdiv(ground->z, sl_abs(y * ground->row_step + ground->row_bias));
}

// sl_mul_q16, for a factor that is already in halves.
SL_INLINE uint32_t scale(int32_t high, uint32_t low, int32_t value) {
    return high * value + low * (value >> 16) + (low * (uint16_t)value >> 16);
}

// Points both interpolators at column x of a row.
SL_LOOP static void aim(const ground_command *ground, int32_t depth, int32_t x) {
    int32_t high = depth >> 16, low = (uint16_t)depth;
#pragma GCC unroll 2
    for (int32_t axis = 0; axis < 2; axis++) {
        bool one_cell = sl_needs_zero(ground->cell_lanes[axis]), one_texel = sl_needs_zero(ground->texel_lanes[axis]);
        uint32_t step = scale(high, low, ground->ray_step[axis]) << ground->ray_shift;
        SL_INTERPOLATORS[0].base[axis] = one_cell ? 0 : step;
        SL_INTERPOLATORS[1].base[axis] = one_texel ? 0 : step;
        uint32_t start = x * step + ground->eye[axis] + (scale(high, low, ground->ray[axis]) << ground->ray_shift);
        SL_INTERPOLATORS[0].accum[axis] = one_cell ? 0 : start;
        SL_INTERPOLATORS[1].accum[axis] = one_texel ? 0 : start;
    }
}

// Sets up the interpolators for a command's source.
__attribute__((noinline)) static void prepare(const ground_command *ground, const sl_bitmap *texture,
                                              const sl_tilemap *map, texel_source *source) {
    static const uint8_t ONLY_CELL = 0;
    source->frames = texture->frames;
    source->frame_shift = ground->frame_shift;
    source->key = texture->key;
    source->format = texture->format;
    source->colors = NULL;
    source->tiled = map;
    SL_INTERPOLATORS[0].base2 = (uintptr_t)(map ? map->cells : &ONLY_CELL);
    SL_INTERPOLATORS[1].base2 = (uintptr_t)texture->pixels << (texture->format == SL_PAL4);
    for (int32_t axis = 0; axis < 2; axis++) {
        SL_INTERPOLATORS[0].ctrl_lane[axis] = ground->cell_lanes[axis];
        SL_INTERPOLATORS[1].ctrl_lane[axis] = ground->texel_lanes[axis];
    }
#if SL_ON_BOARD
    static texel_loop *const BLOCKS[2][2][3] = {
        {{sl_rgb565_blocks, sl_pal8_blocks, sl_pal4_blocks}, {sl_rgb565_tiles, sl_pal8_tiles, sl_pal4_tiles}},
        {{sl_keyed_rgb565_blocks, sl_keyed_pal8_blocks, sl_keyed_pal4_blocks},
         {sl_keyed_rgb565_tiles, sl_keyed_pal8_tiles, sl_keyed_pal4_tiles}},
    };
    source->blocks = BLOCKS[texture->key >= 0][map != NULL][texture->format];
    source->opaque_blocks = BLOCKS[0][map != NULL][texture->format];
#endif
}

// A texture's colours in a fog, with `beneath` for its key unless that is -1. `table` has room for BYTE_VALUES of them.
__attribute__((noinline)) static uint16_t *colors_in(uint32_t fog, const sl_bitmap *texture, int32_t beneath,
                                                     uint32_t *table) {
    const sl_palette *palette = (const sl_palette *)texture->base.uses;
    uint16_t *colors = palette->colors;
    if (fog >= SL_NO_FOG && texture->format == SL_PAL8 && beneath < 0) {
        return colors;
    }
    int32_t count = sl_min(palette->length, texture->format == SL_PAL4 ? 16 : BYTE_VALUES);
    if ((uintptr_t)colors & 2 || count & 1) {
        sl_paint(memcpy(table, colors, count * 2), count, fog);
    } else {
        sl_mix mix = sl_mix_of(fog);
        sl_mix_pairs(table, (const uint32_t *)colors, count >> 1, &mix);
    }
    if (beneath >= 0 && texture->key < count) {
        ((uint16_t *)table)[texture->key] = sl_blend(beneath, fog);
    }
#if SL_ON_BOARD
    if (texture->format == SL_PAL4) {
        sl_repeat_colors(table);
    }
#endif
    return (uint16_t *)table;
}

#if SL_ON_BOARD
SL_INLINE uint16_t *draw_blocks(texel_loop *loop, uint16_t *pixels, uint16_t *end, const void *colors,
                                texel_source *source) {
    if (source->tiled) {
        sl_interpolator *cells = SL_INTERPOLATORS;
        source->near = (sl_abs(cells->base[0]) >> 1) + (sl_abs(cells->base[1]) >> 1) < NEAR_STEP / 2;
        // The loop for near tiles copies one interpolator's position to the other.
        for (int32_t i = 0; CHIP_LANES_ROTATE && i < 4; i++) {
            source->near &= !sl_needs_zero(SL_INTERPOLATORS[i >> 1].ctrl_lane[i & 1]);
        }
    }
    return loop(pixels, end, colors, source);
}

// The depth up to which sl_magnified_tiles is the quickest way through fog.
SL_INLINE int32_t magnified_depth(const ground_command *ground, const sl_bitmap *tiles) {
    uint32_t texels = sl_abs(ground->ray_step[0]) * tiles->width + sl_abs(ground->ray_step[1]) * tiles->height;
    return sl_udiv((tiles->key < 0 ? MAGNIFIED_STEP : KEYED_MAGNIFIED_STEP) << 8, texels | 1) << 8;
}

// Whether whole blocks of pixels, at a word boundary, are all of one colour.
SL_LOOP static bool is_flat(const uint32_t *pairs, const uint32_t *end) {
    uint32_t pair = sl_pair(*pairs);
    do {
#pragma GCC unroll 8
        for (int32_t i = 0; i < BLOCK / 2; i++) {
            if (pairs[i] != pair) {
                return false;
            }
        }
    } while ((pairs += BLOCK / 2) != end);
    return true;
}
#endif

// Paints any row, using the unrolled loops for as much of it as it can. `fog` is what the source's colours have in
// them already, and what shows through the ground has to be given.
__attribute__((noinline)) static void draw_ragged(const ground_command *ground, texel_source *source, uint16_t *row,
                                                  uint16_t *end, int32_t x, int32_t depth, uint32_t fog) {
    uint16_t *done = row, *fogged = row;
    aim(ground, depth, x);
#if SL_ON_BOARD
    if ((uintptr_t)row & 2) {
        sl_paint(row, 1, fog);
        walk(row, fogged = ++done, source);
    }
    uint16_t *last = done + ((end - done) & -BLOCK);
    if (last != done) {
        texel_loop *loop = source->blocks;
        if (fog < SL_NO_FOG && source->key >= 0) {
            // Most often a flat colour lies beneath, and then the key can simply stand for it.
            if (is_flat((const uint32_t *)done, (const uint32_t *)last)) {
                uint32_t color = sl_blend(*done, fog), period = source->format == SL_PAL4 ? 16 : BYTE_VALUES;
                for (uint32_t i = source->key; (uint32_t)source->key < period && i < BYTE_VALUES; i += period) {
                    source->colors[i] = color;
                }
                loop = source->opaque_blocks;
            } else {
                sl_paint(done, last - done, fog);
                fogged = last;
            }
        }
        done = draw_blocks(loop, done, last, source->colors, source);
        if (done == end) {
            return;
        }
        fogged = done > fogged ? done : fogged;
        aim(ground, depth, x + (done - row));
    }
#endif
    if (fogged != end) {
        sl_paint(fogged, end - fogged, fog);
    }
    if (done != end) {
        walk(done, end, source);
    }
}

#if SL_ON_BOARD
// The usual ground: whole blocks in every row, and no fog.
SL_LOOP static void draw_clear(const ground_command *ground, texel_source *source, const sl_surface *surface) {
    uint16_t *row = sl_at(surface, surface->left, surface->top);
    int32_t width = surface->right - surface->left;
    for (int32_t y = surface->top; y < surface->bottom; y++, row += surface->stride) {
        int32_t depth = depth_of(ground, y);
        aim(ground, depth, surface->left);
        uint16_t *done = draw_blocks(source->blocks, row, row + width, source->colors, source);
        if (done != row + width) {
            aim(ground, depth, surface->left + (done - row));
            walk(done, row + width, source);
        }
    }
}
#endif

SL_HOT static void draw_ground(const void *command, const sl_surface *surface) {
    const ground_command *ground = command;
    const sl_bitmap *texture = (const sl_bitmap *)ground->source;
    const sl_tilemap *map = texture && texture->base.kind == SL_TILEMAP ? (const sl_tilemap *)texture : NULL;
    texture = map ? sl_tilemap_tiles(map) : texture;
    texel_source source;
    if (texture) {
        prepare(ground, texture, map, &source);
    }
    int32_t width = surface->right - surface->left;
    uint16_t *row = sl_at(surface, surface->left, surface->top);
    bool foggy = ground->fog[2] > ground->fog[1];
    const sl_palette *palette = texture ? (const sl_palette *)texture->base.uses : NULL;
    uint32_t table[BYTE_VALUES / 2], table_fog = UINT32_MAX;
    // Fog goes into the palette, at no cost for each pixel, unless a row is the shorter of the two.
    bool tints = palette && sl_min(palette->length, BYTE_VALUES) <= sl_max(width, SL_MOST_TINTED);
    int32_t beneath = surface->top >= ground->flat_from ? ground->color : -1;
    // Where the palette is copied anyway, the key can simply stand for that colour.
    if (beneath >= 0 && palette && (texture->format == SL_PAL4 || (foggy && tints))) {
        source.key = -1;
#if SL_ON_BOARD
        source.blocks = source.opaque_blocks;
#endif
    } else if (palette) {
        beneath = -1;
    }
    // What lay beneath a texture there has not been painted: see commit.
    bool is_bare = surface->top >= ground->flat_from && !map && source.key >= 0;
#if SL_ON_BOARD
    bool whole = !(width & (BLOCK - 1) || (uintptr_t)row & 2 || surface->stride & 1);
    if (texture && !foggy && whole) {
        if (is_bare) {
            sl_flood(surface, ground->color);
        }
        source.colors = palette ? colors_in(SL_NO_FOG, texture, beneath, table) : NULL;
        draw_clear(ground, &source, surface);
        return;
    }
    // Whether there are loops that blend fog into RGB565 as they go.
    bool blends = texture && !palette && whole && (source.key < 0 ? map != NULL : beneath >= 0);
    int32_t magnified_to = blends ? magnified_depth(ground, texture) : 0;
#endif
    for (int32_t y = surface->top; y < surface->bottom; y++, row += surface->stride) {
        int32_t depth = depth_of(ground, y);
        uint32_t fog = foggy ? sl_fog(ground->fog, depth) : SL_NO_FOG, tint = tints ? fog : SL_NO_FOG;
        if (!texture || fog >> 16 == 0) {
            sl_fill(row, width, sl_pair(sl_blend(ground->color, fog)));
            continue;
        }
        if (tint != table_fog && palette) {
            source.colors = colors_in(table_fog = tint, texture, beneath, table);
        }
        uint16_t *done = row, *end = row + width;
#if SL_ON_BOARD
        if (fog != tint && blends && (depth < magnified_to || !map || source.key < 0)) {
            keyed_fog keyed = {sl_mix_of(fog), source.key, beneath};
            aim(ground, depth, surface->left);
            if (!map) {
                sl_fogged_keyed_blocks(row, end, &keyed);
                continue;
            }
            texel_loop *loop = depth < magnified_to ? sl_magnified_tiles : sl_fogged_tiles;
            if ((done = draw_blocks(loop, row, end, &keyed, &source)) == end) {
                continue;
            }
        }
#endif
        if (is_bare) {
            sl_fill(row, width, sl_pair(ground->color));
        }
        draw_ragged(ground, &source, done, end, surface->left + (done - row), depth, tint);
        if (fog != tint) {
            sl_paint(done, end - done, fog);
        }
    }
}

// Apart from its caller, which names a variable and so is always in RAM.
__attribute__((noinline)) static void take_source(ground_command *ground, const sl_bitmap *texture,
                                                  const sl_tilemap *map) {
    int32_t width = sl_exponent(texture->width), height = sl_exponent(texture->height);
    int32_t columns = sl_exponent(map ? map->columns : 1), rows = sl_exponent(map ? map->rows : 1);
    int32_t texel_shift = texture->format == SL_RGB565;
    // A row of one 4-bit texel is padded to a byte.
    int32_t row_shift = sl_max(width + texel_shift, texture->format == SL_PAL4);
    ground->head.sources = 1;
    ground->source = map ? &map->base : &texture->base;
    ground->frame_shift = row_shift + height;
    ground->texel_lanes[0] = sl_lane(SL_TEXTURE_BITS, width, texel_shift);
    ground->texel_lanes[1] = sl_lane(SL_TEXTURE_BITS, height, row_shift);
    ground->cell_lanes[0] = sl_lane(SL_TEXTURE_BITS + columns, columns, 0);
    ground->cell_lanes[1] = sl_lane(SL_TEXTURE_BITS + rows, rows, columns);
}

// Starts a command for rows of a source, which may be null. Null if nothing shows, or if the call has failed.
static ground_command *begin(sl_canvas *canvas, int32_t top, int32_t bottom, const sl_bitmap *texture,
                             const sl_tilemap *map) {
    ground_command *ground = sl_begin(canvas, draw_ground, sizeof *ground, &(sl_box){-SL_FAR, top, SL_FAR, bottom});
    texture = map ? sl_tilemap_tiles(map) : texture;
    if (!ground) {
        return NULL;
    }
    bool is_keyed = texture && texture->key >= 0;
    ground->flat_from = is_keyed ? sl_flat_from(canvas, &ground->head, &ground->color) : INT32_MAX;
    ground->head.flags = !texture || (!map && !is_keyed) ? SL_OPAQUE : 0;
    if (texture && sl_texture_ready(texture)) {
        take_source(ground, texture, map);
        if (map && map->high && !sl_error) {
            sl_fail("a ground's tilemap cannot have flips, or tiles past 255");
        }
    }
    return sl_error ? NULL : ground;
}

// A transparent texture paints a flat colour beneath it by itself, so it hides that too.
static int32_t commit(sl_canvas *canvas, ground_command *ground) {
    sl_command *head = &ground->head;
    sl_commit(canvas, head);
    if (ground->flat_from != INT32_MAX && ground->source->kind == SL_BITMAP &&
        head->right - head->left == canvas->width) {
        sl_cover_rows(sl_max(ground->flat_from + head->origin_y, head->top), head->bottom);
    }
    return 0;
}

SL_INLINE int32_t finer(int32_t q16) {
    return (uint32_t)q16 << (SL_TEXTURE_BITS - 16);
}

int32_t sl_mode7(const sl_mode7_args *a) {
    int32_t horizon = sl_clamp(a->horizon - a->y_off, -(1 << 30), SL_FAR);
    ground_command *ground = begin(a->canvas, horizon + 1, SL_FAR, a->texture, NULL);
    if (!ground) {
        return 0;
    }
    ground->z = a->z;
    ground->row_step = 1;
    ground->row_bias = -horizon;
    ground->eye[0] = finer(a->cam_x);
    ground->eye[1] = finer(a->cam_y);
    ground->ray[0] = a->rx0;
    ground->ray[1] = a->ry0;
    ground->ray_step[0] = a->rsx;
    ground->ray_step[1] = a->rsy;
    ground->ray_shift = SL_TEXTURE_BITS - 16;
    return commit(a->canvas, ground);
}

// Rays keep all of SL_TEXTURE_BITS here and pass through the middle of each pixel, so straight lines stay straight.
int32_t sl_ground(const sl_ground_args *a) {
    const sl_level_camera *view = (const sl_level_camera *)a->view.data;
    ground_command *ground = begin(a->canvas, a->top, a->bottom, a->texture, a->map);
    if (!ground) {
        return 0;
    }
    ground->z = sl_mul_q16(view->height, view->focal_y) * 2;
    ground->row_step = 2;
    ground->row_bias = 1 - 2 * view->horizon;
    if (!ground->source) {
        ground->color = a->color;
    }
    memcpy(ground->fog, &view->fog_color, sizeof ground->fog);
    const int32_t *eye = &view->x, *forward = &view->forward_x;
    for (int32_t axis = 0; axis < 2; axis++) {
        int32_t right = axis == 0 ? -view->forward_y : view->forward_x;
        int32_t step = sl_sdiv(finer(right) * 256, sl_max(view->focal_x >> 8, 1));
        ground->eye[axis] = finer(eye[axis]);
        ground->ray[axis] = finer(forward[axis]) + (step >> 1) - step * view->center;
        ground->ray_step[axis] = step;
    }
    return commit(a->canvas, ground);
}
