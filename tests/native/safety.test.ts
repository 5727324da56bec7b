import { describe, expect, test } from "vitest";
import { loadProfile } from "../../boards/index.ts";
import { withTarget } from "../../device/connect.ts";
import { visit } from "../../device/deploy/visit.ts";
import { compareWithBoard } from "../../device/diff/compare.ts";
import { compileGame } from "../../toolchain/compile.ts";
import { buildGame } from "../../toolchain/index.ts";
import { firmware } from "../support/firmware.ts";
import { stripline, writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { need } from "../support/needs.ts";
import { BareGame, compileBare } from "./bare.ts";

const profile = loadProfile("picopad");

/** The buttons pick what goes wrong. Each fault's line says what it must be reported as. */
const FAULTY = `import { Bitmap, Format, OffscreenCanvas, pressed, screen } from "stripline";
const list = [1, 2, 3];
const bytes = new Uint8Array(4);
const boxes: ({ size: number } | undefined)[] = [{ size: 1 }, undefined];
const tables = [bytes, new Int32Array(4)];
let hoard: number[][] = [];
function dive(n: number): number { return n < 0 ? 0 : (dive(n + 1) ^ dive(n + 2)) & 1; } // 7 nested too deep
function twice(n: number): number { return n === 0 ? 1 : (twice(n - 1) + twice(n - 1)) & 255; }
export function update(): void {
  let fault = 0;
  for (let bit = 0; bit < 8; bit++) if (pressed(1 << bit)) fault |= 1 << bit;
  hoard = [];
  if (fault === 1) console.log(list[fault + 2]); // 1 index is out of range
  if (fault === 2) bytes[1 - fault] = 1; // 2 index is out of range
  if (fault === 3) console.log(boxes[fault - 2]!.size); // 3 value is missing
  if (fault === 4) console.log(Math.floor(7 / (list[0] - 1))); // 4 Division by zero
  if (fault === 5) console.log(1.5 % (list[0] - 1)); // 5 Division by zero
  if (fault === 6) for (;;) hoard.push(new Array(500).fill(0)); // 6 held by hoard
  if (fault === 7) console.log(dive(fault));
  if (fault === 8) throw new Error("é \\"%s\\" ??/"); // 8 Uncaught Error: é "%s" ??/
  if (fault === 9) screen.clear(0); // 9 clear: draw on the screen only in draw()
  if (fault === 10) new Bitmap(bytes, Format.Rgb565, 9, 9); // 10 bitmap_init:
  if (fault === 11) console.log(new Int32Array(list[0] << 30).length); // 11 Out of memory
  if (fault === 12) console.log(Math.sqrt(-list[0])); // 12 main.ts:24: there is no result
  if (fault === 13) console.log(bytes[list[2] * 0x7fffffff]); // 13 index is out of range
  if (fault === 14) (tables[fault & 1] as Int32Array)[3] = 1; // 14 not of the type
  if (fault >= 100) console.log("spinning");
  if (fault === 100) for (;;) list[0] ^= 0;
  if (fault === 101) for (let i = 0; ; i = 0) while (i < 100000) bytes[i++ & 3] = 1;
  if (fault === 102) for (let i = 0; i < 2000000000; i++) bytes[i & 3] += 1;
  if (fault === 103) console.log(twice(22) + twice(22));
  if (fault === 104) for (const sheet = new OffscreenCanvas(99, 99); ; ) for (let i = 0; i < 500; i++) sheet.clear(i);
  if (fault === 105) for (const big = new Uint8Array(9000); ; ) for (let i = 0; i < 500; i++) big.set(big);
  if (fault === 106) for (;;) for (let i = 0; i < 500; i++) hoard = [[new Uint8Array(9000)[i]]];
  if (fault === 107) for (let i = 0; i < 16000000; i++) bytes[i & 3] += 1;
  if (fault === 108) for (const sheet = new OffscreenCanvas(160, 160); ; ) sheet.fillCircle(80, 80, 99, 0x100000 | list[0]);
  if (fault === 0) console.log("fine");
}
`;
const faults = FAULTY.split("\n").flatMap((line, index) => {
  const [, mask, message] = /\/\/ (\d+) (.*)/.exec(line) ?? [];
  return mask ? { mask: Number(mask), place: `main.ts:${index + 1}: `, message } : [];
});

function expectFault(report, { place, message }) {
  expect(report).toContain(place);
  expect(report).toContain(message);
}

const TARGETS = ["thumb", "c"] as const;

async function compiled(source, target) {
  if (target === "c") need("arm");
  const { program } = await compileGame(writeGame({ "main.ts": source }), { profile, target });
  return compileBare(program, { target });
}

test.each(TARGETS)("every fault stops %s with its TypeScript line", async (target) => {
  const game = await compiled(FAULTY, target);
  for (const { mask, place, message } of faults) {
    const play = () => new BareGame(game).start().update(mask);
    expect(play).toThrow(place);
    expect(play).toThrow(message);
  }
});

test("without the ARM compiler, the message says how to get it", async () => {
  const { status, stderr } = await stripline(["build", writeGame({ "main.ts": "console.log(1);" }), "--native"], {
    PATH: "",
  });
  expect(status).toBe(2);
  expect(stderr).toMatch(/arm-none-eabi-gcc[\s\S]*Linux[\s\S]*macOS[\s\S]*Windows/);
});

/** Makes far more garbage than the heap holds, while live values are known to locals and temporaries alone. */
const CHURN = `class Link { constructor(readonly label: string, readonly data: Int16Array, readonly next?: Link) {} }
function chain(length: number, seed: number): Link | undefined {
  if (length === 0) return undefined;
  return new Link(\`n\${seed}é\${length}\`, new Int16Array(300).fill(seed).subarray(7, 20), chain(length - 1, seed + 1));
}
function weigh(link: Link | undefined, table: Map<string, number>): number {
  let sum = 0;
  for (; link; link = link.next) {
    const data = link.data;
    for (let i = 0; i < data.length; i++) sum += data[i] + new Uint8Array(200).length;
    table.set(link.label.slice(1) + sum, sum * 20000);
  }
  return sum;
}
let round = 0;
export function update(): void {
  const table = new Map<string, number>();
  const sums = [1, 2, 3].map((n) => () => weigh(chain(9, round * n), table));
  let total = "";
  try {
    for (const sum of sums) total += sum() + ",";
    throw new Error([...table.keys()].sort().join("") + [...table.values()].join());
  } catch (error) {
    if (error instanceof Error) console.log(total, weigh(chain(9, 1), table), error.message);
  }
  round++;
}
`;

test.each(TARGETS)("in %s, the roots alone keep everything that is in use", async (target) => {
  const game = await compiled(CHURN, target);
  const [calm, stressed] = [false, true].map((collects) => new BareGame(game, { stress: { collects } }).start());
  for (const each of [calm, stressed]) each.update();
  expect(calm.output).toMatch(/^(\d+,){3} /);
  expect(stressed.output).toBe(calm.output);
});

/** A game that has stopped cannot go on, so each call starts it again. */
const PLAY = `def play(mask):
 for name in "sl_game", "sl_machine":
  if name in sys.modules: sys.modules.pop(name).__dict__.clear()
 import sl_game
 sl_engine.set_buttons(mask)
 sl_game.update()`;

describe.skipIf(!firmware)("on official firmware", () => {
  const build = (source) => buildGame(writeGame({ "main.ts": source }), { profile, target: "thumb" });

  test("every fault is an error with its line, Ctrl-C stops every kind of loop, and the board goes on", async () => {
    const { files } = await build(FAULTY);
    await withTarget({ firmware }, (target) =>
      visit(target, files, async (board, directory) => {
        await board.exec(`import sys,sl_config,sl_loop,sl_engine\nsl_config.DIRECTORY="${directory}"\n${PLAY}`);
        const outcome = (mask, options?) => board.exec(`play(${mask})`, options).catch((error) => error.message);
        for (const fault of faults) expectFault(await outcome(fault.mask), fault);
        for (const mask of [100, 101, 102, 103, 104, 105, 106, 107, 108]) {
          const interrupt = () => target.emulator.write(Uint8Array.of(3));
          let waiting = true;
          const onOutput = () => {
            if (waiting) target.emulator.after(20, interrupt);
            waiting = false;
          };
          expect(await outcome(mask, { onOutput, timeoutMs: 300 })).toContain("KeyboardInterrupt");
        }
        expect(await outcome(0)).toBe("fine\n");
      }),
    );
  });

  test.runIf(LARGE)("the collector frees nothing that is in use", async () => {
    const game = await build(CHURN);
    const found = await withTarget({ firmware }, (target) =>
      compareWithBoard(target, game, { buttons: new Uint8Array(12) }),
    );
    expect(found).toEqual({ console: undefined });
  });
});
