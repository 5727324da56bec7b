import { mix, noise, palette, rgb565 } from "stripline/bake";

/** The land is a square of this many cells, and repeats in every direction. */
export const SIZE = 128;
export const PEAK = 255;
/** Heights are stored in eighths of a cell. */
export const HEIGHT_STEPS = 8;
const SEA = 40;

function heightAt(x: number, y: number): number {
  const rough = noise(x / 32, y / 32, { seed: 11, octaves: 5, period: SIZE / 32 });
  return Math.min(Math.max((Math.max(rough - 0.2, 0) / 0.56) ** 2 * PEAK, SEA), PEAK);
}

/** How much a low sun lights each cell, from 0 to 63. Mountains cast shadows. */
function lightAt(x: number, y: number): number {
  const here = heightAt(x, y);
  const slope = (here - heightAt(x + 1, y + 0.5)) / HEIGHT_STEPS;
  const hidden = Array.from({ length: 30 }, (_, i) => heightAt(x + i + 2, y + i / 2 + 1) - (i + 2) * 5).some(
    (height) => height > here,
  );
  const ripple = here === SEA ? noise(x / 2, y / 2, { period: SIZE / 2 }) * 70 - 35 : 0;
  return Math.min(Math.max(165 + slope * 95 + ripple - (hidden ? 70 : 0), 0), 255) >> 2;
}

/** Each cell has its light in the high half and its height in the low, so that one blend serves both. */
export const cells = Int32Array.from({ length: SIZE * SIZE }, (_, cell) => {
  const [x, y] = [cell % SIZE, Math.floor(cell / SIZE)];
  return (lightAt(x, y) << 16) | heightAt(x, y);
});

// A pixel is 1 + fog + light + band, each in its own steps. 0 lets the sky through.
const BANDS = [
  { upTo: SEA + 1, dark: "#123a78", bright: "#48a8e0" },
  { upTo: SEA + 9, dark: "#6c6058", bright: "#fce8a8" },
  { upTo: 100, dark: "#143c38", bright: "#98d048" },
  { upTo: 140, dark: "#102c30", bright: "#509840" },
  { upTo: 195, dark: "#302c48", bright: "#c8a888" },
  { upTo: PEAK, dark: "#6070b0", bright: "#fffcf0" },
];
export const LIGHT_STEPS = 7;
export const FOG_STEPS = 6;
const HAZE = "#d8dcec";

export const haze = rgb565(0xd8, 0xdc, 0xec);

/** The first colour of the band that each height is in. */
export const bands = Uint8Array.from(
  { length: PEAK + 1 },
  (_, height) => 1 + BANDS.findIndex(({ upTo }) => height <= upTo) * LIGHT_STEPS * FOG_STEPS,
);

export const colors = palette([
  HAZE,
  ...BANDS.flatMap(({ dark, bright }) =>
    Array.from({ length: LIGHT_STEPS * FOG_STEPS }, (_, i) => {
      const lit = mix(dark, bright, Math.floor(i / FOG_STEPS) / (LIGHT_STEPS - 1));
      return mix(lit, HAZE, ((i % FOG_STEPS) / (FOG_STEPS - 1)) * 0.9);
    }),
  ),
]);
