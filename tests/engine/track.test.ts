/** What the track's calls paint, on the twin. agreement.test.ts holds the other builds to the same pixels. */
import { describe, expect, test } from "vitest";
import { Picture, rgb565, track } from "../../sdk/bake/index.ts";
import { Engine } from "../../sim/engine/index.ts";
import { drawFrame, newHandle } from "../support/engine.ts";

const [WIDTH, HEIGHT, HORIZON, PLAYER_ROW] = [320, 240, 120, 230];
const [LAND, VERGE, SHOULDER, ROAD, STRIPE, LINE, RED, BLUE] = [
  "#080",
  "#aa0",
  "#a0a",
  "#444",
  "#555",
  "#fff",
  "#f00",
  "#00f",
].map((color) => rgb565(color));
const surface = {
  land: LAND,
  verge: VERGE,
  vergeWidth: 0.5,
  shoulder: SHOULDER,
  road: [ROAD, STRIPE],
  line: LINE,
  lanes: 2,
};
const block = (color, more) => ({ picture: new Picture(32, 32, color), width: 1, ...more });
const q16 = (value) => Math.round(value * 65536);

function course({ pieces = [{ length: 600 }], objects, ground = surface, ...options }) {
  const baked = track({ stretches: [{ surface: ground, pieces, objects }], fog: 0, ...options });
  const [segments, surfaces, placed, props, { pixels, width, height }, fog, lens] = baked.args();
  const engine = new Engine(WIDTH, HEIGHT);
  const { calls } = engine;
  const sheet = newHandle();
  calls.bitmapInit(sheet, pixels, 0, width, height, 1, -1, 0);

  function project(at, x = 0) {
    const view = new Int16Array((fog.length + 2) * 4);
    calls.trackProject(view, segments, lens, Math.floor(at), q16(at % 1), q16(x), HORIZON);
    return view;
  }
  return {
    points(at, x) {
      const view = project(at, x);
      return Array.from({ length: fog.length + 1 }, (_, i) =>
        Array.from(view.subarray(4 + i * 4, 7 + i * 4), (q4) => q4 / 16),
      );
    },
    draw(at, { movers = [], boost = 1, fogColor = 0 } = {}) {
      const view = project(at);
      const table = Int32Array.from(movers.flatMap(([mover, ahead, x]) => [q16(ahead), q16(x), mover * 2]));
      return drawFrame(engine, (screen) => {
        calls.trackRoad(screen, view, surfaces, fog, fogColor);
        calls.trackObjects(screen, view, sheet, props, placed, table, movers.length, q16(boost), fog, fogColor);
      });
    },
    hit: (first, last, x, reach) => calls.trackHit(props, placed, first, last, q16(x), q16(reach)),
  };
}

/** Where a colour shows. */
function extent(pixels, color) {
  const found = [...pixels.keys()].filter((i) => pixels[i] === color);
  const [xs, ys] = [found.map((i) => i % WIDTH), found.map((i) => Math.floor(i / WIDTH))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { count: found.length, left, top, width: Math.max(...xs) + 1 - left, height: Math.max(...ys) + 1 - top };
}

const changes = (values) => [...values].filter((value, i) => value !== values[i - 1]);
const row = (pixels, y) => pixels.subarray(y * WIDTH, (y + 1) * WIDTH);
const column = (pixels, x) => pixels.filter((_, i) => i % WIDTH === x);

describe("projection", () => {
  test("is true perspective over 220 segments", () => {
    const points = course({}).points(100.5, 0.5);
    expect(points).toHaveLength(221);
    for (const [i, [x, y, half]] of points.entries()) {
      // The camera is 6 segments behind the player, and the first point 4 and a half.
      const scale = 6 / (i + 1.5);
      expect(half).toBeCloseTo(200 * scale, 0);
      expect(x).toBeCloseTo(WIDTH / 2 - 100 * scale, 0);
      expect(y).toBeCloseTo(HORIZON + (PLAYER_ROW - HORIZON) * scale, 0);
    }
  });

  test("bends right for a positive curve, and rises for a positive hill", () => {
    const [x, y] = course({ pieces: [{ length: 600, curve: 3, hill: 80 }] }).points(200)[150];
    expect(x).toBeGreaterThan(WIDTH / 2 + 50);
    expect(y).toBeLessThan(HORIZON - 10);
  });

  test("does not jump at any segment's boundary, nor where the lap closes", () => {
    const pieces = [
      { length: 100, curve: 6, hill: 50 },
      { length: 200, curve: -6, hill: -20 },
    ];
    const { points } = course({ pieces });
    let most = 0;
    for (let segment = 1; segment <= 300; segment++) {
      const [before, after] = [points(segment - 1 / 256), points(segment % 300)];
      for (let i = 4; i < 220; i++)
        most = Math.max(most, ...after[i].map((value, k) => Math.abs(value - before[i + 1][k])));
    }
    expect(most).toBeLessThan(0.5);
  });
});

describe("the ground", () => {
  test("has land, verges, shoulders and stripes, with lane lines on every other stripe", () => {
    const pixels = course({}).draw(0);
    const rows = new Set(Array.from({ length: 25 }, (_, i) => changes(row(pixels, 145 + i)).join()));
    const across = (...middle) => [LAND, VERGE, SHOULDER, ...middle, SHOULDER, VERGE, LAND].join();
    expect(rows).toEqual(new Set([across(ROAD, LINE, ROAD), across(STRIPE)]));
  });

  test("fades into the fog in 16 steps", () => {
    const ground = { land: LAND, road: LAND };
    const pixels = course({ ground, fog: (distance) => distance * 3 - 0.2, view: 60 }).draw(0, { fogColor: RED });
    const reds = changes(column(pixels, 0).filter((pixel) => pixel !== 0)).map((pixel) => pixel & 0xf8);
    expect(reds).toHaveLength(16);
    expect(reds).toEqual(reds.toSorted((a, b) => b - a));
  });
});

describe("objects", () => {
  const at = (segment, x = 0, color = RED) => ({ prop: block(color), at: segment, x });

  test("stand at their segment's scale", () => {
    const { draw } = course({ objects: [at(24, 2)] });
    expect(extent(draw(0), RED)).toEqual({ count: 1600, left: 220, top: 102, width: 40, height: 40 });
    expect(extent(draw(570), RED)).toMatchObject({ left: 190, width: 20, height: 20 });
  });

  test("are cut off by a crest, and hidden further down", () => {
    const pieces = [{ length: 40, hill: 8 }, { length: 60, hill: -22 }, { length: 300 }];
    const shown = (segment) => extent(course({ pieces, objects: [at(segment)] }).draw(0), RED);
    expect(shown(30).height).toBe(shown(30).width);
    expect(shown(56).height).toBeGreaterThan(0);
    expect(shown(56).height).toBeLessThan(shown(56).width * 0.8);
    expect(shown(90).count).toBe(0);
  });

  test("fade in through the last fifth of the view", () => {
    const { draw } = course({ objects: [{ prop: block(RED, { width: 8 }), at: 300, x: 0 }] });
    const cover = [90, 100, 110, 120, 135]
      .map((from) => extent(draw(from), RED))
      .map((box) => box.count / (box.width * box.height));
    expect(cover[0]).toBeLessThan(0.25);
    expect(cover).toEqual(cover.toSorted());
    expect(cover.at(-1)).toBe(1);
  });

  test("and movers hide each other by distance, in whatever order they are given", () => {
    const { draw } = course({ objects: [at(24)], movers: [block(BLUE), block(LINE)] });
    const middle = (...movers) => row(draw(0, { movers }), 125)[WIDTH / 2];
    expect(middle([0, 24.5, 0])).toBe(RED);
    expect(middle([0, 23.5, 0])).toBe(BLUE);
    expect(middle([0, 20, 0], [1, 22, 0])).toBe(BLUE);
    expect(middle([1, 22, 0], [0, 20, 0])).toBe(BLUE);
  });

  test("that move are boosted far away, but not where they can be hit", () => {
    const { draw } = course({ movers: [block(BLUE, { width: 0.5 })] });
    const width = (ahead, boost) => extent(draw(0, { movers: [[0, ahead, 0]], boost }), BLUE).width;
    expect([width(54, 1), width(54, 1.8)]).toEqual([10, 18]);
    expect([width(0, 1), width(0, 1.8)]).toEqual([100, 100]);
  });

  test("are hit at their trunk, on the segments asked about", () => {
    const objects = [at(10, 2), { prop: block(RED, { width: 2, solid: 0.1 }), at: 20, x: 2 }];
    const { hit } = course({ objects });
    expect([1.65, 1.75, 2.25, 2.35].map((x) => hit(0, 30, x, 0.2))).toEqual([-1, 1, 1, -1]);
    expect([hit(0, 19, 2, 0.2), hit(20, 20, 2, 0.2), hit(21, 599, 2, 0.2)]).toEqual([-1, 1, -1]);
  });
});
