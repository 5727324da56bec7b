#include "script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run_script(data, size, NULL);
    return 0;
}
