/** Shelves and build folders from before a shelf's games shared one engine. */
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { BoardFiles } from "../../device/deploy/files.ts";
import { shelfFolder } from "../../device/deploy/folder.ts";
import { putGame } from "../../device/deploy/shelf.ts";
import { packageRoot } from "../../toolchain/desktop/paths.ts";
import { NEXT } from "../../toolchain/layout.ts";
import { readParcel } from "../../toolchain/share/parcel.ts";
import { blankBoard } from "../link/board.ts";
import { firmware } from "../link/games.ts";
import { announcement, putFiles } from "../link/support.ts";
import { blocksOf, drop } from "../share/boot-rom.ts";
import { counter, PICO_BYTES, parcels } from "../share/support.ts";
import { scratch, writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { useReleased } from "./history.ts";

const released = useReleased("c9fd1c1");

/** It has a table that is copied to RAM. */
const gameCalled = (name: string) =>
  writeGame(
    {
      "steps.bake.ts": "export const steps = Int32Array.of(0, 1);",
      "main.ts": `import { steps } from "./steps.bake";\n${counter(name, "0, 0, 0").replace("runs[0]++", "runs[0] += ++steps[0] * steps[1]")}`,
    },
    name,
  );

test.runIf(LARGE)(
  "an earlier shelf takes today's games and earlier folders, and all play with their saves",
  async (context) => {
    const folder = released();
    const board = await blankBoard();
    symlinkSync(join(packageRoot, "node_modules"), join(folder, "node_modules"), "junction");
    const build = (...args: string[]) =>
      execFileSync(process.execPath, ["--import", "tsx", "cli/main.ts", "build", ...args], {
        cwd: folder,
        stdio: "pipe",
      });
    const earlier = await import(join(folder, "device/deploy/manifest.ts"));
    const sources = ["old", "older", "built", "new"].map(gameCalled);
    const [old, , , fresh] = await parcels(sources, { target: "thumb" });
    const [uf2, built] = ["games.uf2", "built"].map((name) => join(scratch(), name));
    build(sources[0], sources[1], "--uf2", "--firmware", resolve(firmware(context)), "--out", uf2);
    build(sources[2], "--out", built);
    const flash = new Uint8Array(PICO_BYTES).fill(0xff);
    drop(blocksOf(readFileSync(uf2)), flash);
    const repl = await board.startFrom(flash, false);
    const start = async ({ id }) => {
      await putFiles(repl, { [NEXT]: shelfFolder(id) });
      await repl.restart();
      return announcement(repl);
    };

    expect(await start(old)).toBe("old 1");
    for (const parcel of [fresh, readParcel(built)]) {
      await repl.reset();
      await putGame(repl, parcel, { add: true });
      expect(await start(parcel)).toBe(`${parcel.name} 1`);
    }
    expect([await start(old), await start(fresh)]).toEqual(["old 2", "new 2"]);
    await repl.reset();
    await expect(earlier.readShelf(await BoardFiles.open(repl))).rejects.toThrow(/newer Stripline/);
  },
);
