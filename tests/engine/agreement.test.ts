/** STRIPLINE_SCENARIOS sets how many to run, and STRIPLINE_CALLS a pattern of call names to concentrate on. */

import { beforeAll, describe, expect, test } from "vitest";
import { CHIPS } from "../../boards/chips.ts";
import { panelStackBytes } from "../../toolchain/firmware.ts";
import { armEngine, runOnHost } from "../support/engine.ts";
import { freeCalls, listOf, makeScenario, perform } from "./scenario.ts";
import { encodeScript } from "./script.ts";

const COUNT = Number(process.env.STRIPLINE_SCENARIOS ?? 150);
const SCENARIOS_PER_CHIP = 25;
const only = process.env.STRIPLINE_CALLS && new RegExp(process.env.STRIPLINE_CALLS);

const show = (value) => (value?.length > 24 ? `${value.slice(0, 24)}...(${value.length})` : String(value));
const describeStep = ({ call, values }) =>
  `${call.name}(${values.map((value, i) => (/canvas|bitmap|palette|tilemap/.test(call.params[i].type) ? "*" : show(value))).join("; ")})`;

/** Fails at the first step that differs, and shows the calls of its frame. */
function expectStep(seed, steps, index, actual, expected) {
  if (actual === expected) return;
  const start = steps.findLastIndex((step, i) => i <= index && step.call.name === "begin_frame");
  const context = steps.slice(Math.max(start, 0), index + 1).map(describeStep);
  expect(actual, `seed ${seed}:\n${context.join("\n")}\n`).toBe(expected);
}

describe("random and extreme calls", () => {
  let scenarios;
  beforeAll(() => {
    const full = { width: 320, height: 240, frames: 2 };
    scenarios = Array.from({ length: COUNT }, (_, seed) => makeScenario(seed, { ...(seed % 50 === 49 && full), only }));
  });

  test.skipIf(only)("reach the end of every call, and paint", () => {
    const passed = scenarios.flatMap(({ steps }) => steps.filter((step) => !step.expected.startsWith("error")));
    const names = new Set(passed.map((step) => step.call.name));
    expect(freeCalls.map((call) => call.name).filter((name) => !names.has(name))).toEqual([]);
    const frames = passed.filter((step) => step.call.name === "render_rows");
    expect(frames.filter((step) => step.expected !== "0 0").length).toBeGreaterThan(frames.length * 0.8);
  });

  test.for(CHIPS)(
    "give the twin's results, pixels and list sizes on the $name's binary, in bounded time and stack",
    (chip) => {
      let engine;
      for (const [seed, { width, height, stripRows, steps }] of scenarios.entries()) {
        // A chip takes long to make and to warm up, so each one serves until its memory could be full.
        if (seed % SCENARIOS_PER_CHIP === 0) engine = armEngine(320, 240, 8, chip);
        else {
          engine.calls.randomSeed(0);
          // The first lets the buttons go, and the second forgets that.
          for (const mask of [0, 0]) engine.calls.setButtons(mask);
        }
        const { calls, processor } = engine;
        calls.engineInit(new Uint8Array(calls.engineSize(width, height, stripRows)), width, height, stripRows);
        engine.listBytes = 0;
        let inFrame = [];
        for (const [index, { call, values, expected, list }] of steps.entries()) {
          inFrame = call.name === "begin_frame" ? [] : [...inFrame, call.name];
          // Work may grow with the screen, the text and the buffers, but never with a coordinate.
          const characters = values.find((value) => typeof value === "string")?.length ?? 0;
          processor.limit = 3_000_000 + (width * height + characters) * 1500;
          let actual;
          const stack = processor.stackUsedBy(() => {
            try {
              actual = `${perform(calls, call, values).line}; ${listOf(engine)}`;
            } catch (error) {
              actual = error.message;
            }
          });
          expectStep(seed, steps, index, actual, `${expected}; ${list}`);
          // The glue around this call takes more stack than the panel's interrupt does around its replay.
          if (call.name === "render_rows") expect(stack).toBeLessThan(panelStackBytes(inFrame));
        }
      }
    },
  );

  test("give the same on the host build, under AddressSanitizer and UBSan", () => {
    for (const [seed, scenario] of scenarios.entries()) {
      const lines = runOnHost(encodeScript(scenario));
      expect(lines).toHaveLength(scenario.steps.length);
      for (const [index, step] of scenario.steps.entries())
        expectStep(seed, scenario.steps, index, lines[index], step.expected);
    }
  });
});
