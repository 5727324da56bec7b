#include "by_hand.h"

enum { SIZE = 18 };
static uint8_t grids[2][SIZE * SIZE], *cells = grids[0], *next = grids[1];

static void init(void) {
    for (int32_t y = 1; y < SIZE - 1; y++) {
        for (int32_t x = 1; x < SIZE - 1; x++) {
            cells[y * SIZE + x] = (x * x + y * 7) % 5 < 2;
        }
    }
}

static void update(void) {
    uint8_t *from = cells, *to = next;
    for (int32_t y = 1; y < SIZE - 1; y++) {
        for (int32_t x = 1; x < SIZE - 1; x++) {
            int32_t i = y * SIZE + x;
            int32_t above = from[i - SIZE - 1] + from[i - SIZE] + from[i - SIZE + 1];
            int32_t below = from[i + SIZE - 1] + from[i + SIZE] + from[i + SIZE + 1];
            int32_t around = above + from[i - 1] + from[i + 1] + below;
            to[i] = around == 3 || (around == 2 && from[i] == 1);
        }
    }
    cells = to;
    next = from;
}

static int32_t checksum(void) {
    int32_t sum = 0;
    for (int32_t i = 0; i < SIZE * SIZE; i++) {
        sum += cells[i] * i;
    }
    return sum;
}
