/** The ground, walls and billboards against geometry worked out in doubles. */
import { describe, expect, test } from "vitest";
import { cutoutSheet } from "../../sdk/bake/cutouts.ts";
import { Picture } from "../../sdk/bake/picture.ts";
import { drawFrame, engines, newHandle } from "../support/engine.ts";

const ONE = 65536;
const [WIDTH, HEIGHT, FOCAL] = [320, 48, 240];
const [RGB565, PAL8, PAL4] = [0, 1, 2];
const WHITE = 0xffff;

function view({ x = 0, y = 0, angle = 0, horizon = 0, height = 1, rowsAtOne = FOCAL, fog = [0, 0] }) {
  const q16 = (...values) => values.map((value) => Math.round(value * ONE));
  const pose = q16(x, y, Math.cos(angle), Math.sin(angle), FOCAL, rowsAtOne);
  return Int32Array.of(...pose, WIDTH / 2, horizon, 0, HEIGHT, ...q16(height), WHITE, ...q16(...fog, 999));
}

/** Square frames, in which the colour of index i is i + 1. */
function bitmap({ calls }, format, side, frames, index) {
  const [handle, palette] = [newHandle(), newHandle()];
  const indices = Array.from({ length: side * side * frames }, (_, i) =>
    index(i % side, Math.floor(i / side) % side, Math.floor(i / side / side)),
  );
  const pixels = [
    () => new Uint8Array(Uint16Array.from(indices, (i) => i + 1).buffer),
    () => Uint8Array.from(indices),
    () => Uint8Array.from({ length: indices.length / 2 }, (_, i) => indices[2 * i] | (indices[2 * i + 1] << 4)),
  ][format]();
  calls.paletteInit(
    palette,
    Uint16Array.from({ length: 16 }, (_, i) => i + 1),
  );
  calls.bitmapInit(handle, pixels, format, side, side, frames, -1, 0, format === RGB565 ? undefined : palette);
  return handle;
}

/** The pixels that show something else than lies within a quarter of a pixel of their middles. */
function strays(pixels, { x, y, angle, horizon, height }, colorAt) {
  const seen = (column, row) => {
    const depth = (height * FOCAL) / (row + 0.5 - horizon);
    const right = (depth * (column + 0.5 - WIDTH / 2)) / FOCAL;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return colorAt(x + depth * cos - right * sin, y + depth * sin + right * cos);
  };
  const around = [0, -0.25, 0.25].flatMap((dx) => [0, -0.25, 0.25].map((dy) => [dx, dy]));
  return pixels.filter(
    (color, i) => !around.some(([dx, dy]) => seen((i % WIDTH) + dx, Math.floor(i / WIDTH) + dy) === color),
  );
}

const cell = (position, perUnit, count) => Math.floor(position * perUnit) & (count - 1);

function cast({ calls }, rows, x, y, { ncols = 1, ray = [ONE, 0, 0, 0], runs } = {}) {
  const [top, bot, col] = Array.from({ length: 3 }, () => new Uint16Array(ncols));
  const [dist, hits] = [new Int32Array(ncols), new Int32Array(ncols)];
  const map = [Uint8Array.from(rows.join(""), Number), rows[0].length, rows.length];
  const colors = Uint16Array.of(0, 0, 10, 11, 20, 21);
  calls.raycast(...map, x * ONE, y * ONE, ...ray, HEIGHT, 1, ncols, colors, top, bot, col, dist, runs, hits);
  return { col, dist, hits };
}

describe.each(engines)("on %s", (_, create) => {
  const engine = create(WIDTH, HEIGHT);
  const { calls } = engine;

  test.each([RGB565, PAL8, PAL4])("near rows of a texture of format %i have no saw-teeth", (format) => {
    const index = (x, y) => (x * 3 + y * 5) & 15;
    const texture = bitmap(engine, format, 64, 1, index);
    const pose = { x: -3.3, y: 1.7, angle: 0.6, horizon: -110, height: 0.1 };
    const pixels = drawFrame(engine, (screen) => calls.ground(screen, view(pose), 0, HEIGHT, 0, texture));
    expect(strays(pixels, pose, (x, y) => 1 + index(cell(x, 64, 64), cell(y, 64, 64)))).toHaveLength(0);
  });

  test.each([RGB565, PAL8, PAL4])("a tilemap of format %i repeats, and leaves its empty cells alone", (format) => {
    const index = (x, y, frame) => frame * 4 + (x >> 2) + (y >> 2) * 2;
    const cells = Uint8Array.from({ length: 8 * 4 }, (_, i) => (i === 5 ? 255 : (i + (i >> 3)) % 3));
    const map = newHandle();
    calls.tilemapInit(map, bitmap(engine, format, 8, 3, index), 8, 4, cells);
    const pose = { x: 2.25, y: -1.5, angle: 2.5, horizon: -4, height: 0.5 };
    const pixels = drawFrame(engine, (screen) => calls.ground(screen, view(pose), 0, HEIGHT, 0, undefined, map));
    const colorAt = (x, y) => {
      const frame = cells[cell(y, 1, 4) * 8 + cell(x, 1, 8)];
      return frame === 255 ? 0 : 1 + index(cell(x, 8, 8), cell(y, 8, 8), frame);
    };
    expect(pixels).toContain(0);
    expect(strays(pixels, pose, colorAt)).toHaveLength(0);
  });

  test("fog hides the ground past its end, thins row by row, and is gone before its start", () => {
    const texture = bitmap(engine, PAL8, 1, 1, () => 0);
    const pixels = drawFrame(engine, (screen) => calls.ground(screen, view({ fog: [6, 24] }), 0, HEIGHT, 0, texture));
    const reds = Array.from({ length: HEIGHT }, (_, row) => (pixels[row * WIDTH] & 0xf8) >> 3);
    expect(reds.slice(0, 10)).toEqual(Array(10).fill(31));
    expect(reds).toEqual(reds.toSorted((a, b) => b - a));
    expect(new Set(reds).size).toBeGreaterThan(15);
    expect([...new Set(pixels.subarray(40 * WIDTH))]).toEqual([1]);
  });

  test("a texture whose sides are not powers of two is refused", () => {
    const texture = bitmap(engine, PAL8, 6, 1, () => 0);
    drawFrame(engine, (screen) =>
      expect(() => calls.ground(screen, view({}), 0, 9, 0, texture)).toThrow(/powers of two/),
    );
  });

  test("a ray meets the true wall, however many cells away", () => {
    const { col, dist } = cast(engine, [`${"0".repeat(120)}2`], 0.5, 0.5);
    expect([col[0], dist[0] / ONE]).toEqual([20, 119.5]);
  });

  test("too short a buffer of runs is an error", () => {
    const fan = { ncols: 9, ray: [ONE, -ONE, 0, ONE / 4], runs: new Uint16Array(5) };
    expect(() => cast(engine, ["02"], 0.25, 0.5, fan)).toThrow(/runs is too short/);
  });

  test.each([PAL8, PAL4])("a wall of format %i shows its type's frame, the right way round", (format) => {
    const textures = bitmap(engine, format, 2, 2, (x, y, frame) => frame * 4 + y * 2 + x);
    // From 2 units away, the wall is 120 columns wide and 24 rows tall.
    const step = Math.round(ONE / FOCAL);
    const { dist, hits } = cast(engine, ["0001", "0002", "0001"], 1, 1.5, {
      ncols: WIDTH,
      ray: [ONE, (-159.5 * step) | 0, 0, step],
    });
    const camera = view({ horizon: 24, rowsAtOne: HEIGHT });
    const pixels = drawFrame(engine, (screen) => calls.walls(screen, camera, textures, dist, hits, WIDTH, 1));
    const at = (x, y) => pixels[y * WIDTH + x];
    expect([99, 100, 159, 160, 219, 220].map((x) => at(x, 12))).toEqual([2, 5, 5, 6, 6, 1]);
    expect([11, 12, 23, 24, 35, 36].map((y) => at(100, y))).toEqual([0, 5, 5, 7, 7, 0]);
  });

  test("billboards are listed from far to near, without those that are hidden or out of view", () => {
    // biome-ignore format: x, y and width
    const places = [[3, 0, 1], [-3, 0, 1], [9, 1, 1], [5, 0, -1], [2, 5, 1], [6, -4, 1], [2000, 0, 1]];
    const table = Int32Array.from(places.flatMap(([x, y, width]) => [x * ONE, y * ONE, 0, width * ONE, 0, 0, 0]));
    const order = new Int32Array(places.length);
    const count = calls.sortBillboards(view({}), table, places.length, order);
    expect(Array.from(order.subarray(0, count), (key) => key & 1023)).toEqual([2, 5, 0]);
  });

  test.each(["bitmap", "cut-out"])("walls hide a %s billboard column by column", (kind) => {
    let picture = bitmap(engine, PAL8, 4, 1, () => 6);
    if (kind === "cut-out") {
      const { pixels, width, height } = cutoutSheet([{ picture: new Picture(4, 4, 7) }], false);
      picture = newHandle();
      calls.bitmapInit(picture, pixels, RGB565, width, height, 1, -1, 0);
    }
    // 30 pixels square, with a pillar before its middle and a wall before its right edge.
    const table = Int32Array.of(8 * ONE, 0, 0, ONE, 0, 0, kind === "cut-out");
    const dist = Int32Array.from({ length: WIDTH / 2 }, (_, ray) => (ray === 80 || ray > 84 ? 7 : 9) * ONE);
    const pixels = drawFrame(engine, (screen) =>
      calls.billboard(screen, view({ horizon: 10 }), table, 0, picture, 2, dist),
    );
    const covered = (x, y) => y >= 10 && y < 40 && ((x >= 145 && x < 160) || (x >= 162 && x < 170));
    expect(pixels).toEqual(pixels.map((_, i) => (covered(i % WIDTH, Math.floor(i / WIDTH)) ? 7 : 0)));
  });
});
