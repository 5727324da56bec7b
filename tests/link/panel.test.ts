import { expect, test } from "vitest";
import { buildFor } from "../../cli/build/index.ts";
import { diff } from "../../cli/commands/diff.ts";
import { install } from "../../cli/deploy/install.ts";
import { comparePanel } from "../../cli/diff/panel.ts";
import { withAttached } from "../../cli/link/target.ts";
import { parseRecording } from "../../sim/recording.ts";
import { scratch } from "../support/game.ts";
import { captureOutput, DOT_LINE, dotGame, firmware } from "./games.ts";

test("the road is the same for 300 frames, in lockstep and on the panel", async (context) => {
  const options = { firmware: firmware(context), frames: 300, input: "games/road/play.txt", json: true };
  const output = captureOutput();
  await diff("road", options);
  const { same, source, panelFrames } = JSON.parse(output.take().stdout);
  expect([same, source]).toEqual([true, expect.stringMatching(/emulated RP2040 \(MicroPython 1/)]);
  expect(panelFrames).toBeGreaterThan(280);
});

test("one wrong pixel on the panel is found while the game runs free, from the recording's save", async (context) => {
  const input = parseRecording("save 534c5356 0100 0100 01000000 29000000\n1\n9 right");
  const build = await buildFor(dotGame(scratch()), {});
  const { files } = await buildFor(dotGame(scratch(), { later: "0, 255, 0" }), {});
  await withAttached({ firmware: firmware(context) }, async (target) => {
    await install(target.repl, { ...build, files });
    const { pixels } = target.emulator ? await comparePanel(target.emulator, target, build, input) : {};
    expect(pixels).toMatchObject({ count: 1, first: { y: 5, board: 0x07e0 }, painter: { source: { line: DOT_LINE } } });
  });
});
