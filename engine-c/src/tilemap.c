#include "calls.generated.h"
#include "texels.h"

// A cell of two bytes holds a tile's number below its three flips. A call has them where a style has its flips.
enum { NUMBER = 0x1fff, DIAGONAL = 0x2000, FLIP_X = 0x4000, FLIP_Y = 0x8000, FLIPS = 0xe000, FLIP_SHIFT = 8 };

static bool take_high(sl_tilemap *map, const sl_uint8s *high) {
    if (high->length < map->columns * map->rows) {
        return sl_fail("high is too short");
    }
    map->high = high->data;
    map->high_owner = high->owner;
    return true;
}

int32_t sl_tilemap_init(const sl_tilemap_init_args *a) {
    if (a->columns < 1 || a->columns > 4096 || a->rows < 1 || a->rows > 4096) {
        return sl_fail("bad size");
    }
    if (a->cells.length < a->columns * a->rows) {
        return sl_fail("cells is too short");
    }
    sl_tilemap shape = {.cells = a->cells.data, .columns = a->columns, .rows = a->rows};
    if (!a->high.data || take_high(&shape, &a->high)) {
        sl_tilemap *map = sl_resource_create(&a->handle, SL_TILEMAP, a->tiles, a->cells.owner);
        if (map) {
            shape.base = map->base;
            *map = shape;
        }
    }
    return 0;
}

int32_t sl_tilemap_widen(const sl_tilemap_widen_args *a) {
    sl_resource_touch(&a->map->base);
    take_high(a->map, &a->high);
    return 0;
}

// A cell's index, or -1 off the map.
static int32_t find_cell(const sl_tilemap *map, uint32_t column, uint32_t row) {
    return column < map->columns && row < map->rows ? (int32_t)(row * map->columns + column) : -1;
}

SL_INLINE uint32_t cell_at(const sl_tilemap *map, int32_t index) {
    return map->cells[index] | (map->high ? map->high[index] << 8 : 0);
}

int32_t sl_tile_get(const sl_tile_get_args *a) {
    int32_t index = find_cell(a->map, a->column, a->row);
    uint32_t cell = index < 0 ? NUMBER : cell_at(a->map, index);
    return (cell & NUMBER) == NUMBER ? -1 : (int32_t)((cell & NUMBER) | (cell & FLIPS) << FLIP_SHIFT);
}

int32_t sl_tile_set(const sl_tile_set_args *a) {
    sl_tilemap *map = a->map;
    int32_t index = find_cell(map, a->column, a->row);
    if (index < 0) {
        return sl_fail("the cell is off the map");
    }
    uint32_t cell = (uint8_t)a->tile;
    if (map->high) {
        cell =
            a->tile & ~(NUMBER | FLIPS << FLIP_SHIFT) ? NUMBER : (a->tile & NUMBER) | (a->tile >> FLIP_SHIFT & FLIPS);
    }
    if (cell & DIAGONAL && sl_tilemap_tiles(map)->width != sl_tilemap_tiles(map)->height) {
        return sl_fail("only square tiles can be turned");
    }
    if (cell_at(map, index) != cell) {
        sl_resource_touch(&map->base);
        map->cells[index] = cell;
        if (map->high) {
            map->high[index] = cell >> 8;
        }
    }
    return 0;
}

typedef struct {
    sl_command head;
    const sl_tilemap *map;
    int32_t x, y;
    uint16_t transparency, shown_count;
    uint16_t shown[];
} tilemap_command;

SL_INLINE uint32_t frame_of(const tilemap_command *placed, uint32_t cell) {
    uint32_t tile = cell & NUMBER;
    return tile < placed->shown_count ? placed->shown[tile] : tile;
}

// Paints pixels from the indices of an 8-bit bitmap, which are `step` bytes apart.
SL_INLINE void copy_indexed(uint16_t *pixel, const uint16_t *end, const uint8_t *texel, int32_t step,
                            const uint16_t *colors, int32_t key) {
    do {
        if (*texel != key) {
            *pixel = colors[*texel];
        }
        texel += step;
    } while (++pixel != end);
}

// The short way to paint an opaque 8-bit tile whose axes are swapped. `texels` is that of the part's corner.
SL_LOOP static void draw_swapped(const sl_bitmap *tiles, const uint8_t *texels, int32_t across, int32_t down,
                                 const sl_surface *part) {
    for (int32_t y = part->top; y < part->bottom; y++, texels += down) {
        copy_indexed(sl_at(part, part->left, y), sl_at(part, part->right, y), texels, across, sl_bitmap_colors(tiles),
                     tiles->key);
    }
}

// Paints the part of the tile at (x, y) that lies on the surface.
static void draw_tile(const tilemap_command *placed, uint32_t frame, uint32_t flips, int32_t x, int32_t y,
                      const sl_surface *band) {
    const sl_bitmap *tiles = sl_tilemap_tiles(placed->map);
    sl_surface part = *band;
    part.left = sl_max(x, band->left);
    part.right = sl_min(x + tiles->width, band->right);
    int32_t across = flips & FLIP_X ? -0x10000 : 0x10000, down = flips & FLIP_Y ? -0x10000 : 0x10000;
    int32_t column = -(flips & FLIP_X ? x + tiles->width - 1 : x) * across;
    int32_t row = -(flips & FLIP_Y ? y + tiles->height - 1 : y) * down;
    sl_mapping mapping = {sl_bitmap_frame(tiles, frame), placed->transparency << 16, column, row, across, down};
    if (flips & DIAGONAL && tiles->format == SL_PAL8 && !mapping.style && tiles->width == tiles->height) {
        int32_t u = (row + part.top * down) >> 16, v = (column + part.left * across) >> 16;
        draw_swapped(tiles, mapping.texels + v * tiles->row_bytes + u, (across >> 16) * tiles->row_bytes, down >> 16,
                     &part);
    } else if (flips & DIAGONAL) {
        sl_draw_turned(tiles, &(sl_mapping){mapping.texels, mapping.style, row, column, 0, 0}, down, across, &part);
    } else {
        sl_draw_upright(tiles, &mapping, &part);
    }
}

#if SL_ON_BOARD
// tiles.S copies the fields before the kit together.
typedef struct {
    intptr_t to_high; // from a cell to its second byte, or 0
    uint32_t shown_count;
    const uint16_t *shown;
    uint32_t frames, frame_bytes;
    const uint8_t *texels; // the band's top row, in the first frame
    int32_t width_bytes;   // of a tile's pixels
    sl_column_kit kit;
} tile_row;
SL_LAYOUT(tile_row);

// Paints `count` cells, at least one, until it meets one that is flipped. Returns how many are left.
int32_t sl_paint_tiles(const tile_row *row, const uint8_t *cells, uint16_t *pixels, int32_t count);

// The short way to paint opaque tiles that are a whole number of columns wide, from the cell `index` at (x, y) on.
SL_HOT static void draw_band(const tilemap_command *placed, tile_row *row, int32_t index, int32_t x, int32_t y,
                             const sl_surface *band) {
    const sl_tilemap *map = placed->map;
    int32_t width = row->width_bytes >> 1;
    uint16_t *line = sl_at(band, 0, band->bottom - 1);
    row->texels = sl_tilemap_tiles(map)->pixels + (band->top - y) * row->kit.row_bytes;
    row->kit.last_row = (band->bottom - 1 - band->top) * row->kit.row_bytes;
    for (; x < band->right; x += width, index++) {
        if (x >= band->left && x + width <= band->right) {
            int32_t count = sl_udiv(band->right - x, width);
            count -= sl_paint_tiles(row, map->cells + index, line + x, count);
            index += count;
            if ((x += count * width) == band->right) {
                return;
            }
        }
        uint32_t cell = cell_at(map, index), frame = frame_of(placed, cell);
        if (frame >= row->frames) {
            continue;
        }
        if (cell & FLIPS) {
            // No flip takes the loop that uses an interpolator, so the kit lasts.
            draw_tile(placed, frame, cell, x, y, band);
            continue;
        }
        int32_t left = sl_max(x, band->left);
        sl_draw_plain(&row->kit, row->texels + frame * row->frame_bytes, left - x, line + left,
                      sl_min(x + width, band->right) - left);
    }
}
#endif

// Paints one row of pixels from plain 8-bit tiles that are too narrow to be worth a call each. It starts `skipped`
// pixels into the first cell. `texels` is that row of the first frame.
SL_LOOP static void draw_narrow_tiles(const sl_bitmap *tiles, const uint8_t *cell, const uint8_t *texels,
                                      int32_t skipped, uint16_t *pixel, uint16_t *end) {
    const uint16_t *colors = sl_bitmap_colors(tiles);
    for (uint16_t *next = pixel + tiles->width - skipped; pixel < end; pixel = next, next += tiles->width) {
        uint32_t tile = *cell++;
        if (tile < tiles->frames) {
            copy_indexed(pixel, next < end ? next : end, texels + tile * tiles->frame_bytes + skipped, 1, colors,
                         tiles->key);
        }
        skipped = 0;
    }
}

SL_HOT static void draw_tilemap(const void *command, const sl_surface *surface) {
    const tilemap_command *placed = command;
    const sl_bitmap *tiles = sl_tilemap_tiles(placed->map);
    int32_t first_column = sl_udiv(surface->left - placed->x, tiles->width);
    int32_t row = sl_udiv(surface->top - placed->y, tiles->height);
    sl_surface band = {surface->origin, surface->stride, surface->left, 0, surface->right, 0};
    bool narrow = tiles->width < 8 && tiles->format == SL_PAL8 && !placed->map->high && !placed->transparency &&
                  !placed->shown_count;
#if SL_ON_BOARD
    bool in_columns = !placed->transparency && !(tiles->width & 3);
    tile_row whole;
    if (in_columns) {
        whole.to_high = placed->map->high ? placed->map->high - placed->map->cells : 0;
        whole.shown_count = placed->shown_count;
        whole.shown = placed->shown;
        whole.frames = tiles->frames;
        whole.frame_bytes = tiles->frame_bytes;
        whole.width_bytes = tiles->width * 2;
        sl_fit_columns(&whole.kit, tiles, surface->stride, !(tiles->width & 7));
        in_columns = !placed->map->high || whole.to_high;
    }
#endif
    int32_t left = placed->x + first_column * tiles->width;
    for (int32_t top = placed->y + row * tiles->height; top < surface->bottom; top += tiles->height, row++) {
        int32_t index = row * placed->map->columns + first_column;
        band.top = sl_max(top, surface->top);
        band.bottom = sl_min(top + tiles->height, surface->bottom);
#if SL_ON_BOARD
        if (in_columns) {
            draw_band(placed, &whole, index, left, top, &band);
            continue;
        }
#endif
        for (int32_t y = band.top; narrow && y < band.bottom; y++) {
            draw_narrow_tiles(tiles, placed->map->cells + index, tiles->pixels + (y - top) * tiles->row_bytes,
                              band.left - left, sl_at(&band, band.left, y), sl_at(&band, band.right, y));
        }
        for (int32_t x = left; !narrow && x < surface->right; x += tiles->width, index++) {
            uint32_t cell = cell_at(placed->map, index), frame = frame_of(placed, cell);
            if (frame < tiles->frames) {
                draw_tile(placed, frame, cell, x, top, &band);
            }
        }
    }
}

int32_t sl_draw_tilemap(const sl_draw_tilemap_args *a) {
    const sl_bitmap *tiles = sl_tilemap_tiles(a->map);
    int32_t shown_count = sl_min(a->shown.length, tiles->frames);
    sl_box box;
    sl_box_at(&box, a->x, a->y, a->map->columns * tiles->width, a->map->rows * tiles->height);
    tilemap_command *placed =
        sl_bitmap_ready(tiles, 0) ? sl_begin(a->canvas, draw_tilemap, sizeof *placed + shown_count * 2, &box) : NULL;
    if (!placed) {
        return 0;
    }
    placed->head.sources = 1;
    placed->map = a->map;
    placed->x = a->x;
    placed->y = a->y;
    placed->transparency = sl_min(sl_transparency(a->style), 32);
    placed->shown_count = shown_count;
    for (int32_t i = 0; i < shown_count; i++) {
        placed->shown[i] = a->shown.data[i];
    }
    return sl_commit(a->canvas, &placed->head);
}
