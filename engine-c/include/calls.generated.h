// Generated from bindings/ by `make`. Do not edit.
#pragma once

#include "resource.h"

// The bytes of workspace that a screen needs.
typedef struct {
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t strip_rows;
} sl_engine_size_args;
int32_t sl_engine_size(const sl_engine_size_args *a);

// Starts the engine. The caller keeps the workspace, which holds the strips and the draw list's first page.
typedef struct {
    sl_uint8s workspace;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t strip_rows;
} sl_engine_init_args;
int32_t sl_engine_init(const sl_engine_init_args *a);

// Starts an empty draw list.
typedef struct {
    SL_SLOT int32_t unused;
} sl_begin_frame_args;
int32_t sl_begin_frame(const sl_begin_frame_args *a);

// Finishes the draw list, and finds the strips that it changes.
typedef struct {
    SL_SLOT int32_t unused;
} sl_end_frame_args;
int32_t sl_end_frame(const sl_end_frame_args *a);

// How many of the game's frames have begun.
typedef struct {
    SL_SLOT int32_t unused;
} sl_frame_count_args;
int32_t sl_frame_count(const sl_frame_count_args *a);

// The bytes of the draw list in use.
typedef struct {
    SL_SLOT int32_t unused;
} sl_list_used_args;
int32_t sl_list_used(const sl_list_used_args *a);

// Paints rows of the finished frame into `out`. With `keep`, pixels that nothing paints stay as they are.
typedef struct {
    sl_uint16s out;
    SL_SLOT int32_t top;
    SL_SLOT int32_t rows;
    SL_SLOT int32_t keep;
} sl_render_rows_args;
int32_t sl_render_rows(const sl_render_rows_args *a);

// Shows the finished frame in `out`, as on a panel: only changed strips.
typedef struct {
    sl_uint16s out;
} sl_show_changes_args;
int32_t sl_show_changes(const sl_show_changes_args *a);

// Resumes a game that is machine code, with the answer to its last request, and gives its next.
typedef struct {
    sl_uint8s memory;
    SL_SLOT int32_t answer;
} sl_game_run_args;
int32_t sl_game_run(const sl_game_run_args *a);

// Fills the free blocks below the heap's first large gap with garbage. Gives the bytes that it has allocated, or 0 if the heap has no such gap.
typedef struct {
    SL_SLOT int32_t unused;
} sl_close_gaps_args;
int32_t sl_close_gaps(const sl_close_gaps_args *a);

// A 32-bit hash of the finished frame's pixels.
typedef struct {
    SL_SLOT int32_t unused;
} sl_frame_hash_args;
int32_t sl_frame_hash(const sl_frame_hash_args *a);

// a * b, rounded down. Wraps.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_fix_mul_args;
int32_t sl_fix_mul(const sl_fix_mul_args *a);

// a / b toward zero, for two integers or two fractions.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_fix_div_args;
int32_t sl_fix_div(const sl_fix_div_args *a);

// a / b toward zero.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_int_over_fix_args;
int32_t sl_int_over_fix(const sl_int_over_fix_args *a);

// a / b toward zero.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_int_div_args;
int32_t sl_int_div(const sl_int_div_args *a);

// a % b, with the sign of a.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_int_rem_args;
int32_t sl_int_rem(const sl_int_rem_args *a);

// The smaller of a and b.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_int_min_args;
int32_t sl_int_min(const sl_int_min_args *a);

// The larger of a and b.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_int_max_args;
int32_t sl_int_max(const sl_int_max_args *a);

// The smaller of high and the larger of x and low.
typedef struct {
    SL_SLOT int32_t x;
    SL_SLOT int32_t low;
    SL_SLOT int32_t high;
} sl_int_clamp_args;
int32_t sl_int_clamp(const sl_int_clamp_args *a);

// a to the power b, for b of 0 or more.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_int_pow_args;
int32_t sl_int_pow(const sl_int_pow_args *a);

// a << b, as in JavaScript. Wraps.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_shift_left_args;
int32_t sl_shift_left(const sl_shift_left_args *a);

// a >> b, as in JavaScript.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
} sl_shift_right_args;
int32_t sl_shift_right(const sl_shift_right_args *a);

// ((a * b + c) >> shift) & mask. The sum wraps.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t shift;
    SL_SLOT int32_t mask;
} sl_wide_bits_args;
int32_t sl_wide_bits(const sl_wide_bits_args *a);

// (a * b + c) / d toward zero.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
} sl_wide_div_args;
int32_t sl_wide_div(const sl_wide_div_args *a);

// (a * b + c) / d, rounded down.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
} sl_wide_floor_div_args;
int32_t sl_wide_floor_div(const sl_wide_floor_div_args *a);

// (a * b + c) % d, with the sign of the sum.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
} sl_wide_rem_args;
int32_t sl_wide_rem(const sl_wide_rem_args *a);

// (a * b + c) / (d * e + f) toward zero.
typedef struct {
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
    SL_SLOT int32_t e;
    SL_SLOT int32_t f;
} sl_wide_ratio_args;
int32_t sl_wide_ratio(const sl_wide_ratio_args *a);

// -1, 0 or 1: the sign of a sum of products.
typedef struct {
    SL_SLOT int32_t shape;
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
    SL_SLOT int32_t e;
    SL_SLOT int32_t f;
    SL_SLOT int32_t g;
    SL_SLOT int32_t h;
    SL_SLOT int32_t i;
    SL_SLOT int32_t j;
    SL_SLOT int32_t k;
    SL_SLOT int32_t l;
} sl_sum_sign_args;
int32_t sl_sum_sign(const sl_sum_sign_args *a);

// The square root, rounded down, of a sum of products that is a fraction.
typedef struct {
    SL_SLOT int32_t shape;
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
    SL_SLOT int32_t e;
    SL_SLOT int32_t f;
    SL_SLOT int32_t g;
    SL_SLOT int32_t h;
    SL_SLOT int32_t i;
    SL_SLOT int32_t j;
    SL_SLOT int32_t k;
    SL_SLOT int32_t l;
} sl_sum_sqrt_args;
int32_t sl_sum_sqrt(const sl_sum_sqrt_args *a);

// One sum of products over another, toward zero.
typedef struct {
    SL_SLOT int32_t shape;
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
    SL_SLOT int32_t e;
    SL_SLOT int32_t f;
    SL_SLOT int32_t g;
    SL_SLOT int32_t h;
    SL_SLOT int32_t i;
    SL_SLOT int32_t j;
    SL_SLOT int32_t k;
    SL_SLOT int32_t l;
} sl_sum_ratio_args;
int32_t sl_sum_ratio(const sl_sum_ratio_args *a);

// One sum of products over another, toward zero.
typedef struct {
    SL_SLOT int32_t shape;
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
    SL_SLOT int32_t e;
    SL_SLOT int32_t f;
    SL_SLOT int32_t g;
    SL_SLOT int32_t h;
    SL_SLOT int32_t i;
    SL_SLOT int32_t j;
    SL_SLOT int32_t k;
    SL_SLOT int32_t l;
} sl_sum_div_args;
int32_t sl_sum_div(const sl_sum_div_args *a);

// One sum of products over another, rounded down.
typedef struct {
    SL_SLOT int32_t shape;
    SL_SLOT int32_t a;
    SL_SLOT int32_t b;
    SL_SLOT int32_t c;
    SL_SLOT int32_t d;
    SL_SLOT int32_t e;
    SL_SLOT int32_t f;
    SL_SLOT int32_t g;
    SL_SLOT int32_t h;
    SL_SLOT int32_t i;
    SL_SLOT int32_t j;
    SL_SLOT int32_t k;
    SL_SLOT int32_t l;
} sl_sum_floor_div_args;
int32_t sl_sum_floor_div(const sl_sum_floor_div_args *a);

// The square root, rounded down.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_sqrt_args;
int32_t sl_fix_sqrt(const sl_fix_sqrt_args *a);

// The square root of an integer, rounded down to a fraction.
typedef struct {
    SL_SLOT int32_t x;
} sl_int_sqrt_args;
int32_t sl_int_sqrt(const sl_int_sqrt_args *a);

// The length of (x, y), rounded down.
typedef struct {
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
} sl_fix_hypot_args;
int32_t sl_fix_hypot(const sl_fix_hypot_args *a);

// The sine of an angle in radians.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_sin_args;
int32_t sl_fix_sin(const sl_fix_sin_args *a);

// The cosine of an angle in radians.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_cos_args;
int32_t sl_fix_cos(const sl_fix_cos_args *a);

// The tangent of an angle in radians.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_tan_args;
int32_t sl_fix_tan(const sl_fix_tan_args *a);

// The angle whose sine is x.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_asin_args;
int32_t sl_fix_asin(const sl_fix_asin_args *a);

// The angle whose cosine is x.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_acos_args;
int32_t sl_fix_acos(const sl_fix_acos_args *a);

// The angle of (x, y), from -pi to pi.
typedef struct {
    SL_SLOT int32_t y;
    SL_SLOT int32_t x;
} sl_fix_atan2_args;
int32_t sl_fix_atan2(const sl_fix_atan2_args *a);

// e to the power x.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_exp_args;
int32_t sl_fix_exp(const sl_fix_exp_args *a);

// The natural logarithm.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_log_args;
int32_t sl_fix_log(const sl_fix_log_args *a);

// The logarithm to base 2.
typedef struct {
    SL_SLOT int32_t x;
} sl_fix_log2_args;
int32_t sl_fix_log2(const sl_fix_log2_args *a);

// x to the power y. If x is negative, y must be whole.
typedef struct {
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
} sl_fix_pow_args;
int32_t sl_fix_pow(const sl_fix_pow_args *a);

// Paints a texture in perspective on the rows below the horizon. One world unit spans the texture.
typedef struct {
    sl_canvas *canvas;
    sl_bitmap *texture;
    SL_SLOT int32_t horizon;
    SL_SLOT int32_t y_off;
    SL_SLOT int32_t z;
    SL_SLOT int32_t rx0;
    SL_SLOT int32_t ry0;
    SL_SLOT int32_t rsx;
    SL_SLOT int32_t rsy;
    SL_SLOT int32_t cam_x;
    SL_SLOT int32_t cam_y;
} sl_mode7_args;
int32_t sl_mode7(const sl_mode7_args *a);

// Paints rows of a floor or ceiling in fog: a tilemap if given, or else a texture, or else a colour.
typedef struct {
    sl_canvas *canvas;
    sl_int32s view;
    SL_SLOT int32_t top;
    SL_SLOT int32_t bottom;
    SL_SLOT int32_t color;
    sl_bitmap *texture;
    sl_tilemap *map;
} sl_ground_args;
int32_t sl_ground(const sl_ground_args *a);

// Finds the wall in each column, and returns the number of runs. With a view, colours are fogged and its reach is set.
typedef struct {
    sl_uint8s map;
    SL_SLOT int32_t mw;
    SL_SLOT int32_t mh;
    SL_SLOT int32_t posx;
    SL_SLOT int32_t posy;
    SL_SLOT int32_t lrx;
    SL_SLOT int32_t lry;
    SL_SLOT int32_t srx;
    SL_SLOT int32_t sry;
    SL_SLOT int32_t sh;
    SL_SLOT int32_t stride;
    SL_SLOT int32_t ncols;
    sl_uint16s wcolors;
    sl_uint16s top;
    sl_uint16s bot;
    sl_uint16s col;
    sl_int32s dist;
    sl_uint16s runs;
    sl_int32s hits;
    sl_int32s view;
} sl_raycast_args;
int32_t sl_raycast(const sl_raycast_args *a);

// Fills n rectangles, in order.
typedef struct {
    sl_canvas *canvas;
    sl_uint16s x0s;
    sl_uint16s x1s;
    sl_uint16s tops;
    sl_uint16s bots;
    sl_uint16s colors;
    SL_SLOT int32_t n;
    SL_SLOT int32_t x_off;
    SL_SLOT int32_t y_off;
} sl_vspans_args;
int32_t sl_vspans(const sl_vspans_args *a);

// As vspans, for the first n runs of the buffer that raycast wrote.
typedef struct {
    sl_canvas *canvas;
    sl_uint16s runs;
    SL_SLOT int32_t n;
    SL_SLOT int32_t y_off;
} sl_fill_runs_args;
int32_t sl_fill_runs(const sl_fill_runs_args *a);

// Paints what raycast found with textures, in fog. Wall type t shows frame t - 1.
typedef struct {
    sl_canvas *canvas;
    sl_int32s view;
    sl_bitmap *textures;
    sl_int32s dist;
    sl_int32s hits;
    SL_SLOT int32_t ncols;
    SL_SLOT int32_t stride;
} sl_walls_args;
int32_t sl_walls(const sl_walls_args *a);

// Lists the billboards in view, the farthest first, and returns how many. An entry's low 10 bits are its index.
typedef struct {
    sl_int32s view;
    sl_int32s table;
    SL_SLOT int32_t n;
    sl_int32s order;
} sl_sort_billboards_args;
int32_t sl_sort_billboards(const sl_sort_billboards_args *a);

// Draws one billboard of the table, in fog, and only in columns where it is nearer than `dist`.
typedef struct {
    sl_canvas *canvas;
    sl_int32s view;
    sl_int32s table;
    SL_SLOT int32_t index;
    sl_bitmap *bitmap;
    SL_SLOT int32_t stride;
    sl_int32s dist;
} sl_billboard_args;
int32_t sl_billboard(const sl_billboard_args *a);

// Takes the buttons for the next update.
typedef struct {
    SL_SLOT int32_t mask;
} sl_set_buttons_args;
int32_t sl_set_buttons(const sl_set_buttons_args *a);

// Whether any of the buttons is down.
typedef struct {
    SL_SLOT int32_t buttons;
} sl_pressed_args;
int32_t sl_pressed(const sl_pressed_args *a);

// Whether any of the buttons went down for this update.
typedef struct {
    SL_SLOT int32_t buttons;
} sl_just_pressed_args;
int32_t sl_just_pressed(const sl_just_pressed_args *a);

// Whether any of the buttons came up for this update.
typedef struct {
    SL_SLOT int32_t buttons;
} sl_just_released_args;
int32_t sl_just_released(const sl_just_released_args *a);

// True as a button goes down, 16 updates later, and every 4 from then on.
typedef struct {
    SL_SLOT int32_t buttons;
} sl_repeated_args;
int32_t sl_repeated(const sl_repeated_args *a);

// Projects n points onto the screen. One that is nearer than the near plane gives -32768.
typedef struct {
    sl_int32s cam;
    sl_int32s pts;
    SL_SLOT int32_t n;
    sl_int16s out_sx;
    sl_int16s out_sy;
} sl_project_args;
int32_t sl_project(const sl_project_args *a);

// Paints n triangles in order, edges included, each moved by the offsets.
typedef struct {
    sl_canvas *canvas;
    sl_int16s verts;
    sl_uint16s colors;
    SL_SLOT int32_t n;
    SL_SLOT int32_t x_off;
    SL_SLOT int32_t y_off;
} sl_fill_triangles_args;
int32_t sl_fill_triangles(const sl_fill_triangles_args *a);

// Places and turns a 3D camera.
typedef struct {
    sl_int32s camera;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t z;
    SL_SLOT int32_t yaw;
    SL_SLOT int32_t pitch;
    SL_SLOT int32_t roll;
} sl_camera_aim_args;
int32_t sl_camera_aim(const sl_camera_aim_args *a);

// Writes the column, row and depth of each of n points. The depth is 0 for one out of view.
typedef struct {
    sl_int32s camera;
    sl_int32s pts;
    SL_SLOT int32_t n;
    sl_int32s out;
} sl_camera_project_args;
int32_t sl_camera_project(const sl_camera_project_args *a);

// Culls, lights, clips and projects a mesh, and adds its triangles to the camera's queue.
typedef struct {
    sl_int32s camera;
    sl_int32s queue;
    sl_int16s mesh;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t z;
    SL_SLOT int32_t yaw;
    SL_SLOT int32_t pitch;
    SL_SLOT int32_t roll;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t tint;
} sl_mesh_add_args;
int32_t sl_mesh_add(const sl_mesh_add_args *a);

// Paints the queue's triangles from far to near, empties it, and returns how many it held.
typedef struct {
    sl_canvas *canvas;
    sl_int32s camera;
    sl_int32s queue;
} sl_mesh_draw_args;
int32_t sl_mesh_draw(const sl_mesh_draw_args *a);

// Paints isometric blocks, and frames of `sheet` among them, from back to front.
typedef struct {
    sl_canvas *canvas;
    sl_int32s grid;
    sl_int16s items;
    SL_SLOT int32_t n;
    sl_int32s order;
    sl_bitmap *sheet;
} sl_iso_draw_args;
int32_t sl_iso_draw(const sl_iso_draw_args *a);

// Writes isometric blocks from back to front as triangles for fill_triangles, and returns their number.
typedef struct {
    sl_int32s grid;
    sl_int16s items;
    SL_SLOT int32_t n;
    sl_int32s order;
    sl_int16s verts;
    sl_uint16s colors;
} sl_iso_emit_args;
int32_t sl_iso_emit(const sl_iso_emit_args *a);

// Moves a pose `weight` of the way to an animation at a time from 0 to 1, or adds that much of it.
typedef struct {
    sl_int16s pose;
    sl_int16s animation;
    SL_SLOT int32_t time;
    SL_SLOT int32_t weight;
} sl_pose_blend_args;
int32_t sl_pose_blend(const sl_pose_blend_args *a);

// Paints a pose's pieces in depth order. Each unit of height moves a point by `lean_x` and `lean_y`.
typedef struct {
    sl_canvas *canvas;
    sl_int16s pose;
    sl_int16s pieces;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t angle;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t lean_x;
    SL_SLOT int32_t lean_y;
    SL_SLOT int32_t tint;
} sl_skeleton_args;
int32_t sl_skeleton(const sl_skeleton_args *a);

// Takes over an SPI block that is set up, two DMA channels, two timer alarms and, if `cores` is 2, core 1. `te` is a pin, or -1. `serve_usb` is the id() of a function that runs a few bytecodes.
typedef struct {
    sl_uint8s stack;
    SL_SLOT int32_t fps;
    SL_SLOT int32_t color_bits;
    SL_SLOT int32_t row_offset;
    SL_SLOT int32_t spi;
    SL_SLOT int32_t channel_a;
    SL_SLOT int32_t channel_b;
    SL_SLOT int32_t cs_mask;
    SL_SLOT int32_t dc_mask;
    SL_SLOT int32_t te;
    SL_SLOT int32_t te_delay_us;
    SL_SLOT int32_t button_pins;
    SL_SLOT int32_t buttons_on;
    SL_SLOT int32_t serve_usb;
    SL_SLOT int32_t cores;
    SL_SLOT int32_t strip_us;
} sl_panel_start_args;
int32_t sl_panel_start(const sl_panel_start_args *a);

// Sends a command and its parameters, after the frame in flight.
typedef struct {
    sl_uint8s bytes;
} sl_panel_command_args;
int32_t sl_panel_command(const sl_panel_command_args *a);

// The pins that count as down for this update: those held, and those tapped since the last.
typedef struct {
    SL_SLOT int32_t unused;
} sl_panel_buttons_args;
int32_t sl_panel_buttons(const sl_panel_buttons_args *a);

// How many cores draw.
typedef struct {
    SL_SLOT int32_t unused;
} sl_panel_cores_args;
int32_t sl_panel_cores(const sl_panel_cores_args *a);

// Waits for the frame in flight. Until the next panel_show, flash may then be written.
typedef struct {
    SL_SLOT int32_t unused;
} sl_panel_park_args;
int32_t sl_panel_park(const sl_panel_park_args *a);

// Changes the number of updates a second.
typedef struct {
    SL_SLOT int32_t fps;
} sl_panel_rate_args;
int32_t sl_panel_rate(const sl_panel_rate_args *a);

// May come before a frame's first panel_show. Starts the frame on its way if it is early and the panel is free, and then gives the microseconds until the next update is due. Otherwise it gives 0.
typedef struct {
    SL_SLOT int32_t unused;
} sl_panel_offer_args;
int32_t sl_panel_offer(const sl_panel_offer_args *a);

// Starts the finished frame on its way, or drops it, and sleeps until an interrupt. True until the next update is due.
typedef struct {
    SL_SLOT int32_t unused;
} sl_panel_show_args;
int32_t sl_panel_show(const sl_panel_show_args *a);

// Reads and clears the driver's counters. From then on, every strip is sent whether or not it has changed.
typedef struct {
    sl_int32s out;
} sl_panel_measure_args;
int32_t sl_panel_measure(const sl_panel_measure_args *a);

// Ends the frame in flight at a strip's end, and gives back what panel_start took.
typedef struct {
    SL_SLOT int32_t unused;
} sl_panel_stop_args;
int32_t sl_panel_stop(const sl_panel_stop_args *a);

// Moves and ages n particles, closes up the rows of those that end, and returns how many are left.
typedef struct {
    sl_int32s table;
    SL_SLOT int32_t n;
    SL_SLOT int32_t wind;
    SL_SLOT int32_t gravity;
    SL_SLOT int32_t drag;
} sl_particles_step_args;
int32_t sl_particles_step(const sl_particles_step_args *a);

// Paints n particles as squares, whose colour and size (up to 64) follow their age.
typedef struct {
    sl_canvas *canvas;
    sl_int32s table;
    SL_SLOT int32_t n;
    sl_uint16s colors;
    SL_SLOT int32_t first_size;
    SL_SLOT int32_t last_size;
} sl_particles_fill_args;
int32_t sl_particles_fill(const sl_particles_fill_args *a);

// Draws n particles as a bitmap, whose frame follows their age.
typedef struct {
    sl_canvas *canvas;
    sl_int32s table;
    SL_SLOT int32_t n;
    sl_bitmap *bitmap;
    SL_SLOT int32_t style;
} sl_particles_blit_args;
int32_t sl_particles_blit(const sl_particles_blit_args *a);

// Restarts the generator. A game starts with seed 0.
typedef struct {
    SL_SLOT int32_t seed;
} sl_random_seed_args;
int32_t sl_random_seed(const sl_random_seed_args *a);

// An integer from 0 to n - 1.
typedef struct {
    SL_SLOT int32_t n;
} sl_random_int_args;
int32_t sl_random_int(const sl_random_int_args *a);

// A fraction from 0 up to, but not including, 1.
typedef struct {
    SL_SLOT int32_t unused;
} sl_random_fix_args;
int32_t sl_random_fix(const sl_random_fix_args *a);

// Comes before a direct write to a resource's data: waits for the frame in flight.
typedef struct {
    sl_int32s handle;
} sl_touch_args;
int32_t sl_touch(const sl_touch_args *a);

// Makes a palette over `colors`.
typedef struct {
    sl_int32s handle;
    sl_uint16s colors;
} sl_palette_init_args;
int32_t sl_palette_init(const sl_palette_init_args *a);

// Changes one colour.
typedef struct {
    sl_palette *palette;
    SL_SLOT int32_t index;
    SL_SLOT int32_t color;
} sl_palette_set_args;
int32_t sl_palette_set(const sl_palette_set_args *a);

// Makes a bitmap over `pixels`, from byte `offset` on. `transparent` is -1 for none.
typedef struct {
    sl_int32s handle;
    sl_uint8s pixels;
    SL_SLOT int32_t format;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t frames;
    SL_SLOT int32_t transparent;
    SL_SLOT int32_t offset;
    sl_palette *palette;
} sl_bitmap_init_args;
int32_t sl_bitmap_init(const sl_bitmap_init_args *a);

// Makes a bitmap whose frames lie side by side, in rows of `stride` pixels.
typedef struct {
    sl_int32s handle;
    sl_uint8s pixels;
    SL_SLOT int32_t format;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t frames;
    SL_SLOT int32_t transparent;
    SL_SLOT int32_t stride;
    sl_palette *palette;
} sl_sheet_init_args;
int32_t sl_sheet_init(const sl_sheet_init_args *a);

// Sets the point that lands on a blit's x and y.
typedef struct {
    sl_bitmap *bitmap;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
} sl_bitmap_anchor_args;
int32_t sl_bitmap_anchor(const sl_bitmap_anchor_args *a);

// Gives a bitmap another palette.
typedef struct {
    sl_bitmap *bitmap;
    sl_palette *palette;
} sl_bitmap_palette_args;
int32_t sl_bitmap_palette(const sl_bitmap_palette_args *a);

// While a bitmap is off, drawing it is an error.
typedef struct {
    sl_bitmap *bitmap;
    SL_SLOT int32_t on;
} sl_bitmap_enable_args;
int32_t sl_bitmap_enable(const sl_bitmap_enable_args *a);

// Makes a canvas that draws on an RGB565 bitmap or, without one, on the screen.
typedef struct {
    sl_int32s handle;
    sl_bitmap *bitmap;
} sl_canvas_init_args;
int32_t sl_canvas_init(const sl_canvas_init_args *a);

// Confines later drawing to a rectangle of the canvas's own pixels.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
} sl_clip_args;
int32_t sl_clip(const sl_clip_args *a);

// Moves the (0, 0) of later drawing, by at most 32767.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
} sl_origin_args;
int32_t sl_origin(const sl_origin_args *a);

// Writes the left and right edge of each of a road's n rows. Row 0 is the horizon.
typedef struct {
    sl_int16s rl;
    sl_int16s rr;
    sl_int32s hw;
    SL_SLOT int32_t n;
    SL_SLOT int32_t cx0;
    SL_SLOT int32_t dist;
    sl_int32s cfg;
} sl_road_edges_args;
int32_t sl_road_edges(const sl_road_edges_args *a);

// Paints sky, road, rumble strips and dashes. Canvas row y shows row ri0 + y of the tables.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t ri0;
    sl_int16s tab;
    sl_int16s rl;
    sl_int16s rr;
    SL_SLOT int32_t d05;
    SL_SLOT int32_t d07;
    sl_uint16s colors;
} sl_road_args;
int32_t sl_road(const sl_road_args *a);

// Paints everything inside the clip.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t paint;
} sl_clear_args;
int32_t sl_clear(const sl_clear_args *a);

// Paints a rectangle.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t paint;
} sl_fill_rect_args;
int32_t sl_fill_rect(const sl_fill_rect_args *a);

// Paints a rectangle's outermost pixels.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t paint;
} sl_rect_args;
int32_t sl_rect(const sl_rect_args *a);

// Paints a rectangle with round corners.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t radius;
    SL_SLOT int32_t paint;
} sl_fill_round_rect_args;
int32_t sl_fill_round_rect(const sl_fill_round_rect_args *a);

// Paints the outermost pixels of one.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t radius;
    SL_SLOT int32_t paint;
} sl_round_rect_args;
int32_t sl_round_rect(const sl_round_rect_args *a);

// Paints `level` of every 16 pixels inside the clip.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t color;
    SL_SLOT int32_t level;
} sl_dissolve_args;
int32_t sl_dissolve(const sl_dissolve_args *a);

// Paints everything inside the clip but a circle.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t radius;
    SL_SLOT int32_t paint;
} sl_iris_args;
int32_t sl_iris(const sl_iris_args *a);

// Turns everything inside the clip into its negative.
typedef struct {
    sl_canvas *canvas;
} sl_invert_args;
int32_t sl_invert(const sl_invert_args *a);

// Paints a rectangle from one colour at its top to another at its bottom, dithered.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t top_color;
    SL_SLOT int32_t bottom_color;
} sl_gradient_args;
int32_t sl_gradient(const sl_gradient_args *a);

// Paints a line, both ends included.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x0;
    SL_SLOT int32_t y0;
    SL_SLOT int32_t x1;
    SL_SLOT int32_t y1;
    SL_SLOT int32_t paint;
} sl_line_args;
int32_t sl_line(const sl_line_args *a);

// Paints a line up to 1024 wide, with round ends.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x0;
    SL_SLOT int32_t y0;
    SL_SLOT int32_t x1;
    SL_SLOT int32_t y1;
    SL_SLOT int32_t width;
    SL_SLOT int32_t paint;
} sl_thick_line_args;
int32_t sl_thick_line(const sl_thick_line_args *a);

// Paints an ellipse around a pixel. A radius counts up to 16383.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t radius_x;
    SL_SLOT int32_t radius_y;
    SL_SLOT int32_t paint;
} sl_fill_ellipse_args;
int32_t sl_fill_ellipse(const sl_fill_ellipse_args *a);

// Paints an ellipse's outermost pixels.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t radius_x;
    SL_SLOT int32_t radius_y;
    SL_SLOT int32_t paint;
} sl_ellipse_args;
int32_t sl_ellipse(const sl_ellipse_args *a);

// Paints the outer `thickness` pixels of a circle.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t radius;
    SL_SLOT int32_t thickness;
    SL_SLOT int32_t paint;
} sl_ring_args;
int32_t sl_ring(const sl_ring_args *a);

// What is drawn from here to end_shadow only marks pixels.
typedef struct {
    sl_canvas *canvas;
} sl_begin_shadow_args;
int32_t sl_begin_shadow(const sl_begin_shadow_args *a);

// Paints each marked pixel once.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t paint;
} sl_end_shadow_args;
int32_t sl_end_shadow(const sl_end_shadow_args *a);

// Plays notes in turn, in place of any that are playing. Each is four values: first and last Hz, ms, volume.
typedef struct {
    sl_uint16s notes;
} sl_play_notes_args;
int32_t sl_play_notes(const sl_play_notes_args *a);

// Plays one such note.
typedef struct {
    SL_SLOT int32_t first;
    SL_SLOT int32_t last;
    SL_SLOT int32_t ms;
    SL_SLOT int32_t volume;
} sl_play_note_args;
int32_t sl_play_note(const sl_play_note_args *a);

// Sets the tone that sounds whenever no note is playing. Volumes go from 0 to 100.
typedef struct {
    SL_SLOT int32_t frequency;
    SL_SLOT int32_t volume;
} sl_set_hum_args;
int32_t sl_set_hum(const sl_set_hum_args *a);

// Ends one effect. Without one, it ends them all, and the notes and the hum.
typedef struct {
    sl_uint16s sound;
} sl_stop_sound_args;
int32_t sl_stop_sound(const sl_stop_sound_args *a);

// Starts an effect. With `loop`, it lasts until it is stopped, and a later call only changes its gain and pitch.
typedef struct {
    sl_uint16s sound;
    SL_SLOT int32_t gain;
    SL_SLOT int32_t pitch;
    SL_SLOT int32_t priority;
    SL_SLOT int32_t loop;
} sl_play_sound_args;
int32_t sl_play_sound(const sl_play_sound_args *a);

// Starts a song, unless it is playing.
typedef struct {
    sl_uint16s song;
    SL_SLOT int32_t loop;
    SL_SLOT int32_t fade_ms;
} sl_play_music_args;
int32_t sl_play_music(const sl_play_music_args *a);

// Ends the song.
typedef struct {
    SL_SLOT int32_t fade_ms;
} sl_stop_music_args;
int32_t sl_stop_music(const sl_stop_music_args *a);

// Holds the song where it is, or lets it go on.
typedef struct {
    SL_SLOT int32_t paused;
} sl_pause_music_args;
int32_t sl_pause_music(const sl_pause_music_args *a);

// Sets the loudness of all music, from 0 to 1.
typedef struct {
    SL_SLOT int32_t gain;
} sl_set_music_gain_args;
int32_t sl_set_music_gain(const sl_set_music_gain_args *a);

// Starts from silence. `pulse_us`, unless it is 0, is the longest pulse of a speaker that takes only pulses.
typedef struct {
    SL_SLOT int32_t fps;
    SL_SLOT int32_t pulse_us;
} sl_sound_start_args;
int32_t sl_sound_start(const sl_sound_start_args *a);

// Makes the next frame's samples, where no speaker does, and returns how many.
typedef struct {
    sl_int16s out;
} sl_sound_frame_args;
int32_t sl_sound_frame(const sl_sound_frame_args *a);

// Takes two DMA channels, to give one pulse wave or samples to a PWM pin, or samples to I2S. Full volume is 256.
typedef struct {
    sl_uint8s space;
    SL_SLOT int32_t pin;
    SL_SLOT int32_t channel_a;
    SL_SLOT int32_t channel_b;
    SL_SLOT int32_t output;
    SL_SLOT int32_t volume;
} sl_speaker_open_args;
int32_t sl_speaker_open(const sl_speaker_open_args *a);

// Lets the sound run, or fades it out and waits until it stands still. Says whether it ran.
typedef struct {
    SL_SLOT int32_t on;
} sl_speaker_play_args;
int32_t sl_speaker_play(const sl_speaker_play_args *a);

// Falls silent, and gives back what speaker_open took.
typedef struct {
    SL_SLOT int32_t unused;
} sl_speaker_close_args;
int32_t sl_speaker_close(const sl_speaker_close_args *a);

// Draws a bitmap's frame with its anchor at x and y.
typedef struct {
    sl_canvas *canvas;
    sl_bitmap *bitmap;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t frame;
    SL_SLOT int32_t style;
} sl_blit_args;
int32_t sl_blit(const sl_blit_args *a);

// Draws it up to 256 times its size, turned clockwise about its anchor by an angle in radians.
typedef struct {
    sl_canvas *canvas;
    sl_bitmap *bitmap;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t angle;
    SL_SLOT int32_t frame;
    SL_SLOT int32_t style;
} sl_blit_scaled_args;
int32_t sl_blit_scaled(const sl_blit_scaled_args *a);

// Stretches a bitmap's frame over a rectangle.
typedef struct {
    sl_canvas *canvas;
    sl_bitmap *bitmap;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t frame;
    SL_SLOT int32_t style;
} sl_blit_box_args;
int32_t sl_blit_box(const sl_blit_box_args *a);

// Fits a frame to a rectangle. Its corners keep their size, and the rest stretches or repeats.
typedef struct {
    sl_canvas *canvas;
    sl_bitmap *bitmap;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t width;
    SL_SLOT int32_t height;
    SL_SLOT int32_t left;
    SL_SLOT int32_t top;
    SL_SLOT int32_t right;
    SL_SLOT int32_t bottom;
    SL_SLOT int32_t frame;
    SL_SLOT int32_t repeat;
} sl_nine_slice_args;
int32_t sl_nine_slice(const sl_nine_slice_args *a);

// Makes a tilemap over `cells`. A cell is a frame of `tiles`; any other value is empty.
typedef struct {
    sl_int32s handle;
    sl_bitmap *tiles;
    SL_SLOT int32_t columns;
    SL_SLOT int32_t rows;
    sl_uint8s cells;
    sl_uint8s high;
} sl_tilemap_init_args;
int32_t sl_tilemap_init(const sl_tilemap_init_args *a);

// Gives each cell a second byte, for frames past 255 and for flips.
typedef struct {
    sl_tilemap *map;
    sl_uint8s high;
} sl_tilemap_widen_args;
int32_t sl_tilemap_widen(const sl_tilemap_widen_args *a);

// A cell's value, or -1 off the map.
typedef struct {
    sl_tilemap *map;
    SL_SLOT int32_t column;
    SL_SLOT int32_t row;
} sl_tile_get_args;
int32_t sl_tile_get(const sl_tile_get_args *a);

// Changes a cell.
typedef struct {
    sl_tilemap *map;
    SL_SLOT int32_t column;
    SL_SLOT int32_t row;
    SL_SLOT int32_t tile;
} sl_tile_set_args;
int32_t sl_tile_set(const sl_tile_set_args *a);

// Draws a tilemap with its top left corner at x and y. `style` may fade it, and tile n shows frame `shown[n]`.
typedef struct {
    sl_canvas *canvas;
    sl_tilemap *map;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t style;
    sl_uint16s shown;
} sl_draw_tilemap_args;
int32_t sl_draw_tilemap(const sl_draw_tilemap_args *a);

// Writes text with its top at y. `align` puts its left (0), middle (1) or right (2) at x.
typedef struct {
    sl_canvas *canvas;
    sl_string text;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t paint;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t align;
} sl_text_args;
int32_t sl_text(const sl_text_args *a);

// Writes an integer as `text` would, without making a string, padded with zeros to `digits`.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t value;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t paint;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t align;
    SL_SLOT int32_t digits;
} sl_number_args;
int32_t sl_number(const sl_number_args *a);

// As `text`, in a baked font if one is given. `outline` is 0, or 65536 plus a colour. Lines wrap at `width`, unless it is 0.
typedef struct {
    sl_canvas *canvas;
    sl_string text;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t paint;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t align;
    SL_SLOT int32_t outline;
    SL_SLOT int32_t width;
    sl_int32s glyphs;
    sl_bitmap *atlas;
} sl_font_text_args;
int32_t sl_font_text(const sl_font_text_args *a);

// Writes an integer as `font_text` would.
typedef struct {
    sl_canvas *canvas;
    SL_SLOT int32_t value;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t paint;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t align;
    SL_SLOT int32_t outline;
    SL_SLOT int32_t width;
    sl_int32s glyphs;
    sl_bitmap *atlas;
    SL_SLOT int32_t digits;
} sl_font_number_args;
int32_t sl_font_number(const sl_font_number_args *a);

// The width of a text's longest line.
typedef struct {
    sl_string text;
    sl_int32s glyphs;
} sl_text_width_args;
int32_t sl_text_width(const sl_text_width_args *a);

// How many characters a text's first line has, when it wraps at `width`.
typedef struct {
    sl_string text;
    SL_SLOT int32_t width;
    sl_int32s glyphs;
} sl_text_fit_args;
int32_t sl_text_fit(const sl_text_fit_args *a);

// Stands a picture of a cut-out sheet on (x, y). A negative scale mirrors it. Haze and fade go from 0 to 16.
typedef struct {
    sl_canvas *canvas;
    sl_bitmap *sheet;
    SL_SLOT int32_t picture;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t scale;
    SL_SLOT int32_t tint;
    SL_SLOT int32_t haze;
    SL_SLOT int32_t fade;
} sl_cutout_args;
int32_t sl_cutout(const sl_cutout_args *a);

// Draws a cut-out at its own size, repeated every `period` columns.
typedef struct {
    sl_canvas *canvas;
    sl_bitmap *sheet;
    SL_SLOT int32_t picture;
    SL_SLOT int32_t x;
    SL_SLOT int32_t y;
    SL_SLOT int32_t period;
    SL_SLOT int32_t tint;
    SL_SLOT int32_t haze;
    SL_SLOT int32_t fade;
} sl_parallax_args;
int32_t sl_parallax(const sl_parallax_args *a);

// Projects the segments ahead of a position into `view`, and returns the first row that the road covers.
typedef struct {
    sl_int16s view;
    sl_int8s segments;
    sl_int16s lens;
    SL_SLOT int32_t segment;
    SL_SLOT int32_t fraction;
    SL_SLOT int32_t x;
    SL_SLOT int32_t horizon;
} sl_track_project_args;
int32_t sl_track_project(const sl_track_project_args *a);

// Draws the land, verges, shoulders, road and lane lines of a projected track.
typedef struct {
    sl_canvas *canvas;
    sl_int16s view;
    sl_uint16s surfaces;
    sl_uint8s fog;
    SL_SLOT int32_t fog_color;
} sl_track_road_args;
int32_t sl_track_road(const sl_track_road_args *a);

// Draws a projected track's roadside objects and movers, from far to near.
typedef struct {
    sl_canvas *canvas;
    sl_int16s view;
    sl_bitmap *sheet;
    sl_int16s props;
    sl_int16s objects;
    sl_int32s movers;
    SL_SLOT int32_t mover_count;
    SL_SLOT int32_t boost;
    sl_uint8s fog;
    SL_SLOT int32_t fog_color;
} sl_track_objects_args;
int32_t sl_track_objects(const sl_track_objects_args *a);

// The first roadside object on segments `first` to `last` that comes within `reach` of `x`, or -1.
typedef struct {
    sl_int16s props;
    sl_int16s objects;
    SL_SLOT int32_t first;
    SL_SLOT int32_t last;
    SL_SLOT int32_t x;
    SL_SLOT int32_t reach;
} sl_track_hit_args;
int32_t sl_track_hit(const sl_track_hit_args *a);
