// Goes ahead of a game and its runtime, and puts their memory under collector.c.
#pragma once

#include "values.h"

#define ts_reallocate collecting_reallocate

extern size_t root_count;
void show_root(const volatile void *start, size_t bytes);
void forget_roots(const size_t *count);

// What is shown after this is forgotten at the end of the block.
#define SCOPE(name) __attribute__((cleanup(forget_roots), unused)) const size_t name##_scope = root_count
#define SHOW(variable) show_root(&variable, sizeof variable)

#undef TS_KEEP
#define TS_KEEP(reference)                                                                                             \
    SCOPE(reference);                                                                                                  \
    ts_root_slot reference##_root = (const void *)(reference);                                                         \
    SHOW(reference##_root)
