#include "script.h"
#include "dispatch.h"
#include "list.h"
#include "sound.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define HANDLES 255
#define MOST_BUFFERS 8192
#define LARGEST_BUFFER 0x80000
// In the order of bindings/calls/frame.ts.
enum { ENGINE_SIZE, ENGINE_INIT };

mp_obj sl_import(void);

// Every buffer has a block of exactly its size, so that AddressSanitizer sees any overrun.
static mp_buffer buffers[MOST_BUFFERS];
static size_t buffer_count;
static const uint8_t *next, *end;
static jmp_buf raised;
static char message[256];

static mp_obj load_global(size_t qstr) {
    return (mp_obj)qstr;
}
static void store_global(size_t qstr, mp_obj object) {
    (void)qstr, (void)object;
}
static mp_obj call(mp_obj function, size_t count, const mp_obj *arguments) {
    return count ? arguments[0] : function;
}
static void raise(mp_obj exception) {
    longjmp(raised, exception != NULL);
}

static mp_obj new_str(const char *text, size_t bytes) {
    snprintf(message, sizeof message, "%.*s", (int)bytes, text);
    return message;
}

static bool get_buffer(mp_obj object, mp_buffer *buffer, uintptr_t flags) {
    (void)flags;
    // The only name that the glue reads is a function's, which the report leaves out.
    *buffer = object == mp_qstr_object(0) ? (mp_buffer){"", 0, 'B'} : object ? *(const mp_buffer *)object : *buffer;
    return object != NULL;
}

const mp_functions mp_fun_table = {
    .false_ = (mp_obj)1,
    .true_ = (mp_obj)3,
    .load_global = load_global,
    .store_global = store_global,
    .call = call,
    .raise = raise,
    .new_str = new_str,
    .get_buffer = get_buffer,
};
const uint16_t mp_qstr_table[QSTR_FUNCTIONS + 256] = {0};

static uint32_t take(int bytes) {
    uint32_t value = 0;
    for (int i = 0; i < bytes && next < end; i++) {
        value |= (uint32_t)*next++ << (8 * i);
    }
    return value;
}

static mp_obj small_int(int32_t value) {
    return (mp_obj)((uintptr_t)(intptr_t)value << 1 | 1);
}

static mp_buffer *new_buffer(size_t bytes, int typecode) {
    buffers[buffer_count] = (mp_buffer){calloc(bytes, 1), bytes, typecode};
    return &buffers[buffer_count++];
}

void *sl_allocate(size_t bytes) {
    return buffer_count < MOST_BUFFERS - SL_MOST_SLOTS ? new_buffer(bytes, 'B')->data : NULL;
}

static bool is_handle(const uint8_t *rule) {
    const char *name = sl_argument_names;
    for (int skip = rule[1]; skip > 0; skip--) {
        name += strlen(name) + 1;
    }
    return rule[0] & ARG_RESOURCE || strcmp(name, "handle") == 0;
}

static mp_obj take_argument(const uint8_t *rule) {
    if (*rule == ARG_SCALAR) {
        return small_int((int32_t)take(4));
    }
    if (is_handle(rule)) {
        uint32_t number = take(1);
        return number < HANDLES ? &buffers[number] : NULL;
    }
    uint32_t bytes = take(4), given = take(4);
    if (bytes == UINT32_MAX) {
        return NULL;
    }
    mp_buffer *buffer = new_buffer(bytes % LARGEST_BUFFER, rule[2]);
    for (size_t i = 0; i < given && i < buffer->bytes && next < end; i++) {
        ((uint8_t *)buffer->data)[i] = *next++;
    }
    return buffer;
}

static uint32_t hash(const mp_buffer *buffer) {
    uint32_t value = 0;
    for (size_t i = 0; i < buffer->bytes; i++) {
        value = value * 31 + ((const uint8_t *)buffer->data)[i];
    }
    return value;
}

static void run_call(const sl_function *function, FILE *report) {
    mp_obj arguments[SL_MOST_SLOTS];
    const mp_buffer *written[SL_MOST_SLOTS];
    size_t count = function->signature[AT_TOTAL], written_count = 0;
    const uint8_t *rule = function->signature + AT_RULES;
    for (size_t i = 0; i < count; i++, rule += *rule == ARG_SCALAR ? 1 : *rule & ARG_BUFFER ? 5 : 3) {
        arguments[i] = take_argument(rule);
        if (*rule & ARG_WRITES && arguments[i] && !is_handle(rule)) {
            written[written_count++] = arguments[i];
        }
    }
    if (setjmp(raised)) {
        if (report) {
            fprintf(report, "error%s\n", message);
        }
        return;
    }
    mp_obj result = sl_function_type.call(function, count, 0, arguments);
    if (report) {
        fprintf(report, "%d", (int)((intptr_t)result >> 1));
        for (size_t i = 0; i < written_count; i++) {
            fprintf(report, " %u", hash(written[i]));
        }
        fputc('\n', report);
    }
}

static bool start_engine(void) {
    mp_obj arguments[4];
    for (int i = 1; i < 4; i++) {
        arguments[i] = small_int(take(2));
    }
    if (setjmp(raised)) {
        return false;
    }
    arguments[0] =
        new_buffer((intptr_t)sl_function_type.call(&sl_functions[ENGINE_SIZE], 3, 0, arguments + 1) >> 1, 'B');
    sl_function_type.call(&sl_functions[ENGINE_INIT], 4, 0, arguments);
    return true;
}

void run_script(const uint8_t *script, size_t size, FILE *report) {
    next = script;
    end = script + size;
    sl_import();
    while (buffer_count < HANDLES) {
        new_buffer(SL_HANDLE_WORDS * 4, 'i');
    }
    if (start_engine()) {
        while (next < end && buffer_count < MOST_BUFFERS - SL_MOST_SLOTS) {
            uint32_t index = take(1) % sl_function_count;
            if (index != ENGINE_INIT) {
                run_call(&sl_functions[index], report);
            }
        }
    }
    // The fuzzer's next script must not hear what is left of this one, whose buffers are about to go.
    memset(&sl_sound, 0, sizeof sl_sound);
    while (buffer_count > 0) {
        free(buffers[--buffer_count].data);
    }
}
