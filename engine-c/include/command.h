// Recording: how a drawing call becomes a command, and what a command is given to paint on.
#pragma once

#include "arith.h"
#include "resource.h"

// The pixels that a command may paint, in the coordinates of its call. The box is never empty. It can start
// below zero, but stays within SL_FAR. Rows need not start on a word boundary.
typedef struct {
    uintptr_t origin; // the address that pixel (0, 0) would have
    int32_t stride;   // in pixels
    int32_t left, top, right, bottom;
} sl_surface;
SL_LAYOUT(sl_surface);

#define SL_FAR 40000

SL_INLINE uint16_t *sl_at(const sl_surface *surface, int32_t x, int32_t y) {
    return (uint16_t *)(surface->origin + (uintptr_t)((intptr_t)(y * surface->stride + x) * 2));
}

// Runs on either core, or on both at once, for any strips in any order. It writes only to the surface and its stack.
typedef void (*sl_draw)(const void *command, const sl_surface *surface);

enum {
    SL_OPAQUE = 1, // paints every pixel of its box, so whatever it covers need not be drawn
    SL_SHADOW = 2, // it is an sl_shadow
};

// A command is a multiple of the pointer size, and at most 12 KB:
//
//   | sl_command | `sources` pointers to resources | the rest of the payload |
//
// A command starts zeroed and holds copies of its tables. So two commands with equal bytes, whose sources
// have not changed, paint the same pixels, which is how unchanged strips are found.
typedef struct {
    sl_draw draw;
    uint16_t size;
    uint8_t sources;
    uint8_t flags;
    int16_t left, top, right, bottom; // the clipped box, in the canvas's pixels
    int16_t origin_x, origin_y;
} sl_command;
SL_LAYOUT(sl_command);

typedef struct {
    int32_t left, top, right, bottom;
} sl_box;
SL_LAYOUT(sl_box);

// The canvas's clip, in the coordinates of a call.
void sl_visible(const sl_canvas *canvas, sl_box *box);

// The box at (x, y) of the given size, safe for any integers.
void sl_box_at(sl_box *box, int32_t x, int32_t y, int32_t width, int32_t height);

// Starts a command of `size` bytes, header included, that paints only inside `box`, and cuts `box` to the clip.
// Null when nothing would show, or when the call has failed. A command that is never committed leaves no trace.
void *sl_begin(sl_canvas *canvas, sl_draw draw, uint32_t size, sl_box *box);

// Gives the command that was just begun room to grow to `size`, and returns where it is now. Null if the call has
// failed.
void *sl_reserve(sl_command *command, uint32_t size);

// Likewise, and changes its size, zeroing new bytes.
void *sl_resize(sl_command *command, uint32_t size);

// Narrows that command's box, for a call that learns its extent while it records.
void sl_narrow(sl_command *command, const sl_box *box);

// Has that command painted in the canvas's pixels, which always fit 16 bits. A call's own may not. Its payload, and
// any box that narrows it from here on, must have the origin added.
SL_INLINE void sl_drop_origin(sl_command *command) {
    command->origin_x = command->origin_y = 0;
}

// The second half of sl_commit, for a command whose bytes the list has already taken. No shadow may be open.
void sl_place(sl_canvas *canvas, sl_command *command);

// Adds the command to the frame, or paints it at once on an off-screen canvas. Returns 0.
int32_t sl_commit(sl_canvas *canvas, sl_command *command);

// Whether the canvas can take a command now. If not, the call has failed.
bool sl_accept(const sl_canvas *canvas);

// Names a command in the bins of its strips, or in that of the shadow that is open.
void sl_list_command(const sl_command *command);

// Says that the command which was just added to the screen paints every pixel of these rows. The strips within them
// then start their replay at it, unless the call has failed.
void sl_cover_rows(int32_t top, int32_t bottom);

// Paints the part of a command that lies on `target`, which is in the canvas's pixels.
void sl_run(const sl_command *command, const sl_surface *target);

SL_INLINE sl_resource *const *sl_sources(const sl_command *command) {
    return (sl_resource *const *)(command + 1);
}
