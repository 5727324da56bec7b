/** The board's short cuts for everyday drawing, with inputs on both sides of each one's limits. */
import { describe, expect, test } from "vitest";
import { CHIPS } from "../../boards/chips.ts";
import { cutoutSheet } from "../../sdk/bake/cutouts.ts";
import { Picture } from "../../sdk/bake/picture.ts";
import { Engine } from "../../sim/engine/index.ts";
import { FLIP_X, FLIP_Y } from "../../sim/engine/texels.ts";
import { armEngine, newHandle } from "../support/engine.ts";

const ONE = 65536;
const HEIGHT = 27;
const SEEDS = Number(process.env.STRIPLINE_SEEDS ?? 60);
/** Pixels after those that are asked for, which nothing may spill into. */
const GUARD = 16;

function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const int = (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return low + Math.floor(((state >>> 0) / 2 ** 32) * (high - low + 1));
  };
  const pick = (...choices) => choices[int(0, choices.length - 1)];
  return { int, pick, fill: (Type, length, low, high) => Type.from({ length }, () => int(low, high)) };
}

function bitmapOf(calls, { int, pick, fill }, width, height, frames, key = pick(-1, 0, 0, 3)) {
  const [palette, bitmap, format] = [newHandle(), newHandle(), int(0, 2)];
  const pixels = fill(Uint8Array, width * height * frames * 2, 0, 255);
  for (let at = 0; at < pixels.length; at += int(4, 20)) pixels.fill(pick(0, 0, 3), at, at + int(1, 7));
  calls.paletteInit(palette, fill(Uint16Array, 256, 0, 0xffff));
  calls.bitmapInit(bitmap, pixels, format, width, height, frames, key, 0, format ? palette : undefined);
  return bitmap;
}

/** Each draws on a canvas `width` wide, and may return buffers that it wrote. */
const DRAWINGS = {
  roads(calls, canvas, width, { int, pick, fill }) {
    const rows = pick(HEIGHT, HEIGHT, 11);
    const [edge, dash, near] = [pick(0, 3, 15, 17), pick(1, 7, 9), pick(3, 12, width)];
    const tab = Int16Array.from({ length: rows * 5 }, (_, i) => [int(-1, edge), int(-1, dash)][i % 5] ?? int(0, 511));
    const rl = fill(Int16Array, rows, pick(0, -9), near);
    const rr = rl.map((left) => pick(width - int(-3, near), width - int(0, near), left + int(-1, 20)));
    calls.road(canvas, -int(0, 3), tab, rl, rr, int(0, 999), int(0, 999), fill(Uint16Array, 6, 0, 0xffff));
  },

  "the edges of roads"(calls, _canvas, _width, { int, pick, fill }) {
    const [rl, rr, n] = [new Int16Array(90), new Int16Array(90), int(1, 90)];
    const frequency = () => pick(-1, 1) * int(0, pick(2000, 300_000, 90_000_000));
    const amplitude = () => pick(-1, 1) * pick(int(0, 9000), 65535, 65536);
    const cfg = Int32Array.of(frequency(), frequency(), amplitude(), amplitude(), int(-9, 9), int(0, 7), n);
    calls.roadEdges(rl, rr, fill(Int32Array, n, 0, 200 * ONE), n, int(-ONE, 300 * ONE), int(-99999, 99999), cfg);
    return [rl, rr];
  },

  walls(calls, canvas, width, { int, pick }) {
    const [x0, x1, tops, bottoms, colors] = Array.from({ length: 5 }, () => new Uint16Array(width));
    const gaps = pick(0, 0, 20);
    let [n, x, top, bottom, color] = [0, 0, int(0, 9), int(15, 30), 1];
    for (; x < width; x = x1[n++] + Number(int(1, gaps) === 2)) {
      [top, bottom] = [Math.max(top + int(-1, 1), 0), Math.max(bottom + int(-1, 1), 0)];
      color += Number(int(0, 9) === 0);
      [x0[n], x1[n], tops[n], bottoms[n], colors[n]] = [x, x + pick(1, 2, 3, int(1, 30)), top, bottom, color];
    }
    calls.vspans(canvas, x0, x1, tops, bottoms, colors, n, pick(0, 0, 0, 1, -40), pick(0, 0, -3));
  },

  tiles(calls, canvas, _width, roll) {
    const { int, pick, fill } = roll;
    const [side, map] = [pick(4, 8, 8, 12, 16, 16, 24), newHandle()];
    const high = pick(
      undefined,
      new Uint8Array(400).map(() => pick(0, 0, 0, 0, 0x40, 0x20, 0x1f, 0xff)),
    );
    const cells = new Uint8Array(400).map((_, i) => ((high?.[i] & 0x1f) === 0x1f ? 255 : int(0, 4)));
    calls.tilemapInit(map, bitmapOf(calls, roll, side, side, 4), 50, 8, cells, high);
    calls.tilemap(canvas, map, int(-30, 9), int(-9, 3), 0, pick(undefined, fill(Uint16Array, 3, 0, 4)));
  },

  "small sprites"(calls, canvas, width, roll) {
    const { int, pick } = roll;
    const bitmaps = [0, 1].map(() => bitmapOf(calls, roll, pick(4, 5, 8, 8, 12, 16, 64, 72), int(1, 20), 3));
    calls.bitmapAnchor(bitmaps[1], pick(0, 3, -2), pick(0, 5));
    for (let i = 0; i < 40; i++) {
      const style = pick(0, 0, 0, 0, 0, FLIP_X, FLIP_Y, 9 << 16);
      calls.blit(canvas, bitmaps[Number(int(0, 5) === 0)], int(-9, width), int(-9, HEIGHT), int(0, 2), style);
    }
  },

  "doubled sprites"(calls, canvas, width, roll) {
    const { int, pick } = roll;
    const bitmap = bitmapOf(calls, roll, pick(8, 16, 24, 12), int(1, 12), 2, 0);
    for (let i = 0; i < 4; i++) {
      calls.blitScaled(canvas, bitmap, pick(-16, int(-9, width), int(0, 9)), int(-9, 20), 2 * ONE, 0, int(0, 1));
    }
  },

  "cut-outs"(calls, canvas, width, { int, pick }) {
    const colors = [undefined, undefined, "#f00", "#0f8", "#23f"];
    const [longest, tall] = [pick(3, 12, 70), pick(1, 1, 3)];
    const runs = Array.from({ length: 999 }, () => Array(int(1, longest)).fill(pick(...colors))).flat();
    const picture = new Picture(int(1, 90), int(1, 20), (x, y) => runs[Math.floor(y / tall) * 40 + x]);
    const [{ pixels, ...size }, sheet] = [cutoutSheet([{ picture }], false), newHandle()];
    calls.bitmapInit(sheet, pixels, 0, size.width, size.height, 1, -1, 0);
    for (let i = 0; i < 6; i++) {
      const scale = pick(-1, 1) * pick(ONE, int(ONE / 8, 3 * ONE));
      calls.cutout(canvas, sheet, 0, int(-9, width), int(5, 40), scale, int(0, 0xffff), pick(0, int(0, 16)));
    }
  },

  "cut-outs with runs of every length on equal rows"(calls, canvas, width, { int, pick }) {
    const ends = Array.from({ length: 9 }, () => [int(0, 2), int(1, 50), int(1, 50)]);
    const picture = new Picture(pick(width, width - 1, 99), HEIGHT, (x, y) => {
      const [clear, first, second] = ends[Math.floor(y / 3)];
      return x < clear ? undefined : x < clear + first ? "#f21" : x < clear + first + second ? "#0f8" : "#23f";
    });
    const [{ pixels, ...size }, sheet] = [cutoutSheet([{ picture, foot: 0 }], false), newHandle()];
    calls.bitmapInit(sheet, pixels, 0, size.width, size.height, 1, -1, 0);
    const [x, scale] = pick([pick(0, 1, -1), ONE], [width - pick(0, 1, 2), -ONE]);
    calls.cutout(canvas, sheet, 0, x, HEIGHT, scale);
  },

  "transparent grounds"(calls, canvas, width, roll) {
    const { int, pick, fill } = roll;
    const [tiles, map] = [bitmapOf(calls, roll, 8, 8, 3, pick(0, 3)), newHandle()];
    calls.tilemapInit(map, tiles, 4, 4, fill(Uint8Array, 16, 0, pick(2, 3)));
    calls.fillRect(canvas, pick(0, 9), pick(0, 0, 16), width, pick(0, 3, 16), 0x7777);
    const pose = [1, 2, 0.8, 0.6, 160, 24].map((value) => value * ONE);
    const view = Int32Array.of(...pose, 160, 0, 0, HEIGHT, ONE, 0x1234, pick(0, 2) * ONE, pick(0, 30, 30) * ONE, 0);
    calls.ground(canvas, view, int(0, 9), pick(HEIGHT, 20), 0x99, ...pick([tiles], [undefined, map]));
  },

  "tiles of RGB565 in fog"(calls, canvas, _width, { int, pick, fill }) {
    const [tiles, map] = [newHandle(), newHandle()];
    const [across, down, columns, rows] = [pick(1, 4, 16, 64), pick(1, 4, 16), pick(1, 4, 4), pick(1, 4, 4)];
    const key = pick(-1, 0, int(0, 0xffff));
    const texels = new Uint16Array(across * down * 3).map(() => pick(key, int(0, 0xffff), int(0, 0xffff)));
    calls.bitmapInit(tiles, new Uint8Array(texels.buffer), 0, across, down, 3, key, 0);
    calls.tilemapInit(map, tiles, columns, rows, fill(Uint8Array, 16, 0, pick(2, 2, 3)));
    const [angle, height] = [int(0, 628) / 100, pick(0.2, 1, 4)];
    const pose = [int(0, 99) / 9, 2, Math.cos(angle), Math.sin(angle), 160, 24].map((value) => value * ONE);
    const fog = [int(0, 0xffff), pick(0, 1) * ONE, height * pick(4, 30) * ONE];
    const view = Int32Array.of(...pose, 160, 0, 0, HEIGHT, height * ONE, ...fog, 0);
    calls.ground(canvas, view, 0, HEIGHT, 0x99, undefined, map);
  },

  text(calls, canvas, width, { int, pick }) {
    const character = () => pick(int(32, 126), int(32, 126), int(32, 126), int(0xa0, 0x17f), pick(10, 13, 127, 9829));
    const ascii = () => int(32, 126);
    for (let i = 0; i < 4; i++) {
      const text = String.fromCharCode(...Array.from({ length: int(0, 30) }, pick(ascii, character)));
      calls.text(canvas, text, int(-20, width), int(-9, HEIGHT), int(0, 0xffff), pick(1, 1, 1, 2), int(0, 2));
    }
  },
};

/** Draws on the screen, or now and then through a bitmap of odd width or a shadow, and gives any rows of the result. */
function outcome({ calls, width }, draw, seed) {
  const roll = dice(seed);
  const { int, pick } = roll;
  const [screen, aside, bitmap, way] = [newHandle(), newHandle(), newHandle(), seed % 10];
  calls.canvasInit(screen);
  calls.bitmapInit(bitmap, new Uint8Array(width * HEIGHT * 2), 0, width - 1, HEIGHT, 1, -1, 0);
  calls.canvasInit(aside, bitmap);
  const canvas = way === 0 ? aside : screen;
  calls.beginFrame();
  if (way !== 1) calls.clear(canvas, 0x4321);
  if (way === 2) calls.clip(canvas, int(0, 9), int(0, 9), width - int(0, 20), 20);
  if (way === 3) calls.origin(canvas, pick(0, int(-9, 9)), int(-5, 5));
  if (way === 4) calls.beginShadow(canvas);
  const written = draw(calls, canvas, width, roll);
  if (way === 4) calls.endShadow(canvas, 0x0f1234);
  if (way === 0) calls.blit(screen, bitmap, 0, 0);
  calls.endFrame();
  const [top, bottom] = [pick(0, 0, int(0, 12)), pick(HEIGHT, HEIGHT, int(12, HEIGHT))];
  const pixels = new Uint16Array((bottom - top) * width + GUARD).fill(0xaaaa);
  calls.renderRows(pixels, top, bottom - top, pick(false, true));
  return [pixels, ...(written ?? []), Int32Array.of(calls.listUsed())].map(({ buffer }) => Buffer.from(buffer));
}

describe.each(CHIPS)("the $name's binary agrees with the twin", (chip) => {
  const screens = [
    [320, 8],
    [512, 16],
    [38, 5],
  ];
  const enginesFor = ([width, rows]) => [armEngine(width, HEIGHT, rows, chip), new Engine(width, HEIGHT, rows)];
  let [pairs, drawn] = [[], 0];

  test.each(Object.keys(DRAWINGS))("on %s", (name) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      // The ARM engine keeps a copy of every buffer that it has been given.
      if (drawn++ % 600 === 0) pairs = screens.map(enginesFor);
      const [actual, expected] = pairs[seed % pairs.length].map((engine) => outcome(engine, DRAWINGS[name], seed));
      expect(
        actual.map((bytes, i) => bytes.equals(expected[i])),
        `seed ${seed}`,
      ).not.toContain(false);
    }
  });
});
