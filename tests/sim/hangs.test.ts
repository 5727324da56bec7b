import { afterEach, describe, expect, test, vi } from "vitest";
import { build } from "../../cli/node.ts";
import { Watchdog } from "../../sim/runtime/watchdog.ts";
import { buildFor } from "../../toolchain/index.ts";
import { measureRam } from "../../toolchain/memory.ts";
import { writeGame } from "../support/game.ts";

const LOOPS = {
  "nothing in it": "while (true) {}",
  "a button": "while (!pressed(Button.Y)) {}",
  "a costly engine call": "for (;;) big.fillCircle(200, 200, 300, translucent(n, 0.5));",
  output: 'while (n >= 0) console.log("");',
  "a save": "do writeSave(1, saved); while (n >= 0);",
  "memory that it keeps": "while (n >= 0) kept.push(new Array<number>(50000).fill(1).slice());",
  "loops that do end": "while (n >= 0) {\n for (let i = 0; i < 9; i++) count(); }",
  "a catch": "for (;;) try { count(); } catch { n = 0; }",
};
const BEFORE = `import { Button, OffscreenCanvas, pressed, translucent, writeSave } from "stripline";
const big = new OffscreenCanvas(400, 400), saved = new Int32Array(1), kept: number[][] = [];
let n = 0;
function count(): void { for (let i = 0; i < 1000; i++) n = (n * 5 + i) % 1000; }
function branch(depth: number): number { return depth > 18 ? n : branch(depth + 1) ^ branch(depth + 1) ^ branch(depth + 1) ^ branch(depth + 1); }
`;
const play = async (main: string, file = "main.ts") => (await build(writeGame({ [file]: main }))).play("3");

describe("a TypeScript game", () => {
  test.each(Object.entries(LOOPS))("is stopped at an endless loop with %s", async (_, loop) => {
    // The loop around it is not to blame.
    const main = `${BEFORE}export function update(): void { for (let j = 0; j <= n; j++) {\n${loop}\n} }`;
    await expect(play(main)).rejects.toThrow(/main\.ts:7: This loop does not end.*in frame 1/s);
  });

  test.each([
    ["at start-up", "while (!pressed(Button.Y)) {}\nexport function update(): void {}"],
    ["in frame 1", "export function draw(): void { while (!pressed(Button.Y)) {} }"],
  ])("is stopped %s", async (when, code) => {
    await expect(play(BEFORE + code)).rejects.toThrow(new RegExp(`main\\.ts:6: This loop does not end.*${when}`, "s"));
  });

  test("is stopped in calls that branch without end", async () => {
    const main = `${BEFORE}export function update(): void { console.log(branch(0)); }`;
    await expect(play(main)).rejects.toThrow(/main\.ts:5: These calls do not end/);
  });

  test("may take a board's minute over one frame, with many engine calls", async () => {
    const body = "for (let i = 0; i < 6000; i++) { count(); for (let j = 0; j < 40; j++) if (pressed(Button.Y)) n++; }";
    const run = await play(`${BEFORE}export function update(): void { ${body} console.log(n); }`);
    expect(run.log).toHaveLength(3);
  });
});

describe("the watchdog", () => {
  afterEach(() => vi.restoreAllMocks());

  /** Gives how many turns pass, up to 100, when the clocks move on by so much in each. */
  function turnsOf({ engineMs = 0, otherMs = 0, processorShare = 1 }) {
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => now);
    vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: now * 1000 * processorShare, system: 0 }));
    const watchdog = new Watchdog();
    watchdog.start();
    let turns = 0;
    for (; turns < 100 && !watchdog.hasRunOut(); turns++) {
      watchdog.timed(() => (now += engineMs));
      now += otherMs;
    }
    return turns;
  }

  test("stops slow turns after two seconds", () => {
    expect(turnsOf({ engineMs: 100 })).toBe(21);
    expect(turnsOf({ engineMs: 900 })).toBe(3);
    expect(turnsOf({ otherMs: 100 })).toBe(21);
  });

  test("does not count a sleep in the middle of an engine call", () => {
    expect(turnsOf({ engineMs: 60_000, processorShare: 0 })).toBe(100);
  });

  test("does not count a debugger's pauses, or other programs' time", () => {
    expect(turnsOf({ otherMs: 5000 })).toBe(100);
    expect(turnsOf({ engineMs: 100, processorShare: 0.05 })).toBe(100);
  });
});

describe("a Python game", () => {
  const SCRIPT = `import time, picogame_game, picogame_input
scene = picogame_game.setup()[0]
buttons = picogame_input.Buttons()
scene.refresh()
`;

  test.each(["while True: pass", "while not buttons.is_pressed(): pass", "while True: print(end='.')"])(
    "is stopped at `%s`",
    async (loop) => {
      await expect(play(SCRIPT + loop, "main.py")).rejects.toThrow(/main\.py:5: This loop does not end.*frame 2/s);
    },
  );

  test("is stopped in a loop that catches everything", async () => {
    const loop = "while True:\n try: buttons.is_pressed()\n except: pass";
    await expect(play(SCRIPT + loop, "main.py")).rejects.toThrow(/main\.py:[567]: This loop does not end/);
  });

  test("may sleep for longer than that", async () => {
    expect((await play(`${SCRIPT}time.sleep(60)\nprint("awake")`, "main.py")).log).toEqual(["awake"]);
  });
});

describe("the check of a build's RAM", () => {
  async function measure(files) {
    const warnings = [];
    const { usedBytes } = await measureRam(await buildFor(writeGame(files), {}), (text) => warnings.push(text));
    expect(usedBytes).toBeGreaterThan(20_000);
    return warnings.join();
  }

  test("names an endless loop, and measures the frames before it", async () => {
    const main = `import { Button, pressed } from "stripline";\nexport function update(): void { while (!pressed(Button.A)) {} }`;
    expect(await measure({ "main.ts": main })).toMatch(/main\.ts:2: This loop does not end/);
  });

  test("ends for a script that catches everything", async () => {
    const main =
      "import picogame_game\nscene = picogame_game.setup()[0]\nwhile True:\n try: scene.refresh()\n except: pass";
    expect(await measure({ "main.py": main })).toBe("");
  });
});
