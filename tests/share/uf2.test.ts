import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RP2040, RP2350 } from "../../boards/chips.ts";
import { build } from "../../cli/commands/build.ts";
import { sha256 } from "../../device/deploy/files.ts";
import { putGame } from "../../device/deploy/shelf.ts";
import { encodeUf2 } from "../../device/uf2/encode.ts";
import { buildUf2 } from "../../device/uf2/image.ts";
import { formatLittlefs } from "../../device/uf2/littlefs.ts";
import { readMicroPython } from "../../device/uf2/micropython.ts";
import { blankBoard } from "../link/board.ts";
import { captureOutput, firmware } from "../link/games.ts";
import { announcement, contents, noise } from "../link/support.ts";
import { scratch, writeGame } from "../support/game.ts";
import { Random } from "../support/random.ts";
import { blocksOf, drop } from "./boot-rom.ts";
import { counter, labelledParcel, microPython, PICO_BYTES, parcels } from "./support.ts";

test("the boot ROM's model damages a file whose sectors are not whole", () => {
  const [first, second] = [noise(4096, 1), noise(4096, 2)];
  const blocks = blocksOf(
    encodeUf2(
      new Map([
        [0, first],
        [5, second],
      ]),
      RP2040,
    ),
  );
  const secondAfter = (some) => {
    const flash = noise(8 * 4096, 3);
    expect(drop(some, flash)).toBe(true);
    return flash.subarray(5 * 4096, 6 * 4096);
  };
  expect(secondAfter(blocks)).toEqual(second);
  const partial = [...blocks.slice(0, 10), ...blocks.slice(16)];
  for (const [number, block] of partial.entries()) block.set(new Uint8Array(Uint32Array.of(number, 26).buffer), 20);
  expect(secondAfter(partial)).not.toEqual(second);
});

test("one file plays whatever the flash held, and the board then takes an ordinary flash", async (context) => {
  const game = writeGame({ "main.ts": counter("red", "255, 0, 0") });
  const out = join(scratch(), "Red é.UF2");
  const output = captureOutput();
  await build([game], { uf2: true, firmware: firmware(context), out });
  expect(output.take().stdout).toMatch(/replaces everything on that board: its games, its saves/);
  const blocks = blocksOf(readFileSync(out));
  const random = new Random(5);
  const shuffled = [...blocks.slice(0, 40), ...blocks].map((block) => ({ block, key: random.word() }));

  const board = await blankBoard();
  const used = board.connect();
  for (const name of ["one", "two"]) await putGame(used, await labelledParcel(name));
  const starts = [
    [new Uint8Array(PICO_BYTES).fill(0xff), blocks],
    [board.image(), blocks],
    [noise(PICO_BYTES), shuffled.sort((a, b) => a.key - b.key).map(({ block }) => block)],
  ];
  for (const [flash, sent] of starts) {
    expect(drop(sent, flash)).toBe(true);
    board.emulator.flash.set(flash);
    expect(await announcement(board.powerOn())).toBe("red 1");
  }
  board.emulator.run(100);
  expect(new Set(board.emulator.panel.picture().pixels).size).toBe(1);
  expect(board.emulator.panel.picture().pixels[0] & 0xf0).toBe(0xf0);

  const repl = board.connect();
  await repl.reset();
  expect((await putGame(repl, (await parcels([game]))[0])).changed).toEqual([]);
  await repl.restart();
  expect(await announcement(repl)).toBe("red 2");
  await repl.reset();
  expect((await putGame(repl, await labelledParcel("next"))).keptMain).toBeUndefined();
  await repl.restart();
  expect(await announcement(repl)).toBe("next");
});

test("MicroPython reads and changes a written file system with long files, full folders and names that start alike", async () => {
  const board = await blankBoard();
  const files = new Map(
    [0, 1, 512, 513, 4096, 4097, 8188, 8189, 40_000].map((size) => [`/sizes/${size}`, noise(size, size)]),
  );
  for (let i = 0; i < 30; i++) files.set(`/full/é${"a".repeat(i)}`, noise(300, i));
  const { first, count } = microPython().fileSystem;
  const { flash } = board.emulator;
  flash.set(noise(count * 4096), first * 4096);
  for (const [block, bytes] of formatLittlefs({ blockCount: count, files, pinned: new Map() })) {
    flash.set(bytes, (first + block) * 4096);
  }
  const repl = board.connect();
  await repl.reset();
  await repl.exec('import os\nos.rename("/full/éaa", "/full/éab")\nwith open("/full/éaaaa", "w") as f: f.write("x")');
  files.set("/full/éab", files.get("/full/éaa")).set("/full/éaaaa", Buffer.from("x")).delete("/full/éaa");
  const digests = Object.fromEntries([...files].map(([path, bytes]) => [path, sha256(bytes)]));
  expect(await contents(repl)).toEqual({ ...digests, "/sizes": "folder", "/full": "folder" });
});

test("the chip's family and the place of the files are the firmware's", async (context) => {
  const other = RP2350;
  const { sectors, fileSystem } = microPython();
  expect(fileSystem).toEqual({ first: 160, count: 352 });
  const foreign = Buffer.concat([
    encodeUf2(new Map([[4095, noise(4096)]]), RP2040).subarray(0, 512),
    encodeUf2(sectors, other),
  ]);
  expect(readMicroPython(foreign, other).fileSystem).toEqual(fileSystem);
  expect(() => readMicroPython(readFileSync(firmware(context)), other)).toThrow(/another chip/);
  expect(() => readMicroPython(encodeUf2(new Map([[0, noise(4096)]]), RP2040), RP2040)).toThrow(
    /not an official build/,
  );

  const small = { ...microPython(), fileSystem: { first: 300, count: 212 } };
  const { bytes } = await buildUf2([await labelledParcel("one")], small);
  const flash = new Uint8Array(PICO_BYTES);
  drop(blocksOf(bytes), flash);
  expect(Buffer.from(flash).toString("latin1", 300 * 4096 + 8, 300 * 4096 + 16)).toBe("littlefs");
  await expect(buildUf2([await labelledParcel("big", "big", 900_000)], small)).rejects.toThrow(
    /there is 812 KB, and it needs 9\d\d KB.\n +89\d KB +big/,
  );
});

test("--out never replaces firmware or another file, and a game is given once", async (context) => {
  const game = writeGame({ "main.ts": "" });
  const options = { uf2: true, firmware: firmware(context), out: join(scratch(), "a.uf2") };
  await expect(build([game, join(game, "main.ts")], options)).rejects.toThrow(/given twice/);
  await expect(build([game], { ...options, firmware: join(game, "main.ts") })).rejects.toThrow(/not a UF2 file/);
  await expect(build([game], { ...options, out: join(game, "main.ts") })).rejects.toThrow(/writes a .uf2 file/);
  await expect(build([game], { ...options, firmware: game })).rejects.toThrow(`${game} is not a UF2 file`);
  await expect(build([game], { out: options.out })).rejects.toThrow(/add --uf2/);
  expect(existsSync(options.out)).toBe(false);
  writeFileSync(options.out, readFileSync(options.firmware));
  await expect(build([game], options)).rejects.toThrow(/not a UF2 file that Stripline made/);
});

test("--out may be a folder with a dot in its name, and an option that can do nothing is named", async (context) => {
  const [game, folder, output] = [writeGame({ "main.ts": "" }, "pong"), scratch(), captureOutput()];
  const [built, options] = [join(folder, "pong.zip/"), { uf2: true, firmware: firmware(context) }];
  await build([game], { out: built });
  await build([built], { ...options, timings: true, out: join(folder, "v1.2/") });
  expect(existsSync(join(folder, "v1.2/pong.uf2"))).toBe(true);
  expect(output.take().stderr).toContain("--timings does nothing with --uf2");
  await expect(build([built], { ...options, target: "c" })).rejects.toThrow(/--target needs the game's source/);
  const script = writeGame({ "main.py": "pass" });
  await expect(build([script], { ...options, target: "c" })).rejects.toThrow(/Leave it out for a Python game/);
});
