/** A projected track, as engine-c/include/view.h lays it out in an Int16Array. */
export const [FIRST_SEGMENT, TRACK_LENGTH, NEAR_Q8, PLAYER_Q8] = [0, 1, 2, 3];
export const [X_Q4, Y_Q4, HALF_WIDTH_Q4, CLIP] = [0, 1, 2, 3];
export const POINT = 4;

const MAX_VIEW = 512;

/** Where a point's four values start. */
export function pointAt(index: number): number {
  return (index + 1) * POINT;
}

export function viewSegments(view: Int16Array): number {
  return Math.min((view.length >> 2) - 2, MAX_VIEW);
}

export function rowAt(yQ4: number): number {
  return (yQ4 + 7) >> 4;
}

export function fogAt(fog: Uint8Array, index: number): number {
  return Math.min(fog[Math.min(index, fog.length - 1)], 16);
}

export function between(from: number, to: number, partQ8: number): number {
  return from + (Math.imul(to - from, partQ8) >> 8);
}
