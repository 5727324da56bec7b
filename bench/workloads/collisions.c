#include "by_hand.h"

static struct box { int32_t x, y, size, speed; } bullets[12], enemies[16];
static int32_t hits;

static void init(void) {
    for (int32_t i = 0; i < 12; i++) {
        bullets[i] = (struct box){i * 26, i * 53 % 240, 4, 5 + i % 3};
    }
    for (int32_t i = 0; i < 16; i++) {
        enemies[i] = (struct box){i * 71 % 320, i * 14, 20, 1 + i % 4};
    }
}

static bool overlaps(const struct box *a, const struct box *b) {
    return a->x < b->x + b->size && b->x < a->x + a->size && a->y < b->y + b->size && b->y < a->y + a->size;
}

static void update(void) {
    for (struct box *enemy = enemies; enemy < enemies + 16; enemy++) {
        enemy->x = (enemy->x + enemy->speed) % 320;
    }
    for (struct box *bullet = bullets; bullet < bullets + 12; bullet++) {
        bullet->y -= bullet->speed;
        if (bullet->y < 0) {
            bullet->y = 240;
        }
        for (struct box *enemy = enemies; enemy < enemies + 16; enemy++) {
            if (overlaps(bullet, enemy)) {
                hits++;
                bullet->y = 240;
                break;
            }
        }
    }
}

static int32_t checksum(void) {
    return hits;
}
