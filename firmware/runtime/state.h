// The runtime has no variables, so all of it can stay in flash. What it and the game keep is in one block of RAM:
//
//   | ts_runtime | ts_shared, globals, fixed typed arrays | hot code | engine entries | copied tables | stack | heap |
//                ^ r9
#pragma once

#include "game.h"
#include "values.h"

// compiler/low/roots.ts makes these.
typedef struct ts_roots {
    struct ts_roots *previous;
    uint32_t alive; // a bit for each slot
    ts_word slots[];
} ts_roots;

// What compiled code reads and writes itself.
typedef struct {
    ts_roots *roots;
    ts_site caller;
    ts_word *cursor, *limit; // the free memory from which the next objects come
    uintptr_t stack_limit;
    ts_word high;          // of a 64-bit result
    const ts_text *thrown; // the message of a `throw` that is on its way
    ts_word thrown_value;
    ts_site thrown_site;
} ts_shared;

// Free memory below the heap's top.
typedef struct ts_hole {
    ts_word header;
    struct ts_hole *next;
} ts_hole;

// A row of sl_places.bin, as emulator/image.ts draws it.
typedef struct {
    uint8_t *address;
    uint32_t bytes, crc;
    uint8_t typecode, copied;
} ts_place;

enum { TS_RETAINED = 4 };

typedef struct {
    // firmware/python/sl_machine.py sets the first three, and reads the details.
    sl_game_entry entry;
    const ts_place *places;
    uint32_t slice_cycles; // how long the game runs before MicroPython gets a turn, or 0 for ever
    bool stressed;         // for tests: every allocation moves every object
    ts_word details[2];    // of a request
    ts_word paused_at;
    void *other_stack;

    const sl_game_services *engine;
    const sl_entry *engine_entries;
    const ts_word *arguments; // of the engine call in progress
    uint32_t call;

    // Objects and holes lie from `start` to `top`, and pages of the draw list from `end` to `ceiling`.
    ts_word *floor, *start, *top, *end, *ceiling;
    ts_word *borrowed; // from here to `end`, the panel may have strips
    ts_hole *holes;
    int32_t allowance; // the words that may be taken before the next collection
    uint32_t free_words, usable_words;
    uint32_t moves; // counts from 1
    ts_word allocated_words;
    ts_word lent;  // the first buffer that the engine keeps
    ts_word pages; // the first page that found no room at the end
    bool keeps_all_lent, has_lingering;
    ts_word held[2];               // roots for the routines themselves
    ts_word retained[TS_RETAINED]; // the last buffers that calls have kept without a handle
} ts_runtime;

register ts_shared *ts __asm__("r9");
#define RT ((ts_runtime *)ts - 1)

typedef struct {
    uint32_t line;
    uint16_t file, message;
} ts_site_row;

typedef struct {
    uint32_t offset, length;
    uint16_t tag, name;
    int32_t table; // its row of the places, or -1 if it is not baked
} ts_fixed_row;

typedef struct {
    uint16_t offset, name;
} ts_root_row;

typedef struct {
    uint8_t row, words; // in the engine's table, and of its arguments
    uint16_t label;     // what its errors start with
} ts_call_row;

// toolchain/machine/description.ts writes it. A name or a message is an index into `strings`.
typedef struct {
    void (*entries[3])(void); // init, update and draw
    const ts_word *hot_code;
    // For each kind, where in this same table the offsets of its references start, or 0. They end with a 0.
    const uint16_t *shapes;
    const ts_root_row *roots;
    const ts_fixed_row *fixed;
    const ts_call_row *calls;
    const ts_site_row *sites;
    const char *strings; // each ends in a zero byte
    uint32_t root_count, fixed_count, call_count;
    uint32_t state_bytes, hot_bytes, stack_bytes, stack_margin;
} ts_program;

extern const ts_program ts_game;

// What the game asks of Python. A host call's number is added to the last.
enum { TS_DONE, TS_PAUSE, TS_PRINT, TS_FAULT, TS_HOST_CALL };

// Goes back to Python with a request, and gives its answer.
int32_t ts_suspend(int32_t request);
