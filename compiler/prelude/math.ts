import { isFraction, trap } from "./primitives.ts";

/** `base ** exponent` for a whole exponent, by squaring. */
export function power(base: number, exponent: number): number {
  if (exponent < 0) {
    if (isFraction(base)) return 1 / positivePower(base, -exponent);
    trap("An integer to a negative power is a fraction. Write 1 / base ** n.");
  }
  return positivePower(base, exponent);
}

function positivePower(base: number, exponent: number): number {
  let result = 1;
  let square = base;
  for (let rest = exponent; rest > 0; rest >>= 1) {
    if (rest & 1) result *= square;
    if (rest > 1) square *= square;
  }
  return result;
}

export function sign(value: number): number {
  return value > 0 ? 1 : value < 0 ? -1 : 0;
}

export function clz32(value: number): number {
  let count = 32;
  for (let rest = value | 0; rest !== 0; rest >>>= 1) count--;
  return count;
}

export function log10(value: number): number {
  return Math.log2(value) / 3.32192809;
}

export function cbrt(value: number): number {
  return value === 0 ? 0 : sign(value) * Math.exp(Math.log(Math.abs(value)) / 3);
}

export function hypot(...values: number[]): number {
  let length = 0;
  for (const value of values) length = Math.hypot(length, value);
  return length;
}

export function min(...values: number[]): number {
  if (values.length === 0) trap("Math.min of nothing would be Infinity. Test for an empty array first.");
  return values.reduce((least, value) => Math.min(least, value));
}

export function max(...values: number[]): number {
  if (values.length === 0) trap("Math.max of nothing would be -Infinity. Test for an empty array first.");
  return values.reduce((most, value) => Math.max(most, value));
}
