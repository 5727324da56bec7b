// Finds the wall that each column's ray meets on a grid.
#include "calls.generated.h"
#include "level_camera.h"

#define LARGEST_MAP 4096
// Every so many columns a ray is cast. Those between are cast only if the two meet different faces.
#define SPARSE_COLUMNS 32

// What all the rays that go one way along an axis share.
typedef struct {
    uint32_t to_line; // from the eye to the first grid line
    int32_t step;     // from one cell to the next, in bytes
    int32_t left;     // steps before the edge of the map
} heading;
SL_LAYOUT(heading);

// The rays of one call. raycast.S knows this layout.
typedef struct {
    int32_t ray[2], ray_step[2];
    const uint8_t *cell;
    int32_t *depths;
    uint16_t *walls;        // a type times 2, plus 1 for a wall across the y axis
    heading headings[2][2]; // for each axis: up it, and down it
} ray_fan;
SL_LAYOUT(ray_fan);

// Follows a ray from cell to cell until a wall, or the edge of the map, which is type 1, and writes `column`. The ray
// has the x of one column's and the y of another's. Returns the face that it met:
//
//   | steps left along x, plus 1: 13 bits | along y: 14 | side |
uint32_t sl_cast_ray(const ray_fan *fan, int32_t column, int32_t x_column, int32_t y_column);

// Writes the columns between two, at least one, which are known to meet the same face as those.
void sl_follow_face(const ray_fan *fan, int32_t first, int32_t last, uint32_t face);

// raycast.S loads the fields in this order.
typedef struct {
    int32_t *depths;
    int32_t count;
    uint16_t *walls;
    const uint16_t *colors;
    uint16_t *tops, *bottoms;
    uint32_t known; // the walls that have a colour
    int32_t rows;
} wall_rows;
SL_LAYOUT(wall_rows);

// Turns depths into rows, and walls into colours, for at least one column.
void sl_measure_walls(const wall_rows *columns);

// raycast.S loads the fields in this order.
typedef struct {
    const uint16_t *tops, *bottoms, *colors; // each just past its last
    int32_t count;
    uint16_t *runs;
    int32_t plane, stride;
} run_maker;
SL_LAYOUT(run_maker);

// Merges neighbouring columns that look the same. Returns the number of runs, or 0 if a plane cannot hold them.
int32_t sl_merge_runs(const run_maker *maker);

SL_INLINE int32_t ray_of(const ray_fan *fan, int32_t axis, int32_t column) {
    return fan->ray[axis] + column * fan->ray_step[axis];
}

#if !SL_ON_BOARD
// The depth between two grid lines.
static uint32_t line_depth(uint32_t ray) {
    return (1ull << 32) / (ray < 256 ? 256 : ray);
}

uint32_t sl_cast_ray(const ray_fan *fan, int32_t column, int32_t x_column, int32_t y_column) {
    heading ways[2];
    uint32_t next[2], delta[2]; // the depth of the next grid line, and the depth between two
    for (int32_t axis = 0; axis < 2; axis++) {
        int32_t ray = ray_of(fan, axis, axis ? y_column : x_column);
        ways[axis] = fan->headings[axis][ray < 0];
        delta[axis] = line_depth(sl_abs(ray));
        next[axis] = (uint64_t)ways[axis].to_line * delta[axis] >> 16;
    }
    for (const uint8_t *cell = fan->cell;;) {
        uint32_t side = next[0] >= next[1];
        uint32_t type = --ways[side].left < 0 ? 1 : *(cell += ways[side].step);
        if (type) {
            fan->depths[column] = next[side];
            fan->walls[column] = type * 2 + side;
            return (ways[0].left + 1) << 15 | (ways[1].left + 1) << 1 | side;
        }
        next[side] += delta[side];
    }
}

void sl_follow_face(const ray_fan *fan, int32_t first, int32_t last, uint32_t face) {
    int32_t side = face & 1;
    const heading *way = &fan->headings[side][ray_of(fan, side, first) < 0];
    uint32_t lines = way->left - (side ? face << 17 >> 18 : face >> 15); // after the first, up to the face
    for (int32_t column = first + 1; column < last; column++) {
        uint32_t delta = line_depth(sl_abs(ray_of(fan, side, column)));
        fan->depths[column] = ((uint64_t)way->to_line * delta >> 16) + lines * delta;
        fan->walls[column] = fan->walls[first];
    }
}

void sl_measure_walls(const wall_rows *c) {
    for (int32_t i = 0; i < c->count; i++) {
        c->depths[i] = sl_max(c->depths[i], SL_NEAREST_WALL);
        c->walls[i] = c->colors[c->walls[i] < c->known ? c->walls[i] : 2 + (c->walls[i] & 1)];
        int32_t size = sl_udiv(c->rows << 16, c->depths[i]), top = (c->rows >> 1) - (size >> 1);
        c->tops[i] = sl_max(top, 0);
        c->bottoms[i] = sl_min(top + size, c->rows);
    }
}

int32_t sl_merge_runs(const run_maker *m) {
    int32_t made = 0;
    for (int32_t at = -m->count, end; at < 0; at = end) {
        if (made == m->plane) {
            return 0;
        }
        end = at + 1;
        while (end && m->tops[end] == m->tops[at] && m->bottoms[end] == m->bottoms[at] &&
               m->colors[end] == m->colors[at]) {
            end++;
        }
        uint16_t fields[] = {(m->count + at) * m->stride, (m->count + end) * m->stride, m->tops[at], m->bottoms[at],
                             m->colors[at]};
        for (int32_t i = 0; i < 5; i++) {
            m->runs[i * m->plane + made] = fields[i];
        }
        made++;
    }
    return made;
}
#endif

SL_INLINE uint32_t cast(const ray_fan *fan, int32_t column) {
    return sl_cast_ray(fan, column, column, column);
}

// Writes the columns between two that met the same face, if it is certain that they meet it too.
//
// Each step of a ray compares a depth that falls with the size of its x against one that falls with the size of its y.
// So its path lies between those of the two rays with the most x for the least y, and the other way round, rounding
// and all. If both end on one face, no whole cell fits between them, and it crosses only cells that they found open.
SL_LOOP static bool share_face(const ray_fan *fan, int32_t first, int32_t last, uint32_t face) {
    int32_t x = ray_of(fan, 0, first), y = ray_of(fan, 1, first), step_x = fan->ray_step[0], step_y = fan->ray_step[1];
    int32_t last_x = ray_of(fan, 0, last), last_y = ray_of(fan, 1, last);
    if (((x ^ last_x) | (y ^ last_y)) < 0) {
        return false;
    }
    // Usually one grows as the other shrinks, and those two rays are the ones already cast.
    if ((x ^ step_x ^ y ^ step_y) >= 0 && step_x && step_y &&
        (last - first < 4 || sl_cast_ray(fan, first + 1, first, last) != face ||
         sl_cast_ray(fan, first + 1, last, first) != face)) {
        return false;
    }
    sl_follow_face(fan, first, last, face);
    return true;
}

// Writes the columns between two that have been cast, of which there is at least one.
SL_HOT static void cast_between(const ray_fan *fan, int32_t first, uint32_t first_face, int32_t last,
                                uint32_t last_face) {
    while (first_face != last_face || !share_face(fan, first, last, last_face)) {
        int32_t middle = (first + last) >> 1;
        uint32_t face = cast(fan, middle);
        if (middle - first > 1) {
            cast_between(fan, first, first_face, middle, face);
        }
        if (last - middle == 1) {
            return;
        }
        first = middle;
        first_face = face;
    }
}

// Whether no ray and no depth can wrap, which share_face relies on. Depths can where a short ray crosses a large map.
static bool is_orderly(const ray_fan *fan, int32_t first, int32_t last) {
    bool is_long = false;
    for (int32_t axis = 0; axis < 2; axis++) {
        is_long |= sl_abs(ray_of(fan, axis, first)) >> 13 && sl_abs(ray_of(fan, axis, last)) >> 13;
    }
    return is_long && (sl_abs(fan->ray_step[0]) | sl_abs(fan->ray_step[1])) >> 24 == 0;
}

static void cast_fan(const ray_fan *fan, int32_t count) {
    uint32_t face = cast(fan, 0);
    for (int32_t first = 0, last; first < count - 1; first = last) {
        last = sl_min(first + SPARSE_COLUMNS, count - 1);
        last = is_orderly(fan, first, last) ? last : first + 1;
        uint32_t first_face = face;
        face = cast(fan, last);
        if (last - first > 1) {
            cast_between(fan, first, first_face, last, face);
        }
    }
}

static void set_headings(heading ways[2], int32_t position, int32_t size, int32_t step, bool on_map) {
    int32_t cell = position >> 16;
    uint32_t fraction = position & 0xffff;
    ways[0] = (heading){65536 - fraction, step, on_map * (size - 1 - cell)};
    ways[1] = (heading){fraction, -step, on_map * cell};
}

// Where each ray met its wall: the position along it from its left end as seen, in the low 16 bits, and above that
// the wall, which `col` holds so far.
SL_HOT static void locate_hits(const sl_raycast_args *a) {
    int32_t ray_x = a->lrx, ray_y = a->lry;
    for (int32_t column = 0; column < a->ncols; column++, ray_x += a->srx, ray_y += a->sry) {
        uint32_t wall = a->col.data[column];
        int32_t along = wall & 1 ? a->posx + sl_mul_q16(a->dist.data[column], ray_x)
                                 : a->posy + sl_mul_q16(a->dist.data[column], ray_y);
        bool mirrored = wall & 1 ? ray_y >= 0 : ray_x < 0;
        a->hits.data[column] = wall << 16 | (uint16_t)(mirrored ? ~along : along);
    }
}

// Tells the camera how far it sees. Flat walls take their fog here, and textured ones when they are drawn.
static void apply_camera(const sl_raycast_args *a, sl_level_camera *camera) {
    int32_t reach = 0;
    for (const int32_t *depth = a->dist.data, *end = depth + a->ncols; depth != end; depth++) {
        reach = sl_max(reach, *depth);
    }
    camera->reach = reach;
    for (int32_t column = 0; !a->hits.data && column < a->ncols; column++) {
        a->col.data[column] = sl_blend(a->col.data[column], sl_fog(&camera->fog_color, a->dist.data[column]));
    }
}

static int32_t make_runs(const sl_raycast_args *a) {
    int32_t count = a->ncols;
    run_maker maker = {a->top.data + count,
                       a->bot.data + count,
                       a->col.data + count,
                       count,
                       a->runs.data,
                       sl_udiv(a->runs.length, 5),
                       a->stride};
    int32_t made = sl_merge_runs(&maker);
    return made ? made : sl_fail("runs is too short");
}

int32_t sl_raycast(const sl_raycast_args *a) {
    uint32_t width = a->mw, height = a->mh, rows = a->sh;
    if (width - 1 >= LARGEST_MAP || height - 1 >= LARGEST_MAP || width * height > (uint32_t)a->map.length) {
        return sl_fail("map does not match mw and mh");
    }
    if (rows > 32767) {
        return sl_fail("sh is out of range");
    }
    if (a->ncols < 1) {
        return 0;
    }
    bool on_map = (uint32_t)(a->posx >> 16) < width && (uint32_t)(a->posy >> 16) < height;
    ray_fan fan;
    fan.ray[0] = a->lrx;
    fan.ray[1] = a->lry;
    fan.ray_step[0] = a->srx;
    fan.ray_step[1] = a->sry;
    fan.cell = a->map.data + on_map * ((a->posy >> 16) * width + (a->posx >> 16));
    fan.depths = a->dist.data;
    fan.walls = a->col.data;
    set_headings(fan.headings[0], a->posx, width, 1, on_map);
    set_headings(fan.headings[1], a->posy, height, width, on_map);
    cast_fan(&fan, a->ncols);
    if (a->hits.data) {
        locate_hits(a);
    }
    sl_measure_walls(&(wall_rows){a->dist.data, a->ncols, a->col.data, a->wcolors.data, a->top.data, a->bot.data,
                                  a->wcolors.length & ~1, rows});
    if (a->view.data) {
        apply_camera(a, (sl_level_camera *)a->view.data);
    }
    return a->runs.data ? make_runs(a) : 0;
}
