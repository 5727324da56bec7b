/** `npx tsx bench/highway.ts FIRMWARE.uf2 [BOARD]`: Highway's recorded drive, flashed and running free, scene by scene. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withAttached } from "../device/connect.ts";
import { install } from "../device/deploy/install.ts";
import { Driver } from "../scripts/highway-driver.ts";
import { parseRecording } from "../sim/recording.ts";
import { gamesDir } from "../toolchain/desktop/paths.ts";
import { buildGame } from "../toolchain/index.ts";

const SCENES = ["coast", "canyon", "forest hills", "sunset bridge", "night city"];
const SCENE_SEGMENTS = 1668;

/** Totals so far, at the start of an update. */
interface Mark {
  cycles: number;
  slept: number;
  secondCore: number;
  shown: number;
  /** When the last of those frames started on the wire. */
  shownNanos: number;
}

const fps = (from: Mark, to: Mark): number => ((to.shown - from.shown) * 1e9) / (to.shownNanos - from.shownNanos);
const cpuPercent = (from: Mark, to: Mark): number => 100 * (1 - (to.slept - from.slept) / (to.cycles - from.cycles));
const secondPercent = (from: Mark, to: Mark): number =>
  (100 * (to.secondCore - from.secondCore)) / (to.cycles - from.cycles);

const [firmware, board] = process.argv.slice(2);
const { buttons } = parseRecording(readFileSync(join(gamesDir, "highway", "play.txt"), "utf8"));

await withAttached({ firmware, board }, async ({ kind, profile, repl, emulator }) => {
  if (!emulator) throw new Error("Give a firmware file.");
  const build = await buildGame("highway", { profile });
  let expectedSave = "";
  const onSave = (save: Uint8Array): void => {
    expectedSave = Buffer.from(save).toString("hex");
  };
  const driver = await Driver.start(build, { onSave });
  // A standing car changes few strips, which would flatter the figures.
  const sceneOf = Array.from(buttons, (mask) => {
    driver.press(mask);
    return driver.speed > 0 ? SCENES[Math.floor(driver.position / SCENE_SEGMENTS)] : undefined;
  });

  await install(repl, build);
  const marks: Mark[] = [];
  let [shown, shownNanos] = [0, 0];
  emulator.panel.onFrame = ({ startNanos }) => {
    [shown, shownNanos] = [shown + 1, startNanos];
  };
  emulator.onButtonsRead = () => {
    emulator.setButtons(buttons[marks.length] ?? 0);
    const { clock, cores } = emulator.machine;
    marks.push({ cycles: clock.cycles, slept: cores.sleptCycles, secondCore: cores.secondCycles, shown, shownNanos });
  };
  await repl.restart();
  while (marks.length <= buttons.length) emulator.run(1000);
  await repl.reset();
  const saved = await repl.exec('print(open("/stripline/saves/highway","rb").read().hex())');
  if (saved.trim() !== expectedSave) throw new Error("The board's drive did not end where the simulator's did.");

  const rows = SCENES.map((scene) => {
    const seconds = [...sceneOf.keys()]
      .filter(
        (at) =>
          at > build.fps && Array.from({ length: build.fps }, (_, i) => sceneOf[at + i]).every((s) => s === scene),
      )
      .map((at): [Mark, Mark] => [marks[at], marks[at + build.fps]]);
    const [rates, loads, secondLoads] = [fps, cpuPercent, secondPercent].map((measure) =>
      seconds.map((second) => measure(...second)),
    );
    const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
    const figures = {
      fps: mean(rates),
      "worst second": Math.min(...rates),
      "core 0 %": mean(loads),
      "its busiest second": Math.max(...loads),
      "core 1 %": mean(secondLoads),
    };
    return [
      scene,
      Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(1))])),
    ];
  });
  console.log(`${profile.name} on ${kind}`);
  console.table(Object.fromEntries(rows));
});
