/** Everyday 2D drawing, which has no figure of picogame's beside it. docs/performance.md works out each floor. */
import { cutoutSheet } from "../../../sdk/bake/cutouts.ts";
import { Picture } from "../../../sdk/bake/picture.ts";
import type { EngineCalls } from "../../../sim/engine/index.ts";
import { PAL4, RGB565 } from "../../../sim/engine/resource.ts";
import { type DrawingCase, HEIGHT, newHandle, VECTOR_PALETTE, WIDTH } from "../case.ts";

const ONE = 65536;
const WHITE = 0xffff;

/** Square frames of 4-bit texels. */
function pal4Bitmap(
  calls: EngineCalls,
  { side, frames, key }: { side: number; frames: number; key: number },
  texel: (x: number, y: number) => number,
): Int32Array {
  const [palette, bitmap] = [newHandle(), newHandle()];
  const at = (i: number): number => texel(i % side, Math.floor(i / side));
  const pixels = Uint8Array.from({ length: (side * side * frames) / 2 }, (_, i) => at(2 * i) | (at(2 * i + 1) << 4));
  calls.paletteInit(palette, VECTOR_PALETTE.slice(0, 16));
  calls.bitmapInit(bitmap, pixels, PAL4, side, side, frames, key, 0, palette);
  return bitmap;
}

const tilemap: DrawingCase = {
  name: "tilemap",
  floor: 465_000,
  prepare(calls) {
    const [columns, rows, frames] = [32, 16, 16];
    const tiles = pal4Bitmap(calls, { side: 16, frames, key: -1 }, (x, y) => (3 * x + 5 * y + (y >> 4)) & 15);
    const cells = Uint8Array.from({ length: columns * rows }, (_, i) => (i * 7 + (i >> 5)) % frames);
    const map = newHandle();
    calls.tilemapInit(map, tiles, columns, rows, cells);
    return { run: (screen) => calls.tilemap(screen, map, -3, -5, 0) };
  },
};

const smallSprites: DrawingCase = {
  name: "small sprites",
  floor: 380_000,
  prepare(calls) {
    const disc = pal4Bitmap(calls, { side: 8, frames: 1, key: 0 }, (x, y) =>
      (2 * x - 7) ** 2 + (2 * y - 7) ** 2 > 64 ? 0 : 1 + ((3 * x + 5 * y) % 15),
    );
    return {
      run(screen) {
        for (let i = 0; i < 500; i++) calls.blit(screen, disc, (i * 97) % (WIDTH - 8), (i * 53) % (HEIGHT - 8));
      },
    };
  },
};

const cutouts: DrawingCase = {
  name: "cut-outs",
  floor: 185_000,
  prepare(calls) {
    const tree = new Picture(48, 64, (x, y) => {
      const aside = Math.abs(2 * x - 47);
      if (y >= 48) return aside < 8 ? "#642" : undefined;
      return aside > y + 1 ? undefined : x < 24 ? "#2a3" : "#162";
    });
    const { pixels, width, height } = cutoutSheet([{ picture: tree }], true);
    const sheet = newHandle();
    calls.bitmapInit(sheet, pixels, RGB565, width, height, 1, -1, 0);
    return {
      run(screen) {
        for (let i = 0; i < 40; i++) {
          calls.cutout(screen, sheet, 0, 40 + ((i * 97) % 240), 110 + 3 * i, ONE / 4 + (i * ONE) / 32);
        }
      },
    };
  },
};

const text: DrawingCase = {
  name: "text",
  floor: 140_000,
  prepare(calls) {
    const line = "Pack my box with five dozen liquor jugs, 012345678";
    return {
      run(screen) {
        for (let row = 0; row < 20; row++) calls.text(screen, line, 10, 2 + 12 * row, WHITE);
      },
    };
  },
};

export const drawingCases: DrawingCase[] = [tilemap, smallSprites, cutouts, text];
