#include "frame.h"
#include "span.h"

void sl_visible(const sl_canvas *canvas, sl_box *box) {
    box->left = canvas->left - canvas->origin_x;
    box->top = canvas->top - canvas->origin_y;
    box->right = canvas->right - canvas->origin_x;
    box->bottom = canvas->bottom - canvas->origin_y;
}

void sl_box_at(sl_box *box, int32_t x, int32_t y, int32_t width, int32_t height) {
    box->left = x;
    box->top = y;
    box->right = sl_add_saturated(x, width);
    box->bottom = sl_add_saturated(y, height);
}

bool sl_accept(const sl_canvas *canvas) {
    if (sl_frame.shadow && sl_frame.shadow_canvas != canvas) {
        return sl_fail("a shadow is open on another canvas");
    }
    if (!sl_frame.open && !canvas->base.uses) {
        return sl_fail("draw on the screen only in draw()");
    }
    // Between frames the list is scratch space for off-screen canvases.
    if (!sl_frame.open && !sl_frame.shadow) {
        sl_frame.finished = false;
        sl_list_restart();
    }
    return true;
}

// Zeroes the command's bytes from `from` on.
static void extend(sl_command *command, uint32_t from, uint32_t size) {
    size = (size + sizeof(void *) - 1) & ~(sizeof(void *) - 1);
    if (size > from) {
        sl_fill((uint16_t *)command + from / 2, (size - from) / 2, 0);
    }
    command->size = size;
}

#if !SL_ON_BOARD
void *sl_begin(sl_canvas *canvas, sl_draw draw, uint32_t size, sl_box *box) {
    if (!sl_accept(canvas)) {
        return NULL;
    }
    int32_t x = canvas->origin_x, y = canvas->origin_y;
    box->left = sl_max(box->left, canvas->left - x);
    box->top = sl_max(box->top, canvas->top - y);
    box->right = sl_min(box->right, canvas->right - x);
    box->bottom = sl_min(box->bottom, canvas->bottom - y);
    if (box->left >= box->right || box->top >= box->bottom || !sl_list_fits(size)) {
        return NULL;
    }
    sl_command *command = (sl_command *)sl_frame.free;
    extend(command, 0, size);
    command->draw = draw;
    command->left = box->left + x;
    command->top = box->top + y;
    command->right = box->right + x;
    command->bottom = box->bottom + y;
    command->origin_x = x;
    command->origin_y = y;
    return command;
}
#endif

void *sl_reserve(sl_command *command, uint32_t size) {
    if (!sl_list_fits(size)) {
        return NULL;
    }
    return sl_frame.free == (uint8_t *)command ? command : memcpy(sl_frame.free, command, command->size);
}

void *sl_resize(sl_command *command, uint32_t size) {
    command = sl_reserve(command, size);
    if (command) {
        extend(command, command->size, size);
    }
    return command;
}

void sl_narrow(sl_command *command, const sl_box *box) {
    int32_t x = command->origin_x, y = command->origin_y;
    command->left = sl_clamp(box->left, command->left - x, command->right - x) + x;
    command->right = sl_clamp(box->right, command->left - x, command->right - x) + x;
    command->top = sl_clamp(box->top, command->top - y, command->bottom - y) + y;
    command->bottom = sl_clamp(box->bottom, command->top - y, command->bottom - y) + y;
}

static bool reads(const sl_command *command, const sl_resource *resource) {
    for (int32_t i = 0; i < command->sources; i++) {
        for (const sl_resource *source = sl_sources(command)[i]; source; source = source->uses) {
            if (source == resource) {
                return true;
            }
        }
    }
    return false;
}

void sl_cover_rows(int32_t top, int32_t bottom) {
    if (sl_error) {
        return;
    }
    int32_t end = bottom == sl_frame.height ? sl_frame.strip_count : sl_strip_of(bottom);
    sl_bins_cover(sl_frame.recorded + sl_strip_of(top + sl_frame.strip_rows - 1), sl_frame.recorded + end);
}

#if !SL_ON_BOARD
void sl_list_command(const sl_command *command) {
    sl_bin *first = sl_frame.shadow ? &sl_frame.shadow->shapes : sl_frame.recorded + sl_strip_of(command->top);
    int32_t count = sl_frame.shadow ? 1 : sl_strip_of(command->bottom - 1) - sl_strip_of(command->top) + 1;
    if (!sl_bins_add(first, first + count - 1, (sl_ref)command, NULL)) {
        return;
    }
    sl_frame.used += command->size + count * sizeof(sl_ref);
    sl_frame.latest = command;
    for (int32_t i = 0; i < command->sources; i++) {
        sl_note_use(sl_sources(command)[i]);
    }
    if (!sl_frame.shadow && command->flags & SL_OPAQUE && command->right - command->left == sl_frame.width) {
        sl_cover_rows(command->top, command->bottom);
    }
}
#endif

__attribute__((noinline)) static void paint_aside(sl_bitmap *target, const sl_command *command) {
    sl_resource_touch(&target->base);
    sl_run(command, &(sl_surface){(uintptr_t)target->pixels, target->width, 0, 0, target->width, target->height});
}

void sl_place(sl_canvas *canvas, sl_command *command) {
    if (canvas->base.uses) {
        paint_aside((sl_bitmap *)canvas->base.uses, command);
    } else {
        sl_list_command(command);
    }
}

int32_t sl_commit(sl_canvas *canvas, sl_command *command) {
    sl_resource *target = canvas->base.uses;
    if (command->left >= command->right || command->top >= command->bottom) {
        return 0;
    }
    if (target && reads(command, target)) {
        return sl_fail("a canvas cannot be drawn on itself");
    }
    if (target && !sl_frame.shadow) {
        paint_aside((sl_bitmap *)target, command);
    } else {
        sl_frame.free += command->size;
        sl_list_command(command);
    }
    return 0;
}

#if !SL_ON_BOARD
void sl_run(const sl_command *command, const sl_surface *target) {
    int32_t x = command->origin_x, y = command->origin_y;
    sl_surface surface = {
        .origin = (uintptr_t)sl_at(target, x, y),
        .stride = target->stride,
        .left = sl_max(command->left, target->left) - x,
        .top = sl_max(command->top, target->top) - y,
        .right = sl_min(command->right, target->right) - x,
        .bottom = sl_min(command->bottom, target->bottom) - y,
    };
    if (surface.left < surface.right && surface.top < surface.bottom) {
        command->draw(command, &surface);
    }
}
#endif
