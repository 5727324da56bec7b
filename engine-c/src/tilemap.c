#include "calls.generated.h"
#include "texels.h"

int32_t sl_tilemap_init(const sl_tilemap_init_args *a) {
    if (a->columns < 1 || a->columns > 4096 || a->rows < 1 || a->rows > 4096) {
        return sl_fail("bad size");
    }
    if (a->cells.length < a->columns * a->rows) {
        return sl_fail("cells is too short");
    }
    sl_tilemap *map = sl_resource_create(&a->handle, SL_TILEMAP, a->tiles, a->cells.owner);
    if (map) {
        map->cells = a->cells.data;
        map->columns = a->columns;
        map->rows = a->rows;
    }
    return 0;
}

static uint8_t *find_cell(const sl_tilemap *map, uint32_t column, uint32_t row) {
    return column < map->columns && row < map->rows ? map->cells + row * map->columns + column : NULL;
}

int32_t sl_tile_get(const sl_tile_get_args *a) {
    const uint8_t *cell = find_cell(a->map, a->column, a->row);
    return cell ? *cell : -1;
}

int32_t sl_tile_set(const sl_tile_set_args *a) {
    uint8_t *cell = find_cell(a->map, a->column, a->row);
    if (!cell) {
        return sl_fail("the cell is off the map");
    }
    if (*cell != (uint8_t)a->tile) {
        sl_resource_touch(&a->map->base);
        *cell = a->tile;
    }
    return 0;
}

typedef struct {
    sl_command head;
    const sl_tilemap *map;
    int32_t x, y;
} tilemap_command;

static void draw_tilemap(const void *command, const sl_surface *surface) {
    const tilemap_command *placed = command;
    const sl_bitmap *tiles = sl_tilemap_tiles(placed->map);
    int32_t first_column = sl_udiv(surface->left - placed->x, tiles->width);
    int32_t row = sl_udiv(surface->top - placed->y, tiles->height);
    sl_surface part = *surface;
    sl_mapping mapping = {.du = 1 << 16, .dv = 1 << 16};
    for (int32_t top = placed->y + row * tiles->height; top < surface->bottom; top += tiles->height, row++) {
        const uint8_t *cell = find_cell(placed->map, first_column, row);
        part.top = sl_max(top, surface->top);
        part.bottom = sl_min(top + tiles->height, surface->bottom);
        mapping.v = -top * 65536;
        for (int32_t x = placed->x + first_column * tiles->width; x < surface->right; x += tiles->width, cell++) {
            if (*cell < tiles->frames) {
                part.left = sl_max(x, surface->left);
                part.right = sl_min(x + tiles->width, surface->right);
                mapping.texels = sl_bitmap_frame(tiles, *cell);
                mapping.u = -x * 65536;
                sl_draw_upright(tiles, &mapping, &part);
            }
        }
    }
}

int32_t sl_draw_tilemap(const sl_draw_tilemap_args *a) {
    const sl_bitmap *tiles = sl_tilemap_tiles(a->map);
    sl_box box;
    sl_box_at(&box, a->x, a->y, a->map->columns * tiles->width, a->map->rows * tiles->height);
    tilemap_command *placed =
        sl_bitmap_ready(tiles, 0) ? sl_begin(a->canvas, draw_tilemap, sizeof *placed, &box) : NULL;
    if (!placed) {
        return 0;
    }
    placed->head.sources = 1;
    placed->map = a->map;
    placed->x = a->x;
    placed->y = a->y;
    return sl_commit(a->canvas, &placed->head);
}
