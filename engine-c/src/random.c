// A counter through a mixing function: every seed is good, and neighbouring seeds give unrelated sequences.
#include "arith.h"
#include "calls.generated.h"

static uint32_t counter;

static uint32_t mix(uint32_t value) {
    value = (value ^ value >> 16) * 0x7feb352d;
    value = (value ^ value >> 15) * 0x846ca68b;
    return value ^ value >> 16;
}

static uint32_t next_word(void) {
    return mix(counter += 0x9e3779b9);
}

int32_t sl_random_seed(const sl_random_seed_args *a) {
    counter = mix(a->seed);
    return 0;
}

int32_t sl_random_int(const sl_random_int_args *a) {
    return a->n < 1 ? sl_fail("n is below 1") : (int32_t)(sl_umul64(next_word(), a->n) >> 32);
}

int32_t sl_random_fix(const sl_random_fix_args *a) {
    (void)a;
    return next_word() >> 16;
}
