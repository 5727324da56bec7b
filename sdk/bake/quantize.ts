import { applyPaletteSync, buildPaletteSync, utils } from "image-q";
import { rgb565 } from "./color.ts";
import type { Picture } from "./picture.ts";

/** Marks a transparent pixel among RGB565 ones. */
export const HOLE = -1;

/** Every pixel of the frames as RGB565, or HOLE where alpha is under one half. */
export function toRgb565(frames: readonly Picture[]): Int32Array {
  const data = Buffer.concat(frames.map((frame) => frame.data));
  return new Int32Array(data.length / 4).map((_, i) =>
    data[i * 4 + 3] < 128 ? HOLE : rgb565(data[i * 4], data[i * 4 + 1], data[i * 4 + 2]),
  );
}

/** image-q reads an array's whole buffer, and a small Buffer shares that with others, so it is given a copy. */
function pointsOf(data: Uint8Array, width: number): utils.PointContainer {
  return utils.PointContainer.fromUint8Array(new Uint8Array(data), width, data.length / 4 / width);
}

/** As `toRgb565`, with at most `count` colours besides HOLE. */
export function quantize(frames: readonly Picture[], count: number, dither: boolean): Int32Array {
  const data = Buffer.concat(frames.map((frame) => frame.data));
  const pixels = toRgb565(frames);
  for (let i = 0; i < pixels.length; i++) data[i * 4 + 3] = 255;
  // What lies under transparent pixels must not use up colours.
  const visible = data.filter((_, at) => pixels[at >> 2] !== HOLE);
  const palette = buildPaletteSync([pointsOf(visible, visible.length / 4)], {
    colors: count,
    paletteQuantization: "wuquant",
    colorDistanceFormula: "euclidean-bt709-noalpha",
  });
  const reduced = applyPaletteSync(pointsOf(data, frames[0].width), palette, {
    imageQuantization: dither ? "floyd-steinberg" : "nearest",
    colorDistanceFormula: "euclidean-bt709-noalpha",
  }).getPointArray();
  return pixels.map((pixel, i) => (pixel === HOLE ? HOLE : rgb565(reduced[i].r, reduced[i].g, reduced[i].b)));
}
