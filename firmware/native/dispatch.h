// Calls from Python into the engine.
#pragma once

#include "micropython.h"

// A signature:  | required | total | RETURNS_* | then, for each argument, one of:
//
//   | ARG_SCALAR |
//   | ARG_RESOURCE | name | kind, counted from SL_CANVAS |
//   | ARG_BUFFER   | name | typecode | counter | times |
//
// A name is an index into sl_argument_names. A buffer holds at least `times` elements, multiplied by the
// argument at position `counter` if there is one.
enum { RETURNS_NONE, RETURNS_INT, RETURNS_BOOL };
enum { ARG_SCALAR = 0, ARG_WRITES = MP_BUFFER_WRITE, ARG_RESOURCE = 4, ARG_BUFFER = 8, ARG_OPTIONAL = 16 };
enum { NO_COUNTER = 255 };

// The module's interned names: these, then one for each function.
enum { QSTR_MODULE, QSTR_TYPE_ERROR, QSTR_VALUE_ERROR, QSTR_FUNCTIONS };

#define SL_MOST_SLOTS 42

typedef int32_t (*sl_entry)(const void *arguments);

// A row of the table is itself the Python object, so a function costs no heap and no stub.
typedef struct {
    const mp_callable_type *type;
    sl_entry entry;
    const uint8_t *signature;
} sl_function;

extern mp_callable_type sl_function_type;
extern const sl_function sl_functions[];
extern const uint32_t sl_function_count;
extern const char sl_argument_names[]; // each ends in a zero byte
