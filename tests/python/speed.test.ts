import { expect, test } from "vitest";
import { withTarget } from "../../device/connect.ts";
import { compareWithBoard } from "../../device/diff/compare.ts";
import { fingerprintOf, withQuickLabels } from "../../toolchain/python/labels.ts";
import { boardWith, counting, frameNumbers, playFree } from "../board/support.ts";
import { firmware } from "../support/firmware.ts";
import { LARGE } from "../support/large.ts";
import { build, own, play, START } from "./support.ts";

const FONT_MODULE = `def _glyph_flat(font, code):
    glyph = font.get_glyph(code)
    return [glyph[at] if glyph else 0 for at in range(72)]
def write(font, text, out, w, cells):
    for i in range(cells):
        print(end=".")
        for at, bit in enumerate(_glyph_flat(font, ord(text[i]) if i < len(text) else 32)):
            out[at // 6 * w + i * 6 + at % 6] = bit
`;
const known = { write: { fingerprint: fingerprintOf(FONT_MODULE, "write"), buffer: "out", cells: "cells" } };

test("a known label loop gives the same bytes without running, for plain text in the built-in font", async () => {
  const main = `import terminalio, slow, quick
class Other:
    get_glyph = terminalio.FONT.get_glyph
every = "".join(chr(code) for code in range(32, 127))
for text, cells in (every, 95), ("cut short", 3), ("pad", 9), ("", 1), ("é", 1), ("\\t", 2), ("other", 3):
    font = Other() if text == "other" else terminalio.FONT
    wanted, got = bytearray(b"\\7" * 600 * 12), bytearray(b"\\7" * 600 * 12)
    slow.write(font, text, wanted, 600, cells)
    print()
    quick.write(font, text, got, 600, cells)
    print(got == wanted)`;
  const files = { "main.py": main, "slow.py": FONT_MODULE, "quick.py": withQuickLabels(FONT_MODULE, known) };
  const { log } = await play(await build(files));
  expect(log.filter((_, line) => line % 2)).toEqual(["True", "True", "True", "True", ".True", "..True", "...True"]);
});

test("a label loop is left alone once its code, or that of its glyphs, has been edited", () => {
  for (const source of [FONT_MODULE.replace("= bit", "= 1 - bit"), FONT_MODULE.replace("else 0", "else 1")]) {
    expect(withQuickLabels(source, known)).toBe(source);
  }
  const commented = FONT_MODULE.replace("(cells):", "(cells):  # each");
  expect(withQuickLabels(commented, known).split("\n")[4]).toContain("_compose");
});

test.skipIf(!firmware)("the native shortcuts do what their Python does (needs STRIPLINE_FIRMWARE)", async () => {
  const main = `${own("shortcuts.py")}import sys
assert (type(pg.Sprite.move) is type(fail)) == (sys.platform != "rp2")`;
  const game = await build({ "main.py": main });
  const buttons = new Uint8Array(8);
  expect((await play(game, buttons)).frames).toHaveLength(6);
  expect(await withTarget({ firmware }, (target) => compareWithBoard(target, game, { buttons }))).toEqual({});
});

test.runIf(LARGE)("a board collects garbage only after a frame has left, so none is dropped", async (context) => {
  // It makes far more garbage than the heap holds. A collection shows as an object that lies below the last.
  const main = `${START}import picogame_clock, sys
picogame_clock.Clock(40)
bar = scene.add(pg.StripDraw(lambda view, *box: view.clear(0xFFFF), 0, 0, 0, 240))
for bar.width in range(1, 99):
    first = id(object())
    for _ in range(40):
        bytearray(200)
    assert bar.width == 1 or id(object()) > first or sys.platform != "rp2"
    scene.refresh()`;
  const { emulator, build: game } = await boardWith(context, () => build({ "main.py": main }));
  const buttons = new Uint8Array(30);
  const numbers = await frameNumbers(game, buttons, playFree(emulator, buttons).frames);
  // At first the game catches up with the time that it took to load.
  expect(numbers.filter((number) => number > 10).map((number) => number - 10)).toEqual(counting(20));
});
