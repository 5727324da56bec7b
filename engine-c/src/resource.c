#include "calls.generated.h"
#include "frame.h"

#define FITS_HANDLE(type) _Static_assert(sizeof(type) <= SL_HANDLE_WORDS * 4, #type " must fit a handle")
FITS_HANDLE(sl_canvas);
FITS_HANDLE(sl_bitmap);
FITS_HANDLE(sl_palette);
FITS_HANDLE(sl_tilemap);

void *sl_resource_create(const sl_int32s *handle, uint32_t kind, void *uses, const void *owner) {
    // Recorded commands trust a resource's size, so a handle is filled only once.
    if (handle->data[0] != 0 || (uintptr_t)handle->data % sizeof(void *) != 0) {
        sl_fail("handle is in use");
        return NULL;
    }
    sl_resource *resource = memset(handle->data, 0, SL_HANDLE_WORDS * 4);
    *resource = (sl_resource){kind, sl_frame.epoch, sl_frame.epoch - 2, uses, owner};
    return resource;
}

void sl_resource_touch(sl_resource *resource) {
    // The frame in flight was recorded in the last epoch. A dropped frame may have stamped the resource since.
    if ((uint16_t)(sl_frame.epoch - resource->used) <= 1) {
        sl_wait(&sl_frame.drawing);
    }
    resource->changed = sl_frame.epoch;
}

int32_t sl_touch(const sl_touch_args *a) {
    if (a->handle.data[0] - (uint32_t)SL_CANVAS > SL_TILEMAP - SL_CANVAS) {
        return sl_fail("handle is not in use");
    }
    sl_resource_touch((sl_resource *)a->handle.data);
    return 0;
}

int32_t sl_palette_init(const sl_palette_init_args *a) {
    sl_palette *palette = sl_resource_create(&a->handle, SL_PALETTE, NULL, a->colors.owner);
    if (palette) {
        palette->colors = a->colors.data;
        palette->length = a->colors.length;
    }
    return 0;
}

int32_t sl_palette_set(const sl_palette_set_args *a) {
    if ((uint32_t)a->index >= (uint32_t)a->palette->length) {
        return sl_fail("index is out of range");
    }
    if (a->palette->colors[a->index] != (uint16_t)a->color) {
        sl_resource_touch(&a->palette->base);
        a->palette->colors[a->index] = a->color;
    }
    return 0;
}
