/** The simulator without a window: `npx tsx --expose-gc bench/headless.ts [GAME]`. Its recording plays in a loop. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileFor } from "../cli/build/compile.ts";
import { findGame } from "../cli/build/find-game.ts";
import { parseRecording } from "../sim/recording.ts";
import { startSession } from "../sim/session.ts";

const FRAMES = 100_000;
const PARTS = 5;

const [game = "highway"] = process.argv.slice(2);
const { buttons, save } = parseRecording(readFileSync(join(dirname(findGame(game).entry), "play.txt"), "utf8"));
const cartridge = await compileFor(game, {});

for (const renders of [false, true]) {
  const session = await startSession(cartridge, { save });
  console.log(`${game}, ${renders ? "rendering every frame" : "rendering no frame"}`);
  for (let part = 1; part <= PARTS; part++) {
    const before = process.cpuUsage();
    while (session.frame < (FRAMES * part) / PARTS) {
      session.step(buttons[session.frame % buttons.length]);
      if (renders) session.picture();
    }
    const { user, system } = process.cpuUsage(before);
    gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    const rate = Math.round(FRAMES / PARTS / ((user + system) / 1e6));
    const megabytes = ((heapUsed + arrayBuffers) / 2 ** 20).toFixed(1);
    console.log(`  to frame ${session.frame}: ${rate} frames a second of processor time, ${megabytes} MB in use`);
  }
}
