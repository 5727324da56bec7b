// A level camera over a flat world, which the ground, the walls and the billboards share.
#pragma once

#include "span.h"

// It lives in the game's int32 array. Pixels and the colour are whole numbers, and the rest is Q16.
typedef struct {
    int32_t x, y;
    int32_t forward_x, forward_y; // of length 1; to its right lies (-forward_y, forward_x)
    int32_t focal_x, focal_y;     // the pixels that one unit covers, across and up, at a depth of 1
    int32_t center, horizon;      // the pixel corner that the camera looks at
    int32_t top, bottom;          // the rows that walls and billboards may cover
    int32_t height;
    int32_t fog_color, fog_start, fog_end; // no fog unless it ends past its start
    int32_t reach;                         // nothing farther can be seen
} sl_level_camera;

#define SL_NO_FOG (32u << 16)

// The paint that fogs what lies at a depth. `fog` points at a view's fog_color, or at a copy of those three words.
uint32_t sl_fog(const int32_t *fog, int32_t depth);
