#include "by_hand.h"

// In the order in which the compiled workload first uses them, since its starter is reused.
#define COS(x) ts_engine_call(0)((int32_t[]){x})
#define SIN(x) ts_engine_call(1)((int32_t[]){x})
#define SQRT(x) ts_engine_call(2)((int32_t[]){x})
#define ATAN2(y, x) ts_engine_call(3)((int32_t[]){y, x})

static struct missile { int32_t x, y, speed; } missiles[40];
static int32_t time;

static void init(void) {
    for (int32_t i = 0; i < 40; i++) {
        missiles[i] = (struct missile){(10 + i * 3) << 16, (20 + i % 7 * 10) << 16, FIX(1) + i % 4 * FIX(0.25)};
    }
}

static void update(void) {
    time += FIX(0.0625);
    int32_t target_x = FIX(80) + 40 * COS(time), target_y = FIX(60) + 30 * SIN(time);
    for (struct missile *m = missiles; m < missiles + 40; m++) {
        int32_t dx = target_x - m->x, dy = target_y - m->y;
        int32_t distance = SQRT(ts_times(dx, dx) + ts_times(dy, dy));
        int32_t angle = ATAN2(dy, dx) + (1u << 31) / (uint32_t)(FIX(1) + distance);
        int32_t step = sl_min(m->speed, distance / 2);
        m->x += ts_times(COS(angle), step);
        m->y += ts_times(SIN(angle), step);
    }
}

static int32_t checksum(void) {
    int32_t sum = 0;
    for (int32_t i = 0; i < 40; i++) {
        sum += (missiles[i].x + missiles[i].y) >> 16;
    }
    return sum;
}
