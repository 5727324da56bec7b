#include "degrees.h"
#include "tables.generated.h"

SL_HOT int32_t sl_degree_sine(int32_t degrees, int32_t fraction) {
    degrees %= 360;
    degrees += degrees < 0 ? 360 : 0;
    int32_t half = degrees >= 180 ? degrees - 180 : degrees;
    int32_t from = DEGREE_SINES[half < 90 ? half : 180 - half], to = DEGREE_SINES[half < 90 ? half + 1 : 179 - half];
    if (degrees >= 180) {
        from = -from;
        to = -to;
    }
    return from + (((to - from) * fraction) >> 16);
}
