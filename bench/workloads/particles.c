#include "by_hand.h"

static struct particle { int32_t x, y, vx, vy, life; } particles[100];
static int32_t launched;

static void init(void) {}

static void launch(struct particle *p, int32_t seed) {
    *p = (struct particle){FIX(160), FIX(200), (seed % 17 - 8) * FIX(0.25), FIX(-2) - seed % 5 * FIX(0.5),
                           20 + seed % 30};
}

static void update(void) {
    for (struct particle *p = particles; p < particles + 100; p++) {
        if (p->life == 0) {
            launch(p, launched++);
        }
        p->vy += FIX(0.125);
        p->vx = ts_times(p->vx, FIX(0.98));
        p->x += p->vx;
        p->y += p->vy;
        if (p->y > FIX(220)) {
            p->y = FIX(220);
            p->vy = ts_times(p->vy, FIX(-0.6));
        }
        p->life--;
    }
}

static int32_t checksum(void) {
    int32_t sum = 0;
    for (int32_t i = 0; i < 100; i++) {
        sum += (particles[i].x + particles[i].y) >> 16;
    }
    return sum;
}
