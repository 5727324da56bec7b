#include "frame.h"

static void open_page(sl_page *page) {
    page->pass = sl_frame.pass;
    sl_frame.free = sl_frame.epoch & 1 ? page->other_half : (uint8_t *)(page + 1);
    sl_frame.limit = sl_frame.free + page->bytes;
}

void sl_list_restart(void) {
    sl_frame.pass++;
    sl_frame.used = 0;
    sl_frame.latest = NULL;
    open_page(sl_frame.pages);
}

// Few sizes, so that a command which grows from frame to frame leaves few pages behind.
static uint32_t page_bytes(uint32_t bytes) {
    return SL_PAGE_BYTES * (bytes <= SL_PAGE_BYTES       ? 1
                            : bytes <= 2 * SL_PAGE_BYTES ? 2
                            : bytes <= 6 * SL_PAGE_BYTES ? 6
                                                         : 12);
}

bool sl_list_turn(uint32_t bytes) {
    bytes = page_bytes(bytes);
    sl_page *best = NULL, *last = NULL;
    for (sl_page *page = sl_frame.pages; page && !(best && best->bytes == bytes); page = page->next) {
        if (page->pass != sl_frame.pass && page->bytes >= bytes && (!best || page->bytes < best->bytes)) {
            best = page;
        }
        last = page;
    }
    if (!best) {
        uint8_t *other_half = sl_allocate(bytes);
        best = other_half ? sl_allocate(sizeof *best + bytes) : NULL;
        if (!best) {
            return sl_fail("there is no RAM left for the draw list; draw less in one frame, or keep less data");
        }
        *best = (sl_page){NULL, other_half, bytes, 0};
        last->next = best;
    }
    open_page(best);
    return true;
}

#if !SL_ON_BOARD
void sl_bins_clear(sl_bin *bin, int32_t count) {
    for (; count > 0; count--, bin++) {
        bin->first = bin->tail = bin->refs;
        bin->last = bin->refs + SL_FIRST_REFS - 1;
        bin->covered = false;
        bin->changed = true;
    }
}

sl_bin *sl_bins_append(sl_bin *bin, const sl_bin *last, sl_ref ref, const sl_bitmap *bitmap) {
    for (; bin <= last && bin->tail + (bitmap != NULL) < bin->last; bin++) {
        *bin->tail++ = ref;
        if (bitmap) {
            *bin->tail++ = (sl_ref)bitmap;
        }
    }
    return bin;
}

void sl_bins_cover(sl_bin *bin, const sl_bin *past) {
    for (; bin < past; bin++) {
        bin->first = bin->tail - 1;
        bin->covered = true;
    }
}
#endif

// False if the call has failed.
static bool add_block(sl_bin *bin) {
    if (!sl_list_fits(SL_BLOCK_REFS * sizeof(sl_ref))) {
        return false;
    }
    *bin->tail = (sl_ref)sl_frame.free + SL_JUMP;
    bin->tail = (sl_ref *)sl_frame.free;
    bin->last = bin->tail + SL_BLOCK_REFS - 1;
    sl_frame.free += SL_BLOCK_REFS * sizeof(sl_ref);
    return true;
}

bool sl_bins_extend(const sl_bin *first, sl_bin *full, const sl_bin *last, sl_ref ref, const sl_bitmap *bitmap) {
    do {
        if (!add_block(full)) {
            // A Python game may catch the error and go on.
            while (full != first) {
                (--full)->tail -= bitmap ? 2 : 1;
            }
            return false;
        }
    } while ((full = sl_bins_append(full, last, ref, bitmap)) <= last);
    return true;
}
