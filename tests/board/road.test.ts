/** The main job, on official firmware: the road, flashed through a serial port, running free, and measured. */
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { bench } from "../../cli/commands/bench.ts";
import { flash } from "../../cli/commands/flash.ts";
import { Emulator } from "../../emulator/board/index.ts";
import { virtualBoard } from "../../emulator/virtual.ts";
import { Button } from "../../sdk/input/buttons.ts";
import { buildFor } from "../../toolchain/index.ts";
import { captureOutput, firmware } from "../link/games.ts";
import { LARGE } from "../support/large.ts";
import { servePort } from "../support/terminal.ts";
import { boardWith, buildPython, counting, frameNumbers, playFree, simulatorLooks } from "./support.ts";

test.runIf(LARGE)(
  "flashed through a pseudo-terminal, it starts at power-on, and the pins steer it",
  async (context) => {
    const emulator = new Emulator(readFileSync(firmware(context)));
    const port = await servePort(emulator);
    onTestFinished(() => port.close());
    captureOutput();
    await flash("road", { board: "picopad", port: port.path });
    await emulator.close();

    emulator.powerOn();
    const build = await buildFor("road", {});
    const buttons = new Uint8Array(60).fill(Button.Left | Button.A, 10).fill(Button.Right, 30);
    const { frames } = playFree(emulator, buttons);
    expect((await frameNumbers(build, buttons, frames)).slice(0, 58)).toEqual(counting(58));
    expect(await simulatorLooks(build, new Uint8Array(60))).not.toContain(frames[20].look);
  },
);

test.runIf(LARGE)("bench gives 48 fps or more with late interrupts too, and nothing allocated", async (context) => {
  const output = captureOutput();
  await bench("road", { firmware: firmware(context), frames: 60, latency: 100, json: true });
  const result = JSON.parse(output.take().stdout);
  expect(result).toMatchObject({ width: 320, height: 240, colorBits: 16, spiHz: 62_500_000, bytesPerFrame: 0 });
  for (const fps of [result.fps, result.withLatency.fps]) expect(Math.abs(fps - 50)).toBeLessThan(2);
  expect(result.slowestStrip.microseconds).toBeGreaterThan(result.drawingCycles / 125 / 30);
  expect(result.flashCycles).toBeGreaterThan(0);
  expect(result.flashCycles).toBeLessThan(result.logicCycles);
  // Seen from outside and counted by the driver, the processor's load is the same.
  const both = result.cpuPercent + result.secondCorePercent;
  expect(Math.abs(both - (result.logicCycles + result.drawingCycles) / 25_000)).toBeLessThan(2);
  expect(result.secondCorePercent).toBeGreaterThan((0.8 * result.drawingCycles) / 25_000);
});

test("an empty game has 185 KB of heap, and no less than the virtual board says", async (context) => {
  const source = `import gc, sys
def update():
    gc.collect()
    print("free", gc.mem_free(), sys.implementation.version[1], "end")`;
  const { build, repl } = await boardWith(context, () => buildPython(source, undefined, 16, { hot: [], cold: [] }));
  const [, free, minor] = /free (\d+) (\d+)/.exec(await repl.channel.through("end", 5000)).map(Number);
  const board = await virtualBoard(build.files, "/game");
  await board.exec(
    'import sys\nsys.path.insert(0, "/game")\nimport sl_lockstep\nsl_lockstep.run("/game", None, lambda: -1)',
  );
  const promised = await board.freeHeap();
  // MicroPython 1.24.1 has 12 KB less to give.
  expect(free).toBeGreaterThanOrEqual((minor === 24 ? 173 : 185) * 1024);
  expect(promised).toBeLessThanOrEqual(free);
  if (minor === 24) expect(promised).toBeGreaterThan(free - 3000);
});
