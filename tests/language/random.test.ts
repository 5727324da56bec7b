import { expect, test } from "vitest";
import { mismatches } from "./random/compare.ts";
import { targets } from "./targets.ts";

const usable = targets.filter(({ skip }) => !skip);

test("eight random programs print the same everywhere", async () => {
  expect(await mismatches([0, 1, 2, 3, 4, 5, 6, 7], usable)).toEqual([]);
});
