#include "camera.h"
#include "calls.generated.h"
#include "fixed.h"

void sl_turn(sl_axes axes, const int32_t *angles) {
    static const uint8_t FROM_TOWARD[3][2] = {{2, 0}, {2, 1}, {1, 0}};
    for (int32_t i = 0; i < 3; i++) {
        if (angles[i] == 0) {
            continue;
        }
        int32_t sine = sl_sin(angles[i]), cosine = sl_cos(angles[i]);
        int32_t *from = axes[FROM_TOWARD[i][0]], *toward = axes[FROM_TOWARD[i][1]];
        for (int32_t k = 0; k < 3; k++) {
            int32_t old = from[k];
            from[k] = sl_mul_q16(old, cosine) + sl_mul_q16(toward[k], sine);
            toward[k] = sl_mul_q16(toward[k], cosine) - sl_mul_q16(old, sine);
        }
    }
}

void sl_along(sl_vector out, const sl_axes axes, const sl_vector vector) {
    for (int32_t i = 0; i < 3; i++) {
        out[i] = 0;
        for (int32_t k = 0; k < 3; k++) {
            out[i] += sl_mul_q16(axes[i][k], vector[k]);
        }
    }
}

void sl_to_camera(sl_vector out, const sl_camera *camera, const sl_vector point) {
    for (int32_t i = 0; i < 3; i++) {
        out[i] = 0;
        for (int32_t k = 0; k < 3; k++) {
            out[i] += sl_mul_q16(camera->world[k][i], point[k] - camera->eye[k]);
        }
    }
}

SL_HOT uint32_t sl_outside(const sl_camera *camera, const sl_vector point) {
    uint32_t planes = 0;
#pragma GCC unroll 5
    for (int32_t plane = SL_PLANES - 1; plane >= 0; plane--) {
        planes = planes * 2 + ((uint32_t)sl_inside(camera, point, plane) >> 31);
    }
    return planes;
}

SL_HOT uint32_t sl_to_screen(const sl_camera *camera, const sl_vector point) {
    int32_t depth = sl_max(point[2], 1), shift = 0;
    // With a depth of 16 bits, an offset of 8 depths times the focal length still fits.
    while (depth >> shift >> 16) {
        shift += 3;
    }
    depth >>= shift;
    // The added multiple of the depth makes the division round down on both sides of the centre.
    int32_t bias = (depth << 14) + (depth >> 1);
    uint32_t x = camera->centre[0] + sl_udiv(bias + (point[0] >> shift) * camera->focal, depth) - (1 << 14);
    uint32_t y = camera->centre[1] + sl_udiv(bias - (point[1] >> shift) * camera->focal, depth) - (1 << 14);
    return (x & 0xffff) | y << 16;
}

int32_t sl_camera_aim(const sl_camera_aim_args *a) {
    sl_camera *camera = (sl_camera *)a->camera.data;
    sl_axes own = {{65536, 0, 0}, {0, 65536, 0}, {0, 0, 65536}};
    sl_turn(own, (sl_vector){a->yaw, a->pitch, a->roll});
    camera->eye[0] = a->x;
    camera->eye[1] = a->y;
    camera->eye[2] = a->z;
    for (int32_t i = 0; i < 3; i++) {
        for (int32_t k = 0; k < 3; k++) {
            camera->world[i][k] = own[k][i];
        }
    }
    sl_along(camera->seen_light, own, camera->light);
    return 0;
}

int32_t sl_camera_project(const sl_camera_project_args *a) {
    const sl_camera *camera = (const sl_camera *)a->camera.data;
    for (int32_t i = 0; i < a->n; i++) {
        int32_t *out = a->out.data + i * 3;
        sl_vector point;
        sl_to_camera(point, camera, a->pts.data + i * 3);
        bool seen = !sl_outside(camera, point);
        int32_t pixel = seen ? sl_to_screen(camera, point) : 0;
        out[0] = (int16_t)pixel;
        out[1] = pixel >> 16;
        out[2] = seen ? point[2] : 0;
    }
    return 0;
}
