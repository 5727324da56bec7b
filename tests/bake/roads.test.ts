import { describe, expect, test } from "vitest";
import { cutouts, Picture, parallax, road, track } from "../../sdk/bake/index.ts";

const surface = { land: "#080", road: "#444" };
const picture = new Picture(8, 8, "#f00");
const prop = { picture, width: 1 };
const stretch = (pieces, objects) => track({ stretches: [{ surface, pieces, objects }] });

describe("a track's piece", () => {
  const [segments] = stretch([{ length: 300, curve: 4, hill: 30 }]).args();
  const [curves, rises] = [0, 1].map((field) => [...segments].filter((_, i) => i % 2 === field));

  test("eases its curve in, holds it and eases it out", () => {
    expect([0, 50, 100, 199, 249, 299].map((i) => Math.round(curves[i] / 20))).toEqual([0, 2, 4, 4, 2, 0]);
  });

  test("starts and ends level, and climbs exactly its hill", () => {
    expect([rises[0], rises[299]]).toEqual([0, 0]);
    expect(rises.reduce((sum, rise) => sum + rise) / 128).toBe(30);
  });
});

test("a lap is made up to whole pairs of stripes", () => {
  expect(stretch([{ length: 301 }]).args()[0]).toHaveLength(306 * 2);
});

test("props that share a picture and a foot store it once, and keep their own widths", () => {
  const props = [prop, { picture, width: 2 }, { picture, width: 1, foot: 0 }];
  const objects = props.map((prop, at) => ({ prop, at, x: 2 }));
  const rows = stretch([{ length: 300 }], objects).args()[3];
  expect([...rows]).toEqual([0, 8192, 0, 0, 16384, 0, 1, 8192, 0]);
});

const colors = { sky: "#00f", grass: "#080", road: ["#444", "#555"], rumble: ["#f00", "#fff"], dash: "#fff" };

test.each([
  ["from -6 to 6", () => stretch([{ length: 300, curve: 7 }])],
  ["too steep", () => stretch([{ length: 300, hill: 200 }])],
  ["A piece's length", () => stretch([{ length: 0.5 }])],
  ["more than can be seen", () => stretch([{ length: 100 }])],
  ["A track's length", () => stretch([{ length: 20000 }, { length: 20000 }])],
  ["place in its stretch", () => stretch([{ length: 300 }], [{ prop, at: 300, x: 0 }])],
  ["An object's x", () => stretch([{ length: 300 }], [{ prop, at: 0, x: Number.NaN }])],
  ["power of two", () => road({ colors, curves: [{ period: 1000, bend: 10 }] })],
  ["number of curves", () => road({ colors, curves: [] })],
  ["outside its picture", () => cutouts([{ picture, foot: 9 }])],
  ["A layer's period", () => parallax([{ picture, period: 4 }])],
])("refuses with: %s", (message, make) => {
  expect(make).toThrow(message);
});
