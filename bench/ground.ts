/** `npx tsx bench/ground.ts`: what each kind of ground costs the shipped engine, in emulated cycles for each pixel. */

import { readFileSync } from "node:fs";
import { HEIGHT, newHandle, VECTOR_PALETTE, WIDTH } from "../device/bench/case.ts";
import { ArmEngine } from "../emulator/arm/engine.ts";
import { STRIP_ROWS } from "../sim/engine/index.ts";
import { PAL4, PAL8, RGB565 } from "../sim/engine/resource.ts";
import { engineFile } from "../toolchain/desktop/paths.ts";

const ONE = 65536;
const SIDE = 16;
const HORIZON = 80;
const { calls, processor } = new ArmEngine(readFileSync(engineFile), WIDTH, HEIGHT, STRIP_ROWS);
const screen = newHandle();
calls.canvasInit(screen);

function texture(format: number, colors: number, transparent: number): Int32Array {
  const [palette, bitmap] = [newHandle(), newHandle()];
  calls.paletteInit(palette, VECTOR_PALETTE.slice(0, colors));
  const pixels = Uint8Array.from({ length: SIDE * SIDE * 2 }, (_, i) => (i % 3) * 17);
  calls.bitmapInit(bitmap, pixels, format, SIDE, SIDE, 1, transparent, 0, format === RGB565 ? undefined : palette);
  return bitmap;
}

function tilemap(tiles: Int32Array): Int32Array {
  const map = newHandle();
  calls.tilemapInit(map, tiles, SIDE, SIDE, new Uint8Array(SIDE * SIDE));
  return map;
}

/** Mode7Camera's default view, turned a little. */
function cost(fogEnd: number, bitmap?: Int32Array, map?: Int32Array): string {
  const pose = [0, 0, 0.8, 0.6, 242, 242].map((value) => value * ONE);
  const view = Int32Array.of(...pose, WIDTH / 2, HORIZON, 0, HEIGHT, ONE, 0, 0, fogEnd * ONE, 0);
  const before = processor.cycles;
  calls.beginFrame();
  calls.clear(screen, 0x1234);
  calls.ground(screen, view, HORIZON, HEIGHT, 0, bitmap, map);
  calls.endFrame();
  calls.renderRows(new Uint16Array(WIDTH * HEIGHT), HORIZON, HEIGHT - HORIZON);
  return ((processor.cycles - before) / (WIDTH * (HEIGHT - HORIZON))).toFixed(1);
}

const kinds = {
  "pal8, 64 colours": texture(PAL8, 64, -1),
  "pal8, 256 colours": texture(PAL8, 256, -1),
  pal4: texture(PAL4, 16, -1),
  rgb565: texture(RGB565, 1, -1),
  "pal8 with transparency": texture(PAL8, 64, 0),
  "pal4 with transparency": texture(PAL4, 16, 0),
  "rgb565 with transparency": texture(RGB565, 1, 0x1100),
};
const rows = Object.entries(kinds).map(([name, bitmap]) => [
  name,
  {
    texture: cost(0, bitmap),
    "texture in fog": cost(30, bitmap),
    tilemap: cost(0, undefined, tilemap(bitmap)),
    "tilemap in fog": cost(30, undefined, tilemap(bitmap)),
  },
]);
console.table(Object.fromEntries(rows));
