// MicroPython puts the frame of a function with many locals on its heap, and searches for room from the first free
// block at every call. Past a level's worth of objects, that takes longer than the call. Only taking single blocks
// moves the start of the search on.
#include "calls.generated.h"
#include "dispatch.h"

// Room for the frames of several nested calls.
enum { GAP_BYTES = 512, BLOCK_BYTES = 16 };

int32_t sl_close_gaps(const sl_close_gaps_args *a) {
    (void)a;
    char *gap = mp->realloc(NULL, GAP_BYTES, true);
    if (!gap)
        return 0;
    mp->realloc(gap, 0, true);
    char *block;
    int32_t bytes = GAP_BYTES;
    do {
        block = mp->realloc(NULL, 1, true);
        bytes += BLOCK_BYTES;
    } while (block < gap);
    mp->realloc(block, 0, true);
    return bytes;
}
