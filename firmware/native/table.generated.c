// Generated from bindings/ by `make`. Do not edit.
#include "calls.generated.h"
#include "dispatch.h"

_Static_assert(SL_MOST_SLOTS >= 38, "every call's arguments must fit");

__attribute__((unused)) static const uint8_t engine_size_signature[] = {3, 3, RETURNS_INT, 3, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t engine_init_signature[] = {4, 4, RETURNS_NONE, 6, ARG_BUFFER | ARG_WRITES, 0, 'B', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t begin_frame_signature[] = {0, 0, RETURNS_NONE, 0};
__attribute__((unused)) static const uint8_t frame_count_signature[] = {0, 0, RETURNS_INT, 0};
__attribute__((unused)) static const uint8_t render_rows_signature[] = {3, 4, RETURNS_NONE, 6, ARG_BUFFER | ARG_WRITES, 1, 'H', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t show_changes_signature[] = {1, 1, RETURNS_NONE, 3, ARG_BUFFER | ARG_WRITES, 1, 'H', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t game_run_signature[] = {2, 2, RETURNS_INT, 4, ARG_BUFFER | ARG_WRITES, 2, 'B', NO_COUNTER, 255, ARG_SCALAR};
__attribute__((unused)) static const uint8_t fix_mul_signature[] = {2, 2, RETURNS_INT, 2, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t wide_bits_signature[] = {5, 5, RETURNS_INT, 5, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t wide_div_signature[] = {4, 4, RETURNS_INT, 4, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t wide_ratio_signature[] = {6, 6, RETURNS_INT, 6, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t sum_sign_signature[] = {1, 13, RETURNS_INT, 13, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t fix_sqrt_signature[] = {1, 1, RETURNS_INT, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t mode7_signature[] = {11, 11, RETURNS_NONE, 11, ARG_RESOURCE, 3, 0, ARG_RESOURCE, 4, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t ground_signature[] = {5, 7, RETURNS_NONE, 9, ARG_RESOURCE, 3, 0, ARG_BUFFER, 5, 'i', NO_COUNTER, 15, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_RESOURCE | ARG_OPTIONAL, 4, 1, ARG_RESOURCE | ARG_OPTIONAL, 6, 3};
__attribute__((unused)) static const uint8_t raycast_signature[] = {17, 20, RETURNS_INT, 38, ARG_BUFFER, 6, 'B', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER, 7, 'H', NO_COUNTER, 4, ARG_BUFFER | ARG_WRITES, 8, 'H', 11, 1, ARG_BUFFER | ARG_WRITES, 9, 'H', 11, 1, ARG_BUFFER | ARG_WRITES, 10, 'H', 11, 1, ARG_BUFFER | ARG_WRITES, 11, 'i', 11, 1, ARG_BUFFER | ARG_WRITES | ARG_OPTIONAL, 12, 'H', NO_COUNTER, 0, ARG_BUFFER | ARG_WRITES | ARG_OPTIONAL, 13, 'i', 11, 1, ARG_BUFFER | ARG_WRITES | ARG_OPTIONAL, 5, 'i', NO_COUNTER, 15};
__attribute__((unused)) static const uint8_t vspans_signature[] = {7, 9, RETURNS_NONE, 19, ARG_RESOURCE, 3, 0, ARG_BUFFER, 14, 'H', 6, 1, ARG_BUFFER, 15, 'H', 6, 1, ARG_BUFFER, 16, 'H', 6, 1, ARG_BUFFER, 17, 'H', 6, 1, ARG_BUFFER, 18, 'H', 6, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t fill_runs_signature[] = {4, 4, RETURNS_NONE, 6, ARG_RESOURCE, 3, 0, ARG_BUFFER, 12, 'H', 2, 5, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t walls_signature[] = {7, 7, RETURNS_NONE, 13, ARG_RESOURCE, 3, 0, ARG_BUFFER, 5, 'i', NO_COUNTER, 15, ARG_RESOURCE, 19, 1, ARG_BUFFER, 11, 'i', 5, 1, ARG_BUFFER, 13, 'i', 5, 1, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t sort_billboards_signature[] = {4, 4, RETURNS_INT, 10, ARG_BUFFER, 5, 'i', NO_COUNTER, 15, ARG_BUFFER, 20, 'i', 2, 7, ARG_SCALAR, ARG_BUFFER | ARG_WRITES, 21, 'i', 2, 1};
__attribute__((unused)) static const uint8_t billboard_signature[] = {6, 7, RETURNS_NONE, 13, ARG_RESOURCE, 3, 0, ARG_BUFFER, 5, 'i', NO_COUNTER, 15, ARG_BUFFER, 20, 'i', NO_COUNTER, 0, ARG_SCALAR, ARG_RESOURCE, 22, 1, ARG_SCALAR, ARG_BUFFER | ARG_OPTIONAL, 11, 'i', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t set_buttons_signature[] = {1, 1, RETURNS_NONE, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t pressed_signature[] = {1, 1, RETURNS_BOOL, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t project_signature[] = {5, 5, RETURNS_NONE, 13, ARG_BUFFER, 23, 'i', NO_COUNTER, 15, ARG_BUFFER, 24, 'i', 2, 3, ARG_SCALAR, ARG_BUFFER | ARG_WRITES, 25, 'h', 2, 1, ARG_BUFFER | ARG_WRITES, 26, 'h', 2, 1};
__attribute__((unused)) static const uint8_t fill_triangles_signature[] = {4, 6, RETURNS_NONE, 10, ARG_RESOURCE, 3, 0, ARG_BUFFER, 27, 'h', 3, 6, ARG_BUFFER, 18, 'H', 3, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t camera_aim_signature[] = {7, 7, RETURNS_NONE, 9, ARG_BUFFER | ARG_WRITES, 28, 'i', NO_COUNTER, 30, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t camera_project_signature[] = {4, 4, RETURNS_NONE, 10, ARG_BUFFER, 28, 'i', NO_COUNTER, 30, ARG_BUFFER, 24, 'i', 2, 3, ARG_SCALAR, ARG_BUFFER | ARG_WRITES, 1, 'i', 2, 3};
__attribute__((unused)) static const uint8_t mesh_add_signature[] = {10, 11, RETURNS_NONE, 17, ARG_BUFFER | ARG_WRITES, 28, 'i', NO_COUNTER, 30, ARG_BUFFER | ARG_WRITES, 29, 'i', NO_COUNTER, 0, ARG_BUFFER, 30, 'h', NO_COUNTER, 3, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t mesh_draw_signature[] = {3, 3, RETURNS_INT, 7, ARG_RESOURCE, 3, 0, ARG_BUFFER | ARG_WRITES, 28, 'i', NO_COUNTER, 30, ARG_BUFFER | ARG_WRITES, 29, 'i', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t iso_draw_signature[] = {5, 6, RETURNS_NONE, 12, ARG_RESOURCE, 3, 0, ARG_BUFFER, 31, 'i', NO_COUNTER, 4, ARG_BUFFER, 32, 'h', 3, 8, ARG_SCALAR, ARG_BUFFER | ARG_WRITES, 21, 'i', 3, 1, ARG_RESOURCE | ARG_OPTIONAL, 33, 1};
__attribute__((unused)) static const uint8_t iso_emit_signature[] = {6, 6, RETURNS_INT, 16, ARG_BUFFER, 31, 'i', NO_COUNTER, 4, ARG_BUFFER, 32, 'h', 2, 8, ARG_SCALAR, ARG_BUFFER | ARG_WRITES, 21, 'i', 2, 1, ARG_BUFFER | ARG_WRITES, 27, 'h', 2, 36, ARG_BUFFER | ARG_WRITES, 18, 'H', 2, 6};
__attribute__((unused)) static const uint8_t pose_blend_signature[] = {4, 4, RETURNS_NONE, 8, ARG_BUFFER | ARG_WRITES, 34, 'h', NO_COUNTER, 0, ARG_BUFFER, 35, 'h', NO_COUNTER, 3, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t skeleton_signature[] = {9, 10, RETURNS_NONE, 14, ARG_RESOURCE, 3, 0, ARG_BUFFER, 34, 'h', NO_COUNTER, 0, ARG_BUFFER, 36, 'h', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t panel_start_signature[] = {16, 16, RETURNS_NONE, 18, ARG_BUFFER | ARG_WRITES, 37, 'B', NO_COUNTER, 255, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t panel_command_signature[] = {1, 1, RETURNS_NONE, 3, ARG_BUFFER, 38, 'B', NO_COUNTER, 1};
__attribute__((unused)) static const uint8_t panel_show_signature[] = {0, 0, RETURNS_BOOL, 0};
__attribute__((unused)) static const uint8_t panel_measure_signature[] = {1, 1, RETURNS_NONE, 3, ARG_BUFFER | ARG_WRITES, 1, 'i', NO_COUNTER, 8};
__attribute__((unused)) static const uint8_t particles_step_signature[] = {5, 5, RETURNS_INT, 7, ARG_BUFFER | ARG_WRITES, 20, 'i', 1, 5, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t particles_fill_signature[] = {6, 6, RETURNS_NONE, 10, ARG_RESOURCE, 3, 0, ARG_BUFFER, 20, 'i', 2, 5, ARG_SCALAR, ARG_BUFFER, 18, 'H', NO_COUNTER, 1, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t particles_blit_signature[] = {4, 5, RETURNS_NONE, 7, ARG_RESOURCE, 3, 0, ARG_BUFFER, 20, 'i', 2, 5, ARG_SCALAR, ARG_RESOURCE, 22, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t touch_signature[] = {1, 1, RETURNS_NONE, 3, ARG_BUFFER | ARG_WRITES, 39, 'i', NO_COUNTER, 14};
__attribute__((unused)) static const uint8_t palette_init_signature[] = {2, 2, RETURNS_NONE, 6, ARG_BUFFER | ARG_WRITES, 39, 'i', NO_COUNTER, 14, ARG_BUFFER | ARG_WRITES, 18, 'H', NO_COUNTER, 1};
__attribute__((unused)) static const uint8_t palette_set_signature[] = {3, 3, RETURNS_NONE, 3, ARG_RESOURCE, 40, 2, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t bitmap_init_signature[] = {8, 9, RETURNS_NONE, 13, ARG_BUFFER | ARG_WRITES, 39, 'i', NO_COUNTER, 14, ARG_BUFFER | ARG_WRITES, 41, 'B', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_RESOURCE | ARG_OPTIONAL, 40, 2};
__attribute__((unused)) static const uint8_t bitmap_anchor_signature[] = {3, 3, RETURNS_NONE, 3, ARG_RESOURCE, 22, 1, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t bitmap_palette_signature[] = {2, 2, RETURNS_NONE, 2, ARG_RESOURCE, 22, 1, ARG_RESOURCE, 40, 2};
__attribute__((unused)) static const uint8_t bitmap_enable_signature[] = {2, 2, RETURNS_NONE, 2, ARG_RESOURCE, 22, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t canvas_init_signature[] = {1, 2, RETURNS_NONE, 4, ARG_BUFFER | ARG_WRITES, 39, 'i', NO_COUNTER, 14, ARG_RESOURCE | ARG_OPTIONAL, 22, 1};
__attribute__((unused)) static const uint8_t clip_signature[] = {5, 5, RETURNS_NONE, 5, ARG_RESOURCE, 3, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t origin_signature[] = {3, 3, RETURNS_NONE, 3, ARG_RESOURCE, 3, 0, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t road_edges_signature[] = {7, 7, RETURNS_NONE, 15, ARG_BUFFER | ARG_WRITES, 42, 'h', 3, 1, ARG_BUFFER | ARG_WRITES, 43, 'h', 3, 1, ARG_BUFFER, 44, 'i', 3, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER, 45, 'i', NO_COUNTER, 7};
__attribute__((unused)) static const uint8_t road_signature[] = {8, 8, RETURNS_NONE, 16, ARG_RESOURCE, 3, 0, ARG_SCALAR, ARG_BUFFER, 46, 'h', NO_COUNTER, 5, ARG_BUFFER, 42, 'h', NO_COUNTER, 1, ARG_BUFFER, 43, 'h', NO_COUNTER, 1, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER, 18, 'H', NO_COUNTER, 6};
__attribute__((unused)) static const uint8_t clear_signature[] = {2, 2, RETURNS_NONE, 2, ARG_RESOURCE, 3, 0, ARG_SCALAR};
__attribute__((unused)) static const uint8_t fill_rect_signature[] = {6, 6, RETURNS_NONE, 6, ARG_RESOURCE, 3, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t fill_round_rect_signature[] = {7, 7, RETURNS_NONE, 7, ARG_RESOURCE, 3, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t invert_signature[] = {1, 1, RETURNS_NONE, 1, ARG_RESOURCE, 3, 0};
__attribute__((unused)) static const uint8_t play_notes_signature[] = {1, 1, RETURNS_NONE, 3, ARG_BUFFER, 47, 'H', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t play_note_signature[] = {4, 4, RETURNS_NONE, 4, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t set_hum_signature[] = {2, 2, RETURNS_NONE, 2, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t stop_sound_signature[] = {0, 1, RETURNS_NONE, 3, ARG_BUFFER | ARG_OPTIONAL, 48, 'H', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t play_sound_signature[] = {5, 5, RETURNS_NONE, 7, ARG_BUFFER, 48, 'H', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t play_music_signature[] = {3, 3, RETURNS_NONE, 5, ARG_BUFFER, 49, 'H', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t sound_frame_signature[] = {1, 1, RETURNS_INT, 3, ARG_BUFFER | ARG_WRITES, 1, 'h', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t speaker_open_signature[] = {6, 6, RETURNS_NONE, 8, ARG_BUFFER | ARG_WRITES, 50, 'B', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t blit_signature[] = {4, 6, RETURNS_NONE, 6, ARG_RESOURCE, 3, 0, ARG_RESOURCE, 22, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t blit_scaled_signature[] = {5, 8, RETURNS_NONE, 8, ARG_RESOURCE, 3, 0, ARG_RESOURCE, 22, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t blit_box_signature[] = {6, 8, RETURNS_NONE, 8, ARG_RESOURCE, 3, 0, ARG_RESOURCE, 22, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t nine_slice_signature[] = {12, 12, RETURNS_NONE, 12, ARG_RESOURCE, 3, 0, ARG_RESOURCE, 22, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t tilemap_init_signature[] = {5, 6, RETURNS_NONE, 12, ARG_BUFFER | ARG_WRITES, 39, 'i', NO_COUNTER, 14, ARG_RESOURCE, 51, 1, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER | ARG_WRITES, 52, 'B', NO_COUNTER, 0, ARG_BUFFER | ARG_WRITES | ARG_OPTIONAL, 53, 'B', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t tilemap_widen_signature[] = {2, 2, RETURNS_NONE, 4, ARG_RESOURCE, 6, 3, ARG_BUFFER | ARG_WRITES, 53, 'B', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t tile_get_signature[] = {3, 3, RETURNS_INT, 3, ARG_RESOURCE, 6, 3, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t tile_set_signature[] = {4, 4, RETURNS_NONE, 4, ARG_RESOURCE, 6, 3, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t tilemap_signature[] = {4, 6, RETURNS_NONE, 8, ARG_RESOURCE, 3, 0, ARG_RESOURCE, 6, 3, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER | ARG_OPTIONAL, 54, 'H', NO_COUNTER, 0};
__attribute__((unused)) static const uint8_t text_signature[] = {5, 7, RETURNS_NONE, 9, ARG_RESOURCE, 3, 0, ARG_BUFFER, 55, 'B', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t number_signature[] = {5, 8, RETURNS_NONE, 8, ARG_RESOURCE, 3, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t font_text_signature[] = {5, 11, RETURNS_NONE, 15, ARG_RESOURCE, 3, 0, ARG_BUFFER, 55, 'B', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER | ARG_OPTIONAL, 56, 'i', NO_COUNTER, 6, ARG_RESOURCE | ARG_OPTIONAL, 57, 1};
__attribute__((unused)) static const uint8_t font_number_signature[] = {5, 12, RETURNS_NONE, 14, ARG_RESOURCE, 3, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER | ARG_OPTIONAL, 56, 'i', NO_COUNTER, 6, ARG_RESOURCE | ARG_OPTIONAL, 57, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t text_width_signature[] = {1, 2, RETURNS_INT, 6, ARG_BUFFER, 55, 'B', NO_COUNTER, 0, ARG_BUFFER | ARG_OPTIONAL, 56, 'i', NO_COUNTER, 6};
__attribute__((unused)) static const uint8_t text_fit_signature[] = {2, 3, RETURNS_INT, 7, ARG_BUFFER, 55, 'B', NO_COUNTER, 0, ARG_SCALAR, ARG_BUFFER | ARG_OPTIONAL, 56, 'i', NO_COUNTER, 6};
__attribute__((unused)) static const uint8_t cutout_signature[] = {6, 9, RETURNS_NONE, 9, ARG_RESOURCE, 3, 0, ARG_RESOURCE, 33, 1, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t track_project_signature[] = {7, 7, RETURNS_INT, 13, ARG_BUFFER | ARG_WRITES, 5, 'h', NO_COUNTER, 12, ARG_BUFFER, 58, 'b', NO_COUNTER, 2, ARG_BUFFER, 59, 'h', NO_COUNTER, 5, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};
__attribute__((unused)) static const uint8_t track_road_signature[] = {5, 5, RETURNS_NONE, 11, ARG_RESOURCE, 3, 0, ARG_BUFFER, 5, 'h', NO_COUNTER, 12, ARG_BUFFER, 60, 'H', NO_COUNTER, 16, ARG_BUFFER, 61, 'B', NO_COUNTER, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t track_objects_signature[] = {10, 10, RETURNS_NONE, 20, ARG_RESOURCE, 3, 0, ARG_BUFFER, 5, 'h', NO_COUNTER, 12, ARG_RESOURCE, 33, 1, ARG_BUFFER, 62, 'h', NO_COUNTER, 0, ARG_BUFFER, 63, 'h', NO_COUNTER, 0, ARG_BUFFER, 64, 'i', 6, 3, ARG_SCALAR, ARG_SCALAR, ARG_BUFFER, 61, 'B', NO_COUNTER, 1, ARG_SCALAR};
__attribute__((unused)) static const uint8_t track_hit_signature[] = {6, 6, RETURNS_INT, 10, ARG_BUFFER, 62, 'h', NO_COUNTER, 0, ARG_BUFFER, 63, 'h', NO_COUNTER, 0, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR, ARG_SCALAR};

const sl_function sl_functions[] = {
    {&sl_function_type, (sl_entry)sl_engine_size, engine_size_signature},
    {&sl_function_type, (sl_entry)sl_engine_init, engine_init_signature},
    {&sl_function_type, (sl_entry)sl_begin_frame, begin_frame_signature},
    {&sl_function_type, (sl_entry)sl_end_frame, begin_frame_signature},
    {&sl_function_type, (sl_entry)sl_frame_count, frame_count_signature},
    {&sl_function_type, (sl_entry)sl_list_used, frame_count_signature},
    {&sl_function_type, (sl_entry)sl_render_rows, render_rows_signature},
    {&sl_function_type, (sl_entry)sl_show_changes, show_changes_signature},
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_game_run, game_run_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_close_gaps, frame_count_signature},
#endif
    {&sl_function_type, (sl_entry)sl_frame_hash, frame_count_signature},
    {&sl_function_type, (sl_entry)sl_fix_mul, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_fix_div, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_int_over_fix, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_int_div, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_int_rem, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_int_min, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_int_max, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_int_clamp, engine_size_signature},
    {&sl_function_type, (sl_entry)sl_int_pow, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_shift_left, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_shift_right, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_wide_bits, wide_bits_signature},
    {&sl_function_type, (sl_entry)sl_wide_div, wide_div_signature},
    {&sl_function_type, (sl_entry)sl_wide_floor_div, wide_div_signature},
    {&sl_function_type, (sl_entry)sl_wide_rem, wide_div_signature},
    {&sl_function_type, (sl_entry)sl_wide_ratio, wide_ratio_signature},
    {&sl_function_type, (sl_entry)sl_sum_sign, sum_sign_signature},
    {&sl_function_type, (sl_entry)sl_sum_sqrt, sum_sign_signature},
    {&sl_function_type, (sl_entry)sl_sum_ratio, sum_sign_signature},
    {&sl_function_type, (sl_entry)sl_sum_div, sum_sign_signature},
    {&sl_function_type, (sl_entry)sl_sum_floor_div, sum_sign_signature},
    {&sl_function_type, (sl_entry)sl_fix_sqrt, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_int_sqrt, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_hypot, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_fix_sin, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_cos, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_tan, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_asin, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_acos, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_atan2, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_fix_exp, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_log, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_log2, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_fix_pow, fix_mul_signature},
    {&sl_function_type, (sl_entry)sl_mode7, mode7_signature},
    {&sl_function_type, (sl_entry)sl_ground, ground_signature},
    {&sl_function_type, (sl_entry)sl_raycast, raycast_signature},
    {&sl_function_type, (sl_entry)sl_vspans, vspans_signature},
    {&sl_function_type, (sl_entry)sl_fill_runs, fill_runs_signature},
    {&sl_function_type, (sl_entry)sl_walls, walls_signature},
    {&sl_function_type, (sl_entry)sl_sort_billboards, sort_billboards_signature},
    {&sl_function_type, (sl_entry)sl_billboard, billboard_signature},
    {&sl_function_type, (sl_entry)sl_set_buttons, set_buttons_signature},
    {&sl_function_type, (sl_entry)sl_pressed, pressed_signature},
    {&sl_function_type, (sl_entry)sl_just_pressed, pressed_signature},
    {&sl_function_type, (sl_entry)sl_just_released, pressed_signature},
    {&sl_function_type, (sl_entry)sl_repeated, pressed_signature},
    {&sl_function_type, (sl_entry)sl_project, project_signature},
    {&sl_function_type, (sl_entry)sl_fill_triangles, fill_triangles_signature},
    {&sl_function_type, (sl_entry)sl_camera_aim, camera_aim_signature},
    {&sl_function_type, (sl_entry)sl_camera_project, camera_project_signature},
    {&sl_function_type, (sl_entry)sl_mesh_add, mesh_add_signature},
    {&sl_function_type, (sl_entry)sl_mesh_draw, mesh_draw_signature},
    {&sl_function_type, (sl_entry)sl_iso_draw, iso_draw_signature},
    {&sl_function_type, (sl_entry)sl_iso_emit, iso_emit_signature},
    {&sl_function_type, (sl_entry)sl_pose_blend, pose_blend_signature},
    {&sl_function_type, (sl_entry)sl_skeleton, skeleton_signature},
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_start, panel_start_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_command, panel_command_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_buttons, frame_count_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_cores, frame_count_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_park, begin_frame_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_rate, set_buttons_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_offer, frame_count_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_show, panel_show_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_measure, panel_measure_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_panel_stop, begin_frame_signature},
#endif
    {&sl_function_type, (sl_entry)sl_particles_step, particles_step_signature},
    {&sl_function_type, (sl_entry)sl_particles_fill, particles_fill_signature},
    {&sl_function_type, (sl_entry)sl_particles_blit, particles_blit_signature},
    {&sl_function_type, (sl_entry)sl_random_seed, set_buttons_signature},
    {&sl_function_type, (sl_entry)sl_random_int, fix_sqrt_signature},
    {&sl_function_type, (sl_entry)sl_random_fix, frame_count_signature},
    {&sl_function_type, (sl_entry)sl_touch, touch_signature},
    {&sl_function_type, (sl_entry)sl_palette_init, palette_init_signature},
    {&sl_function_type, (sl_entry)sl_palette_set, palette_set_signature},
    {&sl_function_type, (sl_entry)sl_bitmap_init, bitmap_init_signature},
    {&sl_function_type, (sl_entry)sl_sheet_init, bitmap_init_signature},
    {&sl_function_type, (sl_entry)sl_bitmap_anchor, bitmap_anchor_signature},
    {&sl_function_type, (sl_entry)sl_bitmap_palette, bitmap_palette_signature},
    {&sl_function_type, (sl_entry)sl_bitmap_enable, bitmap_enable_signature},
    {&sl_function_type, (sl_entry)sl_canvas_init, canvas_init_signature},
    {&sl_function_type, (sl_entry)sl_clip, clip_signature},
    {&sl_function_type, (sl_entry)sl_origin, origin_signature},
    {&sl_function_type, (sl_entry)sl_road_edges, road_edges_signature},
    {&sl_function_type, (sl_entry)sl_road, road_signature},
    {&sl_function_type, (sl_entry)sl_clear, clear_signature},
    {&sl_function_type, (sl_entry)sl_fill_rect, fill_rect_signature},
    {&sl_function_type, (sl_entry)sl_rect, fill_rect_signature},
    {&sl_function_type, (sl_entry)sl_fill_round_rect, fill_round_rect_signature},
    {&sl_function_type, (sl_entry)sl_round_rect, fill_round_rect_signature},
    {&sl_function_type, (sl_entry)sl_dissolve, origin_signature},
    {&sl_function_type, (sl_entry)sl_iris, clip_signature},
    {&sl_function_type, (sl_entry)sl_invert, invert_signature},
    {&sl_function_type, (sl_entry)sl_gradient, fill_round_rect_signature},
    {&sl_function_type, (sl_entry)sl_line, fill_rect_signature},
    {&sl_function_type, (sl_entry)sl_thick_line, fill_round_rect_signature},
    {&sl_function_type, (sl_entry)sl_fill_ellipse, fill_rect_signature},
    {&sl_function_type, (sl_entry)sl_ellipse, fill_rect_signature},
    {&sl_function_type, (sl_entry)sl_ring, fill_rect_signature},
    {&sl_function_type, (sl_entry)sl_begin_shadow, invert_signature},
    {&sl_function_type, (sl_entry)sl_end_shadow, clear_signature},
    {&sl_function_type, (sl_entry)sl_play_notes, play_notes_signature},
    {&sl_function_type, (sl_entry)sl_play_note, play_note_signature},
    {&sl_function_type, (sl_entry)sl_set_hum, set_hum_signature},
    {&sl_function_type, (sl_entry)sl_stop_sound, stop_sound_signature},
    {&sl_function_type, (sl_entry)sl_play_sound, play_sound_signature},
    {&sl_function_type, (sl_entry)sl_play_music, play_music_signature},
    {&sl_function_type, (sl_entry)sl_stop_music, set_buttons_signature},
    {&sl_function_type, (sl_entry)sl_pause_music, set_buttons_signature},
    {&sl_function_type, (sl_entry)sl_set_music_gain, set_buttons_signature},
    {&sl_function_type, (sl_entry)sl_sound_start, set_hum_signature},
    {&sl_function_type, (sl_entry)sl_sound_frame, sound_frame_signature},
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_speaker_open, speaker_open_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_speaker_play, pressed_signature},
#endif
#if SL_ON_BOARD
    {&sl_function_type, (sl_entry)sl_speaker_close, begin_frame_signature},
#endif
    {&sl_function_type, (sl_entry)sl_blit, blit_signature},
    {&sl_function_type, (sl_entry)sl_blit_scaled, blit_scaled_signature},
    {&sl_function_type, (sl_entry)sl_blit_box, blit_box_signature},
    {&sl_function_type, (sl_entry)sl_nine_slice, nine_slice_signature},
    {&sl_function_type, (sl_entry)sl_tilemap_init, tilemap_init_signature},
    {&sl_function_type, (sl_entry)sl_tilemap_widen, tilemap_widen_signature},
    {&sl_function_type, (sl_entry)sl_tile_get, tile_get_signature},
    {&sl_function_type, (sl_entry)sl_tile_set, tile_set_signature},
    {&sl_function_type, (sl_entry)sl_draw_tilemap, tilemap_signature},
    {&sl_function_type, (sl_entry)sl_text, text_signature},
    {&sl_function_type, (sl_entry)sl_number, number_signature},
    {&sl_function_type, (sl_entry)sl_font_text, font_text_signature},
    {&sl_function_type, (sl_entry)sl_font_number, font_number_signature},
    {&sl_function_type, (sl_entry)sl_text_width, text_width_signature},
    {&sl_function_type, (sl_entry)sl_text_fit, text_fit_signature},
    {&sl_function_type, (sl_entry)sl_cutout, cutout_signature},
    {&sl_function_type, (sl_entry)sl_parallax, cutout_signature},
    {&sl_function_type, (sl_entry)sl_track_project, track_project_signature},
    {&sl_function_type, (sl_entry)sl_track_road, track_road_signature},
    {&sl_function_type, (sl_entry)sl_track_objects, track_objects_signature},
    {&sl_function_type, (sl_entry)sl_track_hit, track_hit_signature},
};

const uint32_t sl_function_count = sizeof sl_functions / sizeof *sl_functions;

const char sl_argument_names[] = "workspace\0"
    "out\0"
    "memory\0"
    "canvas\0"
    "texture\0"
    "view\0"
    "map\0"
    "wcolors\0"
    "top\0"
    "bot\0"
    "col\0"
    "dist\0"
    "runs\0"
    "hits\0"
    "x0s\0"
    "x1s\0"
    "tops\0"
    "bots\0"
    "colors\0"
    "textures\0"
    "table\0"
    "order\0"
    "bitmap\0"
    "cam\0"
    "pts\0"
    "out_sx\0"
    "out_sy\0"
    "verts\0"
    "camera\0"
    "queue\0"
    "mesh\0"
    "grid\0"
    "items\0"
    "sheet\0"
    "pose\0"
    "animation\0"
    "pieces\0"
    "stack\0"
    "bytes\0"
    "handle\0"
    "palette\0"
    "pixels\0"
    "rl\0"
    "rr\0"
    "hw\0"
    "cfg\0"
    "tab\0"
    "notes\0"
    "sound\0"
    "song\0"
    "space\0"
    "tiles\0"
    "cells\0"
    "high\0"
    "shown\0"
    "text\0"
    "glyphs\0"
    "atlas\0"
    "segments\0"
    "lens\0"
    "surfaces\0"
    "fog\0"
    "props\0"
    "objects\0"
    "movers\0";
