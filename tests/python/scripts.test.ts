import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { withTarget } from "../../device/connect.ts";
import { compareWithBoard } from "../../device/diff/compare.ts";
import { startSession } from "../../sim/session.ts";
import { packageRoot } from "../../toolchain/desktop/paths.ts";
import { boardWith, frameNumbers, playFree } from "../board/support.ts";
import { firmware } from "../support/firmware.ts";
import { stripline, writeGame } from "../support/game.ts";
import { build, own, play, START } from "./support.ts";

test("picogame's vectors pass through the Python API", async () => {
  const cases = ["road", "mode7", "raycast", "project", "triangles", "sprite"].flatMap((kernel) =>
    JSON.parse(readFileSync(join(packageRoot, `bench/vectors/${kernel}.json`), "utf8")).cases.flatMap((vector) =>
      (kernel === "mode7" ? [true, false] : [true]).map((pal8) => ({ ...vector, kernel, pal8 })),
    ),
  );
  const lines = cases.map((vector) => JSON.stringify({ ...vector, expect: undefined })).join("\n");
  const { log, frames } = await play(await build({ "code.py": own("vectors.py"), "cases.jsonl": lines }));
  expect(frames).toHaveLength(cases.length);
  for (const [index, { name, expect: wanted }] of cases.entries()) {
    const strips = Array.from({ length: 30 }, (_, i) => crc32(frames[index].subarray(i * 2560, (i + 1) * 2560)));
    expect({ crc32: crc32(frames[index]), strip_crc32: strips, ...JSON.parse(log[index]) }, name).toMatchObject(wanted);
  }
});

test("the helper modules draw what they are asked to", async () => {
  const { log, frames } = await play(await build({ "main.py": own("techniques.py") }));
  expect(log).toEqual([
    "True False (160, 100, 2.0) None",
    "(192, 103) (2.0, 1.0) ((160, 50), (192, 66), (160, 82), (128, 66)) True",
    "None 1 6 6.5",
    "[0, 0, 248, 0]",
    "the end",
  ]);
  const at = (frame, ...points) => points.map(([x, y]) => frames[frame][y * 320 + x]);
  // The row 40 below the horizon shows the ground half a unit ahead.
  expect(at(0, [160, 99], [160, 140], [160, 230])).toEqual([0, 2, 1]);
  expect(at(1, [160, 20], [160, 45], [160, 140], [160, 235], [5, 140])).toEqual([0, 4, 2, 5, 1]);
  expect(at(2, [160, 36], [144, 70], [176, 70], [160, 15])).toEqual([3, 1, 2, 0]);
  expect([...frames[3].subarray(0, 11)]).toEqual([9, 1, 2, 3, 3, 9, 2, 1, 0, 0x00f8, 9]);
});

test.each([
  [
    'from array import array as a; pg.road_edges(a("h"), a("i"), a("i"), 0, 0, 0, a("i", [0] * 7))',
    "TypeError: road_edges: rr must be an array of typecode 'h'",
  ],
  ["pg.Framebuffer(9)", "picogame.Framebuffer is not offered"],
  ["pg.Canvas(4, 4).star(1, 1, 1)", "Canvas.star is not offered"],
  ["import picogame_synth", "Copy picogame_synth.py from https://github.com/MakerClassCZ/picogame-libs"],
  ['open("a" + chr(46) + "dat")', "a.dat is not among the game's files. A file goes with a game if"],
  ['__import__("a" + chr(98))', "A module goes with a game if"],
  ['open("/a.dat")', "There is no such file"],
  ["scene.refresh(); hoard = [bytearray(9000) for _ in range(30)]; scene.refresh()", "MemoryError"],
])("%s is an error at its line", async (line, message) => {
  const failure = await play(await build({ "main.py": START + line })).catch((error) => error.message);
  expect(failure).toContain("main.py:3: ");
  expect(failure).toContain(message);
});

test("a return through a finalizer leaves the locals alone, and errors keep their lines", async () => {
  const main =
    "def f(x):\n    try:\n        return 1\n    finally:\n        print(x, 2, 3)\n        print(x)\nf(7)\nf(0) // 0";
  const log = [];
  const session = await startSession(await build({ "code.py": main }), { onLog: (line) => log.push(line) });
  expect(() => session.step(0)).toThrow("code.py:8: ZeroDivisionError");
  expect(log).toEqual(["7 2 3", "7", "0 2 3", "0"]);
});

test("a script's own modules load as editors save them, and it can wait for a button without refreshing", async () => {
  const main = `${START}import picogame_clock, picogame_input, words
clock, buttons = picogame_clock.Clock(25), picogame_input.Buttons()
scene.refresh()
while not buttons.just_pressed(buttons.A):
    clock.tick()
    buttons.poll()
print(words.GO, clock.tick())`;
  const saved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const game = await build({ "code.py": saved(main), "lib/words.py": saved('\nGO = "go é"\n') });
  const { log, frames } = await play(game, [0, 0, 0, 16, 0, 0, 0]);
  expect([log, frames.length, game.fps]).toEqual([["go é 0.04"], 4, 25]);
});

test("diff plays a script to its end, and says that the virtual board leaves floats unchecked", async () => {
  const { status, stdout } = await stripline(["diff", writeGame({ "main.py": own("techniques.py") }), "--frames", "9"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/No difference in 4 frames.*\nFloats went unchecked/)]);
});

test.skipIf(!firmware)("official firmware agrees, in floats, files and sound (needs STRIPLINE_FIRMWARE)", async () => {
  const main = `${own("techniques.py")}import random, audiopwmio, synthio
from parts import art
print(0.1 + 0.2 == 0.3, 16777216.0 + 1 > 16777216, int(random.random() * 2**23), art.DATA[-3:], open("maps/1.txt").read())
print(list({"I": 1, "O": 2, "T": 3, "key": 4, "append": 5, "x" * 20: 6}), [n / 10 for n in range(80, 99)], end=" ")
synth = synthio.Synthesizer()
audiopwmio.PWMAudioOut(None).play(synth)
synth.press(synthio.Note(synthio.midi_to_hz(61), bend=synthio.LFO(rate=7.5, scale=0.3)))
scene = picogame_game.setup()[0]
for _ in range(3): scene.refresh()
print("done")`;
  const art = `DATA = b"${"ab".repeat(200)}"`;
  const game = await build({ "main.py": main, "parts/__init__.py": "", "parts/art.py": art, "maps/1.txt": "#.#" });
  const buttons = new Uint8Array(9);
  expect((await play(game, buttons)).log.at(-2)).toMatch(/^True False \d+ b'bab' #.#$/);
  expect(await withTarget({ firmware }, (target) => compareWithBoard(target, game, { buttons }))).toEqual({});
});

test.for([
  ["a canvas that shares its buffer with a sprite", "pg.Canvas(8, 8, buffer=pixels)", "sheet.clear(frame * 1021)"],
  ["a sprite that is edited in place", "None", "pixels[:] = bytes([frame]) * 128; sprite.touch()"],
])("%s leaves no torn or stale strip on the panel", async ([, sheet, change], context) => {
  const main = `${START}import picogame_clock
picogame_clock.Clock(40)
pixels = bytearray(128)
sprite = scene.add(pg.Sprite(pg.Bitmap(pixels, 8, 8)))
sprite.scale = 30
sheet = ${sheet}
for frame in range(1, 99):
    ${change}
    # This takes some milliseconds, so the frame is still being drawn when the next is due.
    for _ in range(2500): pass
    scene.refresh()`;
  const { emulator, build: game } = await boardWith(context, () => build({ "main.py": main }));
  const buttons = new Uint8Array(16);
  const { frames } = playFree(emulator, buttons);
  const numbers = await frameNumbers(game, buttons, frames);
  expect(numbers.length).toBeGreaterThan(3);
  expect(numbers).not.toContain(0);
});
