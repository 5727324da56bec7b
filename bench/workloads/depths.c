#include "by_hand.h"

enum { COUNT = 48 };
static struct sprite { int32_t id, depth; } store[COUNT], *sprites[COUNT];
static uint32_t seed = 1;

static void init(void) {
    for (int32_t id = 0; id < COUNT; id++) {
        store[id] = (struct sprite){id, id * 4};
        sprites[id] = &store[id];
    }
}

static int32_t random(uint32_t range) {
    seed = (seed * 9301 + 49297) % 233280;
    return seed % range;
}

static void update(void) {
    for (int32_t i = 0; i < COUNT; i++) {
        sprites[i]->depth += random(31) - 15;
    }
    for (int32_t i = 1; i < COUNT; i++) {
        struct sprite *sprite = sprites[i];
        int32_t j = i;
        for (; j > 0 && sprites[j - 1]->depth > sprite->depth; j--) {
            sprites[j] = sprites[j - 1];
        }
        sprites[j] = sprite;
    }
}

static int32_t checksum(void) {
    int32_t sum = 0;
    for (int32_t i = 0; i < COUNT; i++) {
        sum += sprites[i]->id * i;
    }
    return sum;
}
