// The two-sine road: where its edges lie on each row, and how a row is painted.
#include "calls.generated.h"
#include "degrees.h"
#include "span.h"

// One sine of the curvature: the wave at a distance, times its amplitude.
SL_HOT static int32_t bend(int32_t distance, int32_t frequency, int32_t amplitude) {
    int64_t phase = sl_mul64(distance, frequency);
    int32_t wave = sl_degree_sine((int32_t)(phase >> 20), ((uint32_t)phase >> 4) & 0xffff);
    return wave * (amplitude >> 15) + ((wave * (amplitude & 0x7fff)) >> 15);
}

SL_INLINE int32_t whole_pixels(int32_t q16) {
    return (q16 + (int32_t)((uint32_t)(q16 >> 31) >> 16)) >> 16;
}

SL_HOT int32_t sl_road_edges(const sl_road_edges_args *a) {
    const int32_t *cfg = a->cfg.data;
    int32_t x = a->cx0, slope = 0, curvature = 0, until_next = 1;
    for (int32_t i = sl_max(a->n, 0) - 1; i >= 0; i--) {
        if (--until_next == 0) {
            int32_t distance = a->dist + (cfg[6] - i) * cfg[4];
            curvature = bend(distance, cfg[0], cfg[2]) + bend(distance, cfg[1], cfg[3]);
            until_next = sl_max(cfg[5], 0);
        }
        slope += curvature;
        x += slope;
        a->rl.data[i] = whole_pixels(x - a->hw.data[i]);
        a->rr.data[i] = whole_pixels(x + a->hw.data[i]);
    }
    return 0;
}

enum { SKY, ROAD_A, ROAD_B, RUMBLE_A, RUMBLE_B, DASH };

typedef struct {
    int16_t left, right, edge_width;
    uint16_t dash_and_stripe; // the dash's half-width times 2, plus 1 on a stripe in the b colours
} road_row;

typedef struct {
    sl_command head;
    int16_t top, last_row; // rows past the last repeat it
    uint32_t pairs[5];     // the colours from ROAD_A on
    road_row rows[];
} road_command;

SL_INLINE void fill_between(uint16_t *line, int32_t left, int32_t right, uint32_t pair) {
    if (left < right) {
        sl_fill(line + left, right - left, pair);
    }
}

SL_HOT static void draw_road(const void *command, const sl_surface *surface) {
    const road_command *road = command;
    int32_t low = surface->left, width = surface->right - low;
    for (int32_t y = surface->top; y < surface->bottom; y++) {
        const road_row *row = &road->rows[sl_min(y - road->top, road->last_row)];
        int32_t left = row->left - low, right = row->right - low, edge = row->edge_width;
        if (right <= left) {
            continue;
        }
        uint16_t *line = sl_at(surface, low, y);
        const uint32_t *pairs = road->pairs + (row->dash_and_stripe & 1);
        fill_between(line, sl_max(left + edge, 0), sl_min(right - edge, width), pairs[0]);
        fill_between(line, sl_max(left, 0), sl_min(left + edge, width), pairs[RUMBLE_A - ROAD_A]);
        fill_between(line, sl_max(right - edge, 0), sl_min(right, width), pairs[RUMBLE_A - ROAD_A]);
        int32_t dash = row->dash_and_stripe >> 1;
        if (dash) {
            int32_t middle = (left + right) >> 1;
            fill_between(line, sl_max(middle - dash, 0), sl_min(middle + dash, width), road->pairs[DASH - ROAD_A]);
        }
    }
}

SL_HOT static void copy_rows(road_row *row, const sl_road_args *a, int32_t first, int32_t last) {
    const int16_t *tab = a->tab.data + first * 5;
    for (int32_t i = first; i <= last; i++, row++, tab += 5) {
        bool dashed = tab[4] & 1 && (a->d07 + tab[3]) & 256;
        row->left = a->rl.data[i];
        row->right = a->rr.data[i];
        row->edge_width = sl_max(tab[0], 0);
        row->dash_and_stripe = (dashed ? sl_max(tab[1], 0) * 2 : 0) + (~(a->d05 + tab[2]) >> 8 & 1);
    }
}

int32_t sl_road(const sl_road_args *a) {
    int32_t count = sl_min(sl_udiv(a->tab.length, 5), sl_min(a->rl.length, a->rr.length));
    int32_t horizon = -sl_clamp(a->ri0, -SL_FAR, count + SL_FAR);
    sl_record_box(a->canvas, &(sl_box){-SL_FAR, -SL_FAR, SL_FAR, horizon}, a->colors.data[SKY]);
    sl_box box = {-SL_FAR, horizon, SL_FAR, SL_FAR};
    road_command *road = sl_error ? NULL : sl_begin(a->canvas, draw_road, sizeof *road, &box);
    if (!road) {
        return 0;
    }
    int32_t first = sl_min(box.top - horizon, count - 1), last = sl_min(box.bottom - 1 - horizon, count - 1);
    if (!sl_resize(&road->head, sizeof *road + (last - first + 1) * sizeof(road_row))) {
        return 0;
    }
    road->top = box.top;
    road->last_row = last - first;
    for (int32_t i = ROAD_A; i <= DASH; i++) {
        road->pairs[i - ROAD_A] = sl_pair(a->colors.data[i]);
    }
    copy_rows(road->rows, a, first, last);
    return sl_commit(a->canvas, &road->head);
}
