// A projected track, as track_project writes it into an int16 array. Point i is the near end of a segment, and
// point i + 1 its far end. The calls that read a view trust nothing in it.
#pragma once

#include "arith.h"

typedef struct {
    int16_t x_q4, y_q4, half_width_q4;
    int16_t clip; // the highest row that the road has reached by here
} sl_point;

typedef struct {
    int16_t first_segment; // the one that starts at point 0
    int16_t track_length;
    int16_t near_q8;   // from the camera to point 0, in segments
    int16_t player_q8; // from the camera to the position
    sl_point points[];
} sl_view;

#define SL_MAX_VIEW 512

SL_INLINE int32_t sl_view_segments(int32_t length) {
    return sl_min((length >> 2) - 2, SL_MAX_VIEW);
}

// The first row whose centre is not above y.
SL_INLINE int32_t sl_row_at(int32_t y_q4) {
    return (y_q4 + 7) >> 4;
}

// How many 16ths of fog lie on a segment. The table's last entry holds beyond its end.
SL_INLINE int32_t sl_fog_at(const sl_uint8s *fog, int32_t index) {
    return sl_min(fog->data[sl_min(index, fog->length - 1)], 16);
}

SL_INLINE int32_t sl_between(int32_t from, int32_t to, int32_t part_q8) {
    return from + ((to - from) * part_q8 >> 8);
}
