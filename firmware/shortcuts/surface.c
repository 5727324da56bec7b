// For the drawing calls of sl_pixels.Surface, and terminalio's labels.
#include "shortcuts.h"

enum { MOST_ARGUMENTS = 8 };

// The needs of these start with the engine's module and one of its calls. `values` has the call's arguments from its
// second on. It declines while `render` takes notes.
static mp_obj draw(const mp_obj *needs, mp_obj surface, size_t count, mp_obj *values) {
    if (sl_attribute(surface, Q__engine) != needs[0]) {
        return NULL;
    }
    values[0] = sl_attribute(surface, Q__handle);
    mp->call(needs[1], count, values);
    return mp->none;
}

// It also needs the order of the arguments, in which the method's last comes last.
mp_obj sl_forward(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    const mp_array *order = needs[2];
    const uint8_t *digits = order->items;
    if (count != digits[order->length - 1] - '0' + 2u) {
        return NULL;
    }
    mp_obj values[MOST_ARGUMENTS];
    for (size_t i = 0; i < order->length; i++) {
        values[i + 1] = digits[i] == '.' ? mp_small_int(1) : arguments[digits[i] - '0' + 1];
    }
    return draw(needs, arguments[0], order->length + 1, values);
}

mp_obj sl_window(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    int32_t box[4];
    if (count != 5 || !sl_take_shorts(arguments + 1, 4, box)) {
        return NULL;
    }
    mp_obj values[] = {NULL, arguments[1], arguments[2], mp_small_int(box[2] - box[0]), mp_small_int(box[3] - box[1])};
    return draw(needs, arguments[0], 5, values);
}

// It also needs the arrays for the corners and the colour.
mp_obj sl_triangle(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    int32_t given[7];
    if (count != 8 || !sl_take_shorts(arguments + 1, 7, given)) {
        return NULL;
    }
    int16_t *corners = ((const mp_array *)needs[2])->items;
    for (size_t i = 0; i < 6; i++) {
        corners[i] = given[i];
    }
    *(uint16_t *)((const mp_array *)needs[3])->items = given[6];
    return draw(needs, arguments[0], 4, (mp_obj[]){NULL, needs[2], needs[3], mp_small_int(1)});
}

// It also needs how far down a font's cell the glyphs start. Text with a background is left to the Python.
mp_obj sl_text(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    int32_t y;
    if (count < 5 || count > 6 || !sl_take_shorts(arguments + 2, 1, &y)) {
        return NULL;
    }
    y += count == 6 && mp->is_true(arguments[5]) ? mp_value(needs[2]) : 0;
    return draw(needs, arguments[0], 5, (mp_obj[]){NULL, arguments[3], arguments[1], mp_small_int(y), arguments[4]});
}

// Its one caller has checked the sizes.
mp_obj sl_narrow(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    (void)needs, (void)count;
    uint8_t *out = (uint8_t *)((const mp_array *)arguments[0])->items + mp_value(arguments[1]);
    const uint16_t *pixels = ((const mp_array *)arguments[3])->items;
    for (int32_t rows = mp_value(arguments[6]); rows > 0; rows--) {
        for (int32_t x = mp_value(arguments[5]); x-- > 0;) {
            out[x] = pixels[x];
        }
        out += mp_value(arguments[2]);
        pixels += mp_value(arguments[4]);
    }
    return mp->none;
}
