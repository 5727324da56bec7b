import { mulHigh } from "./arith.ts";
import { fail } from "./error.ts";
import type { EngineState } from "./state.ts";

function mix(seed: number): number {
  let value = Math.imul(seed ^ (seed >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return value ^ (value >>> 16);
}

function nextWord(state: EngineState): number {
  state.randomCounter = (state.randomCounter + 0x9e3779b9) | 0;
  return mix(state.randomCounter);
}

export function randomSeed(state: EngineState, seed: number): void {
  state.randomCounter = mix(seed);
}

export function randomInt(state: EngineState, n: number): number {
  if (n < 1) fail("n is below 1");
  const word = nextWord(state);
  // The word is unsigned, so a negative one stands for 2^32 more.
  return mulHigh(word, n) + (word < 0 ? n : 0);
}

export function randomFix(state: EngineState): number {
  return nextWord(state) >>> 16;
}
