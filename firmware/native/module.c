// What runs when Python imports the module.
#include "dispatch.h"
#if SL_ON_BOARD
#include "registers.h"

// No Cortex-M uses this vector. toolchain/mpy/split.ts makes the stubs that read it.
enum { SPARE_VECTOR = 8 };
extern const char sl_base[];
#endif

// toolchain/mpy turns every word that holds one of these two addresses into a relocation.
extern const mp_functions mp_fun_table;
extern const uint16_t mp_qstr_table[];

const mp_functions *mp = &mp_fun_table;
const uint16_t *mp_qstrs = mp_qstr_table;
// For dispatch.S, which would take longer to find it in the table.
bool (*sl_get_buffer)(mp_obj object, mp_buffer *buffer, uintptr_t flags);

// The linker script puts this first, where the loader starts.
mp_obj sl_import(void) {
#if SL_ON_BOARD
    // This is how the engine's code in flash finds the part that is in RAM.
    VECTORS[SPARE_VECTOR] = (uintptr_t)sl_base;
#endif
    sl_get_buffer = mp->get_buffer;
    sl_function_type.type = mp->type_type;
    sl_function_type.name = mp_qstrs[QSTR_MODULE];
    for (uint32_t i = 0; i < sl_function_count; i++) {
        mp->store_global(mp_qstrs[QSTR_FUNCTIONS + i], &sl_functions[i]);
    }
    return mp->none;
}
