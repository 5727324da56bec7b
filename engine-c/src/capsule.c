#include "capsule.h"
#include "span.h"

void sl_girth_init(sl_girth *girth, int32_t radius, int32_t dx, int32_t dy) {
    // Lengthening a short direction keeps its rounded length from tilting the normal.
    if ((sl_abs(dx) | dy) < 256) {
        dy = dx == 0 ? 1 : dy * 64;
        dx *= 64;
    }
    int32_t length = sl_root(dx * dx + dy * dy);
    girth->radius = radius;
    girth->normal_x = sl_sdiv(radius * dy, length);
    girth->normal_y = sl_sdiv(radius * dx, length);
}

// Where a side (-1 left, 1 right) crosses the height y: on one end's circle, or on the straight part between.
SL_INLINE int32_t side_at(const sl_capsule *capsule, int32_t y, int32_t side) {
    const sl_girth *girth = &capsule->girth;
    int32_t along = y + side * girth->normal_y - capsule->y0;
    if ((uint32_t)along <= (uint32_t)(capsule->y1 - capsule->y0)) {
        return capsule->x0 + side * girth->normal_x + sl_mul_q16(along, capsule->slope);
    }
    int32_t rise = y - (along < 0 ? capsule->y0 : capsule->y1);
    int32_t reach = sl_root(sl_max(girth->radius * girth->radius - rise * rise, 0));
    return (along < 0 ? capsule->x0 : capsule->x1) + side * reach;
}

SL_HOT void sl_capsule_paint(const sl_capsule *capsule, const sl_surface *surface, uint32_t paint) {
    int32_t radius = capsule->girth.radius, bottom = sl_min(surface->bottom, (capsule->y1 + radius + 15) >> 4);
    for (int32_t y = sl_max(surface->top, (capsule->y0 - radius + 15) >> 4); y < bottom; y++) {
        sl_span(surface, y, (side_at(capsule, y * 16, -1) + 15) >> 4, (side_at(capsule, y * 16, 1) + 15) >> 4, paint);
    }
}
