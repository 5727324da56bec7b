// What goes with a Python game, and what it costs.
import { expect, test } from "vitest";
import { itemsOf } from "../../emulator/image.ts";
import { measureRam } from "../../toolchain/memory.ts";
import { moveConstants } from "../../toolchain/python/constants.ts";
import { dataFiles, plainText } from "../../toolchain/python/data-files.ts";
import { writeGame } from "../support/game.ts";
import { build, play, START } from "./support.ts";

test("folders, packages, files and modules that are named in strings go with the game", async () => {
  const game = await build({
    "main.py": `import json, os, picogame
from world import size
from world.rooms import (
    hall,  # the first
)
folder = __file__.rsplit("/", 1)[0]
print(open(folder + "/level.dat").read(), open("/level.dat", "rb").read(), bytes(picogame.xip_map("art/a é.bin")))
print(size, hall.NAME, [__import__("stage%d" % n).N for n in (1, 2)], os.listdir("sounds"), os.stat("level.dat")[6])
with open("level.dat", "a") as file: file.write("!")
print(open("level.dat").read(), open("empty.txt").readlines(), json.load(open("sounds/y")))`,
    ...{ "level.dat": "one", "empty.txt": "", "art/a é.bin": "AB", "sounds/x": "1", "sounds/y": "2", "notes.md": "no" },
    ...{ "world/__init__.py": "size = 3", "world/rooms/hall.py": "from .. import size\nNAME = 'hall' * size" },
    ...{ "stage1.py": "N = 1", "stage2.py": "N = 2", "unused.py": "not python" },
  });
  expect((await play(game)).log).toEqual(["one b'one' b'AB'", "3 hallhallhall [1, 2] ['x', 'y'] 3", "one! [] 2"]);
  expect(itemsOf(game.files).map(({ name }) => name)).not.toContain("notes.md");
});

test("files are found as their names are typed, and text reads the same from any editor", async () => {
  const game = await build({
    "main.py": `import json, os
print(open("\\u00e9.txt").read(), open("è.txt").read(), open('it\\'s.txt').read(), open("Map.DAT").read())
print(open("/stage%d.map" % 1).read(), open("/" + "b.bin").read(), json.load(open("keys.json")), open("rows.txt").readlines())
print(open("rows.txt", "rb").read())
os.mkdir("saves")
print(os.listdir("saves"), open("saves/a.b", "w").close(), os.listdir("saves"), "latin.txt")
print(open("top", "w").close(), [name for name in os.listdir("/") if "." not in name or name.startswith("sl_")])`,
    ...{
      "e\u0301.txt": "1",
      "e\u0300.txt": "2",
      "it's.txt": "3",
      "map.dat": "4",
      "stage1.map": "5",
      "b.bin": "6",
      "game/b.bin": "",
    },
    ...{ "keys.json": "\ufeff[7]", "rows.txt": "a\r\nb", "latin.txt": Buffer.from("é", "latin1") },
  });
  expect((await play(game)).log).toEqual([
    "1 2 3 4",
    "5 6 [7] ['a\\n', 'b']",
    "b'a\\r\\nb'",
    "[] None ['a.b'] latin.txt",
    "None ['game', 'saves', 'top']",
  ]);
  expect(game.warnings).toEqual([expect.stringMatching(/^latin.txt is not UTF-8/)]);
});

test('a game that names "\\r" keeps its line ends, but no byte-order mark', () => {
  expect(String(plainText(Buffer.from("\ufeffa\r\n"), ["\\r\\n"]))).toBe("a\r\n");
});

test("modules are found on sys.path and by the start of their names, and those that a board lacks are a warning", async () => {
  const game = await build({
    "main.py": `import itertools, os, sys
sys.path.insert(0, __file__.rsplit("/", 1)[0] + "/parts")
import héros, picogame
START = "zone_"
print(héros.N, __import__(START + "b").N, [__import__("maps." + file[:-3], None, None, ["N"]).N for file in os.listdir("maps")])
word = "ide"
print(getattr(picogame,f"coll{word}")(0, 0, 2, 2, 1, 1))`,
    ...{ "parts/héros.py": "N = 1", "lib/zone_b.py": "N = 2", "maps/m.py": "N = 3" },
  });
  expect((await play(game)).log).toEqual(["1 2 [3]", "True"]);
  expect(game.warnings).toEqual([expect.stringMatching(/^main.py: itertools works in the simulator, but/)]);
});

test("a game that needs more of asyncio than ours has is left with the board's", async () => {
  const usual = await build({ "main.py": "import asyncio\nasyncio.get_event_loop()" });
  const other = await build({ "main.py": "import asyncio\nasyncio.get_event_loop().set_exception_handler(print)" });
  expect([usual, other].map(({ files }) => files.has("asyncio.mpy"))).toEqual([true, false]);
  expect([...usual.warnings, ...other.warnings]).toEqual([expect.stringMatching(/^set_exception_handler needs/)]);
});

test("a game leaves core 1 alone however it names the clock, and threads get a warning", async () => {
  const configOf = async (source) => (await build({ "main.py": source })).files.get("sl_config.mpy");
  const threaded = await build({ "main.py": "import _thread" });
  const oneCore = threaded.files.get("sl_config.mpy");
  expect(threaded.warnings).toEqual([expect.stringContaining("1.25 or later")]);
  for (const source of ["import machine as m\nm.freq(1)", "from machine import *\nfreq(1)"])
    expect(await configOf(source)).toEqual(oneCore);
  expect(await configOf("from machine import PWM\nPWM(1).freq(440)")).not.toEqual(oneCore);
});

test("CircuitPython's newer syntax compiles, and the script is the main program", async () => {
  const main = String.raw`from __future__ import annotations
import micropython, sys
@micropython.native
def main(word):
    print(f"{word!r:>5} {{a!r}} "  # first
          "{} " f'{1 != 2}', rf"\d{word!s}", __name__ != "__main__", "__name__ ==", sys.modules[__name__].main is main)
    1 // 0
if "__main__" == __name__: main("a")`;
  const log = [];
  const failure = play(await build({ "main.py": main }), [0], { onLog: (line) => log.push(line) });
  await expect(failure).rejects.toThrow("main.py:7: ZeroDivisionError");
  expect(log).toEqual(["  'a' {a!r} {} True \\da False __name__ == True"]);
  await expect(build({ "main.py": main.replace("native", "viper") })).rejects.toThrow(
    "main.py:3: @micropython.viper is not",
  );
});

test.each([
  [["a.txt"], ["a.txt"]],
  [["%s/../../a.txt"], ["a.txt"]],
  [["maps/%02d.bin"], ["maps/01.bin"]],
  [["{}/maps/"], ["maps/01.bin", "maps/key.txt"]],
  [[".bin"], ["b.bin", "maps/01.bin"]],
  [["Press A. ", "", "/", "main.py"], []],
])("the strings %j bring the files %j", (strings, wanted) => {
  const names = ["main.py", "a.txt", "b.bin", "maps/01.bin", "maps/key.txt", ".git/c.bin"];
  expect(dataFiles(writeGame(Object.fromEntries(names.map((name) => [name, "x"]))), strings)).toEqual(wanted);
});

test("a copy of a helper wins, unless it touches hardware, and loses only what nothing names", async () => {
  const game = await build({
    "main.py": `import picogame_game, picogame_pool
print(picogame_game.screen(), picogame_pool.Pool().count(), getattr(picogame_pool, "spare")())
picogame_pool.fail()`,
    "lib/picogame_game.py": "import displayio",
    "lib/picogame_pool.py": `def never_called():
    """Nor is this
def count(): pass"""
    return "dead words"
class Pool:
    @property
    def unread(self): return "dead words"
    def count(self): return _seven()
def _seven(): return 7
def spare(): return 8
def fail(): raise ValueError("late")`,
  });
  const log = [];
  const failure = play(game, [0], { onLog: (line) => log.push(line) });
  await expect(failure).rejects.toThrow("lib/picogame_pool.py:11: ValueError: late");
  expect(log).toEqual(["(320, 240) 7 8"]);
  expect(Buffer.from(game.files.get("picogame_pool.mpy")).includes("dead words")).toBe(false);
});

test("long bytes constants are taken out whole, and every line keeps its number", () => {
  const [stored, long] = [[], "x".repeat(200)];
  const source = `A = (b"${long}\\x00\\n\\\\\\101"  # first\n  rb'\\n')\nB = "${long}", b"short"\nC = b"\\q${long}"`;
  const moved = moveConstants(source, (bytes, name) => stored.push([name, bytes.toString("latin1")]));
  expect(stored).toEqual([["A", `${long}\0\n\\A\\n`]]);
  expect(moved).toBe(`A = (__import__("sl_flash").item(1\n))\n${source.slice(source.indexOf("B ="))}`);
});

test("a sheet that is larger than all RAM is drawn from flash, by a module with handlers", async () => {
  const game = await build({
    "main.py": `${START}try:
    DATA = b"${"abc".repeat(100_000)}"
except OSError as error:
    raise
scene.add(pg.Sprite(pg.Bitmap(DATA, 100, 100, format=pg.PAL8, palette=list(range(256)), frames=30), frame=29))
scene.refresh()`,
  });
  expect([...(await play(game)).frames[0].subarray(0, 3)]).toEqual([99, 97, 98]);
  expect([...game.files.keys()].filter((name) => name.endsWith(".py"))).toEqual([]);
  expect((await measureRam(game)).usedBytes).toBeLessThan(70_000);
});

test("a build tells of RAM that runs out after the title, or within a frame", async () => {
  const late = `${START}import picogame_input
buttons = picogame_input.Buttons()
while not buttons.poll(): scene.refresh()
hoard = [bytearray(9000) for _ in range(30)]
scene.refresh()`;
  await expect(measureRam(await build({ "main.py": late }))).rejects.toThrow(/runs out of the board's RAM.*main.py:7/s);
  const brief = `${START}kept = bytearray(bytes(100 * 1024))\nwhile True: scene.refresh()`;
  const warnings = [];
  await measureRam(await build({ "main.py": brief }), (text) => warnings.push(text));
  expect(warnings).toEqual([expect.stringMatching(/may run out of RAM on a board.*a block of 100 KB/)]);
});
