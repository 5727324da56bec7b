/** The C engine's integer arithmetic. Arguments and results are int32 unless a function says otherwise. */

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Takes and gives uint32. */
export function udiv(a: number, b: number): number {
  return Math.floor((a >>> 0) / (b >>> 0));
}

export function sdiv(a: number, b: number): number {
  return (a / b) | 0;
}

/** (a * b) >> 16, exact before it wraps. */
export function mulQ16(a: number, b: number): number {
  return (Math.imul(a >> 16, b) + Math.floor(((a & 0xffff) * b) / 65536)) | 0;
}

/** The high word of the exact product. Math.imul gives the low one. */
export function mulHigh(a: number, b: number): number {
  return Math.floor(((a >> 16) * b + Math.floor(((a & 0xffff) * b) / 65536)) / 65536) | 0;
}

/** The square root of a uint32, rounded down. */
export function root(value: number): number {
  return Math.floor(Math.sqrt(value >>> 0));
}

export function addSaturated(a: number, b: number): number {
  return clamp(a + b, -0x80000000, 0x7fffffff) | 0;
}
