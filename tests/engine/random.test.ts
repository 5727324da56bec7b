import { describe, expect, test } from "vitest";
import { engines } from "../support/engine.ts";

const draws = (count, next) => Array.from({ length: count }, next);

/** Pearson's statistic, for values that should be spread evenly from 0 to `bins` - 1. */
function chiSquared(values, bins) {
  const counts = Array(bins).fill(0);
  for (const value of values) counts[value]++;
  expect(counts).toHaveLength(bins);
  const even = values.length / bins;
  return counts.reduce((sum, count) => sum + (count - even) ** 2 / even, 0);
}

/** With 16 bins, chance exceeds this once in a thousand times. */
const UNLIKELY = 37.7;

describe.each(engines)("the generator on %s", (_, start) => {
  function sequence(calls, seed) {
    if (seed !== undefined) calls.randomSeed(seed);
    return draws(8, () => calls.randomInt(1000));
  }

  test("repeats for a seed, and starts as if seeded with 0", () => {
    const { calls } = start();
    const [unseeded, seven] = [sequence(calls), sequence(calls, 7)];
    expect(sequence(calls, 0)).toEqual(unseeded);
    expect(sequence(calls, 7)).toEqual(seven);
    expect(seven).not.toEqual(unseeded);
  });

  test("spreads numbers, pairs of numbers and fractions evenly", () => {
    const { calls } = start();
    const sources = [
      () => calls.randomInt(16),
      () => calls.randomInt(4) * 4 + calls.randomInt(4),
      () => calls.randomFix() >> 12,
      () => Math.floor(calls.randomInt(2 ** 31 - 1) / 2 ** 27),
    ];
    for (const next of sources) expect(chiSquared(draws(1600, next), 16)).toBeLessThan(UNLIKELY);
  });

  test("gives unrelated first numbers for seeds that count up, as frame numbers do", () => {
    const { calls } = start();
    const firsts = draws(1600, (_, seed) => {
      calls.randomSeed(seed);
      return calls.randomInt(16);
    });
    expect(chiSquared(firsts, 16)).toBeLessThan(UNLIKELY);
  });

  test("refuses an empty range", () => {
    expect(() => start().calls.randomInt(0)).toThrow("n is below 1");
  });
});
