/** Games for the RP2350, and for the other modules. */

import { expect, test } from "vitest";
import { RP2350 } from "../../boards/chips.ts";
import { loadProfile, profileWarnings } from "../../boards/index.ts";
import { diff } from "../../cli/commands/diff.ts";
import { withTarget } from "../../device/connect.ts";
import { measureBudgets } from "../../toolchain/budgets.ts";
import { captureOutput, firmware } from "../link/games.ts";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { buildSource, variant } from "./support.ts";

const ARITHMETIC = `import { type Canvas, randomInt, tone, writeSave } from "stripline";
let [frame, speed] = [0, -1.37];
export function update(): void {
  const [a, b] = [randomInt(60_000) - 30_000, 3 + randomInt(400)];
  speed = (speed * (b / 256 - 0.4)) % 50 + 0.7;
  console.log(Math.trunc(a / b), a % b, speed, Math.sqrt(a * a + b * b));
  if (++frame === 2) tone(440, 50);
  if (frame === 4) writeSave(1, new Int32Array([a]));
}
export function draw(canvas: Canvas): void {
  canvas.fillCircle(frame, 60 + speed, 30, 0xf81f);
}`;

test.for(["thumb", "bytecode"])("%s gives the same results on a Pico 2's virtual board", async (target) => {
  const output = captureOutput();
  await diff(writeGame({ "main.ts": ARITHMETIC }), { board: "picopad+pico2", target, frames: 40 });
  expect(output.take()).toMatchObject({ status: 0, stdout: expect.stringContaining("No difference in 40 frames") });
});

test.runIf(LARGE)("and on its firmware, which says what the chip is, in lockstep and running free", async (context) => {
  const file = firmware(context, RP2350);
  const output = captureOutput();
  await diff(writeGame({ "main.ts": ARITHMETIC }), { firmware: file, frames: 8 });
  expect(output.take()).toMatchObject({ status: 0, stdout: expect.stringMatching(/No difference.*emulated RP2350/) });
});

test("the emulated chip rounds Python's floats", async (context) => {
  const source = "from math import *\nprint(floor(3), floor(-2.5), ceil(2.5), round(2.5), round(3.5), round(-2.6))";
  const output = await withTarget({ firmware: firmware(context, RP2350) }, ({ repl }) => repl.exec(source));
  expect(output.trim()).toBe("3 -3 3 2 4 -3");
});

test("a Pico 2's game divides and multiplies with the chip's own instructions", async () => {
  const listing = async (board) => (await buildSource(ARITHMETIC, loadProfile(board))).machine.compiled.source.text();
  expect(await listing("picopad-2")).toMatch(/sdiv[\s\S]*smmul|smmul[\s\S]*sdiv/);
  expect(await listing("picopad")).not.toMatch(/sdiv|smmul/);
});

test.for([
  ["pico", 150, true],
  ["pico-w", 150, false],
  ["pico", 330, false],
  ["pico2", 330, true],
])("whether a %s has room for %i KB of state", async ([module, kilobytes, fits]) => {
  const source = `const rows = [0, 1].map(() => new Uint8Array(${kilobytes * 512}));\nexport function update(): void { rows[1][9]++; }`;
  const { problem } = await measureBudgets(await buildSource(source, loadProfile(`picopad+${module}`)));
  expect(problem ?? "fits").toMatch(fits ? /^fits$/ : /does not fit in the board's RAM/);
});

test("a Pico 2's heap is used again when most of it has become free, and says what one array may take", async () => {
  const source = `let rows: Uint8Array[] = [];
let [frame, last] = [0, [0]];
export function update(): void {
  rows = [];
  for (let i = 0; i < 70; i++) rows.push(new Uint8Array(5000).fill(frame));
  last = [rows[0][0] + rows[69][4999]];
  console.log(last[0]);
  if (++frame === 6) rows = [];
  if (frame === 6) rows.push(new Uint8Array(frame * 50_000));
}`;
  captureOutput();
  await expect(diff(writeGame({ "main.ts": source }), { board: "picopad-2", frames: 8 })).rejects.toThrow(
    /main\.ts:9: One array or string cannot take more than 256 KB/,
  );
});

test("a module is named in any spelling, and a wrong one is refused", () => {
  expect(loadProfile("Sprig+Pico 2 W")).toMatchObject({ name: "sprig", module: "pico2-w" });
  expect(() => loadProfile("sprig+pico3")).toThrow('"module" must be one of pico, pico-w, pico2, pico2-w');
});

test("buttons that pull high get a warning on an RP2350 alone", () => {
  expect(profileWarnings(variant("picopad-2", { buttonsOn: 1 }))).toEqual([expect.stringContaining("E9")]);
  expect(profileWarnings(variant("picopad", { buttonsOn: 1 }))).toEqual([]);
});
