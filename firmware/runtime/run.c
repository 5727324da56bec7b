// Runs a game as a coroutine of MicroPython, on a stack of its own. It never calls MicroPython: it goes back to
// firmware/python/sl_machine.py with a request, and is resumed with the answer.
#include "internal.h"
#include "registers.h"

// After `init`, Python answers TS_DONE with one of these.
enum { UPDATE = 1, DRAW, MEASURE };

// In switch.S.
int32_t ts_switch(int32_t value, void **other_stack);
void ts_tick(void);
_Static_assert(offsetof(ts_runtime, paused_at) == 24, "switch.S has this offset");

// MicroPython serves USB, and so sees Ctrl-C, only between bytecodes. So SysTick makes the game pause now and then.
int32_t ts_suspend(int32_t request) {
    uint32_t slice = RT->slice_cycles;
    if (slice) {
        SYSTICK->control = 0;
    }
    int32_t answer = ts_switch(request, &RT->other_stack);
    if (slice) {
        SYSTICK->reload = slice;
        SYSTICK->current = 0;
        SYSTICK->control = SYSTICK_ON;
    }
    return answer;
}

// For switch.S.
void ts_pause_from(ts_runtime *runtime) {
    ts = (ts_shared *)(runtime + 1);
    ts_suspend(TS_PAUSE);
}

void ts_print(const ts_text *text) {
    RT->details[0] = (ts_word)text->utf8;
    RT->details[1] = text->bytes;
    ts_suspend(TS_PRINT);
}

int32_t ts_host(const ts_word *arguments, uint32_t call, ts_site site) {
    RT->details[0] = (ts_word)arguments;
    RT->details[1] = 0;
    int32_t result = ts_suspend(TS_HOST_CALL + call);
    // Python leaves a message here if the call has failed.
    if (RT->details[1]) {
        ts_fail(site, (const char *)RT->details[1]);
    }
    return result;
}

SL_HOT int32_t ts_engine(const ts_word *arguments, uint32_t call, ts_site site) {
    ts_runtime *runtime = RT;
    runtime->arguments = arguments;
    runtime->call = call;
    int32_t result = runtime->engine_entries[call](arguments);
    const char **error = runtime->engine->error, *problem = *error;
    runtime->arguments = NULL;
    if (problem) {
        *error = NULL;
        ts_fail_call(site, ts_string(ts_game.calls[runtime->call].label), problem);
    }
    return result;
}

__attribute__((noreturn)) static void serve(void) {
    // Coming back from a pause starts the timer.
    ts_suspend(TS_PAUSE);
    for (int32_t command = 0;; command = ts_suspend(TS_DONE)) {
        if (command == MEASURE) {
            ts_collect(true);
            RT->details[0] = ts_free_bytes();
            RT->details[1] = RT->allocated_words;
            continue;
        }
        // A resource that only a draw list kept can be freed once that list is done with.
        if (command == UPDATE && RT->has_lingering) {
            ts_collect(false);
            RT->has_lingering = false;
        }
        if (ts_game.entries[command]) {
            ts_game.entries[command]();
        }
        if (command == DRAW) {
            ts_lend_room();
        }
        if (ts->thrown) {
            ts_uncaught(ts->thrown, ts->thrown_site);
        }
    }
}

// Gives the memory that follows the tables which it copies.
static uint8_t *set_up_buffers(uint8_t *free) {
    for (const ts_fixed_row *row = ts_game.fixed; row < ts_game.fixed + ts_game.fixed_count; row++) {
        ts_buffer *buffer = (ts_buffer *)((char *)ts + row->offset);
        const ts_place *place = row->table < 0 ? NULL : RT->places + row->table;
        *buffer = (ts_buffer){row->tag, row->length, place ? place->address : (uint8_t *)(buffer + 1), 0};
        if (place && place->copied) {
            ts_move(free, place->address, place->bytes);
            buffer->data = free;
            free += (place->bytes + 3) & ~3;
        }
    }
    return free;
}

static void start(const sl_game_services *engine, ts_word *end) {
    RT->engine = engine;
    uint8_t *hot_code = (uint8_t *)ts + ts_game.state_bytes;
    ts_move(hot_code, ts_game.hot_code, ts_game.hot_bytes);
    sl_entry *entries = (sl_entry *)(hot_code + ts_game.hot_bytes);
    for (uint32_t i = 0; i < ts_game.call_count; i++) {
        entries[i] = engine->functions[ts_game.calls[i].row].entry;
    }
    RT->engine_entries = entries;
    uintptr_t stack = (uintptr_t)set_up_buffers((uint8_t *)(entries + ts_game.call_count));
    ts->stack_limit = stack + ts_game.stack_margin;
    ts_word *heap = (ts_word *)((stack + ts_game.stack_bytes + 7) & ~7);
    ts_start_heap(heap, end);

    // What ts_switch pops: r8 to r11, r4 to r7, and where to go.
    ts_word *frame = heap - 9;
    frame[1] = (ts_word)ts;
    frame[8] = (ts_word)serve;
    RT->other_stack = frame;
    if (RT->slice_cycles) {
        VECTORS[SYSTICK_VECTOR] = (uintptr_t)ts_tick;
        VECTORS[GAME_VECTOR] = (uintptr_t)RT;
        // At the lowest priority, it only ever interrupts the game.
        SCB_SHPR3 |= 3u << 30;
    }
}

// The engine calls this, with whatever it has in r9.
int32_t ts_enter(const sl_game_services *engine, const sl_int32s *memory, int32_t answer, size_t page_bytes) {
    ts_shared *outer = ts;
    ts = (ts_shared *)((ts_runtime *)memory->data + 1);
    if (!RT->engine) {
        start(engine, (ts_word *)memory->data + memory->length);
    }
    int32_t result = page_bytes ? (int32_t)ts_take_page(page_bytes) : ts_switch(answer, &RT->other_stack);
    ts = outer;
    return result;
}
