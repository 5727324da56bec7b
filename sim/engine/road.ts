import { clamp, mulHigh, sdiv } from "./arith.ts";
import { begin, commit, FAR, resize } from "./command.ts";
import { degreeSine } from "./degrees.ts";
import { recordBox, span } from "./span.ts";
import type { Canvas, Surface } from "./types.ts";

function bend(distance: number, frequency: number, amplitude: number): number {
  const low = Math.imul(distance, frequency);
  const wave = degreeSine((mulHigh(distance, frequency) << 12) | (low >>> 20), (low >>> 4) & 0xffff);
  return Math.floor((wave * amplitude) / 32768) | 0;
}

export function roadEdges(
  rl: Int16Array,
  rr: Int16Array,
  hw: Int32Array,
  n: number,
  cx0: number,
  dist: number,
  cfg: Int32Array,
): void {
  let x = cx0;
  let slope = 0;
  let curvature = 0;
  let untilNext = 1;
  for (let i = n - 1; i >= 0; i--) {
    if (--untilNext === 0) {
      const distance = (dist + Math.imul(cfg[6] - i, cfg[4])) | 0;
      curvature = bend(distance, cfg[0], cfg[2]) + bend(distance, cfg[1], cfg[3]);
      untilNext = Math.max(cfg[5], 0);
    }
    slope = (slope + curvature) | 0;
    x = (x + slope) | 0;
    rl[i] = sdiv((x - hw[i]) | 0, 65536);
    rr[i] = sdiv((x + hw[i]) | 0, 65536);
  }
}

const [SKY, ROAD_A, RUMBLE_A, DASH] = [0, 1, 3, 5];
const ROAD_BYTES = 32;
const ROW_BYTES = 8;

interface RoadRow {
  left: number;
  right: number;
  edge: number;
  dash: number;
  stripe: number;
}

function drawRoad(surface: Surface, top: number, rows: RoadRow[], colors: Uint16Array): void {
  for (let y = surface.top; y < surface.bottom; y++) {
    const { left, right, edge, dash, stripe } = rows[Math.min(y - top, rows.length - 1)];
    if (right <= left) continue;
    const middle = (left + right) >> 1;
    span(surface, y, left, right, colors[ROAD_A + stripe]);
    span(surface, y, left, left + edge, colors[RUMBLE_A + stripe]);
    span(surface, y, right - edge, right, colors[RUMBLE_A + stripe]);
    span(surface, y, middle - dash, middle + dash, colors[DASH]);
  }
}

export function road(
  canvas: Canvas,
  ri0: number,
  tab: Int16Array,
  rl: Int16Array,
  rr: Int16Array,
  d05: number,
  d07: number,
  colors: Uint16Array,
): void {
  const count = Math.min(Math.floor(tab.length / 5), rl.length, rr.length);
  const horizon = 0 - clamp(ri0, -FAR, count + FAR);
  const box = { left: -FAR, top: horizon, right: FAR, bottom: FAR };
  const command = begin(canvas, ROAD_BYTES, box);
  if (command) {
    const first = Math.min(box.top - horizon, count - 1);
    const last = Math.min(box.bottom - 1 - horizon, count - 1);
    resize(command, ROAD_BYTES + (last - first + 1) * ROW_BYTES);
    const rows: RoadRow[] = [];
    for (let i = first; i <= last; i++) {
      const dash = tab[i * 5 + 4] & 1 && (d07 + tab[i * 5 + 3]) & 256 ? tab[i * 5 + 1] : 0;
      rows.push({ left: rl[i], right: rr[i], edge: tab[i * 5], dash, stripe: (d05 + tab[i * 5 + 2]) & 256 ? 0 : 1 });
    }
    const palette = colors.slice(0, 6);
    commit(canvas, command, (surface) => drawRoad(surface, box.top, rows, palette));
  }
  recordBox(canvas, { left: -FAR, top: -FAR, right: FAR, bottom: horizon }, colors[SKY]);
}
