// Stops the game, with a message that starts with its line.
#include "internal.h"

const char *ts_string(uint32_t index) {
    const char *text = ts_game.strings;
    while (index > 0) {
        index -= *text++ == 0;
    }
    return text;
}

static void append(ts_message *message, const char *text, size_t most) {
    // A character is cut only before its first byte.
    for (; most > 0 && *text && (message->used < sizeof message->text - 4 || (*text & 0xc0) == 0x80); most--) {
        message->text[message->used++] = *text++;
    }
}

void ts_say(ts_message *message, const char *text) {
    append(message, text, SIZE_MAX);
}

void ts_say_number(ts_message *message, uint32_t number) {
    if (number >= 10) {
        ts_say_number(message, number / 10);
    }
    append(message, &(char){'0' + number % 10}, 1);
}

void ts_begin_message(ts_message *message, ts_site site) {
    const ts_site_row *place = ts_game.sites + (ts_game.sites[site].line ? site : ts->caller);
    message->used = 0;
    if (place->line) {
        ts_say(message, ts_string(place->file));
        ts_say(message, ":");
        ts_say_number(message, place->line);
        ts_say(message, ": ");
    }
}

void ts_stop(const ts_message *message) {
    for (;;) {
        RT->details[0] = (ts_word)message->text;
        RT->details[1] = message->used;
        ts_suspend(TS_FAULT);
    }
}

static TS_STOPS stop_with(ts_site site, const char *first, const char *second, size_t most) {
    ts_message message;
    ts_begin_message(&message, site);
    ts_say(&message, first);
    append(&message, second, most);
    ts_stop(&message);
}

void ts_fail(ts_site site, const char *problem) {
    stop_with(site, problem, "", 0);
}

void ts_fail_call(ts_site site, const char *label, const char *problem) {
    ts_message message;
    ts_begin_message(&message, site);
    ts_say(&message, label);
    ts_say(&message, problem);
    ts_stop(&message);
}

void ts_trap_for(ts_site place, ts_site reason) {
    ts_fail(place, ts_string(ts_game.sites[reason].message));
}

void ts_trap(ts_site site) {
    ts_trap_for(site, site);
}

void ts_uncaught(const ts_text *message, ts_site site) {
    stop_with(site, "Uncaught ", (const char *)message->utf8, message->bytes);
}

void ts_check_range(int32_t start, int32_t end, int32_t length, ts_site site) {
    if ((uint32_t)start > (uint32_t)end || (uint32_t)end > (uint32_t)length) {
        ts_fail(site, "An index is out of range.");
    }
}

void ts_check_length(int32_t length, ts_site site) {
    if (length < 0) {
        ts_fail(site, "A length is negative.");
    }
}
