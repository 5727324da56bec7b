// The draw list's memory. Commands lie in pages, and each strip has a bin that names the ones which touch it.
#pragma once

#include "command.h"

// A bin is a row of references, which goes on in a new block when it is full:
//
//   | command |    | stamp, with SL_STAMP | bitmap |    | the next block, with SL_JUMP |
//
// A stamp is a small sprite that needs no command. Its bitmap's address is left whole, for the collector to see.
typedef uintptr_t sl_ref;

#define SL_FIRST_REFS 8

typedef struct {
    sl_ref *first, *tail;
    sl_ref *last; // of the block; it is kept for a jump
    bool covered; // the first command paints all of the strip
    bool changed; // against the frame shown before
    sl_ref refs[SL_FIRST_REFS];
} sl_bin;
SL_LAYOUT(sl_bin);

// Paints stamps from `ref` on, and returns the reference after the last that it took.
typedef const sl_ref *sl_stamp_painter(const sl_ref *ref, const sl_bin *bin, const sl_surface *strip);

// A page has a half for each of the two lists, so the heap that a game needs does not depend on which frames a board
// drops. One half follows this header. Pages are kept for good, so a steady game allocates nothing.
typedef struct sl_page {
    struct sl_page *next;
    uint8_t *other_half;
    uint32_t bytes; // of a half
    uint32_t pass;  // the last that wrote here
} sl_page;

// Commands hold pointers, so a 64-bit test build gets larger pages.
#define SL_PAGE_BYTES (1024 * sizeof(void *) / 4)
// The page in the workspace, which is all that a game that draws little needs.
#define SL_FIRST_PAGE_BYTES (2 * SL_PAGE_BYTES)

// From the platform: a block that the collector scans, or null.
void *sl_allocate(size_t bytes);

// Starts writing at the first page again.
void sl_list_restart(void);

// Moves on to a page with room for `bytes`. False if the call has failed.
bool sl_list_turn(uint32_t bytes);

// Empties bins, and marks them as changed.
void sl_bins_clear(sl_bin *bin, int32_t count);

// The two halves of sl_bins_add. The first stops at a bin that is full and returns it, and the second goes on from
// there.
sl_bin *sl_bins_append(sl_bin *bin, const sl_bin *last, sl_ref ref, const sl_bitmap *bitmap);
bool sl_bins_extend(const sl_bin *first, sl_bin *full, const sl_bin *last, sl_ref ref, const sl_bitmap *bitmap);

// Adds a command, or a stamp and its bitmap, to the bins from `first` to `last`. False if the call has failed.
SL_INLINE bool sl_bins_add(sl_bin *first, const sl_bin *last, sl_ref ref, const sl_bitmap *bitmap) {
    sl_bin *full = sl_bins_append(first, last, ref, bitmap);
    return full > last || sl_bins_extend(first, full, last, ref, bitmap);
}

// Has the bins from `bin` up to `past` start at the command that was last added to them.
void sl_bins_cover(sl_bin *bin, const sl_bin *past);

// `ref`, or where it jumps to.
SL_INLINE const sl_ref *sl_follow(const sl_bin *bin, const sl_ref *ref) {
    return ref != bin->tail && (*ref & 3) == SL_JUMP ? (const sl_ref *)(*ref - SL_JUMP) : ref;
}

#define SL_FOR_EACH_REF(ref, bin)                                                                                      \
    for (const sl_ref *ref = (bin)->first; (ref = sl_follow(bin, ref)) != (bin)->tail; ref++)
