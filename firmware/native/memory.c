// The two library functions that a C compiler may call on its own. A native module links no library.
#include "base.h"

void *memcpy(void *restrict to, const void *restrict from, size_t bytes) {
    if (((uintptr_t)to | (uintptr_t)from | bytes) % 4 == 0) {
        while (bytes != 0) {
            bytes -= 4;
            *(uint32_t *)((uint8_t *)to + bytes) = *(const uint32_t *)((const uint8_t *)from + bytes);
        }
    }
    while (bytes-- != 0) {
        ((uint8_t *)to)[bytes] = ((const uint8_t *)from)[bytes];
    }
    return to;
}

void *memset(void *to, int value, size_t bytes) {
    if (((uintptr_t)to | bytes) % 4 == 0) {
        while (bytes != 0) {
            bytes -= 4;
            *(uint32_t *)((uint8_t *)to + bytes) = (uint8_t)value * 0x01010101u;
        }
    }
    while (bytes-- != 0) {
        ((uint8_t *)to)[bytes] = value;
    }
    return to;
}
