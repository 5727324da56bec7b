import { expect, test } from "vitest";
import { LARGE } from "../support/large.ts";
import { libraryCases } from "./library-cases.ts";
import { compileFolder, withFiles } from "./support.ts";
import { runInNode, simulate, targets } from "./targets.ts";

// The emulator would take minutes over this many cases. The tables give it a few of each kind.
const SLOW = LARGE ? /firmware/ : /firmware|start-up|^C /;
const quick = targets.filter(({ name, skip }) => !skip && !SLOW.test(name));

test.each(Object.entries(libraryCases))("the library does as Node does: %s", (_, code) =>
  withFiles({ "main.ts": code }, async (folder) => {
    const output = runInNode(folder);
    expect(await simulate(await compileFolder(folder, { draft: true })), "a draft").toEqual({ output });
    const game = await compileFolder(folder);
    for (const { name, run } of quick) expect(await run(game), name).toEqual({ output });
  }),
);
