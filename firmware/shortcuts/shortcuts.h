// Native stand-ins for the busiest functions of sdk/python. The Python is the definition, and all that the simulator
// runs. A shortcut does the same in the usual case, and leaves any other to the Python.
#pragma once

#include "micropython.h"
#include "names.h"

// `needs` is what the decorator was given after the name. It gives null, before it has changed anything, to decline.
typedef mp_obj sl_shortcut(const mp_obj *needs, size_t count, const mp_obj *arguments);

sl_shortcut sl_forward, sl_window, sl_triangle, sl_text, sl_narrow;
sl_shortcut sl_layers, sl_strip, sl_replay;
sl_shortcut sl_tile, sl_place, sl_get, sl_near, sl_overlaps;

// What Sprite._work_out gives.
enum { LOOK_HANDLE, LOOK_X, LOOK_Y, LOOK_WIDTH, LOOK_HEIGHT, LOOK_FRAMES, LOOK_STYLE, LOOK_TURNING };
enum { LEFT, TOP, RIGHT, BOTTOM };

// MicroPython's objects, as they are from 1.23 on.
typedef struct {
    mp_obj type;
    size_t length;
    mp_obj items[];
} mp_tuple;

typedef struct {
    mp_obj type;
    size_t capacity, length;
    const mp_obj *items; // for a set, all its slots, of which `length` are in use
} mp_list, mp_set;

// Also a bytearray and bytes.
typedef struct {
    mp_obj type;
    size_t flags, length;
    void *items;
} mp_array;

SL_INLINE mp_obj mp_small_int(int32_t value) {
    return (mp_obj)((uint32_t)value << 1 | 1);
}
SL_INLINE int32_t mp_value(mp_obj small_int) {
    return (intptr_t)small_int >> 1;
}
SL_INLINE mp_obj mp_type_of(mp_obj object) {
    return (uintptr_t)object & 3 ? NULL : *(const mp_obj *)object;
}

// Where an instance keeps an attribute of its own, or null. `name` is an interned string.
mp_obj *sl_member(mp_obj object, mp_obj name);

// These take a constant of names.h.
mp_obj sl_attribute(mp_obj object, size_t name);
void sl_set_attribute(mp_obj object, size_t name, mp_obj value);
// The arguments start at call[2]. It uses the two places before them.
mp_obj sl_call_method(mp_obj object, size_t name, size_t count, mp_obj *call);

// A layer's look, up to date, or null if it is no sprite.
const mp_obj *sl_look(mp_obj layer);

// False unless all are integers of 16 bits, with or without a sign, so that sums of a few are small integers too.
bool sl_take_shorts(const mp_obj *objects, size_t count, int32_t *values);
