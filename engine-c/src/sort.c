#include "sort.h"

// Shell's sort: no memory, no recursion, and quick on keys that are nearly in order.
SL_HOT void sl_sort(uint32_t *keys, int32_t count) {
    static const uint8_t GAPS[] = {132, 57, 23, 10, 4, 1};
    for (uint32_t pass = 0; pass < sizeof GAPS; pass++) {
        int32_t gap = GAPS[pass];
        for (int32_t i = gap; i < count; i++) {
            uint32_t key = keys[i], *slot = keys + i;
            for (; slot - keys >= gap && slot[-gap] > key; slot -= gap) {
                *slot = slot[-gap];
            }
            *slot = key;
        }
    }
}
