/** The engine's arithmetic against big integers and doubles. agreement.test.ts holds the C to the same answers. */
import { describe, expect, test } from "vitest";
import { Engine } from "../../sim/engine/index.ts";
import { Random } from "../support/random.ts";

const { calls } = new Engine(8, 8);
const ONE = 65536;
const EDGES = [0, 1, -1, 2, ONE, -ONE, 2 ** 30, -(2 ** 30), 2 ** 31 - 1, -(2 ** 31)];

function attempt(call) {
  try {
    return call();
  } catch {
    return "error";
  }
}

function* samples(arity, count) {
  const random = new Random(arity);
  const number = () => (random.chance(0.15) ? random.pick(EDGES) : random.word() >> random.int(0, 31));
  for (let i = 0; i < count; i++) yield Array.from({ length: arity }, number);
}

const wrap = (value) => BigInt.asIntN(32, value);
const floorDivide = (a, b) => a / b - ((a % b) * b < 0n ? 1n : 0n);

function root(value) {
  if (value < 0n) throw new RangeError();
  let result = 0n;
  for (let bit = 1n << 32n; bit > 0n; bit >>= 1n) if ((result + bit) ** 2n <= value) result += bit;
  return result;
}

describe("exact calls give the true answer, or fail if it does not fit", () => {
  const definitions = {
    fixMul: (a, b) => wrap((a * b) >> 16n),
    fixDiv: (a, b) => (a << 16n) / b,
    intOverFix: (a, b) => (a << 32n) / b,
    intDiv: (a, b) => a / b,
    intRem: (a, b) => a % b,
    intMin: (a, b) => BigInt(Math.min(Number(a), Number(b))),
    intMax: (a, b) => BigInt(Math.max(Number(a), Number(b))),
    intClamp: (x, low, high) => BigInt(Math.min(Math.max(Number(x), Number(low)), Number(high))),
    intPow: (a, b) => a ** (b > 40n ? 40n + (b & 1n) : b),
    shiftLeft: (a, b) => wrap(a << (b & 31n)),
    shiftRight: (a, b) => a >> (b & 31n),
    wideBits: (a, b, c, shift, mask) => (wrap(a * b + c) >> (shift & 31n)) & mask,
    wideDiv: (a, b, c, d) => (a * b + c) / d,
    wideFloorDiv: (a, b, c, d) => floorDivide(a * b + c, d),
    wideRem: (a, b, c, d) => (a * b + c) % d,
    wideRatio: (a, b, c, d, e, f) => ((a * b + c) << 16n) / (d * e + f),
    fixSqrt: (x) => root(x << 16n),
    intSqrt: (x) => root(x << 32n),
    fixHypot: (x, y) => root(x * x + y * y),
  };
  test.each(Object.entries(definitions))("%s", (name, definition) => {
    const wrong = [...samples(definition.length, 1500)].filter((args) => {
      const exact = attempt(() => definition(...args.map(BigInt)));
      const expected = exact !== "error" && wrap(exact) === exact ? Number(exact) : "error";
      return !Object.is(
        attempt(() => calls[name](...args)),
        expected,
      );
    });
    expect(wrong.slice(0, 3)).toEqual([]);
  });
});

describe("the other calls are within one step of the true value, or a ten-thousandth of it", () => {
  const definitions = {
    fixSin: Math.sin,
    fixCos: Math.cos,
    fixTan: Math.tan,
    fixAsin: Math.asin,
    fixAcos: Math.acos,
    fixAtan2: Math.atan2,
    fixExp: Math.exp,
    fixLog: Math.log,
    fixLog2: Math.log2,
    fixPow: Math.pow,
  };
  test.each(Object.entries(definitions))("%s", (name, definition) => {
    const wrong = [...samples(definition.length, 5000)].filter((args) => {
      const truth = definition(...args.map((raw) => raw / ONE)) * ONE;
      const actual = attempt(() => calls[name](...args));
      if (!(Math.abs(truth) < 2 ** 31)) return actual !== "error";
      // Near a pole, the tangent magnifies the error of its angle.
      const slack = name === "fixTan" ? 1.5 + (truth / ONE) ** 2 : 1;
      const relative = ["fixExp", "fixPow"].includes(name) ? Math.abs(truth) / 10000 : 0;
      return !(Math.abs(actual - truth) <= Math.max(slack, relative));
    });
    expect(wrong.slice(0, 3)).toEqual([]);
  });

  test("and exact where a player would notice", () => {
    expect([calls.fixSin(0), calls.fixCos(0), calls.fixExp(0), calls.fixLog(ONE)]).toEqual([0, ONE, ONE, 0]);
    expect(calls.fixSin(Math.round((Math.PI / 2) * ONE))).toBe(ONE);
    expect(calls.fixLog2(1024 * ONE)).toBe(10 * ONE);
    expect(calls.fixPow(-3 * ONE, 9 * ONE)).toBe(-19683 * ONE);
  });
});
