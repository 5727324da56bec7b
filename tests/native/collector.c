// The least forgiving collector that a board could have. It runs at every allocation, knows only pointers to the start
// of a block, and looks at static variables and the shown roots alone. AddressSanitizer reports a use of what it frees.
#include <stdlib.h>
#include <string.h>

#include "collector.h"

typedef struct {
    const volatile void *start;
    size_t bytes;
    bool reached;
} span;

enum { MOST = 1 << 16 };
// These are on the heap, so that they are no roots themselves.
static span *roots, *blocks;
size_t root_count;
static size_t block_count;
extern char __data_start[], _end[];

__attribute__((constructor)) static void start(void) {
    roots = calloc(MOST, sizeof *roots);
    blocks = calloc(MOST, sizeof *blocks);
}

void show_root(const volatile void *start, size_t bytes) {
    roots[root_count++] = (span){start, bytes, false};
}

void forget_roots(const size_t *count) {
    root_count = *count;
}

__attribute__((no_sanitize("address", "undefined"))) static void reach(span from) {
    for (size_t i = 0; i < from.bytes / sizeof(void *); i++) {
        const void *word = ((void *const volatile *)from.start)[i];
        for (size_t at = 0; word && at < block_count; at++) {
            if (blocks[at].start == word && !blocks[at].reached) {
                blocks[at].reached = true;
                reach(blocks[at]);
            }
        }
    }
}

void *collecting_reallocate(void *block, size_t old_bytes, size_t bytes) {
    reach((span){__data_start, _end - __data_start, false});
    for (size_t i = 0; i < root_count; i++) {
        reach(roots[i]);
    }
    void *grown = calloc(bytes, 1);
    if (block) {
        memcpy(grown, block, old_bytes);
    }
    size_t kept = 0;
    for (size_t at = 0; at < block_count; at++) {
        if (blocks[at].reached && blocks[at].start != block) {
            blocks[kept++] = (span){blocks[at].start, blocks[at].bytes, false};
        } else {
            free((void *)blocks[at].start);
        }
    }
    blocks[kept] = (span){grown, bytes, false};
    block_count = kept + 1;
    return grown;
}
