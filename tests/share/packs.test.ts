/** Games as a shelf stores them: with an engine that is made from a shared one, and with their tables deflated. */
import { expect, test } from "vitest";
import { loadProfile } from "../../boards/index.ts";
import { BoardBlocks } from "../../device/deploy/blocks.ts";
import { BoardFiles } from "../../device/deploy/files.ts";
import { shelfFolder } from "../../device/deploy/folder.ts";
import { putGame } from "../../device/deploy/shelf.ts";
import { buildUf2 } from "../../device/uf2/image.ts";
import { bundledGames, findGame } from "../../toolchain/find-game.ts";
import { buildGame } from "../../toolchain/index.ts";
import { NEXT, SPARE_BLOCKS } from "../../toolchain/layout.ts";
import { readAbout } from "../../toolchain/share/about.ts";
import { parcelOf } from "../../toolchain/share/parcel.ts";
import { look, simulatorLooks } from "../board/support.ts";
import { blankBoard } from "../link/board.ts";
import { announcement, putFiles } from "../link/support.ts";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { flashWith, labelledParcel, microPython, parcels } from "./support.ts";

const [RIGHT, A, CHORD] = [8, 16, 0xf0];

const TABLES = {
  "tables.bake.ts": `export const fixed = Int16Array.from({ length: 99 }, (_, i) => -i);
export const odd = Uint8Array.of(7, 8, 9);
export const also = Int32Array.from({ length: 50 }, (_, i) => i * i);
export const long = Uint8Array.from({ length: 110_001 }, (_, i) => i % 251);`,
  "main.ts": `import { randomInt } from "stripline";
import { also, fixed, long, odd } from "./tables.bake";
const zero = randomInt(1);
odd[zero]++;
long[zero]++;
let wrong = 0;
for (let i = 1; i < long.length; i++) if (long[i] !== i % 251) wrong++;
console.log("game", fixed[98 + zero], odd[zero], odd[2], also[49 + zero], long[zero], wrong, "<");
export function update(): void {}`,
};

test.runIf(LARGE)(
  "a game gets its tables whole, even one that fills most of its memory, and they take little flash",
  async () => {
    const board = await blankBoard();
    const [game] = await parcels([writeGame(TABLES)], { target: "thumb" });
    const repl = await board.startFrom(await flashWith([game, await labelledParcel("other")]), false);
    await putFiles(repl, { [NEXT]: shelfFolder(game.id) });
    await repl.restart();
    expect(await announcement(repl)).toBe("-98 8 9 2401 1 0");

    // MicroPython's own figure is short by two blocks for each folder.
    await repl.reset();
    const files = await BoardFiles.open(repl);
    expect(await files.freeBlocks()).toBe((await (await BoardBlocks.open(files)).free()).length);

    const copy = (digit: string) => ({ ...game, id: digit.repeat(12) });
    const used = async (...games) => (await buildUf2(games, microPython())).usedBytes;
    // An engine of its own would add 16 KB, and the tables 108.
    expect((await used(game, copy("0"), copy("1"))) - (await used(game, copy("0")))).toBeLessThanOrEqual(36 * 1024);
  },
);

test.runIf(LARGE)(
  "all the bundled games fit on a Pico, as one file or added one by one, and play from the menu",
  async () => {
    const profile = loadProfile("picopad");
    const games = [];
    for (const name of bundledGames()) {
      const build = await buildGame(name, { profile });
      const looks = await simulatorLooks(build, Array(40).fill(0));
      games.push({ build, looks, parcel: parcelOf(build, readAbout(findGame(name)), 0) });
    }
    games.sort((a, b) => (a.parcel.title.toLowerCase() < b.parcel.title.toLowerCase() ? -1 : 1));
    const all = games.map(({ parcel }) => parcel);
    const { usedBytes, limitBytes } = await buildUf2(all, microPython());

    const board = await blankBoard();
    const { emulator } = board;
    const repl = board.connect();
    for (const [index, parcel] of all.entries()) {
      await repl.reset();
      expect((await putGame(repl, parcel, { add: true })).games).toBe(index + 1);
    }
    const files = await BoardFiles.open(repl);
    const spareBlocks = (await files.freeBlocks()) - SPARE_BLOCKS - all.length;
    console.log(`To spare: ${(limitBytes - usedBytes) / 1024} KB as one file, ${4 * spareBlocks} KB when added.`);
    await files.call("os.remove", NEXT);

    const hold = (buttons: number, ms = 100) => {
      emulator.setButtons(buttons);
      emulator.run(ms);
      emulator.setButtons(0);
      emulator.run(100);
    };
    for (const image of [await flashWith(all), board.image()]) {
      const link = await board.startFrom(image);
      for (const [index, { build, looks }] of games.entries()) {
        emulator.run(2500);
        if (index > 0) hold(RIGHT);
        emulator.setButtons(A);
        emulator.run(100);
        emulator.setButtons(0);
        expect(await link.channel.through("soft reboot", 2000)).toBeTruthy();
        const shown = new Set();
        emulator.panel.onFrame = () => shown.add(look(emulator.panel.picture()));
        for (let ms = 0; ms < 5000 && !shown.has(looks.at(-1)); ms += 100) emulator.run(100);
        emulator.panel.onFrame = undefined;
        expect(
          looks.filter((each) => !shown.has(each)),
          build.name,
        ).toEqual([]);
        hold(CHORD, 1200);
        expect(await link.channel.through("soft reboot", 2000), build.name).toBeTruthy();
      }
    }
  },
);
