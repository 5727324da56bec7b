import { expect, test } from "vitest";
import { LARGE } from "../support/large.ts";
import { batchFor, mismatches } from "./random/compare.ts";
import { targets } from "./targets.ts";

test("random programs print the same everywhere", async () => {
  const usable = targets.filter(({ name, skip }) => !skip && (LARGE || !name.includes("firmware")));
  const seeds = Array.from({ length: LARGE ? 25 : 5 }, (_, seed) => seed);
  while (seeds.length > 0) expect(await mismatches(seeds.splice(0, batchFor(usable)), usable)).toEqual([]);
});
