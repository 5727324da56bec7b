import { expect, test } from "vitest";
import { batchFor, mismatches } from "./random/compare.ts";
import { targets } from "./targets.ts";

test("25 random programs print the same everywhere", async () => {
  const usable = targets.filter(({ skip }) => !skip);
  const seeds = Array.from({ length: 25 }, (_, seed) => seed);
  while (seeds.length > 0) expect(await mismatches(seeds.splice(0, batchFor(usable)), usable)).toEqual([]);
});
