// The little of MicroPython's native-module interface that the glue needs, so that no MicroPython source is.
// It is fixed by .mpy format 6.3, which MicroPython uses from 1.23 on.
#pragma once

#include "base.h"

// An odd object is a small integer, shifted up by one bit.
typedef const void *mp_obj;

SL_INLINE bool mp_is_small_int(mp_obj object) {
    return (uintptr_t)object & 1;
}
SL_INLINE mp_obj mp_qstr_object(uintptr_t qstr) {
    return (mp_obj)(qstr << 3 | 2);
}

typedef struct {
    void *data;
    size_t bytes;
    int typecode;
} mp_buffer;
SL_LAYOUT(mp_buffer);

enum { MP_BUFFER_READ = 1, MP_BUFFER_WRITE = 2, MP_NATIVE_INT = 2, MP_TYPECODE_BYTEARRAY = 1 };

// A type whose only slot is `call`. An index counts from 1, and 0 means that the type lacks the slot.
typedef struct {
    mp_obj type;
    uint16_t flags, name;
    uint8_t make_new_index, print_index, call_index, other_indices[9];
    mp_obj (*call)(mp_obj self, size_t count, size_t keywords, const mp_obj *arguments);
    const char **error; // not MicroPython's: where a native game finds the engine's sl_error
} mp_callable_type;

// The numbers are positions in the table.
typedef struct {
    mp_obj none, false_, true_;
    uintptr_t (*from_obj)(mp_obj object, uintptr_t type);
    mp_obj (*to_obj)(uintptr_t value, uintptr_t type);
    const void *slots_5_6[2];
    mp_obj (*load_global)(size_t qstr);
    const void *slot_8;
    mp_obj (*load_attr)(mp_obj object, size_t qstr);
    void (*load_method)(mp_obj object, size_t qstr, mp_obj *method_and_self);
    const void *slots_11_12[2];
    void (*store_global)(size_t qstr, mp_obj object);
    void (*store_attr)(mp_obj object, size_t qstr, mp_obj value);
    const void *slot_15;
    bool (*is_true)(mp_obj object);
    const void *slot_17;
    mp_obj (*binary_op)(size_t operator, mp_obj left, mp_obj right);
    const void *slots_19_26[8];
    mp_obj (*call)(mp_obj function, size_t count, const mp_obj *arguments); // keywords count from bit 8 on
    mp_obj (*call_method)(size_t count, size_t keywords, const mp_obj *method_self_and_arguments);
    const void *slots_29_33[5];
    void (*raise)(mp_obj exception);
    const void *slots_35_50[16];
    void *(*memmove)(void *to, const void *from, size_t bytes);
    void *(*realloc)(void *block, size_t bytes, bool may_move);
    const void *slots_53_56[4];
    mp_obj (*new_str)(const char *text, size_t bytes);
    const void *slots_58_64[7];
    bool (*get_buffer)(mp_obj object, mp_buffer *buffer, uintptr_t flags);
    const void *slots_66_72[7];
    mp_obj type_type, type_str, type_list;
} mp_functions;

_Static_assert(offsetof(mp_functions, type_type) == 73 * sizeof(void *), "the slots must line up");

// The loader points these at MicroPython's function table and at the module's interned names.
extern const mp_functions *mp;
extern const uint16_t *mp_qstrs;
