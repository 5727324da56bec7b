import { mulQ16, udiv } from "./arith.ts";
import { fail } from "./error.ts";
import { fog, REACH } from "./level-camera.ts";
import { blend } from "./span.ts";

const NEAREST_WALL = 655;
const LARGEST_MAP = 4096;

/** A ray's progress along one axis. */
interface AxisWalk {
  next: number;
  delta: number;
  step: number;
  left: number;
}

function aimAxis(position: number, size: number, step: number, onMap: boolean, ray: number): AxisWalk {
  const delta = Math.floor(2 ** 32 / Math.max(Math.abs(ray), 256));
  const toLine = ray < 0 ? position & 0xffff : 65536 - (position & 0xffff);
  const left = ray < 0 ? position >> 16 : size - 1 - (position >> 16);
  return { next: Math.floor((toLine * delta) / 65536), delta, step: ray < 0 ? -step : step, left: onMap ? left : 0 };
}

/** Returns the wall's type times 2, plus 1 if it lies across the y axis, and leaves its depth in `x.next`. */
function march(map: Uint8Array, start: number, x: AxisWalk, y: AxisWalk): number {
  for (let cell = start; ; ) {
    const walk = x.next < y.next ? x : y;
    cell += walk.step;
    const type = --walk.left < 0 ? 1 : map[cell];
    if (type !== 0) {
      x.next = walk.next;
      return type * 2 + (walk === y ? 1 : 0);
    }
    walk.next = (walk.next + walk.delta) >>> 0;
  }
}

function locate(posx: number, posy: number, rayX: number, rayY: number, depth: number, wall: number): number {
  const along = wall & 1 ? posx + mulQ16(depth, rayX) : posy + mulQ16(depth, rayY);
  const mirrored = wall & 1 ? rayY >= 0 : rayX < 0;
  return (wall << 16) | ((mirrored ? ~along : along) & 0xffff);
}

function mergeRuns(runs: Uint16Array, [top, bot, col]: Uint16Array[], ncols: number, stride: number): number {
  const plane = Math.floor(runs.length / 5);
  let count = 0;
  for (let first = 0, end = 1; first < ncols; first = end++) {
    while (end < ncols && top[end] === top[first] && bot[end] === bot[first] && col[end] === col[first]) end++;
    if (count === plane) fail("runs is too short");
    const run = [Math.imul(first, stride), Math.imul(end, stride), top[first], bot[first], col[first]];
    for (let i = 0; i < run.length; i++) runs[count + i * plane] = run[i];
    count++;
  }
  return count;
}

export function raycast(
  map: Uint8Array,
  mw: number,
  mh: number,
  posx: number,
  posy: number,
  lrx: number,
  lry: number,
  srx: number,
  sry: number,
  sh: number,
  stride: number,
  ncols: number,
  wcolors: Uint16Array,
  top: Uint16Array,
  bot: Uint16Array,
  col: Uint16Array,
  dist: Int32Array,
  runs: Uint16Array | undefined,
  hits: Int32Array | undefined,
  view: Int32Array | undefined,
): number {
  if (Math.min(mw, mh) < 1 || Math.max(mw, mh) > LARGEST_MAP || mw * mh > map.length) {
    fail("map does not match mw and mh");
  }
  if (sh < 0 || sh > 32767) fail("sh is out of range");
  const onMap = (posx >> 16) >>> 0 < mw && (posy >> 16) >>> 0 < mh;
  for (let column = 0; column < ncols; column++) {
    const rayX = (lrx + Math.imul(column, srx)) | 0;
    const rayY = (lry + Math.imul(column, sry)) | 0;
    const x = aimAxis(posx, mw, 1, onMap, rayX);
    const wall = march(map, (posy >> 16) * mw + (posx >> 16), x, aimAxis(posy, mh, mw, onMap, rayY));
    const depth = Math.max(x.next | 0, NEAREST_WALL);
    const size = udiv(sh << 16, depth);
    const y = (sh >> 1) - (size >> 1);
    dist[column] = depth;
    top[column] = Math.max(y, 0);
    bot[column] = Math.min(y + size, sh);
    col[column] = wcolors[(wall | 1) < wcolors.length ? wall : 2 + (wall & 1)];
    if (view) view[REACH] = column === 0 ? depth : Math.max(view[REACH], depth);
    if (hits) hits[column] = locate(posx, posy, rayX, rayY, x.next | 0, wall);
    else if (view) col[column] = blend(col[column], fog(view, depth));
  }
  return runs ? mergeRuns(runs, [top, bot, col], ncols, stride) : 0;
}
