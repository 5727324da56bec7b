import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { install } from "../../device/deploy/install.ts";
import { putGame } from "../../device/deploy/shelf.ts";
import { packageRoot } from "../../toolchain/desktop/paths.ts";
import { buildFor } from "../../toolchain/index.ts";
import { blankBoard } from "../link/board.ts";
import { contents, putFiles } from "../link/support.ts";
import { labelledParcel } from "../share/support.ts";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { useReleased } from "./history.ts";

const released = useReleased();

const FILES = {
  "table.bake.ts": "export const squares = Int16Array.from({ length: 100 }, (_, i) => i * i);",
  "main.ts": `import { loadSave, writeSave } from "stripline";
import { squares } from "./table.bake";
const runs = new Int32Array(1);
loadSave(1, runs);
runs[0]++;
writeSave(1, runs);
console.log("run", squares[runs[0]], "<");
export function update(): void {}
export function draw(): void {}`,
};

test("a board that the released code flashed takes one flash, and keeps its save", async () => {
  const folder = released();
  const board = await blankBoard();
  symlinkSync(join(packageRoot, "node_modules"), join(folder, "node_modules"), "junction");
  const oldBuild = await import(join(folder, "cli/build/index.ts"));
  const oldInstall = await import(join(folder, "cli/deploy/install.ts"));
  const game = writeGame(FILES);
  const repl = board.connect();
  const start = async () => {
    await repl.restart();
    return repl.channel.through("<", 10_000);
  };

  await oldInstall.install(repl, await oldBuild.buildFor(game, {}));
  expect(await start()).toContain("run 1 <");
  expect(await contents(repl)).toHaveProperty(["/stripline/game/sl_data.bin"]);

  expect((await install(repl, await buildFor(game, {}))).keptMain).toBeUndefined();
  expect(await start()).toContain("run 4 <");
  expect(await contents(repl)).not.toHaveProperty(["/stripline/game/sl_data.bin"]);
});

test.runIf(LARGE)(
  "a game that the released code flashed goes on a shelf as it is, with its save and a way back",
  async () => {
    const folder = released();
    const board = await blankBoard();
    if (!existsSync(join(folder, "node_modules")))
      symlinkSync(join(packageRoot, "node_modules"), join(folder, "node_modules"), "junction");
    const oldBuild = await import(join(folder, "cli/build/index.ts"));
    const oldInstall = await import(join(folder, "cli/deploy/install.ts"));
    const repl = board.connect();
    await oldInstall.install(repl, await oldBuild.buildFor(writeGame(FILES), {}));
    await repl.restart();
    expect(await repl.channel.through("<", 10_000)).toContain("run 1 <");

    await repl.reset();
    expect(await putGame(repl, await labelledParcel("new"), { add: true })).toMatchObject({
      games: 2,
      keptMain: undefined,
    });
    await putFiles(repl, { "/stripline/next": "/stripline/game" });
    await repl.restart();
    expect(await repl.channel.through("<", 10_000)).toContain("run 4 <");
    board.emulator.setButtons(0xf0);
    expect(await repl.channel.through("soft reboot", 1400)).toBeTruthy();
  },
);
