// The engine's objects. Each lives in a handle: an int32 array of SL_HANDLE_WORDS that the game holds.
#pragma once

#include "base.h"

// The first word of a handle, by which the glue knows its kind.
enum { SL_CANVAS = SL_FIRST_KIND, SL_BITMAP, SL_PALETTE, SL_TILEMAP };

typedef struct sl_resource {
    uint32_t kind;
    uint16_t changed;         // the epoch of the last write
    uint16_t used;            // the epoch of the last frame that pointed here
    struct sl_resource *uses; // what drawing this also reads: a bitmap's palette, a tilemap's tiles
    const void *owner;        // keeps the data alive
} sl_resource;
SL_LAYOUT(sl_resource);

typedef struct {
    sl_resource base;
    uint16_t *colors;
    int32_t length;
} sl_palette;
SL_LAYOUT(sl_palette);

enum { SL_RGB565, SL_PAL8, SL_PAL4 };

// Frames follow each other, unless they lie side by side in a sheet.
// Rows are whole bytes, and the left pixel of a 4-bit pair is the low nibble.
typedef struct {
    sl_resource base;
    uint8_t *pixels;
    int32_t key;         // the transparent index or colour, or -1
    int32_t frame_bytes; // from the start of one frame to the next
    uint16_t width, height, frames, row_bytes;
    int16_t anchor_x, anchor_y;
    uint8_t format;
    bool enabled, is_sheet;
} sl_bitmap;
SL_LAYOUT(sl_bitmap);

typedef struct {
    sl_resource base;
    uint8_t *cells; // row after row; a value with no frame in the tiles is an empty cell
    uint8_t *high;  // null, or a second byte for each cell: | flip y | flip x | diagonal | 5 more bits of its tile |
    const void *high_owner;
    uint16_t columns, rows;
} sl_tilemap;

// The screen, or a way to draw on the bitmap in `base.uses`.
typedef struct {
    sl_resource base;
    int16_t width, height;
    int16_t left, top, right, bottom; // the clip, in the canvas's pixels
    int16_t origin_x, origin_y;       // where a call's (0, 0) lands
} sl_canvas;
SL_LAYOUT(sl_canvas);

// Null for an RGB565 bitmap.
SL_INLINE const uint16_t *sl_bitmap_colors(const sl_bitmap *bitmap) {
    return bitmap->base.uses ? ((const sl_palette *)bitmap->base.uses)->colors : NULL;
}

SL_INLINE const uint8_t *sl_bitmap_frame(const sl_bitmap *bitmap, int32_t frame) {
    return bitmap->pixels + frame * bitmap->frame_bytes;
}

SL_INLINE const sl_bitmap *sl_tilemap_tiles(const sl_tilemap *map) {
    return (const sl_bitmap *)map->base.uses;
}

// The index or colour at column x of a row.
SL_INLINE int32_t sl_texel(const uint8_t *row, int32_t format, int32_t x) {
    if (format == SL_PAL4) {
        return (row[x >> 1] >> ((x & 1) * 4)) & 15;
    }
    return format == SL_PAL8 ? row[x] : ((const uint16_t *)row)[x];
}

// Whether the bitmap is loaded and has the frame. If not, the call has failed.
bool sl_bitmap_ready(const sl_bitmap *bitmap, int32_t frame);

// Likewise for a call that takes all its pixels as one block, which a sheet's are not.
bool sl_texture_ready(const sl_bitmap *bitmap);

// Turns an unused handle into a resource. Null if the call has failed.
void *sl_resource_create(const sl_int32s *handle, uint32_t kind, void *uses, const void *owner);

// Comes before every write: waits for a frame in flight that points to the resource, and notes the change.
void sl_resource_touch(sl_resource *resource);
