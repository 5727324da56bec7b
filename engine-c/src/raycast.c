// Finds the wall that each column's ray meets on a grid.
#include "calls.generated.h"
#include "level_camera.h"

#define NEAREST_WALL 655
#define LARGEST_MAP 4096

// A ray's progress along one axis.
typedef struct {
    uint32_t next, delta; // the depth of the next grid line, and the depth between two
    int32_t step;         // from one cell to the next, in bytes
    int32_t left;         // steps before the edge of the map
} axis_walk;

// What every ray shares along one axis, for rays going up it and down it.
typedef struct {
    uint32_t to_line[2];
    int32_t step[2], left[2];
} axis_start;

static void start_axis(axis_start *start, int32_t position, int32_t size, int32_t step, bool on_map) {
    int32_t cell = position >> 16;
    uint32_t fraction = position & 0xffff;
    *start = (axis_start){{65536 - fraction, fraction}, {step, -step}, {on_map * (size - 1 - cell), on_map * cell}};
}

SL_INLINE axis_walk aim_axis(const axis_start *start, int32_t ray) {
    uint32_t speed = sl_abs(ray) < 256 ? 256 : sl_abs(ray), back = (uint32_t)ray >> 31;
    // 2^32 / speed, which has no room in the dividend.
    uint32_t delta = sl_udiv(-speed, speed) + 1, to_line = start->to_line[back];
    return (axis_walk){to_line * (delta >> 16) + (to_line * (delta & 0xffff) >> 16), delta, start->step[back],
                       start->left[back]};
}

// Steps from cell to cell until a wall, or the edge of the map, which is type 1. Returns the type times 2, plus 1
// for a wall across the y axis, and leaves the depth in `next` of the first walk.
uint32_t sl_march(const uint8_t *cell, axis_walk walks[2]);

#if !SL_RP2040
uint32_t sl_march(const uint8_t *cell, axis_walk walks[2]) {
    for (;;) {
        uint32_t side = walks[0].next >= walks[1].next;
        axis_walk *walk = &walks[side];
        uint32_t type = --walk->left < 0 ? 1 : *(cell += walk->step);
        if (type) {
            walks[0].next = walk->next;
            return type * 2 + side;
        }
        walk->next += walk->delta;
    }
}
#endif

// Where a ray met its wall: the position along it from its left end as seen, in the low 16 bits, and above that
// the result of sl_march.
static int32_t locate(const sl_raycast_args *a, int32_t column, uint32_t wall) {
    int32_t ray_x = a->lrx + column * a->srx, ray_y = a->lry + column * a->sry, depth = a->dist.data[column];
    int32_t along = wall & 1 ? a->posx + sl_mul_q16(depth, ray_x) : a->posy + sl_mul_q16(depth, ray_y);
    bool mirrored = wall & 1 ? ray_y >= 0 : ray_x < 0;
    return wall << 16 | (uint16_t)(mirrored ? ~along : along);
}

// Adds what the plain kernel lacks to one column.
__attribute__((noinline)) static void add_extras(const sl_raycast_args *a, int32_t column, uint32_t wall) {
    sl_level_camera *view = (sl_level_camera *)a->view.data;
    int32_t depth = a->dist.data[column];
    if (view) {
        view->reach = column == 0 ? depth : sl_max(view->reach, depth);
    }
    if (a->hits.data) {
        a->hits.data[column] = locate(a, column, wall);
    } else if (view) {
        a->col.data[column] = sl_blend(a->col.data[column], sl_fog(&view->fog_color, depth));
    }
}

// Merges neighbouring columns that look the same, and returns the number of runs.
static int32_t merge_runs(const sl_raycast_args *a) {
    const uint16_t *top = a->top.data, *bot = a->bot.data, *col = a->col.data;
    int32_t plane = sl_udiv(a->runs.length, 5), count = 0;
    for (int32_t first = 0, end; first < a->ncols; first = end) {
        uint32_t run_top = top[first], run_bot = bot[first], run_col = col[first];
        end = first + 1;
        while (end < a->ncols && top[end] == run_top && bot[end] == run_bot && col[end] == run_col) {
            end++;
        }
        if (count == plane) {
            return sl_fail("runs is too short");
        }
        uint16_t *run = a->runs.data + count++;
        run[0] = first * a->stride;
        run[plane] = end * a->stride;
        run[plane * 2] = run_top;
        run[plane * 3] = run_bot;
        run[plane * 4] = run_col;
    }
    return count;
}

SL_HOT int32_t sl_raycast(const sl_raycast_args *a) {
    uint32_t width = a->mw, height = a->mh, rows = a->sh;
    if (width - 1 >= LARGEST_MAP || height - 1 >= LARGEST_MAP || width * height > (uint32_t)a->map.length) {
        return sl_fail("map does not match mw and mh");
    }
    if (rows > 32767) {
        return sl_fail("sh is out of range");
    }
    bool on_map = (uint32_t)(a->posx >> 16) < width && (uint32_t)(a->posy >> 16) < height;
    const uint8_t *cell = a->map.data + on_map * ((a->posy >> 16) * width + (a->posx >> 16));
    axis_start starts[2];
    start_axis(&starts[0], a->posx, width, 1, on_map);
    start_axis(&starts[1], a->posy, height, width, on_map);
    for (int32_t column = 0; column < a->ncols; column++) {
        axis_walk walks[2] = {aim_axis(&starts[0], a->lrx + column * a->srx),
                              aim_axis(&starts[1], a->lry + column * a->sry)};
        uint32_t wall = sl_march(cell, walks);
        int32_t depth = sl_max(walks[0].next, NEAREST_WALL), size = sl_udiv(rows << 16, depth);
        int32_t top = (rows >> 1) - (size >> 1);
        a->dist.data[column] = depth;
        a->top.data[column] = sl_max(top, 0);
        a->bot.data[column] = sl_min(top + size, rows);
        a->col.data[column] = a->wcolors.data[(int32_t)(wall | 1) < a->wcolors.length ? wall : 2 + (wall & 1)];
        if (a->hits.data || a->view.data) {
            add_extras(a, column, wall);
        }
    }
    return a->runs.data ? merge_runs(a) : 0;
}
