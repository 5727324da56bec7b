import { beforeAll, describe, expect, test } from "vitest";
import { LARGE, sample } from "../support/large.ts";
import { compileFolder, withFiles } from "./support.ts";
import { asOneGame, splitOutput, tablesIn } from "./tables.ts";
import { runInNode, targets } from "./targets.ts";

const tables = tablesIn(new URL("tables/", import.meta.url));
const onFirmware = (LARGE ? tables : tables.slice(0, 1)).map(([table]) => table);
const throughC = sample(tables, 5).map(([table]) => table);
/** The run under stress collects at every allocation too. */
const asStartUp = sample(tables, 4).map(([table]) => table);

describe.each(tables)("%s", (table, snippets) => {
  let game;
  let inNode;

  beforeAll(async () => {
    const plain = snippets.map(({ code, expected }) => (expected.length > 0 ? "" : code));
    inNode = splitOutput(await withFiles(asOneGame(plain), async (folder) => runInNode(folder)));
    game = await withFiles(asOneGame(snippets.map(({ code }) => code)), compileFolder);
  });

  for (const { name: where, skip, run } of targets) {
    if (where.includes("firmware") && !onFirmware.includes(table)) continue;
    if (where.startsWith("C ") && !throughC.includes(table)) continue;
    if (where.endsWith("start-up code") && !asStartUp.includes(table)) continue;
    test(`in ${where}`, async (context) => {
      context.skip(skip !== undefined, skip);
      const { output, error } = await run(game);
      const printed = splitOutput(output);
      expect.soft(error).toBeUndefined();
      for (const [index, text] of printed.entries()) {
        const { name, expected } = snippets[index];
        const wanted = inNode[index] + expected.map((line) => `${line}\n`).join("");
        expect.soft(wanted, `${name} prints something`).not.toBe("");
        expect.soft(text, name).toBe(wanted);
      }
      expect(printed).toHaveLength(snippets.length);
    });
  }
});
