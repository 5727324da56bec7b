import { mulQ16, udiv } from "./arith.ts";
import { cos, sin } from "./transcendental.ts";

/** The words of a camera, as engine-c/include/camera.h lays them out. */
export const [QUEUED, FOCAL, CENTRE, HALF_SIZE, NEAR, FAR, FOG_START, FOG_COLOR] = [0, 1, 2, 4, 6, 7, 8, 9];
export const [SHADE_COLOR, AMBIENT, LIGHT, EYE, WORLD, SEEN_LIGHT] = [10, 11, 12, 15, 18, 27];

export const PLANES = [0, 1, 2, 3, 4];

export type Vector = number[];
export type Axes = Vector[];

export function vectorAt(words: Int32Array | Int16Array, start: number): Vector {
  return [words[start], words[start + 1], words[start + 2]];
}

const FROM_TOWARD = [
  [2, 0],
  [2, 1],
  [1, 0],
];

export function turn(axes: Axes, angles: Vector): Axes {
  for (const [i, [from, toward]] of FROM_TOWARD.entries()) {
    const [sine, cosine, a, b] = [sin(angles[i]), cos(angles[i]), axes[from], axes[toward]];
    axes[from] = a.map((value, k) => (mulQ16(value, cosine) + mulQ16(b[k], sine)) | 0);
    axes[toward] = b.map((value, k) => (mulQ16(value, cosine) - mulQ16(a[k], sine)) | 0);
  }
  return axes;
}

export function along(axes: Axes, [x, y, z]: Vector): Vector {
  return axes.map((axis) => (mulQ16(axis[0], x) + mulQ16(axis[1], y) + mulQ16(axis[2], z)) | 0);
}

function transposed(axes: Axes): Axes {
  return axes.map((_, i) => axes.map((axis) => axis[i]));
}

export function worldAxes(camera: Int32Array): Axes {
  return [0, 3, 6].map((start) => vectorAt(camera, WORLD + start));
}

export function toCamera(camera: Int32Array, point: Vector): Vector {
  const offset = point.map((value, k) => (value - camera[EYE + k]) | 0);
  return along(transposed(worldAxes(camera)), offset);
}

export function inside(camera: Int32Array, point: Vector, plane: number): number {
  if (plane === 0) return (point[2] - camera[NEAR]) | 0;
  const aside = point[(plane - 1) >> 1] >> 3;
  return (plane & 1 ? point[2] - aside : point[2] + aside) | 0;
}

export function outside(camera: Int32Array, point: Vector): number {
  return PLANES.reduce((planes, plane) => planes | (inside(camera, point, plane) < 0 ? 1 << plane : 0), 0);
}

export function toScreen(camera: Int32Array, point: Vector): number {
  let depth = Math.max(point[2], 1);
  let shift = 0;
  while ((depth >> shift) >> 16) shift += 3;
  depth >>= shift;
  const bias = (depth << 14) + (depth >> 1);
  const x = camera[CENTRE] + udiv(bias + Math.imul(point[0] >> shift, camera[FOCAL]), depth) - (1 << 14);
  const y = camera[CENTRE + 1] + udiv(bias - Math.imul(point[1] >> shift, camera[FOCAL]), depth) - (1 << 14);
  return (x & 0xffff) | (y << 16);
}

export function cameraAim(camera: Int32Array, ...pose: number[]): void {
  const unturned = [0, 1, 2].map((i) => [0, 1, 2].map((k) => (i === k ? 65536 : 0)));
  const own = turn(unturned, pose.slice(3));
  camera.set(pose.slice(0, 3), EYE);
  camera.set(transposed(own).flat(), WORLD);
  camera.set(along(own, vectorAt(camera, LIGHT)), SEEN_LIGHT);
}

export function cameraProject(camera: Int32Array, pts: Int32Array, n: number, out: Int32Array): void {
  for (let i = 0; i < n; i++) {
    const point = toCamera(camera, vectorAt(pts, i * 3));
    const pixel = toScreen(camera, point);
    out.set(outside(camera, point) ? [0, 0, 0] : [(pixel << 16) >> 16, pixel >> 16, point[2]], i * 3);
  }
}
