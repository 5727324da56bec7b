#include "base.h"

const char *sl_error;

int32_t sl_fail(const char *message) {
    sl_error = message;
    return 0;
}
