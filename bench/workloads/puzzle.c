#include "by_hand.h"

enum { COLUMNS = 10, ROWS = 16 };
static int32_t well[ROWS][COLUMNS];
static const struct block {
    int32_t x, y;
} PIECES[3][4] = {
    {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
    {{0, 0}, {0, 1}, {0, 2}, {1, 2}},
    {{0, 0}, {1, 0}, {1, 1}, {1, 2}},
};
static int32_t dropped, lines;

static void init(void) {}

static bool fits(const struct block *piece, int32_t x, int32_t y) {
    for (int32_t i = 0; i < 4; i++) {
        if (y + piece[i].y >= ROWS || well[y + piece[i].y][x + piece[i].x] != 0) {
            return false;
        }
    }
    return true;
}

static void update(void) {
    const struct block *piece = PIECES[dropped % 3];
    int32_t x = dropped++ * 2 % COLUMNS, y = 0;
    while (fits(piece, x, y + 1)) {
        y++;
    }
    for (int32_t i = 0; i < 4; i++) {
        well[y + piece[i].y][x + piece[i].x] = 1;
    }
    for (y = 0; y < ROWS; y++) {
        for (x = 0; x < COLUMNS && well[y][x] != 0;) {
            x++;
        }
        if (x == COLUMNS) {
            memset(well[y], 0, sizeof well[y]);
            lines++;
        }
    }
}

static int32_t checksum(void) {
    int32_t sum = lines * 1000;
    for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
        sum += well[i / COLUMNS][i % COLUMNS];
    }
    return sum;
}
