// For the loops of sl_scene and sl_patches that record a frame.
#include "shortcuts.h"

enum { MP_ADD = 27, MP_MODULO = 33 };

static mp_obj add(mp_obj a, mp_obj b) {
    int32_t sum = mp_value(a) + mp_value(b);
    bool is_small = mp_is_small_int(a) && mp_is_small_int(b) && mp_value(mp_small_int(sum)) == sum;
    return is_small ? mp_small_int(sum) : mp->binary_op(MP_ADD, a, b);
}

// For a set of small integers and None.
static bool has(const mp_set *set, mp_obj member) {
    for (size_t i = 0; i < set->capacity; i++) {
        if (set->items[i] == member) {
            return true;
        }
    }
    return false;
}

// `place` is the view, dx and dy.
static void paint_upright(const mp_obj *needs, const mp_obj *place, mp_obj sprite, const mp_obj *look) {
    const mp_set *edited = needs[2], *lent = needs[3];
    mp_obj view = place[0], handle = look[LOOK_HANDLE], bitmap = sl_attribute(sprite, Q__bitmap);
    if (edited->length || lent->length) {
        mp_obj address = sl_attribute(bitmap, Q__address);
        if (has(lent, address) || (edited->length && (has(edited, address) || has(edited, mp->none) ||
                                                      has(edited, sl_attribute(bitmap, Q__colors_at))))) {
            handle = sl_call_method(bitmap, Q__current, 1, (mp_obj[]){NULL, NULL, view});
        }
    }
    mp_obj frame = sl_attribute(sprite, Q_frame);
    if (!mp_is_small_int(frame) || (uintptr_t)frame >= (uintptr_t)look[LOOK_FRAMES]) {
        frame = mp->binary_op(MP_MODULO, frame, look[LOOK_FRAMES]);
    }
    mp_obj x = add(add(sl_attribute(sprite, Q__x), look[LOOK_X]), place[1]);
    mp_obj y = add(add(sl_attribute(sprite, Q__y), look[LOOK_Y]), place[2]);
    mp_obj canvas = sl_attribute(view, Q__handle);
    mp->call(needs[1], 8,
             (mp_obj[]){canvas, handle, x, y, look[LOOK_WIDTH], look[LOOK_HEIGHT], frame, look[LOOK_STYLE]});
}

// It needs the engine's module, its blit_box, and the sets `edited` and `lent`.
mp_obj sl_layers(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    (void)count;
    mp_obj view = arguments[0], dx = arguments[2], dy = arguments[3];
    const mp_list *layers = arguments[1];
    if (mp_type_of(layers) != mp->type_list || sl_attribute(view, Q__engine) != needs[0]) {
        return NULL;
    }
    // A callback may add a layer meanwhile.
    for (size_t i = 0; i < layers->length; i++) {
        mp_obj item = layers->items[i], visible = sl_attribute(item, Q_visible);
        if (visible == mp->false_ || (visible != mp->true_ && !mp->is_true(visible))) {
            continue;
        }
        mp_obj call[] = {NULL, NULL, view, dx, dy, arguments[4]};
        const mp_obj *look = sl_look(item);
        if (look && look[LOOK_TURNING] == mp->none) {
            paint_upright(needs, call + 2, item, look);
        } else {
            sl_call_method(item, Q__paint, 4, call);
        }
    }
    return mp->none;
}

static void intersect(int32_t *box, const int32_t *other) {
    for (size_t side = LEFT; side <= BOTTOM; side++) {
        if (side < RIGHT ? other[side] > box[side] : other[side] < box[side]) {
            box[side] = other[side];
        }
    }
}

static void call_with(mp_obj view, size_t name, size_t count, const int32_t *values) {
    mp_obj call[2 + 4];
    for (size_t i = 0; i < count; i++) {
        call[2 + i] = mp_small_int(values[i]);
    }
    sl_call_method(view, name, count, call);
}

mp_obj sl_strip(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    (void)needs, (void)count;
    mp_obj strip = arguments[0], view = arguments[1];
    mp_obj given[] = {add(sl_attribute(strip, Q_x), arguments[2]), add(sl_attribute(strip, Q_y), arguments[3]),
                      sl_attribute(strip, Q_width), sl_attribute(strip, Q_height)};
    int32_t box[4], area[4];
    if (!sl_take_shorts(given, 4, box) || !sl_take_shorts(((const mp_tuple *)arguments[4])->items, 4, area)) {
        return NULL;
    }
    box[RIGHT] += box[LEFT];
    box[BOTTOM] += box[TOP];
    intersect(box, area);
    if (box[LEFT] < box[RIGHT] && box[TOP] < box[BOTTOM]) {
        mp_obj width = mp_small_int(box[RIGHT] - box[LEFT]), height = mp_small_int(box[BOTTOM] - box[TOP]);
        call_with(view, Q__window, 4, box);
        call_with(view, Q__origin, 2, box);
        static const uint8_t names[] = {Q__left, Q__top, Q_width, Q_height};
        mp_obj call[] = {NULL, NULL, view, mp_small_int(box[LEFT]), mp_small_int(box[TOP]), width, height};
        for (size_t i = 0; i < sizeof names; i++) {
            sl_set_attribute(view, names[i], call[3 + i]);
        }
        sl_call_method(strip, Q__callback, 5, call);
        call_with(view, Q__origin, 2, (int32_t[]){0, 0});
        call_with(view, Q__window, 4, area);
    }
    return mp->none;
}

mp_obj sl_replay(const mp_obj *needs, size_t count, const mp_obj *arguments) {
    (void)needs, (void)count;
    const mp_obj *patch = ((const mp_tuple *)arguments[1])->items;
    int32_t area[4], box[4];
    if (!sl_take_shorts(patch, 4, area)) {
        return NULL;
    }
    call_with(arguments[0], Q__window, 4, area);
    const mp_list *calls = patch[4];
    for (size_t i = 0; i < calls->length; i++) {
        const mp_obj *note = ((const mp_tuple *)calls->items[i])->items;
        const mp_tuple *values = note[1];
        if (note[0] != mp->none) {
            mp->call(note[0], values->length, values->items);
            continue;
        }
        for (size_t side = LEFT; side <= BOTTOM; side++) {
            box[side] = mp->from_obj(values->items[side], MP_NATIVE_INT);
        }
        intersect(box, area);
        call_with(arguments[0], Q__window, 4, box);
    }
    return mp->none;
}
