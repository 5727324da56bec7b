import { describe, expect, test } from "vitest";
import { cutoutSheet } from "../../sdk/bake/cutouts.ts";
import { Picture, rgb565 } from "../../sdk/bake/index.ts";
import { drawFrame, engines, newHandle } from "../support/engine.ts";

const [WIDTH, HEIGHT] = [16, 8];
const ONE = 1 << 16;
const COLORS = { r: "#f00", b: "#00f", w: "#fff" };
const LETTERS = new Map([[0, "."], ...Object.entries(COLORS).map(([letter, color]) => [rgb565(color), letter])]);

const art = (...rows) => new Picture(rows[0].length, rows.length, (x, y) => COLORS[rows[y][x]]);
const FLAG = { picture: art("wrrb", "wr..", "w..."), foot: 1 };

describe.each(engines)("cut-outs on %s", (_, start) => {
  function paint(item, call, ...values) {
    const engine = start(WIDTH, HEIGHT);
    const { pixels, width, height } = cutoutSheet([item], true);
    const sheet = newHandle();
    engine.calls.bitmapInit(sheet, pixels, 0, width, height, 1, -1, 0);
    return drawFrame(engine, (screen) => engine.calls[call](screen, sheet, ...values));
  }

  /** The top rows as letters, without the empty columns on the right. */
  function sketch(rows, ...rest) {
    const letters = Array.from(paint(...rest), (pixel) => LETTERS.get(pixel) ?? "?").join("");
    return Array.from({ length: rows }, (_, y) => letters.slice(y * WIDTH, (y + 1) * WIDTH).replace(/\.+$/, ""));
  }

  test("stand on their foot", () => {
    expect(sketch(5, FLAG, "cutout", 0, 3, 4, ONE)).toEqual(["", "..wrrb", "..wr", "..w", ""]);
  });

  test("mirror and grow about their foot", () => {
    expect(sketch(3, FLAG, "cutout", 0, 4, 3, -ONE)).toEqual([".brrw", "...rw", "....w"]);
    expect(sketch(4, FLAG, "cutout", 0, 3, 6, 2 * ONE)).toEqual([".wwrrrrbb", ".wwrrrrbb", ".wwrr", ".wwrr"]);
  });

  test("are cut at the edges of the screen", () => {
    expect(sketch(2, FLAG, "cutout", 0, -1, 3, ONE)).toEqual(["rb", ""]);
    expect(sketch(1, FLAG, "cutout", 0, WIDTH + 1, 3, -ONE)).toEqual(["..............br"]);
  });

  test("keep a pole that is thinner than a pixel when they shrink", () => {
    const pole = { picture: new Picture(32, 32).rect(16, 0, 2, 32, COLORS.w) };
    expect(sketch(8, pole, "cutout", 0, 4, 8, ONE / 4)).toEqual(Array(8).fill("....w"));
  });

  const wall = { picture: new Picture(WIDTH, HEIGHT, COLORS.r), foot: 0 };

  test("take the tint in 16ths", () => {
    const hazed = (haze) => paint(wall, "cutout", 0, 0, HEIGHT, ONE, rgb565(COLORS.b), haze)[0];
    expect([0, 8, 16].map(hazed)).toEqual(["#f00", "#840084", "#00f"].map((color) => rgb565(color)));
  });

  test("leave out `fade` of every 16 pixels", () => {
    for (let fade = 0; fade <= 16; fade++) {
      const left = paint(wall, "cutout", 0, 0, HEIGHT, ONE, 0, 0, fade).filter((pixel) => pixel === 0);
      expect(left).toHaveLength((WIDTH * HEIGHT * fade) / 16);
    }
  });

  test("repeat as a parallax layer, from any column", () => {
    for (const x of [0, 7, -7, 7000]) expect(sketch(1, FLAG, "parallax", 0, x, 3, 7)).toEqual(["rrb...wrrb...wrr"]);
  });

  test("refuse a picture that the sheet lacks", () => {
    expect(() => paint(FLAG, "cutout", 1, 0, 0, ONE)).toThrow("picture is out of range");
  });
});
