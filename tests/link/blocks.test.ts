/** The flash image on official firmware's file system. `make large` runs these with games of a megabyte. */

import { describe, expect, test, vi } from "vitest";
import { install } from "../../device/deploy/install.ts";
import type { Repl } from "../../device/link/repl.ts";
import { flashBudget } from "../../toolchain/footprint.ts";
import { LARGE } from "../support/large.ts";
import { blankBoard } from "./board.ts";
import { announcement, contents, flashAndStart, imageGame, labelledGame, noise, putFiles } from "./support.ts";

const KB = 1024;
const USERS = { "/notes.txt": noise(5000, 9), "/stripline/": "", "/stripline/saves/": "", "/stripline/saves/a": "42" };
const theirs = (files) => [files["/notes.txt"], files["/stripline/saves/a"]];

/** Quick to send, and different in every block. */
const picture = (kilobytes: number, seed: number) =>
  Uint8Array.from({ length: kilobytes * KB }, (_, at) => (at % 4096 < 2 ? (at >> 12) * (at % 2) : seed));

async function python(repl: Repl, source: string): Promise<string> {
  await repl.reset();
  return repl.exec(`import os\n${source}`, { timeoutMs: 120_000 });
}

function countErases({ emulator }): () => number {
  let erases = 0;
  emulator.onFlashWrite = ({ kind }) => {
    if (kind === "erase") erases++;
  };
  return () => erases;
}

test("unchanged items are not written again, and an edited one travels as its difference", async () => {
  const board = await blankBoard();
  const repl = board.connect();
  const [art, table] = [picture(150, 1), noise(12_000)];
  expect((await flashAndStart(repl, await imageGame("first", [art, table]))).started).toBe("first");

  const erases = countErases(board);
  const before = repl.channel.bytesSent;
  const edited = Buffer.concat([table.subarray(0, 5000), noise(20, 2), table.subarray(5000)]);
  expect((await flashAndStart(repl, await imageGame("edited", [noise(30), edited, art]))).started).toBe("edited");
  expect(repl.channel.bytesSent - before).toBeLessThan(10_000);
  expect(erases()).toBeLessThan(14);

  await flashAndStart(repl, await labelledGame("plain", {}));
  expect(Object.keys(await contents(repl)).filter((path) => /blocks\d+\//.test(path))).toEqual([]);
});

describe("start-up notices", () => {
  const BLOCK = 'path = "/stripline/blocks3/" + os.listdir("/stripline/blocks3")[0]\ndata = open(path, "rb").read()';
  test.for([
    ["a block that is deleted, though its bytes are still there", `${BLOCK}\nos.remove(path)`],
    ["a block that is put back from a copy", `${BLOCK}\nwith open(path, "wb") as file: file.write(data)`],
    ["one bit that has changed", `${BLOCK}\nimport rp2\nrp2.Flash().writeblocks(351, b"\\xfe" + b"\\xff" * 255, 512)`],
    ["a lost table of places", 'os.remove("/stripline/game/sl_places.bin")'],
    [
      "a damaged one",
      'with open("/stripline/game/sl_places.bin", "r+b") as file: file.write(b"SLPL\\1\\0\\0\\0" + b"?" * 20)',
    ],
  ])("%s, and the next flash mends it", async ([, damage]) => {
    const repl = (await blankBoard()).connect();
    const game = await imageGame("whole", [picture(8, 1)]);
    await flashAndStart(repl, game);
    await python(repl, damage);
    await repl.restart();
    expect(await announcement(repl)).toBe("damaged");
    expect((await flashAndStart(repl, game)).started).toBe("whole");
  });
});

test.runIf(LARGE)(
  "two games that do not both fit are refused unwritten, and --replace can be cut anywhere",
  async () => {
    const board = await blankBoard();
    const repl = board.connect();
    await putFiles(repl, USERS);
    const gameOf = (label, seed) =>
      imageGame(
        label,
        Array.from({ length: 7 }, (_, i) => picture(150, seed + i)),
      );
    const [oldGame, newGame] = [await gameOf("old", 10), await gameOf("new", 20)];
    await flashAndStart(repl, oldGame);
    const before = theirs(await contents(repl));

    const onFlashWrite = vi.fn();
    board.emulator.onFlashWrite = onFlashWrite;
    await expect(install(repl, newGame)).rejects.toThrow(/beside the installed one: this needs \d+ KB.*Add --replace/s);
    await repl.reset();
    await expect(install(repl, await imageGame("huge", [picture(1400, 1)]), { replace: true })).rejects.toThrow(
      /needs 14\d\d KB.*Delete files/s,
    );
    expect(onFlashWrite).not.toHaveBeenCalled();

    const torn: Uint8Array[] = [];
    let writes = 0;
    board.emulator.onFlashWrite = ({ tear }) => {
      // A prime, so that the cuts fall on every kind of step.
      if (writes++ % 61 === 0) tear(torn[torn.push(board.image()) - 1]);
    };
    expect((await flashAndStart(repl, newGame, { replace: true })).started).toBe("new");
    board.emulator.onFlashWrite = undefined;
    expect(theirs(await contents(repl))).toEqual(before);

    const outcomes: string[] = [];
    for (const image of torn) outcomes.push(await announcement(await board.startFrom(image)));
    expect(outcomes.join(" ")).toMatch(/^old( old)*( damaged)+( new)*$/);
    const cut = await board.startFrom(torn[outcomes.lastIndexOf("damaged")]);
    expect((await flashAndStart(cut, newGame)).started).toBe("new");
  },
);

test.runIf(LARGE)("a game at the limit that build shows can be flashed, and replaced by another", async () => {
  const repl = (await blankBoard()).connect();
  for (const seed of [10, 20]) {
    const gameOf = (count) =>
      imageGame(
        `full ${seed}`,
        Array.from({ length: 8 }, (_, i) => picture(i ? 160 : count, seed + i)),
      );
    const { usedBytes, limitBytes } = flashBudget(await gameOf(4));
    const game = await gameOf(4 + (limitBytes - usedBytes) / KB);
    expect(flashBudget(game).usedBytes).toBe(limitBytes);
    expect((await flashAndStart(repl, game, { replace: true })).started).toBe(`full ${seed}`);
  }
});

describe("a file system that has been used for long", () => {
  /** Writes a small file to each path, with `gap` free blocks before it. */
  const scatter = (paths: string[], gap: number) => `
for path in ${JSON.stringify(paths)}:
    with open("/gap", "wb") as file:
        file.write(bytes(4000))
        for _ in range(${gap - 1}):
            file.write(bytes(4088))
    if path.endswith("/"):
        os.mkdir(path[:-1])
    else:
        with open(path, "wb") as file:
            file.write(path * 100)
os.remove("/gap")`;

  test.runIf(LARGE)("has our own files and folders moved out of the way, which can be cut anywhere", async () => {
    const board = await blankBoard();
    const repl = board.connect();
    await python(repl, scatter(["/stripline/", "/stripline/saves/", "/stripline/game/", "/stripline/game/x"], 70));
    await putFiles(repl, { "/stripline/saves/a": "42" });
    await flashAndStart(repl, await labelledGame("old", {}));
    const torn: Uint8Array[] = [];
    let writes = 0;
    board.emulator.onFlashWrite = ({ tear }) => {
      // Moving erases little, and is over before the image is begun.
      if (writes++ < 500) tear(torn[torn.push(board.image()) - 1]);
    };
    const game = await imageGame("new", [picture(600, 1)]);
    expect((await flashAndStart(repl, game)).started).toBe("new");
    board.emulator.onFlashWrite = undefined;
    for (const image of torn) {
      const next = await board.startFrom(image);
      expect(await announcement(next)).toBe("old");
      expect(await python(next, 'print(open("/stripline/saves/a").read(), os.stat("/stripline/game/x")[6])')).toBe(
        "42 1700\n",
      );
    }
  });

  test.runIf(LARGE)("says what is in the way when that is the user's files", async () => {
    const repl = (await blankBoard()).connect();
    await python(repl, scatter(["/one.txt", "/two.txt", "/three.txt", "/four.txt"], 70));
    await expect(flashAndStart(repl, await imageGame("new", [picture(600, 1)]))).rejects.toThrow(
      /pieces of at most \d+ KB. The largest to be written is item 0, of 600 KB/,
    );
    expect((await flashAndStart(repl, await imageGame("new", [picture(150, 1)]))).started).toBe("new");
  });
});

test("another file system at / is refused", async () => {
  const repl = (await blankBoard()).connect();
  const mount = `import rp2, vfs
part = rp2.Flash(start=1 << 20, len=32 * 4096)
vfs.VfsLfs2.mkfs(part, progsize=256)
vfs.umount("/")
vfs.mount(vfs.VfsLfs2(part, progsize=256), "/")`;
  await python(repl, mount);
  await expect(install(repl, await imageGame("new", [noise(9)]))).rejects.toThrow(
    /not in MicroPython's usual file system/,
  );
});
