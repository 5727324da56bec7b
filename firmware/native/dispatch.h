// Calls from Python into the engine.
#pragma once

#if !defined(__ASSEMBLER__)
#include "micropython.h"
#endif

// A signature:  | required | total | RETURNS_* | slots | then, for each argument, one of:
//
//   | ARG_SCALAR |
//   | ARG_RESOURCE | name | kind, counted from SL_CANVAS |
//   | ARG_BUFFER   | name | typecode | counter | times |
//
// A name is an index into sl_argument_names. A buffer holds at least `times` elements, multiplied by the
// argument at position `counter` if there is one.
#define AT_REQUIRED 0
#define AT_TOTAL 1
#define AT_RETURNS 2
#define AT_SLOTS 3
#define AT_RULES 4
#define RETURNS_NONE 0
#define RETURNS_INT 1
#define RETURNS_BOOL 2
#define ARG_SCALAR 0
#define ARG_WRITES MP_BUFFER_WRITE
#define ARG_RESOURCE 4
#define ARG_BUFFER 8
#define ARG_OPTIONAL 16
#define NO_COUNTER 255

#define SL_MOST_SLOTS 42

#if !defined(__ASSEMBLER__)
// The module's interned names: these, then one for each function.
enum { QSTR_MODULE, QSTR_TYPE_ERROR, QSTR_VALUE_ERROR, QSTR_FUNCTIONS };

typedef int32_t (*sl_entry)(const void *arguments);

// A row of the table is itself the Python object, so a function costs no heap and no stub.
typedef struct {
    const mp_callable_type *type;
    sl_entry entry;
    const uint8_t *signature;
} sl_function;
SL_LAYOUT(sl_function);

// What MicroPython calls for every function. dispatch.S takes the usual arguments and results itself, and leaves the
// rest to the four below.
mp_obj sl_dispatch(mp_obj self, size_t count, size_t keywords, const mp_obj *arguments);

typedef struct {
    const sl_function *function;
    const mp_obj *arguments;
} sl_call;

__attribute__((noreturn)) void sl_reject_count(const sl_function *function);
// Fills a buffer's three slots. `rule` is the argument's part of the signature.
void sl_take_buffer(mp_obj object, const uint8_t *rule, intptr_t *slots, const sl_call *call);
// The slot of a scalar or a resource.
intptr_t sl_take_word(mp_obj object, const uint8_t *rule, const sl_function *function);
// Raises the call's error, if it has one.
mp_obj sl_give_result(int32_t result, const sl_function *function);

extern mp_callable_type sl_function_type;
extern const sl_function sl_functions[];
extern const uint32_t sl_function_count;
extern const char sl_argument_names[]; // each ends in a zero byte
#endif
