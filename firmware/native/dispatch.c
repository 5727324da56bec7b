// Checks a call's arguments against its signature, once, so that the engine can trust every pointer and length.
#include "dispatch.h"
#include "resource.h"

static char *append(char *end, const char *text) {
    while (*text) {
        *end++ = *text++;
    }
    return end;
}

// Raises "function: argument problem". `argument` points to a name's index, or is null.
__attribute__((noreturn, noinline)) static void reject(const sl_function *function, int32_t error,
                                                       const uint8_t *argument, const char *problem) {
    char text[128];
    mp_buffer name;
    mp->get_buffer(mp_qstr_object(mp_qstrs[QSTR_FUNCTIONS + (size_t)(function - sl_functions)]), &name, MP_BUFFER_READ);
    char *end = append((char *)memcpy(text, name.data, name.bytes) + name.bytes, ": ");
    if (argument) {
        const char *names = sl_argument_names;
        for (int32_t skip = *argument; skip > 0;) {
            skip -= *names++ == 0;
        }
        end = append(end, names);
    }
    end = append(end, problem);
    sl_error = NULL;
    mp_obj message = mp->new_str(text, end - text);
    mp->raise(mp->call(mp->load_global(mp_qstrs[error]), 1, &message));
    __builtin_unreachable();
}

static int32_t to_scalar(mp_obj object) {
    if (mp_is_small_int(object)) {
        return (int32_t)((intptr_t)object >> 1);
    }
    return object == mp->none ? 0 : (int32_t)mp->from_obj(object, MP_NATIVE_INT);
}

// Fills the slots of one resource or buffer. `rule` points to its part of the signature.
__attribute__((noinline)) static void take_memory(const sl_function *function, const uint8_t *rule, mp_obj object,
                                                  const mp_obj *arguments, intptr_t *slots) {
    mp_buffer buffer;
    slots[0] = slots[1] = slots[2] = 0;
    if (rule[0] & ARG_OPTIONAL && object == mp->none) {
        return;
    }
    bool found = mp->get_buffer(object, &buffer, MP_BUFFER_READ | (rule[0] & ARG_WRITES));
    if (rule[0] & ARG_RESOURCE) {
        if (!found || buffer.typecode != 'i' || buffer.bytes < SL_HANDLE_WORDS * 4 ||
            *(const uint32_t *)buffer.data != (uint32_t)SL_CANVAS + rule[2]) {
            reject(function, QSTR_TYPE_ERROR, rule + 1, " is the wrong kind of object");
        }
    } else {
        int32_t typecode = rule[2], shift = (typecode & 9) == 9 ? 2 : typecode >> 3 & 1; // b B, h H, i I
        if (!found || (buffer.typecode == MP_TYPECODE_BYTEARRAY ? 'B' : buffer.typecode) != typecode) {
            static char problem[] = " must be an array of typecode '?'";
            problem[sizeof problem - 3] = typecode;
            reject(function, QSTR_TYPE_ERROR, rule + 1, problem);
        }
        int32_t length = buffer.bytes >> shift, count = rule[3] == NO_COUNTER ? 1 : to_scalar(arguments[rule[3]]);
        if (rule[4] && count > 0 && (count > length || count * rule[4] > length)) {
            reject(function, QSTR_VALUE_ERROR, rule + 1, " is too short");
        }
        slots[1] = length;
        slots[2] = (intptr_t)object;
    }
    slots[0] = (intptr_t)buffer.data;
}

SL_HOT static mp_obj dispatch(mp_obj self, size_t count, size_t keywords, const mp_obj *arguments) {
    const sl_function *function = self;
    const uint8_t *rule = function->signature;
    size_t total = rule[1];
    if (keywords || count < rule[0] || count > total) {
        reject(function, QSTR_TYPE_ERROR, NULL, "wrong number of arguments");
    }
    intptr_t slots[SL_MOST_SLOTS + 2], *slot = slots;
    rule += 3;
    for (size_t i = 0; i < total; i++) {
        mp_obj object = i < count ? arguments[i] : mp->none;
        if (*rule == ARG_SCALAR) {
            *slot++ = mp_is_small_int(object) ? (intptr_t)object >> 1 : to_scalar(object);
            rule++;
        } else {
            take_memory(function, rule, object, arguments, slot);
            slot += *rule & ARG_BUFFER ? 3 : 1;
            rule += *rule & ARG_BUFFER ? 5 : 3;
        }
    }
    int32_t result = function->entry(slots);
    if (sl_error) {
        reject(function, QSTR_VALUE_ERROR, NULL, sl_error);
    }
    if (function->signature[2] == RETURNS_INT) {
        intptr_t small = (intptr_t)((uintptr_t)result << 1 | 1);
        return small >> 1 == result ? (mp_obj)small : mp->to_obj(result, MP_NATIVE_INT);
    }
    return function->signature[2] == RETURNS_NONE ? mp->none : result ? mp->true_ : mp->false_;
}

mp_callable_type sl_function_type = {.call_index = 1, .call = dispatch, .error = &sl_error};
