// Strings are UTF-8. The simulator refuses to measure one with a character past U+FFFF, so a character is a unit.
#include "arith.h"
#include "collections.h"
#include "platform.h"

static ts_text *new_text(int32_t length, int32_t bytes, ts_line line) {
    ts_text *text = ts_allocate(sizeof *text + bytes, 1, line);
    *text = (ts_text){{TS_TEXT}, length, bytes, (const uint8_t *)(text + 1)};
    return text;
}

static const ts_text *copy_text(const uint8_t *utf8, int32_t length, int32_t bytes, ts_line line) {
    ts_text *text = new_text(length, bytes, line);
    ts_move(text + 1, utf8, bytes);
    return text;
}

// `parts` is on the caller's stack, where the collector sees it.
const ts_text *ts_concat(int32_t count, const ts_text *const *parts, ts_line line) {
    int32_t length = 0, bytes = 0;
    for (int32_t i = 0; i < count; i++) {
        length += parts[i]->length;
        bytes += parts[i]->bytes;
    }
    ts_text *text = new_text(length, bytes, line);
    for (int32_t i = 0, at = 0; i < count; at += parts[i++]->bytes) {
        ts_move((uint8_t *)(text + 1) + at, parts[i]->utf8, parts[i]->bytes);
    }
    return text;
}

// Writes at least `least` digits backward from `end`, and returns the first.
static uint8_t *digits(uint8_t *end, uint32_t value, int32_t least) {
    for (; value > 0 || least > 0; value /= 10, least--) {
        *--end = '0' + value % 10;
    }
    return end;
}

static const ts_text *number_text(uint8_t *start, const uint8_t *end, bool negative, ts_line line) {
    if (negative) {
        *--start = '-';
    }
    return end - start == 1 ? ts_from_char_code(*start, line) : copy_text(start, end - start, end - start, line);
}

const ts_text *ts_integer_text(int64_t value, ts_line line) {
    enum { BILLION = 1000000000 };
    uint8_t text[24], *end = text + sizeof text;
    // Integers end at 2^53. The mask only keeps an overflowed one within the divider's range.
    uint64_t size = (value < 0 ? -(uint64_t)value : (uint64_t)value) & (((uint64_t)1 << 60) - 1);
    uint32_t billions = size < BILLION ? 0 : sl_udiv64(size, BILLION);
    uint8_t *start = digits(end, (uint32_t)size - billions * BILLION, billions ? 9 : 1);
    return number_text(digits(start, billions, 0), end, value < 0, line);
}

// The shortest decimal that rounds to the value, as sim/runtime/text.ts finds it. 10^n is split as 5^n << n.
const ts_text *ts_fix_text(int32_t value, ts_line line) {
    uint8_t text[16], *end = text + sizeof text, *start = end;
    int32_t fraction = sl_abs(value) & 0xffff;
    for (int32_t count = 1, fives = 5; fraction && start == end; count++, fives *= 5) {
        int32_t decimal = (fraction * fives + (32768 >> count)) >> (16 - count);
        if (sl_abs((decimal << (16 - count)) - fraction * fives) * 2 < (uint32_t)fives) {
            start = digits(end, decimal, count);
            *--start = '.';
        }
    }
    return number_text(digits(start, sl_abs(value) >> 16, 1), end, value < 0, line);
}

const ts_text *ts_from_char_code(int32_t code, ts_line line) {
    // Each ASCII character is made once, so that walking through a string allocates nothing.
    static const ts_text *ascii[128];
    if (code < 0 || code > 0xffff || code >> 11 == 0xd800 >> 11) {
        ts_trap(line, "This is not the code of a character.", "");
    }
    uint8_t utf8[] = {0xe0 | code >> 12, (code < 0x800 ? 0xc0 : 0x80) | (code >> 6 & 63), 0x80 | (code & 63)};
    if (code >= 0x80) {
        return code < 0x800 ? copy_text(utf8 + 1, 1, 2, line) : copy_text(utf8, 1, 3, line);
    }
    return ascii[code] ? ascii[code] : (ascii[code] = copy_text(&(uint8_t){code}, 1, 1, line));
}

static bool starts_character(const ts_text *text, int32_t offset) {
    return offset == text->bytes || (text->utf8[offset] & 0xc0) != 0x80;
}

// Where a character starts, for an index up to the length.
static int32_t offset_of(const ts_text *text, int32_t index) {
    if (text->length == text->bytes) {
        return index;
    }
    int32_t offset = 0;
    while (index > 0) {
        index -= starts_character(text, ++offset);
    }
    return offset;
}

const ts_text *ts_slice_text(const ts_text *text, int32_t start, int32_t end, ts_line line) {
    TS_KEEP(text);
    ts_check_range(start, end, text->length, line);
    int32_t from = offset_of(text, start), bytes = offset_of(text, end) - from;
    return bytes == 1 ? ts_from_char_code(text->utf8[from], line)
                      : copy_text(text->utf8 + from, end - start, bytes, line);
}

int32_t ts_char_code(const ts_text *text, int32_t index, ts_line line) {
    const uint8_t *at = text->utf8 + offset_of(text, ts_index(index, text->length, line));
    if (*at < 0xe0) {
        return *at < 0x80 ? *at : (*at & 31) << 6 | (at[1] & 63);
    }
    return (*at & 15) << 12 | (at[1] & 63) << 6 | (at[2] & 63);
}

static int32_t compare_bytes(const uint8_t *a, const uint8_t *b, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return a[i] - b[i];
        }
    }
    return 0;
}

int32_t ts_find(const ts_text *text, const ts_text *part, int32_t from) {
    from = sl_clamp(from, 0, text->length);
    ts_spend(text->length - from);
    for (int32_t offset = offset_of(text, from); offset + part->bytes <= text->bytes;) {
        if (compare_bytes(text->utf8 + offset, part->utf8, part->bytes) == 0) {
            return from;
        }
        from += starts_character(text, ++offset);
    }
    return -1;
}

int32_t ts_compare(const ts_text *a, const ts_text *b) {
    int32_t order = compare_bytes(a->utf8, b->utf8, sl_min(a->bytes, b->bytes));
    return order ? order : a->bytes - b->bytes;
}
