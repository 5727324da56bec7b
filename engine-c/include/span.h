// Runs of one colour. Colours are RGB565 with the bytes exchanged, as the panel wants them.
#pragma once

#include "command.h"

// A paint is a colour in bits 0 to 15 and, in bits 16 to 21, how many 32nds of the background show through.
SL_INLINE uint32_t sl_transparency(uint32_t paint) {
    return (paint >> 16) & 63;
}

// The six channels of two pixels split into two groups with 5 free bits between neighbours, so one
// multiplication scales three channels.
#define SL_EVEN_CHANNELS 0x07e0f81fu
// Rounds each of them to nearest. Rounding down costs green half as much as the others, and so turns greys green.
#define SL_EVEN_HALVES 0x02008010u
#define SL_ODD_HALVES 0x04008010u

// A colour in both halves of a word.
SL_INLINE uint32_t sl_pair(uint32_t color) {
    return (color & 0xffff) * 0x10001;
}

// Exchanges the bytes of each half: wire order to plain RGB565, and back.
SL_INLINE uint32_t sl_swap(uint32_t pair) {
#if SL_ON_BOARD
    __asm__("rev16 %0, %1" : "=l"(pair) : "l"(pair));
    return pair;
#else
    return ((pair & 0x00ff00ff) << 8) | ((pair >> 8) & 0x00ff00ff);
#endif
}

// Stores `count` pixels, at least one. Word-aligned pixels get the low half of `pair`, the others the high half.
void sl_fill(uint16_t *pixels, int32_t count, uint32_t pair);

// `paint` over one pixel.
uint32_t sl_blend(uint32_t background, uint32_t paint);

// A paint made ready for pairs of pixels: the 32nds that show through, and what it adds to each group of channels.
typedef struct {
    uint32_t keep, even, odd;
} sl_mix;
SL_LAYOUT(sl_mix);

// At most 32 32nds show through the paint.
SL_INLINE sl_mix sl_mix_of(uint32_t paint) {
    uint32_t keep = sl_transparency(paint), color = sl_swap(sl_pair(paint));
    return (sl_mix){keep, (color & SL_EVEN_CHANNELS) * (32 - keep) + SL_EVEN_HALVES,
                    ((color & ~SL_EVEN_CHANNELS) >> 5) * (32 - keep) + SL_ODD_HALVES};
}

// Copies `count` pairs of pixels, at least one, with a paint over them.
void sl_mix_pairs(uint32_t *to, const uint32_t *from, int32_t count, const sl_mix *mix);

// Paints `count` pixels, at least one.
void sl_paint(uint16_t *pixels, int32_t count, uint32_t paint);

// Paints the part of [left, right) that lies on the surface. Row y must lie on it.
void sl_span(const sl_surface *surface, int32_t y, int32_t left, int32_t right, uint32_t paint);

// Paints the whole surface.
void sl_flood(const sl_surface *surface, uint32_t paint);

// Records a filled box. Returns 0.
int32_t sl_record_box(sl_canvas *canvas, sl_box *box, uint32_t paint);

// The row from which on the command that was just begun has only one colour beneath it, as far as its strips tell. It
// writes that colour, if there is such a row.
int32_t sl_flat_from(const sl_canvas *canvas, const sl_command *command, uint16_t *color);

// The colour beneath all of the command that was just begun, if the one before it is an opaque box as wide as
// the screen, or else -1. A command that paints this colour itself wherever it would show can be SL_OPAQUE, and spare
// the overdraw.
int32_t sl_color_under(const sl_canvas *canvas, const sl_command *command);
