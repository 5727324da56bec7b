// Trigonometry, powers and logarithms. They work with 30 fraction bits, and round to nearest at the end.
#include "arith.h"
#include "calls.generated.h"
#include "fixed.h"

#define ONE_Q30 (1 << 30)
#define PI_Q28 843314857
#define LN_2_Q30 744261118
#define LOG2_E_Q30 1549082005
#define TURNS_PER_RADIAN_Q32 683565276

// Minimax fits on 0..1, highest power first: sin(x * pi / 2) / x and atan(x) / x in x^2, and (2^x - 1) / x in x.
static const int32_t SINE[] = {161942, -5016767, 85564854, -693597876, 1686629674, 0};
static const int32_t ARCTANGENT[] = {7314095, -36082222, 85495228, -142091908, 212684795, -357742515, 1073737649, 0};
static const int32_t EXP2[] = {23181, 153792, 1441632, 10322750, 59598232, 257941113, 744261123, 0};

static int32_t mul_q30(int32_t a, int32_t b) {
    return (int32_t)(sl_mul64(a, b) >> 30);
}

static int32_t round_off(int32_t value, int32_t bits) {
    return ((value >> (bits - 1)) + 1) >> 1;
}

// x times the polynomial at `at`. A zero ends the coefficients.
static int32_t series(const int32_t *coefficients, int32_t at, int32_t x) {
    int32_t sum = *coefficients++;
    while (*coefficients != 0) {
        sum = mul_q30(sum, at) + *coefficients++;
    }
    return mul_q30(sum, x);
}

// A whole turn is 2^32, so wrapping reduces the angle. The second term takes back the rounding of the constant.
static int32_t sine_q30(int32_t radians_q16, int32_t extra_turn) {
    int32_t turn = sl_mul_q16(radians_q16, TURNS_PER_RADIAN_Q32) - radians_q16 / (1 << 17) + extra_turn;
    uint32_t half = sl_abs(turn);
    int32_t x = (int32_t)(half > ONE_Q30 ? 0x80000000u - half : half);
    int32_t sine = series(SINE, mul_q30(x, x), x);
    return turn < 0 ? -sine : sine;
}

int32_t sl_sin(int32_t radians_q16) {
    return round_off(sine_q30(radians_q16, 0), 14);
}

int32_t sl_cos(int32_t radians_q16) {
    return round_off(sine_q30(radians_q16, ONE_Q30), 14);
}

int32_t sl_atan2(int32_t y, int32_t x) {
    uint32_t rise = sl_abs(y), run = sl_abs(x);
    if ((rise | run) == 0) {
        return 0;
    }
    bool steep = rise > run;
    int32_t slope = (int32_t)sl_udiv64((uint64_t)(steep ? run : rise) << 30, steep ? rise : run);
    int32_t angle_q28 = series(ARCTANGENT, mul_q30(slope, slope), slope) >> 2;
    if (steep) {
        angle_q28 = PI_Q28 / 2 - angle_q28;
    }
    int32_t angle = round_off(x < 0 ? PI_Q28 - angle_q28 : angle_q28, 12);
    return y < 0 ? -angle : angle;
}

// The other side of a right triangle whose hypotenuse is 1.
static int32_t other_side_q30(int32_t side_q16) {
    if (sl_abs(side_q16) > 0x10000) {
        return sl_fail_domain();
    }
    return (int32_t)sl_isqrt((uint64_t)sl_mul64(0x10000 - side_q16, 0x10000 + side_q16) << 28);
}

// Each squaring of the mantissa gives one more bit.
static int32_t log2_q26(int32_t x_q16) {
    if (x_q16 <= 0) {
        return sl_fail_domain();
    }
    int32_t log = 14;
    uint32_t mantissa = (uint32_t)x_q16;
    for (; mantissa < ONE_Q30; mantissa <<= 1) {
        log--;
    }
    for (int32_t bit = 0; bit < 26; bit++) {
        mantissa = (uint32_t)mul_q30((int32_t)mantissa, (int32_t)mantissa);
        uint32_t carry = mantissa >> 31;
        log = log * 2 + (int32_t)carry;
        mantissa >>= carry;
    }
    return log;
}

static int32_t exp2_q16(int64_t x_q26) {
    if (x_q26 >= 15 << 26) {
        return sl_fail_overflow();
    }
    if (x_q26 < -17 * (1 << 26)) {
        return 0;
    }
    int32_t whole = (int32_t)x_q26 >> 26, fraction = ((int32_t)x_q26 & 0x3ffffff) << 4;
    int32_t mantissa = ONE_Q30 + series(EXP2, fraction, fraction);
    return whole == 14 ? mantissa : round_off(mantissa, 14 - whole);
}

int32_t sl_fix_sin(const sl_fix_sin_args *a) {
    return sl_sin(a->x);
}

int32_t sl_fix_cos(const sl_fix_cos_args *a) {
    return sl_cos(a->x);
}

int32_t sl_fix_tan(const sl_fix_tan_args *a) {
    return sl_quotient(sine_q30(a->x, 0), sine_q30(a->x, ONE_Q30), 16);
}

int32_t sl_fix_asin(const sl_fix_asin_args *a) {
    return sl_atan2(a->x * (1 << 14), other_side_q30(a->x));
}

int32_t sl_fix_acos(const sl_fix_acos_args *a) {
    return sl_atan2(other_side_q30(a->x), a->x * (1 << 14));
}

int32_t sl_fix_atan2(const sl_fix_atan2_args *a) {
    return sl_atan2(a->y, a->x);
}

int32_t sl_fix_exp(const sl_fix_exp_args *a) {
    return exp2_q16(sl_mul64(a->x, LOG2_E_Q30) >> 20);
}

int32_t sl_fix_log(const sl_fix_log_args *a) {
    return round_off(mul_q30(log2_q26(a->x), LN_2_Q30), 10);
}

int32_t sl_fix_log2(const sl_fix_log2_args *a) {
    return round_off(log2_q26(a->x), 10);
}

int32_t sl_fix_pow(const sl_fix_pow_args *a) {
    int32_t x = a->x, y = a->y;
    // Whole powers of whole numbers come out exact.
    if (((x | y) & 0xffff) == 0 && y >= 0) {
        return sl_quotient(sl_power(x >> 16, y >> 16), 1, 16);
    }
    if (x == 0 && y > 0) {
        return 0;
    }
    bool mirrored = x < 0 && (y & 0xffff) == 0;
    int32_t log = log2_q26(mirrored ? -sl_max(x, -INT32_MAX) : x);
    int32_t power = exp2_q16(sl_mul64(log, y) >> 16);
    return mirrored && (y & 0x10000) ? -power : power;
}
