import { describe, expect, test } from "vitest";
import { BoardFiles, sha256 } from "../../device/deploy/files.ts";
import { install } from "../../device/deploy/install.ts";
import { encodeManifest, readManifest } from "../../device/deploy/manifest.ts";
import { boardSource } from "../../device/link/python.ts";
import { Repl } from "../../device/link/repl.ts";
import { lineMapOf } from "../../toolchain/share/lines.ts";
import { LARGE } from "../support/large.ts";
import { blankBoard } from "./board.ts";
import {
  altered,
  announcement,
  contents,
  flashAndStart,
  freeBlocks,
  labelledGame,
  noise,
  putFiles,
} from "./support.ts";

const FOREVER = "while True: pass";
const first = await labelledGame("first", { "a.bin": noise(9000), "b.bin": noise(50, 2) }, FOREVER);
const second = await labelledGame("second", { "a.bin": noise(9000), "c.bin": noise(700, 3) }, FOREVER);

describe("installing", () => {
  test("works over a running game twice in a row, and sends only what changed", async () => {
    const board = await blankBoard();
    const repl = board.connect();
    expect((await flashAndStart(repl, first)).started).toBe("first");
    expect(await flashAndStart(repl, second)).toEqual({
      started: "second",
      changed: ["sl_play.mpy", "c.bin", "stripline.json"],
    });
    expect(await flashAndStart(repl, second)).toEqual({ started: "second", changed: [] });
    expect(await announcement(board.powerOn())).toBe("second");
  });

  test.runIf(LARGE)("sends only the difference of a large file, even when its bytes have moved", async () => {
    const repl = (await blankBoard()).connect();
    const large = noise(60_000);
    await flashAndStart(repl, await labelledGame("large", { "a.bin": large }));
    const edited = Buffer.concat([large.subarray(0, 1234), noise(77, 9), large.subarray(1300, 40_000), large]);
    const before = repl.channel.bytesSent;
    expect((await flashAndStart(repl, await labelledGame("edited", { "a.bin": edited }))).started).toBe("edited");
    expect(repl.channel.bytesSent - before).toBeLessThan(6000);
  });

  test("mends a file that was damaged on the board, and a damaged manifest", async () => {
    const repl = (await blankBoard()).connect();
    await flashAndStart(repl, first);
    await putFiles(repl, { "/stripline/game/b.bin": "?", "/stripline/game/stripline.json": "{" });
    expect(await flashAndStart(repl, first)).toEqual({ started: "first", changed: ["b.bin", "stripline.json"] });
  });

  test("keeps the user's files and saves, and each main.py of theirs under a new name", async () => {
    const repl = (await blankBoard()).connect();
    const theirs = {
      "/main_old.py": "taken",
      "/notes é.txt": "mine",
      "/stripline/saves/labelled": "score",
      "/stripline/game/readme.txt": "mine too",
    };
    const folders = { "/stripline/": "", "/stripline/saves/": "", "/stripline/game/": "" };
    await putFiles(repl, { ...folders, ...theirs, "/main.py": "print(1)" });
    expect((await flashAndStart(repl, first)).keptMain).toBe("main_old2.py");
    expect((await flashAndStart(repl, second)).keptMain).toBeUndefined();
    const edited = `${boardSource("launcher.py")}# mine\n`;
    await putFiles(repl, { "/main.py": edited });
    expect((await flashAndStart(repl, first)).keptMain).toBe("main_old3.py");

    const kept = { ...theirs, "/main_old2.py": "print(1)", "/main_old3.py": edited };
    const digests = Object.entries(kept).map(([path, text]) => [path, sha256(text)]);
    expect(await contents(repl)).toMatchObject(Object.fromEntries(digests));
  });

  test("replaces an older Stripline's launcher without keeping it", async () => {
    const repl = (await blankBoard()).connect();
    await flashAndStart(repl, first);
    const fields = { game: "old", profile: first.profile, files: [], launcher: sha256("pass") };
    await putFiles(repl, { "/main.py": "pass", "/stripline/game/stripline.json": encodeManifest(fields, new Map()) });
    expect(await flashAndStart(repl, first)).toEqual({ started: "first", changed: ["stripline.json"] });
  });

  test("leaves the profile and the source lines on the board", async () => {
    const repl = (await blankBoard()).connect();
    const lineMap = new Map([
      [4, [{ file: "main.ts", line: 90 }]],
      [
        9,
        [
          { file: "voilà.ts", line: 2 },
          { file: "main.ts", line: 7 },
        ],
      ],
    ]);
    await flashAndStart(repl, { ...first, lineMap });
    await repl.reset();
    const manifest = await readManifest(await BoardFiles.open(repl));
    expect(manifest?.profile).toEqual(first.profile);
    expect(manifest && lineMapOf(manifest)).toEqual(lineMap);
    await putFiles(repl, { "/stripline/game/stripline.json": '{"version":4}' });
    await expect(flashAndStart(repl, first)).rejects.toThrow(/newer Stripline/);
  });
});

describe("what goes wrong in the field", () => {
  test("a program that catches KeyboardInterrupt gives an error with the way out", async () => {
    const link = (await blankBoard()).emulator;
    const stubborn =
      "import time\nwhile True:\n try:\n  print('busy<')\n  time.sleep(99)\n except KeyboardInterrupt:\n  pass";
    const repl = new Repl(link, "");
    await flashAndStart(repl, await labelledGame("stubborn", {}, stubborn));
    await announcement(repl);
    let waited = 0;
    const after = (ms: number, callback: () => void) => {
      waited += ms;
      return link.after(ms, callback);
    };
    await expect(new Repl(altered(link, { after }), "").reset()).rejects.toThrow(/KeyboardInterrupt.*\n.*BOOTSEL/);
    expect(waited).toBeLessThanOrEqual(10_000);
  });

  test("a board that hangs in the middle of a write times out, with the old game whole", async () => {
    const board = await blankBoard();
    await flashAndStart(board.connect(), first);

    const link = board.emulator;
    let packets = 0;
    const hanging = altered(link, {
      write(data) {
        if (Buffer.from(data).includes("writer.add")) packets++;
        if (packets < 2) link.write(data);
      },
      after: (ms, callback) => link.after(packets < 2 ? ms : 0, callback),
    });
    await expect(flashAndStart(new Repl(hanging, ""), second)).rejects.toThrow(/silent for 10 s. Switch it off and on/);
    expect(await announcement(board.powerOn())).toBe("first");
  });

  test("100 KB with 40 KB free is refused with both sizes, and nothing is written", async () => {
    const repl = (await blankBoard()).connect();
    // The whole file system would take long to fill.
    const smaller = `import rp2, vfs
part = rp2.Flash(start=1 << 20, len=32 * 4096)
try: files = vfs.VfsLfs2(part, progsize=256)
except OSError:
    vfs.VfsLfs2.mkfs(part, progsize=256)
    files = vfs.VfsLfs2(part, progsize=256)
vfs.umount("/")
vfs.mount(files, "/")`;
    await putFiles(repl, { "/boot.py": smaller });
    await flashAndStart(repl, first);
    const free = await freeBlocks(repl);
    await putFiles(repl, { "/photo": new Uint8Array((free - 10) * 4088) });
    const before = await contents(repl);
    const large = await labelledGame("large", { "a.bin": noise(100 * 1024) });
    await expect(install(repl, large)).rejects.toThrow(/needs 1\d\d KB, and 40 KB are free/);
    expect(await contents(repl)).toEqual(before);
    await repl.restart();
    expect(await announcement(repl)).toBe("first");
  });

  test("a file that reads back wrong never replaces the old game", async () => {
    const repl = (await blankBoard()).connect();
    await flashAndStart(repl, first);
    await repl.reset();
    const worn = `
class Worn:
    def __init__(self, file): self.file = file
    def write(self, data): self.file.write(data[:-1] + bytes([data[-1] ^ 1]))
    def close(self): self.file.close()
def open(path, mode, real=open):
    return Worn(real(path, mode)) if mode == "wb" else real(path, mode)`;
    await repl.exec(worn);
    await expect(install(repl, second)).rejects.toThrow(/does not read back/);
    await repl.restart();
    expect(await announcement(repl)).toBe("first");
  });
});
