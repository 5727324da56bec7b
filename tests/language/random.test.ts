import { expect, test } from "vitest";
import { mismatches } from "./random/compare.ts";
import { targets } from "./targets.ts";

const usable = targets.filter(({ skip }) => !skip);

test("twenty random programs print the same everywhere", async () => {
  expect(await mismatches([...Array(20).keys()], usable)).toEqual([]);
});
