/** Loops that need a screen's width to be taken at all, which random calls seldom have. */
import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CHIPS } from "../../boards/chips.ts";
import { hash } from "../../sdk/bake/noise.ts";
import { Engine } from "../../sim/engine/index.ts";
import { armEngine, drawFrame, newHandle } from "../support/engine.ts";

const ONE = 65536;
const [WIDTH, HEIGHT] = [320, 16];
const below = (limit, ...seeds) => Math.floor(hash(seeds[0], seeds[1] ?? 0, 7) * limit);
const q16 = (...values) => values.map((value) => Math.round(value * ONE));

function ground(engine, { format, key, cells, fogEnd, striped }) {
  const { calls } = engine;
  const [palette, tiles, map] = [newHandle(), newHandle(), newHandle()];
  const pixels = Uint8Array.from({ length: 8 * 8 * 3 * 2 }, (_, i) => (below(2, i >> 1, 1) ? below(256, i) : 0));
  calls.paletteInit(
    palette,
    Uint16Array.from({ length: 256 }, (_, i) => below(ONE, i, 2)),
  );
  calls.bitmapInit(tiles, pixels, format, 8, 8, 3, key, 0, format ? palette : undefined);
  calls.tilemapInit(
    map,
    tiles,
    4,
    4,
    Uint8Array.from({ length: 16 }, (_, i) => (i === 6 && cells === "holed" ? 9 : i % 3)),
  );
  const view = Int32Array.of(...q16(1, 2, 0.8, 0.6, 160, 24), 160, 0, 0, HEIGHT, ONE, 0x1234, 0, fogEnd * ONE, 0);
  return drawFrame(engine, (screen) => {
    calls.clear(screen, 0x4321);
    if (striped) calls.fillRect(screen, 99, 0, 50, striped, 0xf00f);
    calls.ground(screen, view, 0, HEIGHT, 0, cells ? undefined : tiles, cells ? map : undefined);
  });
}

/** Half of the eyes are on a corner or the middle of a cell and look along a diagonal or an axis, where rays tie. */
function raycast({ calls }, seed) {
  const map = Uint8Array.from({ length: 24 * 24 }, (_, i) => (below(4 + (seed % 40), i, seed) ? 0 : 1 + (i % 3)));
  const ties = seed % 2;
  const angle = ties ? (below(8, seed, 1) * Math.PI) / 4 : below(628, seed, 1) / 100;
  const [x, y] = [2, 3].map((axis) => below(24 * ONE, seed, axis) & (ties ? -ONE / 2 : -1));
  const [cos, sin, spread] = [Math.cos(angle), Math.sin(angle), [0.66, 1, 0.001][seed % 3]];
  const rays = q16(cos + spread * sin, sin - spread * cos, (-spread * sin) / 160, (spread * cos) / 160);
  const [top, bot, col] = [0, 1, 2].map(() => new Uint16Array(WIDTH));
  const dist = new Int32Array(WIDTH);
  calls.raycast(map, 24, 24, x, y, ...rays, 240, 1, WIDTH, Uint16Array.of(0, 1, 2, 3, 4, 5, 6, 7), top, bot, col, dist);
  return [top, bot, col, dist].map((array) => crc32(array));
}

describe.each(CHIPS)("the $name's binary agrees with the twin", (chip) => {
  const both = () => [armEngine(WIDTH, HEIGHT, 8, chip), new Engine(WIDTH, HEIGHT)];

  test("on every kind of ground", () => {
    const choices = {
      format: [0, 1, 2],
      key: [-1, 0],
      cells: [undefined, "full", "holed"],
      fogEnd: [0, 30],
      striped: [0, 5, HEIGHT],
    };
    const kinds = Object.entries(choices).reduce(
      (made, [name, values]) => made.flatMap((kind) => values.map((value) => ({ ...kind, [name]: value }))),
      [{}],
    );
    const engines = both();
    for (const kind of kinds) {
      const [actual, expected] = engines.map((engine) => ground(engine, kind));
      expect(new Set(expected).size).toBeGreaterThan(8);
      expect(crc32(actual), JSON.stringify(kind)).toBe(crc32(expected));
    }
  });

  test("on rays between two that meet one face", () => {
    const [arm, twin] = both();
    for (let seed = 0; seed < 120; seed++) expect(raycast(arm, seed), `seed ${seed}`).toEqual(raycast(twin, seed));
  });
});
