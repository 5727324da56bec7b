#include "by_hand.h"

enum { WALKER, CHASER, CHARGER };
enum { WAITING, CHARGING, RESTING };
static struct actor { int32_t kind, x, timer, direction, state; } actors[90];
static int32_t frame;

static void init(void) {
    for (int32_t i = 0; i < 30; i++) {
        actors[i * 3] = (struct actor){WALKER, 5 + i * 10, 0, 1, WAITING};
        actors[i * 3 + 1] = (struct actor){CHASER, i * 9, 0, 0, WAITING};
        actors[i * 3 + 2] = (struct actor){CHARGER, i * 10, 0, 0, WAITING};
    }
}

static void charge(struct actor *a, int32_t player) {
    if (a->state == WAITING) {
        if (sl_abs(player - a->x) < 90) {
            a->state = CHARGING;
        }
    } else if (a->state == CHARGING) {
        a->x = sl_clamp(a->x + (player > a->x ? 6 : -6), 0, 319);
        if (++a->timer > 4) {
            a->state = RESTING;
        }
    } else if (--a->timer == 0) {
        a->state = WAITING;
    }
}

static void update(void) {
    int32_t player = frame++ * 13 % 320;
    for (struct actor *a = actors; a < actors + 90; a++) {
        if (a->kind == WALKER) {
            a->x += a->direction;
            if (a->x <= 0 || a->x >= 319) {
                a->direction = -a->direction;
            }
        } else if (a->kind == CHASER) {
            a->x += sl_clamp(player - a->x, -2, 2);
        } else {
            charge(a, player);
        }
    }
}

static int32_t checksum(void) {
    int32_t sum = 0;
    for (int32_t i = 0; i < 90; i++) {
        sum += actors[i].x + actors[i].timer;
    }
    return sum;
}
