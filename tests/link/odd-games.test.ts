import { join } from "node:path";
import { expect, test } from "vitest";
import { diff } from "../../cli/commands/diff.ts";
import { dump } from "../../cli/commands/dump.ts";
import { flash } from "../../cli/commands/flash.ts";
import { buildOn } from "../../device/link/build.ts";
import { Channel } from "../../device/link/channel.ts";
import { GameRun } from "../../device/link/game-run.ts";
import { Interrupted } from "../../device/link/problems.ts";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { blankBoard } from "./board.ts";
import { captureOutput, firmware } from "./games.ts";

const LOOKALIKES = `${String.fromCharCode(...Array(32).keys())}\x7f\x04\x04>raw REPL; CTRL-B to exit\n>MPY: soft reboot
Traceback (most recent call last):\n  File "sl_game.py", line 1, in update\nIndexError: no\n>>> `;

test.runIf(LARGE)("diff passes a game with no draw, which prints the link's own marks", async (context) => {
  const game = writeGame({
    "main.ts": `export function update(): void { console.log(${JSON.stringify(LOOKALIKES)}); }`,
  });
  const output = captureOutput();
  for (const uf2 of [undefined, firmware(context)]) {
    await diff(game, { firmware: uf2, frames: 3, json: true, out: join(game, "diff.png") });
    expect(JSON.parse(output.take().stdout)).toMatchObject({ same: true, frames: 3 });
  }
});

test.runIf(LARGE)("a printed traceback and prompt are no failure of a flashed game", async (context) => {
  const game = writeGame({ "main.py": `import time\nprint(end=${JSON.stringify(LOOKALIKES)})\ntime.sleep(3)` });
  const output = captureOutput();
  await flash(game, { firmware: firmware(context) });
  expect(output.take().stdout).toMatch(/^Started/);
});

test("a game may be silent for long, and fail with any message", async () => {
  const repl = (await blankBoard()).connect();
  const silences = [];
  const onSilence = (seconds) => void silences.push(seconds);
  expect(await repl.execGame('__import__("time").sleep(6); print("\\x04\\x1f")', { onSilence })).toBe("\x04\x1f\n");
  expect(silences).toEqual([5]);
  await expect(repl.execGame('raise ValueError("a\\x04>b")')).rejects.toThrow("ValueError: a\x04>b");
  expect(await repl.exec("print(1)")).toBe("1\n");
});

test("Ctrl-C stops an endless bake while a board waits", async () => {
  const repl = (await blankBoard()).connect();
  const game = writeGame({ "main.ts": 'import "./a.bake";', "a.bake.ts": "for (;;) {}" });
  const onBaking = () => repl.channel.cancel(new Interrupted());
  await expect(buildOn({ repl }, game, { onBaking })).rejects.toThrow(Interrupted);
  expect(await repl.exec("print(1)")).toBe("1\n");
});

test("a game's marks are found when they come a byte at a time", async () => {
  const run = new GameRun("play()");
  const mark = JSON.parse(/end=(".*?")/.exec(run.source)[1]);
  const bytes = [...Buffer.from(`é\x1f${mark.slice(0, 4)}${mark}Oops${mark}`)];
  let hear;
  const after = () => {
    queueMicrotask(function next() {
      if (bytes.length > 0) hear(Uint8Array.of(bytes.shift()));
      if (bytes.length > 0) setImmediate(next);
    });
    return () => {};
  };
  const channel = new Channel({ listen: (onData) => (hear = onData), after });
  expect(await run.read(channel, {})).toMatchObject({ output: `é\x1f${mark.slice(0, 4)}`, error: { message: "Oops" } });
});

test("dump names a loop that does not end, instead of waiting for the board", async () => {
  const game = writeGame({ "main.ts": "let n = 0;\nexport function update(): void {\n  while (n >= 0) n ^= 1;\n}" });
  await expect(dump(game, { frames: 2, out: join(game, "a.dump") })).rejects.toThrow(
    /main.ts:3: This loop does not end/,
  );
});

test.runIf(LARGE)("diff on firmware passes a draw that never changes", async (context) => {
  const game = writeGame({
    "main.ts": `import type { Canvas } from "stripline";\nexport function draw(canvas: Canvas): void { canvas.clear(31); }`,
  });
  const output = captureOutput();
  await diff(game, { firmware: firmware(context), frames: 3, json: true, out: join(game, "diff.png") });
  expect(JSON.parse(output.take().stdout)).toMatchObject({ same: true });
});
