// The two-sine road: where its edges lie on each row, and how a row is painted.
#include "calls.generated.h"
#include "degrees.h"
#include "span.h"
#include "tables.generated.h"

// One sine of the curvature: the wave at a distance, times its amplitude.
static int32_t bend(int32_t distance, int32_t frequency, int32_t amplitude) {
    int64_t phase = sl_mul64(distance, frequency);
    int32_t wave = sl_degree_sine((int32_t)(phase >> 20), ((uint32_t)phase >> 4) & 0xffff);
    return wave * (amplitude >> 15) + ((wave * (amplitude & 0x7fff)) >> 15);
}

SL_INLINE int32_t whole_pixels(int32_t q16) {
    return (q16 + (int32_t)((uint32_t)(q16 >> 31) >> 16)) >> 16;
}

#if SL_ON_BOARD
#define TURN (360 << 20)

// A sine whose phase grows by the same amount at each bend. Phases are degrees with 20 bits of fraction.
typedef struct {
    int32_t phase, step; // within a TURN, and within half of one either way
    int32_t amplitude;
} sine_walk;
SL_LAYOUT(sine_walk);
SL_LAYOUT(sl_road_edges_args);

// In bends.S. `rows` share each bend, from 1 up to all of them.
void sl_bend_rows(const sl_road_edges_args *a, int32_t rows, const int16_t *sines, const sine_walk walks[2]);

// Whether the degrees of a phase have wrapped.
SL_INLINE bool wraps(int64_t phase) {
    return (uint32_t)((int32_t)(phase >> 51) + 1) > 1;
}

// A phase that has not, within its turn.
static int32_t within_turn(int64_t phase) {
    int32_t degrees = (int32_t)(phase >> 20) % 360;
    return (degrees + (degrees < 0 ? 360 : 0)) << 20 | (phase & 0xfffff);
}

// The short way, for a road along which neither the distance, a phase nor a product wraps. False for any other.
static bool walk_edges(const sl_road_edges_args *a, int32_t rows) {
    const int32_t *cfg = a->cfg.data;
    int32_t first = a->dist + (cfg[6] - a->n + 1) * cfg[4];
    int64_t last = first + sl_mul64(a->n, cfg[4]);
    if (last != (int32_t)last) {
        return false;
    }
    sine_walk walks[2];
    for (int32_t i = 0; i < 2; i++) {
        int64_t phase = sl_mul64(first, cfg[i]);
        if (wraps(phase) || wraps(sl_mul64(last, cfg[i])) || sl_abs(cfg[2 + i]) >> 16) {
            return false;
        }
        int32_t start = within_turn(phase), step = within_turn(sl_mul64(first + rows * cfg[4], cfg[i])) - start;
        walks[i] = (sine_walk){start, step + (step > TURN / 2 ? -TURN : step < -TURN / 2 ? TURN : 0), cfg[2 + i]};
    }
    sl_bend_rows(a, rows, DEGREE_SINES, walks);
    return true;
}
#endif

int32_t sl_road_edges(const sl_road_edges_args *a) {
    const int32_t *cfg = a->cfg.data;
    int32_t x = a->cx0, slope = 0, step = cfg[5] < 1 ? INT32_MAX : cfg[5];
#if SL_ON_BOARD
    if (a->n < 1 || walk_edges(a, sl_min(step, a->n))) {
        return 0;
    }
#endif
    for (int32_t i = a->n; i > 0;) {
        int32_t distance = a->dist + (cfg[6] - i + 1) * cfg[4], end = sl_max(i - step, 0);
        int32_t curvature = bend(distance, cfg[0], cfg[2]) + bend(distance, cfg[1], cfg[3]);
        do {
            int32_t half_width = a->hw.data[--i];
            slope += curvature;
            x += slope;
            a->rl.data[i] = whole_pixels(x - half_width);
            a->rr.data[i] = whole_pixels(x + half_width);
        } while (i != end);
    }
    return 0;
}

enum { SKY, ROAD_A, ROAD_B, RUMBLE_A, RUMBLE_B, DASH };

// road.S reads these as two words.
typedef struct {
    int16_t left, right;
    uint16_t edge_bytes;
    uint16_t dash_and_stripe; // the dash's half-width, plus STRIPE_B
} road_row;
SL_LAYOUT(road_row);

enum { STRIPE_B = 0x8000 };

// Each colour in both halves of a word.
typedef struct {
    struct {
        uint32_t road, rumble;
    } stripes[2];
    uint32_t dash, ground;
} road_pairs;
SL_LAYOUT(road_pairs);
SL_LAYOUT(sl_road_args);

typedef struct {
    sl_command head;
    int32_t top, end; // of its rows; any that follow repeat the last
    road_pairs pairs;
    road_row rows[];
} road_command;
SL_LAYOUT(road_command);

// Paints a surface that ends no later than the command's rows. A road that is SL_OPAQUE paints the ground too.
void sl_draw_road_rows(const void *command, const sl_surface *surface);

// Makes `count` rows, at least one, from the call's tables.
void sl_copy_road_rows(road_row *row, const sl_road_args *a, int32_t first, int32_t count);

#if !SL_ON_BOARD
void sl_draw_road_rows(const void *command, const sl_surface *surface) {
    const road_command *road = command;
    const road_pairs *pairs = &road->pairs;
    const road_row *row = &road->rows[surface->top - road->top];
    if (road->head.flags & SL_OPAQUE) {
        sl_flood(surface, (uint16_t)pairs->ground);
    }
    for (int32_t y = surface->top; y < surface->bottom; y++, row++) {
        int32_t left = row->left, right = row->right, edge = row->edge_bytes / 2, middle = (left + right) >> 1;
        int32_t dash = row->dash_and_stripe % STRIPE_B, stripe = row->dash_and_stripe / STRIPE_B;
        if (left < right) {
            sl_span(surface, y, left + edge, right - edge, (uint16_t)pairs->stripes[stripe].road);
            sl_span(surface, y, left, left + edge, (uint16_t)pairs->stripes[stripe].rumble);
            sl_span(surface, y, right - edge, right, (uint16_t)pairs->stripes[stripe].rumble);
            sl_span(surface, y, middle - dash, middle + dash, (uint16_t)pairs->dash);
        }
    }
}

void sl_copy_road_rows(road_row *row, const sl_road_args *a, int32_t first, int32_t count) {
    for (int32_t i = first; i < first + count; i++) {
        const int16_t *look = a->tab.data + i * 5;
        int32_t dash = (a->d07 + look[3]) & 256 && look[4] & 1 ? sl_max(look[1], 0) : 0;
        int32_t stripe = (a->d05 + look[2]) & 256 ? 0 : STRIPE_B;
        *row++ = (road_row){a->rl.data[i], a->rr.data[i], sl_max(look[0], 0) * 2, dash + stripe};
    }
}
#endif

// A road whose tables end above the bottom of the canvas.
static void draw_short_road(const void *command, const sl_surface *surface) {
    int32_t end = ((const road_command *)command)->end;
    sl_surface part = *surface;
    part.bottom = sl_min(surface->bottom, end);
    if (part.top < part.bottom) {
        sl_draw_road_rows(command, &part);
    }
    part.top = end - 1;
    part.bottom = end;
    for (int32_t y = sl_max(surface->top, end); y < surface->bottom; y++) {
        part.origin = (uintptr_t)sl_at(surface, 0, y - part.top);
        sl_draw_road_rows(command, &part);
    }
}

static void record_rows(const sl_road_args *a, int32_t horizon, int32_t count) {
    sl_box box = {-SL_FAR, horizon, SL_FAR, SL_FAR};
    road_command *road = sl_begin(a->canvas, sl_draw_road_rows, sizeof *road, &box);
    if (!road) {
        return;
    }
    int32_t first = sl_min(box.top - horizon, count - 1), last = sl_min(box.bottom - 1 - horizon, count - 1);
    road = sl_resize(&road->head, sizeof *road + (last - first + 1) * sizeof(road_row));
    if (!road) {
        return;
    }
    // The ground on the right of one row and on the left of the next is one run only if rows are whole.
    int32_t ground = box.right - box.left == a->canvas->width ? sl_color_under(a->canvas, &road->head) : -1;
    const uint16_t *colors = a->colors.data;
    road->head.flags = ground < 0 ? 0 : SL_OPAQUE;
    road->top = box.top;
    road->end = box.top + last - first + 1;
    if (road->end < box.bottom) {
        road->head.draw = draw_short_road;
    }
    for (int32_t stripe = 0; stripe < 2; stripe++) {
        road->pairs.stripes[stripe].road = sl_pair(colors[ROAD_A + stripe]);
        road->pairs.stripes[stripe].rumble = sl_pair(colors[RUMBLE_A + stripe]);
    }
    road->pairs.dash = sl_pair(colors[DASH]);
    road->pairs.ground = sl_pair(ground);
    sl_copy_road_rows(road->rows, a, first, last - first + 1);
    sl_commit(a->canvas, &road->head);
}

int32_t sl_road(const sl_road_args *a) {
    int32_t count = sl_min(sl_udiv(a->tab.length, 5), sl_min(a->rl.length, a->rr.length));
    int32_t horizon = -sl_clamp(a->ri0, -SL_FAR, count + SL_FAR);
    record_rows(a, horizon, count);
    return sl_error ? 0 : sl_record_box(a->canvas, &(sl_box){-SL_FAR, -SL_FAR, SL_FAR, horizon}, a->colors.data[SKY]);
}
