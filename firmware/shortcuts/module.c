// The module sl_shortcuts. Its one function, make(name, function, *needs), is for `shortcut` in sdk/python/sl_parts.py.
#include "shortcuts.h"

enum { MP_TYPE_BINDS_SELF = 0x20 };

typedef struct {
    const mp_callable_type *type;
    sl_shortcut *run;
    mp_obj function;
    mp_obj needs[]; // ends with a null
} shortcut;

// toolchain/mpy turns every word that holds one of these two addresses into a relocation.
extern const mp_functions mp_fun_table;
extern const uint16_t mp_qstr_table[];

const mp_functions *mp = &mp_fun_table;
const uint16_t *mp_qstrs = mp_qstr_table;

static sl_shortcut *const SHORTCUTS[KINDS] = {sl_forward, sl_window, sl_triangle, sl_text, sl_narrow,
                                              sl_layers,  sl_strip,  sl_replay,   sl_tile, sl_place,
                                              sl_get,     sl_near,   sl_overlaps};

static mp_obj call(mp_obj self, size_t count, size_t keywords, const mp_obj *arguments) {
    const shortcut *own = self;
    mp_obj result = keywords || !count ? NULL : own->run(own->needs, count, arguments);
    return result ? result : mp->call(own->function, count | keywords << 8, arguments);
}

static mp_callable_type shortcut_type = {.flags = MP_TYPE_BINDS_SELF, .call_index = 1, .call = call};

// Gives the function itself if it has no such shortcut, or no room for it.
static mp_obj make(mp_obj self, size_t count, size_t keywords, const mp_obj *arguments) {
    (void)self, (void)keywords;
    size_t kind = 0;
    while (kind < KINDS && arguments[0] != mp_qstr_object(mp_qstrs[kind])) {
        kind++;
    }
    shortcut *made = kind < KINDS ? mp->realloc(NULL, sizeof *made + (count - 1) * sizeof(mp_obj), true) : NULL;
    if (!made) {
        return arguments[1];
    }
    made->type = &shortcut_type;
    made->run = SHORTCUTS[kind];
    made->function = arguments[1];
    mp->memmove(made->needs, arguments + 2, (count - 2) * sizeof(mp_obj));
    made->needs[count - 2] = NULL;
    return made;
}

static mp_callable_type make_type = {.call_index = 1, .call = make};
static const mp_callable_type *const make_object = &make_type;

// The linker script puts this first, where the loader starts.
mp_obj sl_import(void) {
    shortcut_type.type = make_type.type = mp->type_type;
    shortcut_type.name = make_type.name = mp_qstrs[Q_function];
    mp->store_global(mp_qstrs[Q_make], &make_object);
    return mp->none;
}
