import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadObj, Model, mesh, Rig, rgb565, ring } from "../../sdk/bake/index.ts";
import { areaNormal } from "../../sdk/bake/model.ts";
import { writeGame } from "../support/game.ts";

const load = (obj, files = {}, options = {}) => loadObj(join(writeGame({ "m.obj": obj, ...files }), "m.obj"), options);

/** Positive when the faces of a closed model face outward. */
const volume = ({ triangles }) =>
  triangles.reduce(
    (sum, { corners }) => sum + areaNormal(corners).reduce((dot, n, i) => dot + n * corners[0][i], 0),
    0,
  ) / 6;

const VERTICES = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n";
const QUAD = `${VERTICES}f 1 2 3 4\n`;

describe("loadObj", () => {
  test.each([
    ["negative indices", `${VERTICES}f -4 -3 -2 -1\n`],
    ["v/vt/vn", `${VERTICES}vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\n`],
    ["v//vn and v/vt", `${VERTICES}f 1//1 2//1 3/1 4/1`],
    ["CRLF, a byte-order mark and blank lines", `\ufeff${QUAD.replaceAll("\n", " \r\n\r\n")}`],
    ["capitals and tabs", QUAD.toUpperCase().replaceAll(" ", "\t")],
    ["a missing material file", `mtllib gone.mtl\nusemtl Material.001\n${QUAD}`],
    ["comments, groups and lines", `# Blender\no Plane\ng a b\ns off\n${VERTICES}l 1 2\nf 1 2 3 4 # top\n`],
    ["a continued line", `${VERTICES}f 1 2 \\\n 3 4\n`],
    ["exponents and weights", QUAD.replace("v 2 0 0", "v 2.0e+000 0.0 0 1.0")],
  ])("reads %s", (_, text) => {
    expect(load(text).triangles).toHaveLength(2);
    expect(mesh(load(text))).toEqual(mesh(load(QUAD)));
  });

  test("keeps faces outward, turns -z to +z, and fits a size", () => {
    const text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 -6\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3";
    expect(volume(load(text))).toBeCloseTo(1);
    expect(load(text).bounds()[1]).toEqual([1, 1, 6]);
    expect(load(text, {}, { size: 3 }).bounds()).toEqual([
      [-0.25, -0.25, -1.5],
      [0.25, 0.25, 1.5],
    ]);
  });

  test("cuts a concave face without covering its notch", () => {
    const { triangles } = load("v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf 1 2 3 4 5");
    expect(triangles.reduce((area, { corners }) => area + Math.hypot(...areaNormal(corners)) / 2, 0)).toBe(10);
  });

  test("takes colours from options, then vertices, then the material file", () => {
    const library = { "My Ship.MTL": "newmtl red paint\r\nKd 1 0 0\r\nKe 0.5 0 0\r\nnewmtl b\r\nKd 0 1 0\r\n" };
    const text = `mtllib C:\\models\\my ship.mtl\n${VERTICES}${"v 1 1 1 0 0 1\n".repeat(3)}f 1 2 3
      usemtl red paint\nf 1 2 3\nf 5 6 7\nusemtl b\nf 1 2 3`;
    const { triangles } = load(text, library, { materials: { b: "#ff0" }, material: "#fff" });
    expect(triangles.map(({ color }) => color)).toEqual(["#fff", "#f00", "#00f", "#ff0"].map((color) => rgb565(color)));
    expect(triangles[1].glow).toBe(0.5);
  });

  test.each([
    [`${VERTICES}f 1 2 5`, "m.obj, line 5: there is no vertex 5"],
    [`${VERTICES}f 0 1 2`, "line 5: there is no vertex 0"],
    [`${VERTICES}\r\nf -5 1 2`, "line 6: there is no vertex -5"],
    [`${VERTICES}f 1 2`, "line 5: a face needs 3 corners"],
    [`${VERTICES}f 1 2 3.5`, 'line 5: "3.5" is not a corner'],
    ["v 1 2", 'line 1: "v" needs 3 numbers'],
    ["#\nv 1,5 2 3", 'line 2: "1,5" is not a number'],
    ["v nan 2 3", 'line 1: "nan" is not a number'],
    ["<!DOCTYPE html>", 'line 1: "<!doctype" does not start'],
    [VERTICES, "m.obj: there are no faces"],
    ["glTF\0\0", "m.obj: this is not UTF-8 text"],
    [VERTICES + "f 1 2 3 4\n".repeat(2001), "line 2005: the model passes 4000 triangles"],
  ])("names the fault in a bad file (%#)", (text, message) => {
    expect(() => load(text)).toThrow(message);
  });

  test("names the line of a bad material", () => {
    expect(() => load(`mtllib a.mtl\n${QUAD}`, { "a.mtl": "newmtl a\nKd red" })).toThrow("a.mtl, line 2:");
  });
});

describe("Model", () => {
  test("lofts and mirrors face outward, whichever way their sections run", () => {
    const sections = [ring(4, 2, 2, [5, 0, 0]), [[5, 0, 3]]];
    expect(volume(new Model().loft(sections, 0))).toBeCloseTo(2);
    expect(volume(new Model().loft(sections.toReversed(), 0).mirror())).toBeCloseTo(4);
  });

  test("mesh() refuses what the engine cannot hold", () => {
    expect(() => mesh(new Model())).toThrow("0 triangles");
    expect(() => mesh(new Model().box([0, 0, 0], [5000, 1, 1], 0))).toThrow("the most is 4096");
    expect(() =>
      mesh(
        new Model().polygon(
          [
            [0, 0, 0],
            [1, 0, 0],
            [0, Number.NaN, 0],
          ],
          0,
        ),
      ),
    ).toThrow("not a number");
  });
});

test("a rig refuses unknown points and distances that do not fit", () => {
  const rig = new Rig({ head: [0, 0, 9] });
  expect(() => rig.figure([{ from: "haed", radius: 1, color: 0 }])).toThrow('no point named "haed"');
  expect(() => rig.pose({ head: [0, 0, 600] })).toThrow('"head" is 600');
});
