import { expect, test } from "vitest";
import { mismatches } from "./random/compare.ts";
import { targets } from "./targets.ts";

const usable = targets.filter(({ skip }) => !skip);

test.each([0, 4, 8])("four random programs from seed %i print the same everywhere", async (first) => {
  expect(await mismatches([first, first + 1, first + 2, first + 3], usable)).toEqual([]);
});
