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

__attribute__((noinline)) static intptr_t to_scalar(mp_obj object) {
    if (mp_is_small_int(object)) {
        return (intptr_t)object >> 1;
    }
    return object == mp->none ? 0 : (int32_t)mp->from_obj(object, MP_NATIVE_INT);
}

void sl_reject_count(const sl_function *function) {
    reject(function, QSTR_TYPE_ERROR, NULL, "wrong number of arguments");
}

void sl_take_buffer(mp_obj object, const uint8_t *rule, intptr_t *slots, const sl_call *call) {
    mp_buffer buffer;
    int32_t typecode = rule[2];
    if (!mp->get_buffer(object, &buffer, MP_BUFFER_READ | (rule[0] & ARG_WRITES))) {
        buffer.typecode = 0;
        if (rule[0] & ARG_OPTIONAL && object == mp->none) {
            slots[0] = slots[1] = slots[2] = 0;
            return;
        }
    }
    if (buffer.typecode != typecode && (buffer.typecode != MP_TYPECODE_BYTEARRAY || typecode != 'B')) {
        static char problem[] = " must be an array of typecode '?'";
        problem[sizeof problem - 3] = typecode;
        reject(call->function, QSTR_TYPE_ERROR, rule + 1, problem);
    }
    int32_t length = buffer.bytes >> ((typecode >> 3 & 1) + (typecode & 1)); // b B, h H, i I
    slots[0] = (intptr_t)buffer.data;
    slots[1] = length;
    slots[2] = (intptr_t)object;
    if (rule[4]) {
        int32_t count = rule[3] == NO_COUNTER ? 1 : to_scalar(call->arguments[rule[3]]);
        if (count > 0 && (count > length || count * rule[4] > length)) {
            reject(call->function, QSTR_VALUE_ERROR, rule + 1, " is too short");
        }
    }
}

intptr_t sl_take_word(mp_obj object, const uint8_t *rule, const sl_function *function) {
    if (*rule == ARG_SCALAR || (*rule & ARG_OPTIONAL && object == mp->none)) {
        return to_scalar(object);
    }
    mp_buffer buffer;
    if (!mp->get_buffer(object, &buffer, MP_BUFFER_READ) || buffer.typecode != 'i' ||
        buffer.bytes < SL_HANDLE_WORDS * 4 || *(const uint32_t *)buffer.data != (uint32_t)SL_CANVAS + rule[2]) {
        reject(function, QSTR_TYPE_ERROR, rule + 1, " is the wrong kind of object");
    }
    return (intptr_t)buffer.data;
}

mp_obj sl_give_result(int32_t result, const sl_function *function) {
    if (sl_error) {
        reject(function, QSTR_VALUE_ERROR, NULL, sl_error);
    }
    if (function->signature[AT_RETURNS] == RETURNS_INT) {
        intptr_t small = (intptr_t)((uintptr_t)result << 1 | 1);
        return small >> 1 == result ? (mp_obj)small : mp->to_obj(result, MP_NATIVE_INT);
    }
    return function->signature[AT_RETURNS] == RETURNS_NONE ? mp->none : result ? mp->true_ : mp->false_;
}

#if !SL_ON_BOARD
mp_obj sl_dispatch(mp_obj self, size_t count, size_t keywords, const mp_obj *arguments) {
    const sl_function *function = self;
    const uint8_t *rule = function->signature;
    if (keywords || count < rule[AT_REQUIRED] || count > rule[AT_TOTAL]) {
        sl_reject_count(function);
    }
    intptr_t slots[SL_MOST_SLOTS] = {0}, *slot = slots;
    rule += AT_RULES;
    for (size_t i = 0; i < count; i++) {
        if (*rule & ARG_BUFFER) {
            sl_take_buffer(arguments[i], rule, slot, &(sl_call){function, arguments});
            slot += 3;
            rule += 5;
        } else {
            *slot++ = sl_take_word(arguments[i], rule, function);
            rule += *rule == ARG_SCALAR ? 1 : 3;
        }
    }
    return sl_give_result(function->entry(slots), function);
}
#endif

mp_callable_type sl_function_type = {.call_index = 1, .call = sl_dispatch, .error = &sl_error};
