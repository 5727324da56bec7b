import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import wavefile from "wavefile";
import { loadProfile, parseProfile } from "../../boards/index.ts";
import { withTarget } from "../../device/connect.ts";
import { compareWithBoard, compareWithDump, simulate } from "../../device/diff/compare.ts";
import { readDump } from "../../device/diff/dump-file.ts";
import { comparePanel } from "../../device/diff/panel.ts";
import { Repl } from "../../device/link/repl.ts";
import { packageRoot } from "../../toolchain/desktop/paths.ts";
import { buildGame } from "../../toolchain/index.ts";
import { mpyCross } from "../../toolchain/mpy-cross.ts";
import { boardWith, buildSource } from "../board/support.ts";
import { scratch, stripline, writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { noisyGame } from "./game.ts";
import { largestStep, wavOf } from "./support.ts";

const frames = (count) => ({ buttons: new Uint8Array(count) });
const build = (extra, board = "picopad") => buildGame(noisyGame(extra), { profile: loadProfile(board) });
/** The simulator plays another effect than the board does, from frame 7 on. */
const misled = async (real) => ({ ...real, javascript: (await build("if (frame === 7) playSound(boom);")).javascript });

async function samplesOf(game, count) {
  const all = [];
  for await (const [session] of simulate(game, frames(count))) all.push(...session.samples);
  return all;
}

/** Runs a game free. Gives the comparison, and all that the speaker's pin gave. */
async function runFree(context, makeBuild, count, prepare = (_emulator, game) => game) {
  const { emulator, build: game } = await boardWith(context, makeBuild);
  const ticks = [];
  let check;
  Object.defineProperty(emulator, "onSound", {
    configurable: true,
    set: (hear) => (check = hear),
    get: () => (tick) => {
      ticks.push(tick);
      check?.(tick);
    },
  });
  context.onTestFinished(() => delete emulator.onSound);
  const found = await comparePanel(emulator, "the emulator", await prepare(emulator, game), frames(count));
  return {
    ...found,
    game,
    emulator,
    ticks,
    levels: Int16Array.from(ticks.flatMap(({ levels = [] }) => [...levels])),
  };
}

test.runIf(LARGE)(
  "diff compares samples on the virtual board and in a dump, and names the first frame that differs",
  async () => {
    const [real, dump] = [await build(), join(scratch(), "noisy.dump")];
    const wrong = await misled(real);
    const difference = {
      frame: 7,
      problem: expect.stringMatching(/^sample \d+ is -?\d+ in the simulator and -?\d+ on the board$/),
    };
    await withTarget({}, async (target) => expect(await compareWithBoard(target, real, frames(12))).toEqual({}));
    await withTarget({}, async (target) =>
      expect(await compareWithBoard(target, wrong, frames(12))).toEqual({ sound: difference }),
    );
    expect((await stripline(["dump", noisyGame(), "--frames", "8", "--out", dump])).status).toBe(0);
    await readDump(dump, async (opened) => {
      expect([...opened.frame(8).samples]).toEqual((await samplesOf(real, 8)).slice(-441));
      expect(await compareWithDump(opened, wrong, frames(8))).toEqual({ sound: difference });
    });
  },
);

test("--wav writes the run's samples, and replaces only a file like its own", async () => {
  const [game, file] = [noisyGame(), join(scratch(), "out.wav")];
  const run = () => stripline(["run", game, "--headless", "--wav", file, "--frames", "20"]);
  const master = wavOf(() => 0).toBuffer();
  writeFileSync(file, master);
  expect(await run()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("out.wav is not a WAV file such as"),
  });
  expect(new Uint8Array(readFileSync(file))).toEqual(master);
  writeFileSync(file, wavOf(() => 0, { rate: 22050 }).toBuffer());
  expect((await run()).status).toBe(0);
  const wav = new wavefile.WaveFile(readFileSync(file));
  expect(wav.fmt).toMatchObject({ audioFormat: 1, numChannels: 1, sampleRate: 22050, bitsPerSample: 16 });
  expect([...wav.getSamples()]).toEqual(await samplesOf(await build(), 20));
});

test("the pin gives the simulator's very samples while every update is on time", async (context) => {
  const { sound, speaker, game, levels } = await runFree(context, build, 25);
  expect([sound, speaker.lateFrames]).toEqual([undefined, 0]);
  expect([...levels.subarray(0, 25 * 441)]).toEqual((await samplesOf(game, 25)).map((sample) => (sample >> 6) + 512));
});

test.runIf(LARGE)("a script's pin is not vouched for, since its calls are not followed", async (context) => {
  const source = `import audiopwmio, board, picogame_game, synthio
scene, synth = picogame_game.setup()[0], synthio.Synthesizer()
audiopwmio.PWMAudioOut(board.SPEAKER).play(synth)
for frame in range(100):
    if frame == 4: synth.press(60)
    scene.refresh()`;
  const script = () => buildGame(writeGame({ "main.py": source }), { profile: loadProfile("picopad") });
  const { sound, speaker, ticks } = await runFree(context, script, 8);
  expect([sound, speaker, ticks.length > 0]).toEqual([undefined, undefined, true]);
});

test("sound runs on through a long update, collections and slow strips, and stops for a save with no step", async (context) => {
  const trials = `if (frame === 4) for (let i = 0; i < 100; i++) boxes += new Int32Array(2000 + i)[i];
    if (frame === 4) for (let i = 0; i < 4_000_000; i++) boxes = (boxes * 5 + i) & 7;
    boxes = frame === 14 ? 150 : boxes > 7 ? 1 : boxes;
    if (frame === 20) writeSave(1, new Int32Array([frame]));`;
  const { sound, speaker, ticks } = await runFree(context, () => build(trials), 26);
  expect(sound).toBeUndefined();
  expect(speaker.lateFrames).toBeGreaterThan(0);
  expect(speaker.seconds).toBeGreaterThan(26 / 50 + 0.1);
  const [stop, ...others] = ticks.flatMap(({ gap }, index) => (gap > 0 ? index : []));
  expect([others, ticks[stop - 1].levels.at(-1)]).toEqual([[], 512]);
  expect(
    largestStep(Int16Array.of(...ticks[stop - 1].levels.subarray(-4), ...ticks[stop].levels.subarray(0, 4))),
  ).toBeLessThan(20);
});

test.runIf(LARGE)("an underrun is a failure, and so is another sound on the pin", async (context) => {
  const starve = (emulator, game) => {
    const { powerOn } = emulator;
    emulator.powerOn = () => {
      delete emulator.powerOn;
      powerOn.call(emulator);
      const enter = emulator.machine.core.exceptionEntry;
      let entries = 0;
      emulator.machine.core.exceptionEntry = (exception) => {
        // The speaker's interrupt comes 8 ms late, once.
        if (exception === 16 + 11 && ++entries === 20) emulator.machine.clock.cycles += 1e6;
        enter(exception);
      };
    };
    return game;
  };
  expect((await runFree(context, build, 10, starve)).sound.problem).toMatch(
    /^there was an underrun, with no samples for \d/,
  );
  expect((await runFree(context, build, 10, (_, game) => misled(game))).sound.problem).toMatch(
    /^a level is \d+ in the simulator/,
  );
});

test("a piezo gets the twin's pulse, never longer than it takes", async (context) => {
  const { sound, ticks } = await runFree(context, () => build("", "picosystem"), 15);
  expect(sound).toBeUndefined();
  expect(new Set(ticks.map(({ period }) => period)).size).toBeGreaterThan(10);
  expect(Math.max(...ticks.map(({ high }) => high)) / 125).toSatisfy((us) => us > 90 && us <= 100);
});

test("an I2S amplifier gets all 16 bits, is enabled only meanwhile, and stops for a save", async (context) => {
  const profile = parseProfile({ version: 1, base: "sprig", speakerEnable: 2, speakerEnableOn: 0 });
  const make = () => buildGame(noisyGame("if (frame === 9) writeSave(1, new Int32Array(1));"), { profile });
  const { sound, game, levels, ticks, emulator } = await runFree(context, make, 12);
  expect(sound).toBeUndefined();
  expect([...levels.subarray(0, 7 * 441)]).toEqual(await samplesOf(game, 7));
  expect(ticks.filter(({ fade }) => fade === "in").length).toBe(1);
  await new Repl(emulator, "the emulator").reset();
  expect([emulator.machine.pio[0].machines[0].enabled, emulator.machine.gpio[2].outputValue]).toEqual([false, true]);
});

test("the board's volume scales only what reaches the pin", async (context) => {
  const quietly = async () => {
    const game = await build();
    // What a launcher does before it starts a game.
    const source = readFileSync(join(packageRoot, "firmware/python/sl_speaker.py"), "utf8");
    game.files.set("sl_speaker.mpy", await mpyCross("sl_speaker.py", `${source}\nsl_config.VOLUME = 64\n`));
    return game;
  };
  const { game, levels } = await runFree(context, quietly, 5);
  expect(levels.length).toBeGreaterThan(60);
  const expected = (await samplesOf(game, 10)).map((sample) => (sample >> 8) + 512);
  expect([...levels]).toEqual(expected.slice(0, levels.length));
});

test("a game pays for no more of sound than it uses", async () => {
  const source = (call) =>
    `import { type Canvas, tone } from "stripline";\n${call}\nexport function update() {}\nexport function draw(canvas: Canvas) { canvas.clear(0); }`;
  const games = [await buildSource(source("")), await buildSource(source("tone(440, 100);")), await build()];
  const has = (name) => games.map(({ files }) => Buffer.from(files.get("sl_engine.mpy")).includes(name));
  expect([has("speaker_open"), has("play_music")]).toEqual([
    [false, true, true],
    [false, false, true],
  ]);
  const [silent, beeping] = games.map(({ files }) => files.get("sl_engine.mpy").length);
  expect(beeping - silent).toBeLessThan(3000);
});
