// The structures that assembly reads, with the size of each and the offsets of the fields that it uses. It also loads
// neighbouring fields together, so look at the assembly before you change a row.
//
// Assembly says `layout(lens)`, and then has `lens.focal` and `lens.size`. C says `SL_LAYOUT(lens);` after the
// structure, and does not compile if they differ.
#pragma once

// clang-format off
#define LAYOUT_sl_box(F, S, T) S(T, 16) F(T, left, 0) F(T, top, 4) F(T, right, 8) F(T, bottom, 12)
#define LAYOUT_sl_surface(F, S, T) S(T, 24) F(T, origin, 0) F(T, stride, 4) F(T, left, 8) F(T, top, 12) \
    F(T, right, 16) F(T, bottom, 20)
#define LAYOUT_sl_command(F, S, T) S(T, 20) F(T, draw, 0) F(T, sources, 6) F(T, flags, 7) F(T, left, 8) F(T, top, 10) F(T, right, 12) \
    F(T, bottom, 14) F(T, origin_x, 16) F(T, origin_y, 18)
#define LAYOUT_sl_mix(F, S, T) S(T, 12) F(T, keep, 0) F(T, even, 4) F(T, odd, 8)
#define LAYOUT_sl_batch(F, S, T) S(T, 40) F(T, next, 4) F(T, clip, 8) F(T, reached, 24)
#define LAYOUT_sl_triangle(F, S, T) S(T, 24) F(T, rows, 0) F(T, top_x, 4) F(T, middle_x, 6) \
    F(T, middle, 8) F(T, color, 10) F(T, long_slope, 12) F(T, upper_slope, 16) F(T, lower_slope, 20)
#define LAYOUT_lens(F, S, T) S(T, 68) F(T, eye, 0) F(T, right, 12) F(T, up, 20) F(T, forward, 32) \
    F(T, focal, 44) F(T, centre_x, 48) F(T, centre_y, 52) F(T, near, 56) F(T, shift, 60) F(T, plain_depth, 64)
#define LAYOUT_sl_project_args(F, S, T) S(T, 52) F(T, pts, 12) F(T, n, 24) F(T, out_sx, 28) F(T, out_sy, 40)
#define LAYOUT_heading(F, S, T) S(T, 12) F(T, to_line, 0) F(T, step, 4) F(T, left, 8)
#define LAYOUT_ray_fan(F, S, T) S(T, 76) F(T, ray, 0) F(T, ray_step, 8) F(T, cell, 16) F(T, depths, 20) \
    F(T, walls, 24) F(T, headings, 28)
#define LAYOUT_run_maker(F, S, T) S(T, 28) F(T, tops, 0) F(T, bottoms, 4) F(T, colors, 8) F(T, count, 12) \
    F(T, runs, 16) F(T, plane, 20) F(T, stride, 24)
#define LAYOUT_wall_rows(F, S, T) S(T, 32) F(T, depths, 0) F(T, count, 4) F(T, walls, 8) F(T, colors, 12) \
    F(T, tops, 16) F(T, bottoms, 20) F(T, known, 24) F(T, rows, 28)
#define LAYOUT_sine_walk(F, S, T) S(T, 12) F(T, phase, 0) F(T, step, 4) F(T, amplitude, 8)
#define LAYOUT_sl_road_edges_args(F, S, T) S(T, 60) F(T, rl, 0) F(T, rr, 12) F(T, hw, 24) F(T, n, 36) F(T, cx0, 40)
#define LAYOUT_sl_road_args(F, S, T) S(T, 64) F(T, tab, 8) F(T, rl, 20) F(T, rr, 32) F(T, d05, 44) F(T, d07, 48)
#define LAYOUT_road_row(F, S, T) S(T, 8) F(T, left, 0) F(T, right, 2) F(T, edge_bytes, 4) F(T, dash_and_stripe, 6)
#define LAYOUT_road_pairs(F, S, T) S(T, 24) F(T, stripes, 0) F(T, dash, 16) F(T, ground, 20)
#define LAYOUT_sheet_picture(F, S, T) S(T, 10) F(T, colors, 10)
#define LAYOUT_cutout_command(F, S, T) S(T, 48) F(T, picture, 24) F(T, row_q16, 28) F(T, row_step_q16, 32) \
    F(T, edge_q12, 36) F(T, scale_q12, 40) F(T, tint, 42) F(T, room, 44) F(T, haze, 46) F(T, fade_and_colors, 47)
#define LAYOUT_span(F, S, T) S(T, 12) F(T, top, 0) F(T, bottom, 2) F(T, left, 4) F(T, right, 6) F(T, color, 8) \
    F(T, link, 10)
#define LAYOUT_span_source(F, S, T) S(T, 60) F(T, lefts, 0) F(T, colors, 16) F(T, top, 20) F(T, bottom, 24) \
    F(T, inner_top, 28) F(T, inner_bottom, 32) F(T, x, 36) F(T, y, 40) F(T, clip, 44)
#define LAYOUT_wall_column(F, S, T) S(T, 8) F(T, half_step, 0) F(T, half_rows, 4) F(T, frame, 6) F(T, shade, 7)
#define LAYOUT_wall_band(F, S, T) S(T, 40) F(T, top, 0) F(T, bottom, 4) F(T, horizon, 8) F(T, stride, 12) \
    F(T, pixels, 16) F(T, frame_bytes, 20) F(T, shades, 24) F(T, shade_bytes, 28) F(T, packed, 32) F(T, end, 36)
#define LAYOUT_texel_run(F, S, T) S(T, 36) F(T, key, 0) F(T, du, 4) F(T, row, 8) F(T, colors, 12) \
    F(T, pixels, 16) F(T, below, 20) F(T, u, 24) F(T, offset, 28) F(T, step, 32)
#define LAYOUT_sl_column_kit(F, S, T) S(T, 44) F(T, colors, 0) F(T, mask, 4) F(T, row_bytes, 8) F(T, up, 12) \
    F(T, loop, 16) F(T, texel_step, 20) F(T, pixel_step, 24) F(T, last_row, 28) F(T, key, 32) F(T, format, 36)
#define LAYOUT_tile_row(F, S, T) S(T, 72) F(T, to_high, 0) F(T, shown_count, 4) F(T, shown, 8) F(T, frames, 12) \
    F(T, frame_bytes, 16) F(T, texels, 20) F(T, width_bytes, 24) F(T, kit, 28)
#define LAYOUT_doubled_command(F, S, T) S(T, 32) F(T, bitmap, 20) F(T, texels, 24) F(T, top, 28)
#define LAYOUT_texel_source(F, S, T) S(T, 36) F(T, frames, 0) F(T, frame_shift, 4) F(T, key, 8) F(T, near, 12)
#define LAYOUT_wave_run(F, S, T) S(T, 24) F(T, sums, 0) F(T, end, 4) F(T, phase, 8) F(T, step, 12) F(T, gain, 16) \
    F(T, ramp, 20)
#define LAYOUT_sl_interpolator(F, S, T) S(T, 64) F(T, accum, 0) F(T, base, 8) F(T, base2, 16) F(T, pop_lane, 20) F(T, pop_full, 28) \
    F(T, ctrl_lane, 44)
#define LAYOUT_sl_bin(F, S, T) S(T, 48) F(T, first, 0) F(T, tail, 4) F(T, last, 8) F(T, covered, 12) \
    F(T, changed, 13) F(T, refs, 16)
#define LAYOUT_replay_job(F, S, T) S(T, 24) F(T, keep, 0) F(T, strip_rows, 4) F(T, end, 8) F(T, width, 12) \
    F(T, origin, 16) F(T, draw_stamps, 20)
#define LAYOUT_sl_function(F, S, T) S(T, 12) F(T, entry, 4) F(T, signature, 8)
#define LAYOUT_mp_buffer(F, S, T) S(T, 12) F(T, data, 0) F(T, bytes, 4) F(T, typecode, 8)
#define LAYOUT_sl_resource(F, S, T) S(T, 16) F(T, used, 6) F(T, uses, 8)
#define LAYOUT_sl_palette(F, S, T) S(T, 24) F(T, colors, 16)
#define LAYOUT_sl_bitmap(F, S, T) S(T, 44) F(T, pixels, 16) F(T, key, 20) F(T, frame_bytes, 24) F(T, width, 28) \
    F(T, height, 30) F(T, frames, 32) F(T, row_bytes, 34) F(T, anchor_x, 36) F(T, anchor_y, 38) F(T, format, 40) \
    F(T, enabled, 41)
#define LAYOUT_sl_canvas(F, S, T) S(T, 32) F(T, left, 20) F(T, top, 22) F(T, right, 24) F(T, bottom, 26) \
    F(T, origin_x, 28) F(T, origin_y, 30)
#define LAYOUT_sl_frame_state(F, S, T) S(T, 96) F(T, open, 0) F(T, epoch, 6) F(T, width, 12) \
    F(T, strip_reciprocal, 28) F(T, recorded, 32) F(T, free, 40) F(T, limit, 44) \
    F(T, used, 48) F(T, latest, 52) F(T, draw_stamps, 64) F(T, shadow, 84)
#define LAYOUT_sl_blit_args(F, S, T) S(T, 24) F(T, canvas, 0) F(T, bitmap, 4) F(T, x, 8) F(T, y, 12) F(T, frame, 16) \
    F(T, style, 20)
#define LAYOUT_road_command(F, S, T) S(T, 52) F(T, top, 20) F(T, end, 24) F(T, pairs, 28) F(T, rows, 52)
#define LAYOUT_box_command(F, S, T) S(T, 24) F(T, paint, 20)
#define LAYOUT_glyph_rows(F, S, T) S(T, 28) F(T, pixels, 0) F(T, end, 4) F(T, font_row, 8) F(T, count, 12) \
    F(T, color, 16) F(T, rows, 20) F(T, stride, 24)
#define LAYOUT_keyed_fog(F, S, T) S(T, 20) F(T, mix, 0) F(T, key, 12) F(T, beneath, 16)
#define LAYOUT_sl_shadow(F, S, T) S(T, 76) F(T, shapes, 28)

// What else C and assembly must agree on.
#define SL_TEXTURE_BITS 22  // positions in a texture have this many bits of fraction, and one unit spans it
#define SL_NEAREST_WALL 655 // no ray reports less depth
#define SL_HANDLE_WORDS 14
#define SL_FIRST_KIND 0x534c5200
#define SL_LARGEST_STAMP 64
#define SL_STAMP 1         // the marks of references, which list.h describes
#define SL_JUMP 2
#define SL_BLOCK_REFS 16 // in each block that a bin goes on in
#define SL_BAND_ROWS 8      // the most rows that walls and upright spans are drawn in at once

#if defined(__ASSEMBLER__)
#define SL_DEFINE_FIELD(type, field, offset) .equ type.field, offset;
#define SL_DEFINE_SIZE(type, bytes) .equ type.size, bytes;
#define layout(type) LAYOUT_##type(SL_DEFINE_FIELD, SL_DEFINE_SIZE, type)
#else
// A 64-bit host has wider pointers, and runs no assembly.
#define SL_FIELD_IS_AT(type, field, offset) && offsetof(type, field) == (offset)
#define SL_SIZE_IS(type, bytes) sizeof(type) == (bytes)
#define SL_LAYOUT(type) \
    _Static_assert(!SL_ON_BOARD || (LAYOUT_##type(SL_FIELD_IS_AT, SL_SIZE_IS, type)), #type " differs from layouts.h")
#endif
// clang-format on
