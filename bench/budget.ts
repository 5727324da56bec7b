/** `npx tsx bench/budget.ts FIRMWARE.uf2 [GAME...]`: the page's estimate beside `stripline bench`, over FRAMES of play. */
import { readFileSync } from "node:fs";
import { CLOCK_HZ, wireMs } from "../boards/index.ts";
import { measureGame } from "../device/bench/game.ts";
import { withAttached } from "../device/connect.ts";
import { Estimator } from "../emulator/budget/estimator.ts";
import { frameMs } from "../sim/page/cost.ts";
import { bareImage } from "../toolchain/bare-image.ts";
import { engineFile } from "../toolchain/desktop/paths.ts";
import { bundledGames } from "../toolchain/find-game.ts";
import { scriptWorkerAddress } from "../toolchain/script-worker.ts";
import { firmwareAndGames, recorded } from "./recorded.ts";
import { printHead, printRow } from "./table.ts";

const FRAMES = Number(process.env.FRAMES ?? 100);
const [firmware, games] = firmwareAndGames(bundledGames());
const ms = (cycles: number): number => (cycles * 1000) / CLOCK_HZ;

await withAttached({ firmware }, async (target) => {
  printHead("Game", "Logic", "Drawing", "From frame to frame");
  for (const game of games) {
    const { build, input, warmUp } = await recorded(game, FRAMES);
    const estimator = await Estimator.start({
      cartridge: build,
      save: input.save,
      engine: readFileSync(engineFile),
      wireMs: wireMs(build.profile, build.colorBits),
      machine: bareImage(build),
      everyStrip: true,
      scriptWorker: await scriptWorkerAddress("emulator/budget/script-worker.ts"),
    });
    const mean = { logic: 0, drawing: 0, frame: 0 };
    const frames = input.buttons.length - warmUp;
    for (let frame = 1; frame <= frames; frame++) {
      const cost = estimator.measure(warmUp + frame, input.buttons);
      mean.logic += cost.logic / frames;
      mean.drawing += cost.drawing / frames;
      mean.frame += frameMs(cost, build.fps, build.profile.cores) / frames;
    }
    const measured = await measureGame(target, build, input, 0, warmUp);
    printRow(
      `\`${game}\``,
      `${mean.logic.toFixed(2)} / ${ms(measured.logicCycles).toFixed(2)}`,
      `${mean.drawing.toFixed(2)} / ${ms(measured.drawingCycles).toFixed(2)}`,
      `${mean.frame.toFixed(1)} / ${(1000 / measured.fps).toFixed(1)}`,
    );
  }
});
