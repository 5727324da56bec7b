import { clamp, mulQ16, sdiv } from "./arith.ts";
import { textureReady } from "./bitmap.ts";
import { at, begin, commit, FAR } from "./command.ts";
import { fail } from "./error.ts";
import { exponent, TEXTURE_BITS } from "./interpolator.ts";
import * as View from "./level-camera.ts";
import { bitmapFrame, texel } from "./resource.ts";
import { blend, span, transparency } from "./span.ts";
import type { Bitmap, Canvas, Surface, Tilemap } from "./types.ts";

const GROUND_BYTES = 80;
const { NO_FOG } = View;

/** Row y lies at depth z / |y * rowStep + rowBias|, where column x sees eye + depth * (ray + x * rayStep). */
interface Ground {
  z: number;
  rowStep: number;
  rowBias: number;
  eye: number[];
  ray: number[];
  rayStep: number[];
  /** What the products lack of TEXTURE_BITS. */
  rayShift: number;
  color: number;
  /** A copy, for its fog. */
  view?: Int32Array;
}

function walk(surface: Surface, y: number, ground: Ground, depth: number, texture: Bitmap, map?: Tilemap): void {
  const { left, right, pixels } = surface;
  const product = (factor: number): number => mulQ16(depth, factor) << ground.rayShift;
  const [du, dv] = ground.rayStep.map(product);
  let u = (ground.eye[0] + product(ground.ray[0]) + Math.imul(left, du)) | 0;
  let v = (ground.eye[1] + product(ground.ray[1]) + Math.imul(left, dv)) | 0;
  const { width, height, frames, key, rowLength } = texture;
  const [uShift, vShift] = [TEXTURE_BITS - exponent(width), TEXTURE_BITS - exponent(height)];
  const colors = texture.uses?.data;
  for (let x = left, i = at(surface, left, y); x < right; x++, i++, u = (u + du) | 0, v = (v + dv) | 0) {
    const cell = map
      ? map.data[((v >>> TEXTURE_BITS) & (map.rows - 1)) * map.columns + ((u >>> TEXTURE_BITS) & (map.columns - 1))]
      : 0;
    if (cell >= frames) continue;
    const row = bitmapFrame(texture, cell) + ((v >> vShift) & (height - 1)) * rowLength;
    const value = texel(texture, row, (u >> uShift) & (width - 1));
    if (value !== key) pixels[i] = colors ? colors[value] : value;
  }
}

function drawGround(surface: Surface, ground: Ground, texture?: Bitmap, map?: Tilemap): void {
  const { left, right } = surface;
  for (let y = surface.top; y < surface.bottom; y++) {
    const depth = sdiv(ground.z, Math.abs((y * ground.rowStep + ground.rowBias) | 0));
    const fog = ground.view ? View.fog(ground.view, depth) : NO_FOG;
    if (!texture || transparency(fog) === 0) {
      span(surface, y, left, right, blend(ground.color, fog));
      continue;
    }
    walk(surface, y, ground, depth, texture, map);
    if (fog !== NO_FOG) span(surface, y, left, right, fog);
  }
}

function record(canvas: Canvas, top: number, bottom: number, ground: Ground, bitmap?: Bitmap, map?: Tilemap): void {
  const command = begin(canvas, GROUND_BYTES, { left: -FAR, top, right: FAR, bottom });
  if (!command) return;
  const texture = map?.uses ?? bitmap;
  if (texture) {
    textureReady(texture);
    [texture.width, texture.height, map?.columns ?? 1, map?.rows ?? 1].forEach(exponent);
    if (map?.high) fail("a ground's tilemap cannot have flips, or tiles past 255");
  }
  const sources = texture ? [map ?? texture] : [];
  commit(canvas, command, (surface) => drawGround(surface, ground, texture, map), ...sources);
}

const finer = (q16: number): number => q16 << (TEXTURE_BITS - 16);

export function mode7(
  canvas: Canvas,
  texture: Bitmap,
  horizon: number,
  yOff: number,
  z: number,
  rx0: number,
  ry0: number,
  rsx: number,
  rsy: number,
  camX: number,
  camY: number,
): void {
  const row = clamp((horizon - yOff) | 0, -(1 << 30), FAR);
  const rays = { eye: [finer(camX), finer(camY)], ray: [rx0, ry0], rayStep: [rsx, rsy], rayShift: TEXTURE_BITS - 16 };
  record(canvas, row + 1, FAR, { z, rowStep: 1, rowBias: -row, color: 0, ...rays }, texture);
}

export function ground(
  canvas: Canvas,
  view: Int32Array,
  top: number,
  bottom: number,
  color: number,
  texture: Bitmap | undefined,
  map: Tilemap | undefined,
): void {
  const forward = [view[View.FORWARD_X], view[View.FORWARD_Y]];
  const focal = Math.max(view[View.FOCAL_X] >> 8, 1);
  const rayStep = [-forward[1], forward[0]].map((right) => sdiv(finer(right) << 8, focal));
  const rows = {
    z: mulQ16(view[View.HEIGHT], view[View.FOCAL_Y]) << 1,
    rowStep: 2,
    rowBias: 1 - 2 * view[View.HORIZON],
    eye: [finer(view[View.X]), finer(view[View.Y])],
    ray: rayStep.map((step, axis) => (finer(forward[axis]) + (step >> 1) - Math.imul(step, view[View.CENTER])) | 0),
    rayStep,
    rayShift: 0,
    color,
    view: view.slice(0, View.REACH),
  };
  record(canvas, top, bottom, rows, texture, map);
}
