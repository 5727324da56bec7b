// The short way to write in the built-in font. fonts.c has all else.
#include "text.h"
#include "calls.generated.h"
#include "span.h"
#include "tables.generated.h"

#define UNKNOWN_GLYPH 95
#define FIRST_LATIN 0xa0
#define PAST_LATIN 0x180

const uint8_t *const sl_font_rows = FONT;

uint32_t sl_next_character(const uint8_t **at, const uint8_t *end) {
    uint32_t code = *(*at)++;
    if (code >= 0xc0) {
        code &= code >= 0xf0 ? 0x07 : code >= 0xe0 ? 0x0f : 0x1f;
        while (*at < end && (**at & 0xc0) == 0x80) {
            code = code << 6 | (*(*at)++ & 0x3f);
        }
    }
    return code;
}

int32_t sl_built_in_glyph(uint32_t code) {
    if (code - ' ' < UNKNOWN_GLYPH) {
        return code - ' ';
    }
    if (code - FIRST_LATIN < PAST_LATIN - FIRST_LATIN) {
        return UNKNOWN_GLYPH + 1 + code - FIRST_LATIN;
    }
    for (uint32_t i = 0; i < sizeof FONT_EXTRAS / sizeof *FONT_EXTRAS; i++) {
        if (FONT_EXTRAS[i] == (int32_t)code) {
            return UNKNOWN_GLYPH + 1 + PAST_LATIN - FIRST_LATIN + i;
        }
    }
    return UNKNOWN_GLYPH;
}

typedef struct {
    sl_command head;
    uint32_t paint;
    int16_t x, y, scale, count;
    uint16_t glyphs[]; // only those that show, each as the offset of its top row in FONT
} text_command;

// glyphs.S loads the fields in this order.
typedef struct {
    uint16_t *pixels;
    const uint16_t *end; // of the glyphs
    const uint8_t *font_row;
    int32_t count;
    uint32_t color;
    int32_t rows, stride;
} glyph_rows;
SL_LAYOUT(glyph_rows);

// Paints whole glyphs at their own size, in at least one row.
void sl_plot_glyphs(const glyph_rows *rows);

static void draw_text(const void *command, const sl_surface *surface) {
    const text_command *text = command;
    int32_t scale = text->scale;
#if SL_ON_BOARD
    if (scale == 1 && text->paint >> 16 == 0 && text->x >= surface->left &&
        text->x + text->count * ADVANCE - 1 <= surface->right) {
        sl_plot_glyphs(&(glyph_rows){sl_at(surface, text->x, surface->top), text->glyphs + text->count,
                                     FONT + (surface->top - text->y), text->count, text->paint,
                                     surface->bottom - surface->top, surface->stride});
        return;
    }
#endif
    for (int32_t y = surface->top; y < surface->bottom; y++) {
        const uint8_t *font_row = FONT + sl_udiv(y - text->y, scale);
        for (int32_t i = 0; i < text->count; i++) {
            int32_t x = text->x + i * ADVANCE * scale;
            for (uint32_t bits = font_row[text->glyphs[i]]; bits != 0; bits >>= 1, x += scale) {
                int32_t start = x;
                for (; bits & 1; bits >>= 1) {
                    x += scale;
                }
                if (x != start) {
                    sl_span(surface, y, start, x, text->paint);
                }
            }
        }
    }
}

SL_INLINE uint32_t next_code(const uint8_t **at, const uint8_t *end) {
    return **at < 0xc0 ? *(*at)++ : sl_next_character(at, end);
}

// The end of the printable ASCII from `at` on, where a byte is a glyph.
SL_LOOP static const uint8_t *skip_ascii(const uint8_t *at, const uint8_t *end) {
    while (at != end && (uint32_t)(*at - ' ') < UNKNOWN_GLYPH) {
        at++;
    }
    return at;
}

SL_LOOP static void copy_ascii(uint16_t *glyphs, const uint8_t *ascii, int32_t count) {
    const uint8_t *end = ascii + count;
    do {
        *glyphs++ = (*ascii++ - ' ') * GLYPH_ROWS;
    } while (ascii != end);
}

__attribute__((noinline)) static void record_line(const sl_text_args *a, const uint8_t *at, int32_t count,
                                                  bool is_ascii, int32_t y, int32_t scale) {
    int32_t width = (count * ADVANCE - 1) * scale, advance = ADVANCE * scale;
    int32_t x = sl_add_saturated(a->x, -((width * sl_clamp(a->align, 0, 2)) >> 1));
    sl_box box;
    sl_box_at(&box, x, y, width, GLYPH_ROWS * scale);
    text_command *text = sl_begin(a->canvas, draw_text, sizeof *text, &box);
    if (!text) {
        return;
    }
    int32_t first = sl_udiv(box.left - x, advance), end = sl_udiv(box.right - 1 - x, advance) + 1;
    text = sl_resize(&text->head, sizeof *text + (end - first) * 2);
    if (!text) {
        return;
    }
    text->paint = a->paint;
    text->x = x + first * advance + a->canvas->origin_x;
    text->y = y + a->canvas->origin_y;
    sl_drop_origin(&text->head);
    text->scale = scale;
    text->count = end - first;
    if (is_ascii) {
        copy_ascii(text->glyphs, at + first, end - first);
    }
    for (int32_t i = 0; !is_ascii && i < end;) {
        uint32_t code = next_code(&at, a->text.data + a->text.length);
        if (code != '\r' && i++ >= first) {
            text->glyphs[i - 1 - first] = sl_built_in_glyph(code) * GLYPH_ROWS;
        }
    }
    sl_commit(a->canvas, &text->head);
}

int32_t sl_text(const sl_text_args *a) {
    if (a->text.length > LONGEST_TEXT) {
        return sl_fail("text is over 4096 bytes");
    }
    int32_t scale = sl_clamp(a->scale, 1, LARGEST_SCALE), y = a->y;
    const uint8_t *start = a->text.data, *end = start + a->text.length;
    for (;; y = sl_add_saturated(y, LINE_ROWS * scale)) {
        const uint8_t *at = skip_ascii(start, end);
        int32_t ascii = at - start, count = ascii;
        uint32_t code = 0;
        while (at != end && (code = next_code(&at, end)) != '\n') {
            count += code != '\r';
        }
        record_line(a, start, count, count == ascii, y, scale);
        if (code != '\n' || sl_error) {
            return 0;
        }
        start = at;
    }
}

sl_string sl_digits(uint8_t room[SL_NUMBER_BYTES], int32_t value, int32_t digits) {
    uint8_t *end = room + SL_NUMBER_BYTES, *start = end;
    uint32_t rest = sl_abs(value);
    do {
        *--start = '0' + rest % 10;
        rest /= 10;
    } while (rest != 0 || end - start < sl_min(digits, 10));
    if (value < 0) {
        *--start = '-';
    }
    return (sl_string){start, end - start, NULL};
}

int32_t sl_number(const sl_number_args *a) {
    uint8_t room[SL_NUMBER_BYTES];
    sl_string digits = sl_digits(room, a->value, a->digits);
    return sl_text(&(sl_text_args){a->canvas, digits, a->x, a->y, a->paint, a->scale, a->align});
}
