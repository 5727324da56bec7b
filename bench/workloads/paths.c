#include "by_hand.h"

enum { COLUMNS = 16, CELLS = COLUMNS * 14 };
static uint8_t walls[CELLS];
static int16_t distances[CELLS];
static uint16_t queue[CELLS];
static int32_t tail, turn;

static void init(void) {
    for (int32_t i = 0; i < CELLS; i++) {
        int32_t x = i % COLUMNS;
        bool edge = x == 0 || x == COLUMNS - 1 || i < COLUMNS || i >= CELLS - COLUMNS;
        walls[i] = edge || (i > 2 * COLUMNS && i * i % 11 == 3);
    }
}

static inline void reach(int32_t cell, int32_t distance) {
    if (walls[cell] == 0 && distances[cell] < 0) {
        distances[cell] = distance;
        queue[tail++] = cell;
    }
}

static void update(void) {
    for (int32_t i = 0; i < CELLS; i++) {
        distances[i] = -1;
    }
    tail = 0;
    reach(COLUMNS + 1 + turn++ % 14, 0);
    for (int32_t head = 0; head < tail; head++) {
        int32_t cell = queue[head], distance = distances[cell] + 1;
        reach(cell - 1, distance);
        reach(cell + 1, distance);
        reach(cell - COLUMNS, distance);
        reach(cell + COLUMNS, distance);
    }
}

static int32_t checksum(void) {
    int32_t sum = 0;
    for (int32_t i = 0; i < CELLS; i++) {
        sum += distances[i];
    }
    return sum;
}
