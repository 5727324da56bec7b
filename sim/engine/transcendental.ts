/** Trigonometry, powers and logarithms. They work with 30 fraction bits, and round to nearest at the end. */
import { mulQ16 } from "./arith.ts";
import { failDomain, failOverflow, isqrt, power, quotient } from "./fixed.ts";

const ONE_Q30 = 1 << 30;
const PI_Q28 = 843314857;
const LN_2_Q30 = 744261118;
const LOG2_E_Q30 = 1549082005;
const TURNS_PER_RADIAN_Q32 = 683565276;

const SINE = [161942, -5016767, 85564854, -693597876, 1686629674];
const ARCTANGENT = [7314095, -36082222, 85495228, -142091908, 212684795, -357742515, 1073737649];
const EXP2 = [23181, 153792, 1441632, 10322750, 59598232, 257941113, 744261123];

/** a * b / 2^shift, rounded down, for a shift of 16 or more. Splitting `a` keeps every step exact in doubles. */
function mulShift(a: number, b: number, shift: number): number {
  return Math.floor(((a >> 16) * b + Math.floor(((a & 0xffff) * b) / 65536)) / (1 << (shift - 16)));
}

function roundOff(value: number, bits: number): number {
  return ((value >> (bits - 1)) + 1) >> 1;
}

function series(coefficients: number[], at: number, x: number): number {
  let sum = 0;
  for (const coefficient of coefficients) sum = mulShift(sum, at, 30) + coefficient;
  return mulShift(sum, x, 30);
}

function sineQ30(radiansQ16: number, extraTurn: number): number {
  const turn = (mulQ16(radiansQ16, TURNS_PER_RADIAN_Q32) - Math.trunc(radiansQ16 / 2 ** 17) + extraTurn) | 0;
  const half = Math.abs(turn);
  const x = half > ONE_Q30 ? 2 ** 31 - half : half;
  const sine = series(SINE, mulShift(x, x, 30), x);
  return turn < 0 ? -sine : sine;
}

export function sin(radiansQ16: number): number {
  return roundOff(sineQ30(radiansQ16, 0), 14);
}

export function cos(radiansQ16: number): number {
  return roundOff(sineQ30(radiansQ16, ONE_Q30), 14);
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (rise === 0 && run === 0) return 0;
  const steep = rise > run;
  const slope = quotient(steep ? run : rise, steep ? rise : run, 30);
  let angleQ28 = series(ARCTANGENT, mulShift(slope, slope, 30), slope) >> 2;
  if (steep) angleQ28 = (PI_Q28 >> 1) - angleQ28;
  const angle = roundOff(x < 0 ? PI_Q28 - angleQ28 : angleQ28, 12);
  return y < 0 ? -angle | 0 : angle;
}

function otherSideQ30(sideQ16: number): number {
  if (Math.abs(sideQ16) > 0x10000) failDomain();
  return isqrt((0x10000 - sideQ16) * (0x10000 + sideQ16) * 2 ** 28);
}

function log2Q26(xQ16: number): number {
  if (xQ16 <= 0) failDomain();
  let log = 14;
  let mantissa = xQ16;
  for (; mantissa < ONE_Q30; mantissa <<= 1) log--;
  for (let bit = 0; bit < 26; bit++) {
    mantissa = mulShift(mantissa, mantissa, 30);
    const carry = mantissa >>> 31;
    log = log * 2 + carry;
    mantissa >>>= carry;
  }
  return log;
}

function exp2Q16(xQ26: number): number {
  if (xQ26 >= 15 << 26) failOverflow();
  if (xQ26 < -17 << 26) return 0;
  const whole = xQ26 >> 26;
  const fraction = (xQ26 & 0x3ffffff) << 4;
  const mantissa = ONE_Q30 + series(EXP2, fraction, fraction);
  return whole === 14 ? mantissa : roundOff(mantissa, 14 - whole);
}

export const fixSin = sin;
export const fixCos = cos;
export const fixTan = (x: number): number => quotient(sineQ30(x, 0), sineQ30(x, ONE_Q30), 16);
export const fixAsin = (x: number): number => atan2(x << 14, otherSideQ30(x));
export const fixAcos = (x: number): number => atan2(otherSideQ30(x), x << 14);
export const fixAtan2 = atan2;
export const fixExp = (x: number): number => exp2Q16(mulShift(x, LOG2_E_Q30, 20));
export const fixLog = (x: number): number => roundOff(mulShift(log2Q26(x), LN_2_Q30, 30), 10);
export const fixLog2 = (x: number): number => roundOff(log2Q26(x), 10);

export function fixPow(x: number, y: number): number {
  if (((x | y) & 0xffff) === 0 && y >= 0) return quotient(power(x >> 16, y >> 16), 1, 16);
  if (x === 0 && y > 0) return 0;
  const mirrored = x < 0 && (y & 0xffff) === 0;
  const result = exp2Q16(mulShift(log2Q26(mirrored ? Math.min(-x, 2 ** 31 - 1) : x), y, 16));
  return mirrored && y & 0x10000 ? -result | 0 : result;
}
