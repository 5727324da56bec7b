// Places a bitmap on a canvas: anchor, scale, rotation and flips become one mapping from pixels to texels.
#include "calls.generated.h"
#include "degrees.h"
#include "texels.h"

#define LARGEST_SCALE (256 << 16)
#define SMALLEST_TURNED_SCALE 256
#define DEGREES_PER_RADIAN_Q24 961263669

typedef struct {
    sl_command head;
    const sl_bitmap *bitmap;
    sl_mapping mapping;
} upright_command;

typedef struct {
    upright_command sprite;
    int32_t du_row, dv_column;
} turned_command;

static void draw_upright(const void *command, const sl_surface *surface) {
    const upright_command *sprite = command;
    sl_draw_upright(sprite->bitmap, &sprite->mapping, surface);
}

static void draw_turned(const void *command, const sl_surface *surface) {
    const turned_command *turned = command;
    sl_draw_turned(turned->sprite.bitmap, &turned->sprite.mapping, turned->du_row, turned->dv_column, surface);
}

static void *begin_sprite(const sl_blit_box_args *a, sl_draw draw, uint32_t size, sl_box *box) {
    upright_command *sprite = sl_bitmap_ready(a->bitmap, a->frame) ? sl_begin(a->canvas, draw, size, box) : NULL;
    if (sprite) {
        sprite->head.sources = 1;
        sprite->bitmap = a->bitmap;
        sprite->mapping.texels = sl_bitmap_frame(a->bitmap, a->frame);
        sprite->mapping.style = a->style;
    }
    return sprite;
}

// Turns a texel coordinate around within `size` texels.
static void mirror(int32_t *start, int32_t *step, int32_t size) {
    *start = size * 65536 - 1 - *start;
    *step = -*step;
}

static int32_t commit_sprite(sl_canvas *canvas, upright_command *sprite) {
    sl_mapping *mapping = &sprite->mapping;
    if (mapping->style & SL_FLIP_X) {
        mirror(&mapping->u, &mapping->du, sprite->bitmap->width);
    }
    if (mapping->style & SL_FLIP_Y) {
        mirror(&mapping->v, &mapping->dv, sprite->bitmap->height);
    }
    return sl_commit(canvas, &sprite->head);
}

int32_t sl_blit_box(const sl_blit_box_args *a) {
    sl_box box;
    sl_box_at(&box, a->x, a->y, a->width, a->height);
    upright_command *sprite = begin_sprite(a, draw_upright, sizeof *sprite, &box);
    if (!sprite) {
        return 0;
    }
    // Steps round down and pixels sample at their middles, so the last one stays inside the bitmap.
    sl_mapping *mapping = &sprite->mapping;
    mapping->du = sl_udiv(a->bitmap->width << 16, a->width);
    mapping->dv = sl_udiv(a->bitmap->height << 16, a->height);
    mapping->u = (mapping->du >> 1) - a->x * mapping->du;
    mapping->v = (mapping->dv >> 1) - a->y * mapping->dv;
    if (a->bitmap->key < 0 && (a->style & ~(SL_FLIP_X | SL_FLIP_Y)) == 0) {
        sprite->head.flags = SL_OPAQUE;
    }
    return commit_sprite(a->canvas, sprite);
}

// The least and the greatest of `factor` times a texel coordinate, which runs from -anchor to size - anchor.
static void add_extent(int32_t *low, int32_t *high, int32_t anchor, int32_t size, int32_t factor) {
    int32_t a = sl_mul_q16(-anchor, factor), b = sl_mul_q16(size - anchor, factor);
    *low = sl_add_saturated(*low, sl_min(a, b));
    *high = sl_add_saturated(*high, sl_max(a, b) + 1);
}

static int32_t record_turned(const sl_blit_box_args *a, int32_t anchor_x, int32_t anchor_y, int32_t scale,
                             int32_t angle) {
    int64_t degrees = sl_mul64(angle, DEGREES_PER_RADIAN_Q24);
    int32_t whole = (int32_t)(degrees >> 40), fraction = (degrees >> 24) & 0xffff;
    int32_t sine = sl_degree_sine(whole, fraction), cosine = sl_degree_sine(whole + 90, fraction);
    int32_t across = sl_mul_q16(cosine * 2, scale), down = sl_mul_q16(sine * 2, scale);
    sl_box box = {a->x, a->y, a->x, a->y};
    if (scale >= SMALLEST_TURNED_SCALE) {
        add_extent(&box.left, &box.right, anchor_x, a->bitmap->width, across);
        add_extent(&box.left, &box.right, anchor_y, a->bitmap->height, -down);
        add_extent(&box.top, &box.bottom, anchor_x, a->bitmap->width, down);
        add_extent(&box.top, &box.bottom, anchor_y, a->bitmap->height, across);
    }
    turned_command *turned = begin_sprite(a, draw_turned, sizeof *turned, &box);
    if (!turned) {
        return 0;
    }
    int32_t straight = sl_sdiv(cosine * 65536, scale), sideways = sl_sdiv(sine * 65536, scale);
    int32_t x = 1 - 2 * a->x, y = 1 - 2 * a->y; // the middle of pixel (0, 0), in half pixels from the anchor
    sl_mapping *mapping = &turned->sprite.mapping;
    mapping->u = anchor_x * 65536 + x * straight + y * sideways;
    mapping->v = anchor_y * 65536 - x * sideways + y * straight;
    mapping->du = mapping->dv = 2 * straight;
    turned->du_row = (a->style & SL_FLIP_X ? -2 : 2) * sideways;
    turned->dv_column = (a->style & SL_FLIP_Y ? 2 : -2) * sideways;
    return commit_sprite(a->canvas, &turned->sprite);
}

int32_t sl_blit_scaled(const sl_blit_scaled_args *a) {
    const sl_bitmap *bitmap = a->bitmap;
    int32_t scale = sl_clamp(a->scale, 0, LARGEST_SCALE);
    // The anchor is a point of the picture, so it flips with it. Without one, the picture flips in place.
    int32_t anchor_x = a->style & SL_FLIP_X && bitmap->anchor_x ? bitmap->width - bitmap->anchor_x : bitmap->anchor_x;
    int32_t anchor_y = a->style & SL_FLIP_Y && bitmap->anchor_y ? bitmap->height - bitmap->anchor_y : bitmap->anchor_y;
    sl_blit_box_args box = {a->canvas, a->bitmap, a->x, a->y, bitmap->width, bitmap->height, a->frame, a->style};
    if (a->angle != 0) {
        return record_turned(&box, anchor_x, anchor_y, scale, a->angle);
    }
    box.x = sl_add_saturated(a->x, -sl_mul_q16(anchor_x, scale));
    box.y = sl_add_saturated(a->y, -sl_mul_q16(anchor_y, scale));
    box.width = (sl_mul_q16(bitmap->width * 2, scale) + 1) >> 1;
    box.height = (sl_mul_q16(bitmap->height * 2, scale) + 1) >> 1;
    return sl_blit_box(&box);
}

int32_t sl_blit(const sl_blit_args *a) {
    return sl_blit_scaled(&(sl_blit_scaled_args){a->canvas, a->bitmap, a->x, a->y, 1 << 16, 0, a->frame, a->style});
}
