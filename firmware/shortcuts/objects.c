// Reads and writes Python's objects. Searching an instance's few attributes in order is quicker than MicroPython's
// look-up, which divides, and for a store first asks each base class about properties.
#include "shortcuts.h"

enum { MP_TYPE_IS_INSTANCE = 0x200 };

typedef struct {
    const mp_callable_type *type;
    size_t flags, capacity;
    mp_obj *pairs;
} mp_instance;

mp_obj *sl_member(mp_obj object, mp_obj name) {
    const mp_instance *instance = object;
    if (mp_type_of(object) && instance->type->flags & MP_TYPE_IS_INSTANCE) {
        for (mp_obj *pair = instance->pairs, *end = pair + 2 * instance->capacity; pair != end; pair += 2) {
            if (*pair == name) {
                return pair + 1;
            }
        }
    }
    return NULL;
}

mp_obj sl_attribute(mp_obj object, size_t name) {
    mp_obj *own = sl_member(object, mp_qstr_object(mp_qstrs[name]));
    return own ? *own : mp->load_attr(object, mp_qstrs[name]);
}

void sl_set_attribute(mp_obj object, size_t name, mp_obj value) {
    mp_obj *own = sl_member(object, mp_qstr_object(mp_qstrs[name]));
    if (own) {
        *own = value;
    } else {
        mp->store_attr(object, mp_qstrs[name], value);
    }
}

mp_obj sl_call_method(mp_obj object, size_t name, size_t count, mp_obj *call) {
    mp->load_method(object, mp_qstrs[name], call);
    return mp->call_method(count, 0, call);
}

bool sl_take_shorts(const mp_obj *objects, size_t count, int32_t *values) {
    for (size_t i = 0; i < count; i++) {
        values[i] = mp_value(objects[i]);
        if (!mp_is_small_int(objects[i]) || values[i] < INT16_MIN || values[i] > UINT16_MAX) {
            return false;
        }
    }
    return true;
}
