// Runs the script on standard input.
#include "script.h"

int main(void) {
    static uint8_t script[32 << 20];
    run_script(script, fread(script, 1, sizeof script, stdin), stdout);
    return 0;
}
