import { beforeAll, describe, expect, test } from "vitest";
import { buttonsAsRead } from "../../boards/buttons.ts";
import { loadProfile } from "../../boards/index.ts";
import { compareWithBoard } from "../../device/diff/compare.ts";
import { Driver } from "../../scripts/highway-driver.ts";
import { Button } from "../../sdk/input/buttons.ts";
import { Saves } from "../../sim/host/saves.ts";
import { parseRecording } from "../../sim/recording.ts";
import { measureRam } from "../../toolchain/memory.ts";
import { LARGE } from "../support/large.ts";
import { built, Player, recordingOf } from "./player.ts";

const profile = loadProfile("picopad");
const recording = parseRecording(recordingOf("highway"));
let build;
beforeAll(async () => {
  build = await built("highway");
});

async function racing(options) {
  const driver = await Driver.start(build, options);
  driver.startRace();
  return driver;
}

function until(driver, done, act) {
  const limit = driver.session.frame + 15000;
  while (!done() && driver.session.frame < limit) act();
  expect(done()).toBe(true);
}

function metresIn(save) {
  const best = new Int32Array(1);
  new Saves(save).calls.loadSave(1, best);
  return best[0];
}

describe("the recorded drive", () => {
  test("has a crash, all five scenes and a game over, and saves its distance", async () => {
    const saves = [];
    const driver = await Driver.start(build, { onSave: (save) => saves.push(save) });
    const events = new Set();
    for (const mask of recording.buttons) {
      const { speed } = driver;
      driver.press(mask);
      if (mask !== 0 && speed > 50 && driver.speed === 0 && Math.abs(driver.x) > 1) events.add("crash");
      for (const caption of driver.captions) events.add(caption);
    }
    const story = ["PRESS A", "crash", "CANYON", "FOREST", "BRIDGE", "CITY", "TIME UP", "NEW RECORD"];
    expect(
      [...events].filter((event) => story.includes(event)),
      "run scripts/record-highway.ts",
    ).toEqual(story);
    expect(saves.map(metresIn)).toEqual([expect.closeTo((driver.position - 26) * 1.2, -1)]);
  });

  test("starts the same on the virtual board", async () => {
    const start = { buttons: recording.buttons.subarray(0, 300) };
    expect(await compareWithBoard({ kind: "the virtual board", profile }, build, start)).toEqual({});
  });
});

test("leaves 20 KB of the smallest heap free", async () => {
  const { usedBytes, heapBytes } = await measureRam(build);
  expect(heapBytes - usedBytes).toBeGreaterThan(20 * 1024);
});

test.runIf(LARGE)("each checkpoint raises the top speed by 20 km/h, from 260 to 420", async () => {
  const driver = await Driver.start(build);
  // The wait seeds the traffic. With this one, the driver finds a clear run in every scene.
  driver.press(0, 1);
  driver.startRace();
  const tops = [0];
  until(
    driver,
    () => driver.captions.includes("DISTANCE") || tops.length > 9,
    () => {
      const scene = Math.floor(driver.position / 1668);
      tops[tops.length - 1] = Math.max(tops.at(-1), Math.round(driver.speed / 5) * 5);
      driver.race();
      if (scene !== Math.floor(driver.position / 1668)) tops.push(0);
    },
  );
  expect(tops.slice(0, 9)).toEqual([260, 280, 300, 320, 340, 360, 380, 400, 420]);
});

test("a bend pushes the car outward, and the verge slows it", async () => {
  const driver = await racing();
  until(
    driver,
    () => driver.position > 330,
    () => driver.race(),
  );
  until(
    driver,
    () => driver.curve > 2,
    () => driver.steerTo(-0.66),
  );
  const { speed } = driver;
  until(
    driver,
    () => driver.x < -1.05,
    () => driver.press(Button.A),
  );
  for (let i = 0; i < 10; i++) driver.steerTo(-1.25);
  expect(speed).toBeGreaterThan(200);
  expect(driver.speed).toBeLessThan(150);
});

test("running into a car leaves the player slower than it, and behind it", async () => {
  const driver = await racing();
  const nearest = () => driver.cars.filter(({ ahead }) => ahead > 0).sort((a, b) => a.ahead - b.ahead)[0];
  until(
    driver,
    () => driver.speed > 250,
    () => driver.race(),
  );
  until(
    driver,
    () => driver.speed < 170,
    () => driver.steerTo(nearest().x),
  );
  expect(nearest().ahead).toBeCloseTo(3, -0.5);
  expect(Math.abs(nearest().x - driver.x)).toBeLessThan(0.5);
});

test("a pause stops everything, and the music too", async () => {
  const driver = await racing();
  driver.press(Button.A, 45);
  driver.press(Button.X);
  const picture = driver.session.hash();
  driver.press(Button.A, 100);
  expect([driver.session.hash(), driver.session.samples.some(Boolean)]).toEqual([picture, false]);
  driver.press(Button.X);
  expect(driver.speed).toBeGreaterThan(50);
});

test("a board with four buttons can pause, even in the countdown, and is told how to go on", async () => {
  const chord = buttonsAsRead(loadProfile("pico-display-2"), Button.Up | Button.Left | Button.Right);
  const player = (await Player.start("highway")).play("1 a; 20");
  player.session.step(chord);
  expect(player.play("200").misses("PAUSE", "PRESS X TO GO ON")).toEqual([]);
  player.session.step(chord);
  expect(player.sees("PAUSE")).toBe(false);
});

test("a shorter drive leaves the best distance alone", async () => {
  const earlier = new Saves();
  earlier.calls.writeSave(1, Int32Array.of(5000));
  const saves = [];
  const driver = await racing({ save: earlier.bytes, onSave: (save) => saves.push(save) });
  driver.press(Button.A, 100);
  until(
    driver,
    () => driver.captions.includes("DISTANCE"),
    () => driver.press(0),
  );
  expect(driver.captions).toContain("BEST");
  expect(saves).toEqual([]);
});
