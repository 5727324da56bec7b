// For what a script does most to its layers.
#include "shortcuts.h"

// It needs the engine's tile_set.
mp_obj sl_tile(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    int32_t given[3];
    if (count < 3 || count > 4 || !sl_take_shorts(arguments + 1, count - 1, given)) {
        return NULL;
    }
    mp_obj map = arguments[0];
    const mp_array *cells = sl_attribute(map, Q__cells);
    uint32_t x = given[0], y = given[1], columns = mp_value(sl_attribute(map, Q_cols));
    uint32_t index = y * columns + x;
    if (x >= columns || y >= (uint32_t)mp_value(sl_attribute(map, Q_rows)) || index >= cells->length) {
        return NULL;
    }
    if (count == 3) {
        return mp_small_int(((const uint8_t *)cells->items)[index]);
    }
    mp_obj handle = sl_attribute(map, Q__handle);
    mp->call(needs[0], 4, (mp_obj[]){handle, arguments[1], arguments[2], mp_small_int(given[2] & 255)});
    return arguments[3];
}

// It needs `floor`, and for each argument the names of two attributes: for itself, and for its floor.
mp_obj sl_place(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    mp_obj *places[4];
    size_t found = 0;
    for (; needs[found + 1]; found++) {
        if (!(places[found] = sl_member(arguments[0], needs[found + 1]))) {
            return NULL;
        }
    }
    if (found != 2 * (count - 1)) {
        return NULL;
    }
    for (size_t i = 0; i < found; i += 2) {
        mp_obj value = *places[i] = *++arguments;
        *places[i + 1] = mp_is_small_int(value) ? value : mp->call(needs[0], 1, &value);
    }
    return mp->none;
}

// It needs the name of an attribute.
mp_obj sl_get(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    (void)count;
    mp_obj *own = sl_member(arguments[0], needs[0]);
    return own ? *own : NULL;
}

const mp_obj *sl_look(mp_obj layer) {
    const mp_tuple *look = sl_attribute(layer, Q__look);
    if (look == mp->none) {
        return NULL;
    }
    if (look->length == 0) {
        mp_obj call[2];
        look = sl_call_method(layer, Q__work_out, 0, call);
    }
    return look->items;
}

// Fills in the boxes of the first two arguments. False unless both are sprites, and near enough for plain integers.
static bool find_boxes(const mp_obj *sprites, int32_t boxes[2][4]) {
    for (size_t i = 0; i < 2; i++) {
        int32_t *box = boxes[i], place[2];
        const mp_obj *look = sl_member(sprites[i], mp_qstr_object(mp_qstrs[Q__look])) ? sl_look(sprites[i]) : NULL;
        if (!look || !sl_take_shorts(look + LOOK_X, 4, box) ||
            !sl_take_shorts((mp_obj[]){sl_attribute(sprites[i], Q__x), sl_attribute(sprites[i], Q__y)}, 2, place)) {
            return false;
        }
        box[RIGHT] += box[LEFT] += place[0];
        box[BOTTOM] += box[TOP] += place[1];
    }
    return true;
}

mp_obj sl_near(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    (void)needs;
    int32_t boxes[2][4], radius;
    if (count != 3 || !sl_take_shorts(arguments + 2, 1, &radius) || !find_boxes(arguments, boxes)) {
        return NULL;
    }
    uint32_t squares = 0;
    for (size_t side = LEFT; side <= TOP; side++) {
        int32_t apart = ((boxes[0][side] + boxes[0][side + 2]) >> 1) - ((boxes[1][side] + boxes[1][side + 2]) >> 1);
        if (apart < INT16_MIN || apart > INT16_MAX) {
            return NULL;
        }
        squares += apart * apart;
    }
    return squares < (uint32_t)radius * (uint32_t)radius ? mp->true_ : mp->false_;
}

mp_obj sl_overlaps(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    (void)needs;
    int32_t boxes[2][4], inset = 0;
    if (count < 2 || count > 3 || !sl_take_shorts(arguments + 2, count - 2, &inset) || !find_boxes(arguments, boxes)) {
        return NULL;
    }
    for (size_t side = LEFT; side <= TOP; side++) {
        if (boxes[0][side] + inset > boxes[1][side + 2] || boxes[1][side] > boxes[0][side + 2] - inset) {
            return mp->false_;
        }
    }
    return mp->true_;
}
