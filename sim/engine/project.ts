import { clamp, mulHigh, mulQ16, udiv } from "./arith.ts";

export const BEHIND = -32768;
const [EYE, RIGHT, UP, FORWARD, FOCAL, CENTRE_X, CENTRE_Y, NEAR] = [0, 3, 5, 8, 11, 12, 13, 14];

function pixel(centre: number, sign: number, offset: number, scale: number): number {
  const product = mulHigh(offset, scale) * 65536 + (Math.imul(offset, scale) >>> 16);
  return clamp(Math.floor((centre + sign * product) / 65536), -32767, 32767);
}

export function project(cam: Int32Array, pts: Int32Array, n: number, outSx: Int16Array, outSy: Int16Array): void {
  const focal = Math.max(cam[FOCAL], 0);
  const shift = Math.max(8 - Math.clz32(focal), 0);
  for (let i = 0; i < n; i++) {
    let [right, up, depth] = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const offset = (pts[i * 3 + axis] - cam[EYE + axis]) | 0;
      if (axis !== 1) right = (right + mulQ16(offset, cam[RIGHT + (axis >> 1)])) | 0;
      up = (up + mulQ16(offset, cam[UP + axis])) | 0;
      depth = (depth + mulQ16(offset, cam[FORWARD + axis])) | 0;
    }
    if (depth < Math.max(cam[NEAR], 256)) {
      outSx[i] = outSy[i] = BEHIND;
      continue;
    }
    const scale = Math.min(udiv(focal << (8 - shift), depth >> 8) * 2 ** shift, 0x7fffffff);
    outSx[i] = pixel(cam[CENTRE_X], 1, right, scale);
    outSy[i] = pixel(cam[CENTRE_Y], -1, up, scale);
  }
}
