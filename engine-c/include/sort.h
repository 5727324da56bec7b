// Painter's order. A key holds whatever decides the order, above the index of its item.
#pragma once

#include "base.h"

#define SL_INDEX_BITS 10
#define SL_MOST_KEYS (1 << SL_INDEX_BITS)

SL_INLINE int32_t sl_key_index(uint32_t key) {
    return key & (SL_MOST_KEYS - 1);
}

// Sorts from least to greatest.
void sl_sort(uint32_t *keys, int32_t count);
