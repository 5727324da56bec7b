/** UF2 files for the RP2350. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RP2350 } from "../../boards/chips.ts";
import { loadProfile } from "../../boards/index.ts";
import { build } from "../../cli/commands/build.ts";
import { parcelsFor } from "../../cli/share/games.ts";
import { sha256 } from "../../device/deploy/files.ts";
import { putGame } from "../../device/deploy/shelf.ts";
import { Repl } from "../../device/link/repl.ts";
import { sparingFiles } from "../../device/uf2/encode.ts";
import { buildUf2 } from "../../device/uf2/image.ts";
import { readMicroPython } from "../../device/uf2/micropython.ts";
import { chipOfUf2, flashFromUf2 } from "../../emulator/board/uf2.ts";
import { wiredBoard } from "../board/support.ts";
import { captureOutput, firmware } from "../link/games.ts";
import { announcement, noise } from "../link/support.ts";
import { scratch, writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { Random } from "../support/random.ts";
import { blocksOf, drop, dropOnRp2350 } from "./boot-rom.ts";
import { counter, labelledParcel } from "./support.ts";

const PICO2_BYTES = 4 << 20;
const PARTITION = { start: 0x2000, end: 0x200000 };
const profile = loadProfile("picopad+pico2");
const blank = () => new Uint8Array(PICO2_BYTES).fill(0xff);

test("the official file erases the last sector of the files, and setup's does not", (context) => {
  const official = readFileSync(firmware(context, RP2350));
  const { fileSystem } = readMicroPython(official, RP2350);
  expect((fileSystem.first + fileSystem.count) * 4096).toBe(PICO2_BYTES);
  const after = (file) => {
    const flash = new Uint8Array(PICO2_BYTES);
    expect(dropOnRp2350(blocksOf(file), flash)).toBe(true);
    const files = flash.subarray(fileSystem.first * 4096);
    return { program: sha256(flash.subarray(0, fileSystem.first * 4096)), firstLost: files.findIndex(Boolean) };
  };
  const { program, firstLost } = after(official);
  expect(firstLost).toBe((fileSystem.count - 1) * 4096);
  expect(after(sparingFiles(official, RP2350))).toEqual({ program, firstLost: -1 });
});

test("a game's file lands at its own addresses even if the flash has partitions, and an RP2040 passes over it", async (context) => {
  const official = readFileSync(firmware(context, RP2350));
  expect(dropOnRp2350(blocksOf(official).slice(1), blank(), PARTITION)).toBe(false);
  const game = { ...(await labelledParcel("one")), profile };
  const { bytes } = await buildUf2([game], readMicroPython(official, RP2350));
  const [flash, other] = [blank(), blank()];
  expect(dropOnRp2350(blocksOf(bytes), flash, PARTITION)).toBe(true);
  expect(chipOfUf2(bytes)).toBe(RP2350);
  expect(sha256(flash)).toBe(sha256(flashFromUf2(bytes).subarray(0, PICO2_BYTES)));
  expect([drop(blocksOf(bytes), other), sha256(other)]).toEqual([false, sha256(blank())]);
});

test.runIf(LARGE)(
  "it plays on blank flash and on noise, alone and on a shelf, and flash then works",
  async (context) => {
    const [red, blue] = [counter("red", "255, 0, 0"), counter("blue", "0, 0, 255")].map((text, index) =>
      writeGame({ "main.ts": text }, `game ${index}`),
    );
    captureOutput();
    const blocksFor = async (games) => {
      const out = join(scratch(), "games.uf2");
      await build(games, { uf2: true, board: "picopad+pico2", firmware: firmware(context, RP2350), out });
      return blocksOf(readFileSync(out));
    };
    const random = new Random(5);
    const shuffled = (blocks) =>
      [...blocks.slice(0, 40), ...blocks]
        .map((block) => ({ block, key: random.word() }))
        .sort((a, b) => a.key - b.key)
        .map(({ block }) => block);
    const boardAfter = (blocks, flash) => {
      expect(dropOnRp2350(blocks, flash)).toBe(true);
      const emulator = wiredBoard(context, profile, flash);
      return { emulator, repl: new Repl(emulator, "the emulator") };
    };

    const alone = await blocksFor([red]);
    expect(await announcement(boardAfter(alone, blank()).repl)).toBe("red 1");
    const { repl } = boardAfter(shuffled(alone), noise(PICO2_BYTES));
    expect(await announcement(repl)).toBe("red 1");
    await repl.reset();
    expect((await putGame(repl, (await parcelsFor([blue], {}, profile))[0])).keptMain).toBeUndefined();
    await repl.restart();
    expect(await announcement(repl)).toBe("blue 1");

    const shelf = boardAfter(await blocksFor([red, blue]), noise(PICO2_BYTES));
    let frames = 0;
    shelf.emulator.panel.onFrame = () => frames++;
    for (let ms = 0; frames < 2 && ms < 6000; ms += 100) shelf.emulator.run(100);
    for (const buttons of [0, 16, 0]) {
      shelf.emulator.setButtons(buttons);
      shelf.emulator.run(100);
    }
    expect(await announcement(shelf.repl)).toBe("red 1");
  },
);
