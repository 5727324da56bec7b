// A free 3D camera, as the SDK keeps it in an int32 array. The calls that read one trust nothing in it.
// In the world and in the camera's own space, x is to the right, y is up and z is forward.
#pragma once

#include "arith.h"

typedef int32_t sl_vector[3];

// Three directions in 16.16: where something's own x, y and z point.
typedef sl_vector sl_axes[3];

typedef struct {
    int32_t queued; // triangles
    int32_t focal;  // in pixels, up to SL_LONGEST_FOCAL
    int32_t centre[2], half_size[2];
    int32_t near, far, fog_start, fog_color;
    int32_t shade_color, ambient; // a face away from the light keeps `ambient` 32nds of its own colour
    sl_vector light;              // toward it, one unit long
    sl_vector eye;                // from here on, camera_aim writes
    sl_axes world;                // the world's axes in the camera's space
    sl_vector seen_light;
} sl_camera;

#define SL_LONGEST_FOCAL 2047

// The near plane, then four far outside the screen's sides. Within them, columns and rows fit 16 bits.
#define SL_PLANES 5

// Turns axes by a yaw to the right, then a pitch upward, then a roll to the right.
void sl_turn(sl_axes axes, const int32_t *angles);

// How far a vector goes along each of the axes.
void sl_along(sl_vector out, const sl_axes axes, const sl_vector vector);

// A point of the world in the camera's space.
void sl_to_camera(sl_vector out, const sl_camera *camera, const sl_vector point);

// Not negative for a point on the inner side of the plane.
SL_INLINE int32_t sl_inside(const sl_camera *camera, const sl_vector point, int32_t plane) {
    if (plane == 0) {
        return point[2] - camera->near;
    }
    int32_t aside = point[(plane - 1) >> 1] >> 3;
    return plane & 1 ? point[2] - aside : point[2] + aside;
}

// One bit for each plane that the point is outside.
uint32_t sl_outside(const sl_camera *camera, const sl_vector point);

// The column and row of a point within the planes, as the low and the high half of a word.
uint32_t sl_to_screen(const sl_camera *camera, const sl_vector point);
