# Generated from bindings/ by `make`. Do not edit.
from array import array

_Array = array[int] | memoryview
_Bytes = _Array | bytearray

def engine_size(width: int, height: int, strip_rows: int, /) -> int:
    """The bytes of workspace that a screen needs."""

def engine_init(workspace: _Bytes, width: int, height: int, strip_rows: int, /) -> None:
    """Starts the engine. The caller keeps the workspace, which holds the strips and the draw list's first page."""

def begin_frame() -> None:
    """Starts an empty draw list."""

def end_frame() -> None:
    """Finishes the draw list, and finds the strips that it changes."""

def frame_count() -> int:
    """How many of the game's frames have begun."""

def list_used() -> int:
    """The bytes of the draw list in use."""

def render_rows(out: _Array, top: int, rows: int, keep: bool | None = None, /) -> None:
    """Paints rows of the finished frame into `out`. With `keep`, pixels that nothing paints stay as they are."""

def show_changes(out: _Array, /) -> None:
    """Shows the finished frame in `out`, as on a panel: only changed strips."""

def game_run(memory: _Bytes, answer: int, /) -> int:
    """Resumes a game that is machine code, with the answer to its last request, and gives its next."""

def close_gaps() -> int:
    """Fills the free blocks below the heap's first large gap with garbage. Gives the bytes that it has allocated, or 0 if the heap has no such gap."""

def frame_hash() -> int:
    """A 32-bit hash of the finished frame's pixels."""

def fix_mul(a: int, b: int, /) -> int:
    """a * b, rounded down. Wraps."""

def fix_div(a: int, b: int, /) -> int:
    """a / b toward zero, for two integers or two fractions."""

def int_over_fix(a: int, b: int, /) -> int:
    """a / b toward zero."""

def int_div(a: int, b: int, /) -> int:
    """a / b toward zero."""

def int_rem(a: int, b: int, /) -> int:
    """a % b, with the sign of a."""

def int_min(a: int, b: int, /) -> int:
    """The smaller of a and b."""

def int_max(a: int, b: int, /) -> int:
    """The larger of a and b."""

def int_clamp(x: int, low: int, high: int, /) -> int:
    """The smaller of high and the larger of x and low."""

def int_pow(a: int, b: int, /) -> int:
    """a to the power b, for b of 0 or more."""

def shift_left(a: int, b: int, /) -> int:
    """a << b, as in JavaScript. Wraps."""

def shift_right(a: int, b: int, /) -> int:
    """a >> b, as in JavaScript."""

def wide_bits(a: int, b: int, c: int, shift: int, mask: int, /) -> int:
    """((a * b + c) >> shift) & mask. The sum wraps."""

def wide_div(a: int, b: int, c: int, d: int, /) -> int:
    """(a * b + c) / d toward zero."""

def wide_floor_div(a: int, b: int, c: int, d: int, /) -> int:
    """(a * b + c) / d, rounded down."""

def wide_rem(a: int, b: int, c: int, d: int, /) -> int:
    """(a * b + c) % d, with the sign of the sum."""

def wide_ratio(a: int, b: int, c: int, d: int, e: int, f: int, /) -> int:
    """(a * b + c) / (d * e + f) toward zero."""

def sum_sign(shape: int, a: int | None = None, b: int | None = None, c: int | None = None, d: int | None = None, e: int | None = None, f: int | None = None, g: int | None = None, h: int | None = None, i: int | None = None, j: int | None = None, k: int | None = None, l: int | None = None, /) -> int:
    """-1, 0 or 1: the sign of a sum of products."""

def sum_sqrt(shape: int, a: int | None = None, b: int | None = None, c: int | None = None, d: int | None = None, e: int | None = None, f: int | None = None, g: int | None = None, h: int | None = None, i: int | None = None, j: int | None = None, k: int | None = None, l: int | None = None, /) -> int:
    """The square root, rounded down, of a sum of products that is a fraction."""

def sum_ratio(shape: int, a: int | None = None, b: int | None = None, c: int | None = None, d: int | None = None, e: int | None = None, f: int | None = None, g: int | None = None, h: int | None = None, i: int | None = None, j: int | None = None, k: int | None = None, l: int | None = None, /) -> int:
    """One sum of products over another, toward zero."""

def sum_div(shape: int, a: int | None = None, b: int | None = None, c: int | None = None, d: int | None = None, e: int | None = None, f: int | None = None, g: int | None = None, h: int | None = None, i: int | None = None, j: int | None = None, k: int | None = None, l: int | None = None, /) -> int:
    """One sum of products over another, toward zero."""

def sum_floor_div(shape: int, a: int | None = None, b: int | None = None, c: int | None = None, d: int | None = None, e: int | None = None, f: int | None = None, g: int | None = None, h: int | None = None, i: int | None = None, j: int | None = None, k: int | None = None, l: int | None = None, /) -> int:
    """One sum of products over another, rounded down."""

def fix_sqrt(x: int, /) -> int:
    """The square root, rounded down."""

def int_sqrt(x: int, /) -> int:
    """The square root of an integer, rounded down to a fraction."""

def fix_hypot(x: int, y: int, /) -> int:
    """The length of (x, y), rounded down."""

def fix_sin(x: int, /) -> int:
    """The sine of an angle in radians."""

def fix_cos(x: int, /) -> int:
    """The cosine of an angle in radians."""

def fix_tan(x: int, /) -> int:
    """The tangent of an angle in radians."""

def fix_asin(x: int, /) -> int:
    """The angle whose sine is x."""

def fix_acos(x: int, /) -> int:
    """The angle whose cosine is x."""

def fix_atan2(y: int, x: int, /) -> int:
    """The angle of (x, y), from -pi to pi."""

def fix_exp(x: int, /) -> int:
    """e to the power x."""

def fix_log(x: int, /) -> int:
    """The natural logarithm."""

def fix_log2(x: int, /) -> int:
    """The logarithm to base 2."""

def fix_pow(x: int, y: int, /) -> int:
    """x to the power y. If x is negative, y must be whole."""

def mode7(canvas: array[int], texture: array[int], horizon: int, y_off: int, z: int, rx0: int, ry0: int, rsx: int, rsy: int, cam_x: int, cam_y: int, /) -> None:
    """Paints a texture in perspective on the rows below the horizon. One world unit spans the texture."""

def ground(canvas: array[int], view: _Array, top: int, bottom: int, color: int, texture: array[int] | None = None, map: array[int] | None = None, /) -> None:
    """Paints rows of a floor or ceiling in fog: a tilemap if given, or else a texture, or else a colour."""

def raycast(map: _Bytes | bytes, mw: int, mh: int, posx: int, posy: int, lrx: int, lry: int, srx: int, sry: int, sh: int, stride: int, ncols: int, wcolors: _Array, top: _Array, bot: _Array, col: _Array, dist: _Array, runs: _Array | None = None, hits: _Array | None = None, view: _Array | None = None, /) -> int:
    """Finds the wall in each column, and returns the number of runs. With a view, colours are fogged and its reach is set."""

def vspans(canvas: array[int], x0s: _Array, x1s: _Array, tops: _Array, bots: _Array, colors: _Array, n: int, x_off: int | None = None, y_off: int | None = None, /) -> None:
    """Fills n rectangles, in order."""

def fill_runs(canvas: array[int], runs: _Array, n: int, y_off: int, /) -> None:
    """As vspans, for the first n runs of the buffer that raycast wrote."""

def walls(canvas: array[int], view: _Array, textures: array[int], dist: _Array, hits: _Array, ncols: int, stride: int, /) -> None:
    """Paints what raycast found with textures, in fog. Wall type t shows frame t - 1."""

def sort_billboards(view: _Array, table: _Array, n: int, order: _Array, /) -> int:
    """Lists the billboards in view, the farthest first, and returns how many. An entry's low 10 bits are its index."""

def billboard(canvas: array[int], view: _Array, table: _Array, index: int, bitmap: array[int], stride: int, dist: _Array | None = None, /) -> None:
    """Draws one billboard of the table, in fog, and only in columns where it is nearer than `dist`."""

def set_buttons(mask: int, /) -> None:
    """Takes the buttons for the next update."""

def pressed(buttons: int, /) -> bool:
    """Whether any of the buttons is down."""

def just_pressed(buttons: int, /) -> bool:
    """Whether any of the buttons went down for this update."""

def just_released(buttons: int, /) -> bool:
    """Whether any of the buttons came up for this update."""

def repeated(buttons: int, /) -> bool:
    """True as a button goes down, 16 updates later, and every 4 from then on."""

def project(cam: _Array, pts: _Array, n: int, out_sx: _Array, out_sy: _Array, /) -> None:
    """Projects n points onto the screen. One that is nearer than the near plane gives -32768."""

def fill_triangles(canvas: array[int], verts: _Array, colors: _Array, n: int, x_off: int | None = None, y_off: int | None = None, /) -> None:
    """Paints n triangles in order, edges included, each moved by the offsets."""

def camera_aim(camera: _Array, x: int, y: int, z: int, yaw: int, pitch: int, roll: int, /) -> None:
    """Places and turns a 3D camera."""

def camera_project(camera: _Array, pts: _Array, n: int, out: _Array, /) -> None:
    """Writes the column, row and depth of each of n points. The depth is 0 for one out of view."""

def mesh_add(camera: _Array, queue: _Array, mesh: _Array, x: int, y: int, z: int, yaw: int, pitch: int, roll: int, scale: int, tint: int | None = None, /) -> None:
    """Culls, lights, clips and projects a mesh, and adds its triangles to the camera's queue."""

def mesh_draw(canvas: array[int], camera: _Array, queue: _Array, /) -> int:
    """Paints the queue's triangles from far to near, empties it, and returns how many it held."""

def iso_draw(canvas: array[int], grid: _Array, items: _Array, n: int, order: _Array, sheet: array[int] | None = None, /) -> None:
    """Paints isometric blocks, and frames of `sheet` among them, from back to front."""

def iso_emit(grid: _Array, items: _Array, n: int, order: _Array, verts: _Array, colors: _Array, /) -> int:
    """Writes isometric blocks from back to front as triangles for fill_triangles, and returns their number."""

def pose_blend(pose: _Array, animation: _Array, time: int, weight: int, /) -> None:
    """Moves a pose `weight` of the way to an animation at a time from 0 to 1, or adds that much of it."""

def skeleton(canvas: array[int], pose: _Array, pieces: _Array, x: int, y: int, angle: int, scale: int, lean_x: int, lean_y: int, tint: int | None = None, /) -> None:
    """Paints a pose's pieces in depth order. Each unit of height moves a point by `lean_x` and `lean_y`."""

def panel_start(stack: _Bytes, fps: int, color_bits: int, row_offset: int, spi: int, channel_a: int, channel_b: int, cs_mask: int, dc_mask: int, te: int, te_delay_us: int, button_pins: int, buttons_on: int, serve_usb: int, cores: int, strip_us: int, /) -> None:
    """Takes over an SPI block that is set up, two DMA channels, two timer alarms and, if `cores` is 2, core 1. `te` is a pin, or -1. `serve_usb` is the id() of a function that runs a few bytecodes."""

def panel_command(bytes: _Bytes | bytes, /) -> None:
    """Sends a command and its parameters, after the frame in flight."""

def panel_buttons() -> int:
    """The pins that count as down for this update: those held, and those tapped since the last."""

def panel_cores() -> int:
    """How many cores draw."""

def panel_park() -> None:
    """Waits for the frame in flight. Until the next panel_show, flash may then be written."""

def panel_rate(fps: int, /) -> None:
    """Changes the number of updates a second."""

def panel_offer() -> int:
    """May come before a frame's first panel_show. Starts the frame on its way if it is early and the panel is free, and then gives the microseconds until the next update is due. Otherwise it gives 0."""

def panel_show() -> bool:
    """Starts the finished frame on its way, or drops it, and sleeps until an interrupt. True until the next update is due."""

def panel_measure(out: _Array, /) -> None:
    """Reads and clears the driver's counters. From then on, every strip is sent whether or not it has changed."""

def panel_stop() -> None:
    """Ends the frame in flight at a strip's end, and gives back what panel_start took."""

def particles_step(table: _Array, n: int, wind: int, gravity: int, drag: int, /) -> int:
    """Moves and ages n particles, closes up the rows of those that end, and returns how many are left."""

def particles_fill(canvas: array[int], table: _Array, n: int, colors: _Array, first_size: int, last_size: int, /) -> None:
    """Paints n particles as squares, whose colour and size (up to 64) follow their age."""

def particles_blit(canvas: array[int], table: _Array, n: int, bitmap: array[int], style: int | None = None, /) -> None:
    """Draws n particles as a bitmap, whose frame follows their age."""

def random_seed(seed: int, /) -> None:
    """Restarts the generator. A game starts with seed 0."""

def random_int(n: int, /) -> int:
    """An integer from 0 to n - 1."""

def random_fix() -> int:
    """A fraction from 0 up to, but not including, 1."""

def touch(handle: _Array, /) -> None:
    """Comes before a direct write to a resource's data: waits for the frame in flight."""

def palette_init(handle: _Array, colors: _Array, /) -> None:
    """Makes a palette over `colors`."""

def palette_set(palette: array[int], index: int, color: int, /) -> None:
    """Changes one colour."""

def bitmap_init(handle: _Array, pixels: _Bytes, format: int, width: int, height: int, frames: int, transparent: int, offset: int, palette: array[int] | None = None, /) -> None:
    """Makes a bitmap over `pixels`, from byte `offset` on. `transparent` is -1 for none."""

def sheet_init(handle: _Array, pixels: _Bytes, format: int, width: int, height: int, frames: int, transparent: int, stride: int, palette: array[int] | None = None, /) -> None:
    """Makes a bitmap whose frames lie side by side, in rows of `stride` pixels."""

def bitmap_anchor(bitmap: array[int], x: int, y: int, /) -> None:
    """Sets the point that lands on a blit's x and y."""

def bitmap_palette(bitmap: array[int], palette: array[int], /) -> None:
    """Gives a bitmap another palette."""

def bitmap_enable(bitmap: array[int], on: bool, /) -> None:
    """While a bitmap is off, drawing it is an error."""

def canvas_init(handle: _Array, bitmap: array[int] | None = None, /) -> None:
    """Makes a canvas that draws on an RGB565 bitmap or, without one, on the screen."""

def clip(canvas: array[int], x: int, y: int, width: int, height: int, /) -> None:
    """Confines later drawing to a rectangle of the canvas's own pixels."""

def origin(canvas: array[int], x: int, y: int, /) -> None:
    """Moves the (0, 0) of later drawing, by at most 32767."""

def road_edges(rl: _Array, rr: _Array, hw: _Array, n: int, cx0: int, dist: int, cfg: _Array, /) -> None:
    """Writes the left and right edge of each of a road's n rows. Row 0 is the horizon."""

def road(canvas: array[int], ri0: int, tab: _Array, rl: _Array, rr: _Array, d05: int, d07: int, colors: _Array, /) -> None:
    """Paints sky, road, rumble strips and dashes. Canvas row y shows row ri0 + y of the tables."""

def clear(canvas: array[int], paint: int, /) -> None:
    """Paints everything inside the clip."""

def fill_rect(canvas: array[int], x: int, y: int, width: int, height: int, paint: int, /) -> None:
    """Paints a rectangle."""

def rect(canvas: array[int], x: int, y: int, width: int, height: int, paint: int, /) -> None:
    """Paints a rectangle's outermost pixels."""

def fill_round_rect(canvas: array[int], x: int, y: int, width: int, height: int, radius: int, paint: int, /) -> None:
    """Paints a rectangle with round corners."""

def round_rect(canvas: array[int], x: int, y: int, width: int, height: int, radius: int, paint: int, /) -> None:
    """Paints the outermost pixels of one."""

def dissolve(canvas: array[int], color: int, level: int, /) -> None:
    """Paints `level` of every 16 pixels inside the clip."""

def iris(canvas: array[int], x: int, y: int, radius: int, paint: int, /) -> None:
    """Paints everything inside the clip but a circle."""

def invert(canvas: array[int], /) -> None:
    """Turns everything inside the clip into its negative."""

def gradient(canvas: array[int], x: int, y: int, width: int, height: int, top_color: int, bottom_color: int, /) -> None:
    """Paints a rectangle from one colour at its top to another at its bottom, dithered."""

def line(canvas: array[int], x0: int, y0: int, x1: int, y1: int, paint: int, /) -> None:
    """Paints a line, both ends included."""

def thick_line(canvas: array[int], x0: int, y0: int, x1: int, y1: int, width: int, paint: int, /) -> None:
    """Paints a line up to 1024 wide, with round ends."""

def fill_ellipse(canvas: array[int], x: int, y: int, radius_x: int, radius_y: int, paint: int, /) -> None:
    """Paints an ellipse around a pixel. A radius counts up to 16383."""

def ellipse(canvas: array[int], x: int, y: int, radius_x: int, radius_y: int, paint: int, /) -> None:
    """Paints an ellipse's outermost pixels."""

def ring(canvas: array[int], x: int, y: int, radius: int, thickness: int, paint: int, /) -> None:
    """Paints the outer `thickness` pixels of a circle."""

def begin_shadow(canvas: array[int], /) -> None:
    """What is drawn from here to end_shadow only marks pixels."""

def end_shadow(canvas: array[int], paint: int, /) -> None:
    """Paints each marked pixel once."""

def play_notes(notes: _Array, /) -> None:
    """Plays notes in turn, in place of any that are playing. Each is four values: first and last Hz, ms, volume."""

def play_note(first: int, last: int, ms: int, volume: int, /) -> None:
    """Plays one such note."""

def set_hum(frequency: int, volume: int, /) -> None:
    """Sets the tone that sounds whenever no note is playing. Volumes go from 0 to 100."""

def stop_sound(sound: _Array | None = None, /) -> None:
    """Ends one effect. Without one, it ends them all, and the notes and the hum."""

def play_sound(sound: _Array, gain: int, pitch: int, priority: int, loop: bool, /) -> None:
    """Starts an effect. With `loop`, it lasts until it is stopped, and a later call only changes its gain and pitch."""

def play_music(song: _Array, loop: bool, fade_ms: int, /) -> None:
    """Starts a song, unless it is playing."""

def stop_music(fade_ms: int, /) -> None:
    """Ends the song."""

def pause_music(paused: bool, /) -> None:
    """Holds the song where it is, or lets it go on."""

def set_music_gain(gain: int, /) -> None:
    """Sets the loudness of all music, from 0 to 1."""

def sound_start(fps: int, pulse_us: int, /) -> None:
    """Starts from silence. `pulse_us`, unless it is 0, is the longest pulse of a speaker that takes only pulses."""

def sound_frame(out: _Array, /) -> int:
    """Makes the next frame's samples, where no speaker does, and returns how many."""

def speaker_open(space: _Bytes, pin: int, channel_a: int, channel_b: int, output: int, volume: int, /) -> None:
    """Takes two DMA channels, to give one pulse wave or samples to a PWM pin, or samples to I2S. Full volume is 256."""

def speaker_play(on: bool, /) -> bool:
    """Lets the sound run, or fades it out and waits until it stands still. Says whether it ran."""

def speaker_close() -> None:
    """Falls silent, and gives back what speaker_open took."""

def blit(canvas: array[int], bitmap: array[int], x: int, y: int, frame: int | None = None, style: int | None = None, /) -> None:
    """Draws a bitmap's frame with its anchor at x and y."""

def blit_scaled(canvas: array[int], bitmap: array[int], x: int, y: int, scale: int, angle: int | None = None, frame: int | None = None, style: int | None = None, /) -> None:
    """Draws it up to 256 times its size, turned clockwise about its anchor by an angle in radians."""

def blit_box(canvas: array[int], bitmap: array[int], x: int, y: int, width: int, height: int, frame: int | None = None, style: int | None = None, /) -> None:
    """Stretches a bitmap's frame over a rectangle."""

def nine_slice(canvas: array[int], bitmap: array[int], x: int, y: int, width: int, height: int, left: int, top: int, right: int, bottom: int, frame: int, repeat: bool, /) -> None:
    """Fits a frame to a rectangle. Its corners keep their size, and the rest stretches or repeats."""

def tilemap_init(handle: _Array, tiles: array[int], columns: int, rows: int, cells: _Bytes, high: _Bytes | None = None, /) -> None:
    """Makes a tilemap over `cells`. A cell is a frame of `tiles`; any other value is empty."""

def tilemap_widen(map: array[int], high: _Bytes, /) -> None:
    """Gives each cell a second byte, for frames past 255 and for flips."""

def tile_get(map: array[int], column: int, row: int, /) -> int:
    """A cell's value, or -1 off the map."""

def tile_set(map: array[int], column: int, row: int, tile: int, /) -> None:
    """Changes a cell."""

def tilemap(canvas: array[int], map: array[int], x: int, y: int, style: int | None = None, shown: _Array | None = None, /) -> None:
    """Draws a tilemap with its top left corner at x and y. `style` may fade it, and tile n shows frame `shown[n]`."""

def text(canvas: array[int], text: str, x: int, y: int, paint: int, scale: int | None = None, align: int | None = None, /) -> None:
    """Writes text with its top at y. `align` puts its left (0), middle (1) or right (2) at x."""

def number(canvas: array[int], value: int, x: int, y: int, paint: int, scale: int | None = None, align: int | None = None, digits: int | None = None, /) -> None:
    """Writes an integer as `text` would, without making a string, padded with zeros to `digits`."""

def font_text(canvas: array[int], text: str, x: int, y: int, paint: int, scale: int | None = None, align: int | None = None, outline: int | None = None, width: int | None = None, glyphs: _Array | None = None, atlas: array[int] | None = None, /) -> None:
    """As `text`, in a baked font if one is given. `outline` is 0, or 65536 plus a colour. Lines wrap at `width`, unless it is 0."""

def font_number(canvas: array[int], value: int, x: int, y: int, paint: int, scale: int | None = None, align: int | None = None, outline: int | None = None, width: int | None = None, glyphs: _Array | None = None, atlas: array[int] | None = None, digits: int | None = None, /) -> None:
    """Writes an integer as `font_text` would."""

def text_width(text: str, glyphs: _Array | None = None, /) -> int:
    """The width of a text's longest line."""

def text_fit(text: str, width: int, glyphs: _Array | None = None, /) -> int:
    """How many characters a text's first line has, when it wraps at `width`."""

def cutout(canvas: array[int], sheet: array[int], picture: int, x: int, y: int, scale: int, tint: int | None = None, haze: int | None = None, fade: int | None = None, /) -> None:
    """Stands a picture of a cut-out sheet on (x, y). A negative scale mirrors it. Haze and fade go from 0 to 16."""

def parallax(canvas: array[int], sheet: array[int], picture: int, x: int, y: int, period: int, tint: int | None = None, haze: int | None = None, fade: int | None = None, /) -> None:
    """Draws a cut-out at its own size, repeated every `period` columns."""

def track_project(view: _Array, segments: _Array, lens: _Array, segment: int, fraction: int, x: int, horizon: int, /) -> int:
    """Projects the segments ahead of a position into `view`, and returns the first row that the road covers."""

def track_road(canvas: array[int], view: _Array, surfaces: _Array, fog: _Bytes | bytes, fog_color: int, /) -> None:
    """Draws the land, verges, shoulders, road and lane lines of a projected track."""

def track_objects(canvas: array[int], view: _Array, sheet: array[int], props: _Array, objects: _Array, movers: _Array, mover_count: int, boost: int, fog: _Bytes | bytes, fog_color: int, /) -> None:
    """Draws a projected track's roadside objects and movers, from far to near."""

def track_hit(props: _Array, objects: _Array, first: int, last: int, x: int, reach: int, /) -> int:
    """The first roadside object on segments `first` to `last` that comes within `reach` of `x`, or -1."""
