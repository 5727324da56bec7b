// Places a bitmap on a canvas: anchor, scale, rotation and flips become one mapping from pixels to texels.
#include "calls.generated.h"
#include "degrees.h"
#include "frame.h"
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

static void flip(sl_mapping *mapping, const sl_bitmap *bitmap) {
    if (mapping->style & SL_FLIP_X) {
        mirror(&mapping->u, &mapping->du, bitmap->width);
    }
    if (mapping->style & SL_FLIP_Y) {
        mirror(&mapping->v, &mapping->dv, bitmap->height);
    }
}

static int32_t commit_sprite(sl_canvas *canvas, upright_command *sprite) {
    flip(&sprite->mapping, sprite->bitmap);
    return sl_commit(canvas, &sprite->head);
}

// A small, plain sprite on the screen is a stamp, which lies in the bins of its strips and has no command:
//
//   | frame: 9 bits | y: 10 | x: 10 | SL_FLIP_Y | SL_FLIP_X | SL_STAMP |
//
// x and y are in the screen's pixels, plus LARGEST_STAMP.
#define LARGEST_STAMP SL_LARGEST_STAMP
#define STAMP_FRAMES 512
#define FLIPS (SL_FLIP_X | SL_FLIP_Y)
#define FLIP_SHIFT 21

SL_INLINE int32_t stamp_x(sl_ref stamp) {
    return ((uint32_t)stamp << 19 >> 22) - LARGEST_STAMP;
}

SL_INLINE int32_t stamp_y(sl_ref stamp) {
    return ((uint32_t)stamp << 9 >> 22) - LARGEST_STAMP;
}

__attribute__((noinline)) static void draw_stamp(sl_ref stamp, const sl_bitmap *bitmap, const sl_surface *strip) {
    int32_t x = stamp_x(stamp), y = stamp_y(stamp);
    sl_surface surface = {
        .origin = strip->origin,
        .stride = strip->stride,
        .left = sl_max(x, 0),
        .top = sl_max(y, strip->top),
        .right = sl_min(x + bitmap->width, strip->right),
        .bottom = sl_min(y + bitmap->height, strip->bottom),
    };
    sl_mapping mapping = {
        sl_bitmap_frame(bitmap, stamp >> 23),
        stamp << FLIP_SHIFT & FLIPS,
        0x8000 - x * 65536,
        0x8000 - y * 65536,
        65536,
        65536,
    };
    if (mapping.style) {
        flip(&mapping, bitmap);
    }
    if (surface.top < surface.bottom) {
        sl_draw_upright(bitmap, &mapping, &surface);
    }
}

#if SL_ON_BOARD
// In stamps.S. Paints stamps of one bitmap for as long as they are upright and within the strip's sides. Returns the
// reference after them, which may be `ref` itself.
const sl_ref *sl_paint_stamps(const sl_ref *ref, const sl_bin *bin, const sl_surface *strip, const sl_column_kit *kit);
#endif

const sl_ref *sl_draw_stamps(const sl_ref *ref, const sl_bin *bin, const sl_surface *strip) {
    const sl_bitmap *bitmap = (const sl_bitmap *)ref[1];
#if SL_ON_BOARD
    if (!(bitmap->width & 3) && !(*ref & FLIPS >> FLIP_SHIFT)) {
        sl_column_kit kit;
        sl_fit_columns(&kit, bitmap, strip->stride, !(bitmap->width & 7));
        const sl_ref *next = sl_paint_stamps(ref, bin, strip, &kit);
        if (next != ref) {
            return next;
        }
    }
#endif
    (void)bin;
    draw_stamp(*ref, bitmap, strip);
    return ref + 2;
}

// False if the sprite, which is as wide as its bitmap, needs a command.
__attribute__((noinline)) static bool record_stamp(const sl_blit_box_args *a) {
    const sl_canvas *canvas = a->canvas;
    sl_bitmap *bitmap = a->bitmap;
    if (a->height != bitmap->height || sl_max(a->width, a->height) > LARGEST_STAMP || a->style & ~FLIPS ||
        (uint32_t)a->frame >= (uint32_t)sl_min(bitmap->frames, STAMP_FRAMES) || !bitmap->enabled || canvas->base.uses ||
        !sl_frame.open || sl_frame.shadow) {
        return false;
    }
    int32_t x = a->x + canvas->origin_x, left = sl_max(x, 0), right = sl_min(x + a->width, canvas->width);
    int32_t y = a->y + canvas->origin_y, top = sl_max(y, 0), bottom = sl_min(y + a->height, canvas->height);
    if (left >= right || top >= bottom) {
        return true;
    }
    if (left < canvas->left || right > canvas->right || top < canvas->top || bottom > canvas->bottom) {
        return false;
    }
    uint32_t stamp = (uint32_t)a->frame << 23 | (y + LARGEST_STAMP) << 13 | (x + LARGEST_STAMP) << 3 |
                     a->style >> FLIP_SHIFT | SL_STAMP;
    int32_t first = sl_strip_of(top), last = sl_strip_of(bottom - 1);
    if (sl_bins_add(sl_frame.recorded + first, sl_frame.recorded + last, stamp, bitmap)) {
        sl_frame.used += (last - first + 1) * 2 * sizeof(sl_ref);
        sl_frame.latest = NULL;
        sl_frame.draw_stamps = sl_draw_stamps;
        sl_note_use(&bitmap->base);
    }
    return true;
}

#if SL_ON_BOARD
// Takes the place of an upright_command, for doubled.S.
typedef struct {
    sl_command head;
    const sl_bitmap *bitmap;
    const uint8_t *texels; // of the top row, from the first that shows
    int32_t top;
} doubled_command;
SL_LAYOUT(doubled_command);

void sl_draw_doubled_pal8(const void *command, const sl_surface *surface);
void sl_draw_doubled_pal4(const void *command, const sl_surface *surface);

// The short way for a sprite at twice its size, if its box holds whole eights of texels. A shadow would cut that box.
SL_INLINE bool take_doubled(upright_command *sprite, const sl_blit_box_args *a, const sl_box *box) {
    const sl_bitmap *bitmap = a->bitmap;
    const uint8_t *texels = sprite->mapping.texels;
    if (a->width != bitmap->width * 2 || a->height != bitmap->height * 2 || a->style || bitmap->key ||
        bitmap->format == SL_RGB565 || ((box->left - a->x) | (box->right - a->x)) & 15 ||
        ((uintptr_t)texels | bitmap->row_bytes) & 3 || sl_frame.shadow) {
        return false;
    }
    doubled_command *doubled = (doubled_command *)sprite;
    doubled->head.draw = bitmap->format == SL_PAL8 ? sl_draw_doubled_pal8 : sl_draw_doubled_pal4;
    doubled->texels = texels + ((box->left - a->x) >> bitmap->format);
    doubled->top = a->y;
    return true;
}
#endif

int32_t sl_blit_box(const sl_blit_box_args *a) {
    if (a->width == a->bitmap->width && record_stamp(a)) {
        return 0;
    }
    sl_box box;
    sl_box_at(&box, a->x, a->y, a->width, a->height);
    upright_command *sprite = begin_sprite(a, draw_upright, sizeof *sprite, &box);
    if (!sprite) {
        return 0;
    }
#if SL_ON_BOARD
    if (take_doubled(sprite, a, &box)) {
        return sl_commit(a->canvas, &sprite->head);
    }
#endif
    // Steps round down and pixels sample at their middles, so the last one stays inside the bitmap.
    sl_mapping *mapping = &sprite->mapping;
    mapping->du = sl_udiv(a->bitmap->width << 16, a->width);
    mapping->dv = sl_udiv(a->bitmap->height << 16, a->height);
    mapping->u = (mapping->du >> 1) - a->x * mapping->du;
    mapping->v = (mapping->dv >> 1) - a->y * mapping->dv;
    if (a->bitmap->key < 0 && (a->style & ~FLIPS) == 0) {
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

__attribute__((noinline)) static int32_t record_turned(const sl_blit_box_args *a, int32_t anchor_x, int32_t anchor_y,
                                                       int32_t scale, int32_t angle) {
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

// The anchor is a point of the picture, so it flips with it. Without one, the picture flips in place.
SL_INLINE int32_t anchor_of(int32_t anchor, int32_t size, bool flipped) {
    return flipped && anchor ? size - anchor : anchor;
}

int32_t sl_blit_scaled(const sl_blit_scaled_args *a) {
    const sl_bitmap *bitmap = a->bitmap;
    int32_t scale = sl_clamp(a->scale, 0, LARGEST_SCALE);
    int32_t anchor_x = anchor_of(bitmap->anchor_x, bitmap->width, a->style & SL_FLIP_X);
    int32_t anchor_y = anchor_of(bitmap->anchor_y, bitmap->height, a->style & SL_FLIP_Y);
    sl_blit_box_args box = {a->canvas, a->bitmap, a->x, a->y, bitmap->width, bitmap->height, a->frame, a->style};
    if (a->angle != 0) {
        return record_turned(&box, anchor_x, anchor_y, scale, a->angle);
    }
    if (anchor_x | anchor_y) {
        box.x = sl_add_saturated(a->x, -sl_mul_q16(anchor_x, scale));
        box.y = sl_add_saturated(a->y, -sl_mul_q16(anchor_y, scale));
    }
    box.width = (sl_mul_q16(bitmap->width * 2, scale) + 1) >> 1;
    box.height = (sl_mul_q16(bitmap->height * 2, scale) + 1) >> 1;
    return sl_blit_box(&box);
}

SL_LAYOUT(sl_blit_args);

// On a board, sl_blit is in stamps.S. It records the usual stamp itself, and leaves any other sprite to this.
int32_t sl_blit_any(const sl_blit_args *a) {
    const sl_bitmap *bitmap = a->bitmap;
    // A position that wraps here is far off the canvas either way.
    int32_t x = a->x - anchor_of(bitmap->anchor_x, bitmap->width, a->style & SL_FLIP_X);
    int32_t y = a->y - anchor_of(bitmap->anchor_y, bitmap->height, a->style & SL_FLIP_Y);
    return sl_blit_box(
        &(sl_blit_box_args){a->canvas, a->bitmap, x, y, bitmap->width, bitmap->height, a->frame, a->style});
}

#if !SL_ON_BOARD
int32_t sl_blit(const sl_blit_args *a) {
    return sl_blit_any(a);
}
#endif
