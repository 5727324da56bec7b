// The one header of a game that is compiled to C.
#pragma once

#include "calls.generated.h"
#include "collections.h"
#include "numbers.h"
#include "platform.h"

// These judge a game's own logic, such as a test that is always false, and not the C that it became.
#pragma GCC diagnostic ignored "-Wtautological-compare"
#if __clang__ || __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#endif

#define TS_UNUSED __attribute__((unused))
// Code lives in the heap, so whatever runs outside all loops is built for size.
#define TS_ONCE __attribute__((cold))

// The arguments of engine calls, checked as firmware/native/dispatch.c checks them for Python.
// `what` is "call: argument". A missing buffer is one that the call lets a game leave out.
void *ts_resource_argument(const ts_buffer *handle, uint32_t kind, const char *what);
void ts_check_length(const ts_buffer *buffer, int32_t count, int32_t times, const char *what);
#define TS_BUFFER_ARGUMENT(buffer)                                                                                     \
    { (buffer) ? (buffer)->data : NULL, (buffer) ? (int32_t)(buffer)->length : 0, buffer }
#define TS_TEXT_ARGUMENT(text)                                                                                         \
    { (text) ? (text)->utf8 : NULL, (text) ? (text)->bytes : 0, text }

// Gives the result of an engine call, or stops the game if the call failed. `call` is its name and a colon.
int32_t ts_engine_result(int32_t result, const char *call);
