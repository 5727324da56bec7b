/** `npx tsx scripts/picture-highway.ts` makes docs/images/highway.gif from moments of the recorded drive. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadProfile } from "../boards/index.ts";
import { GifWriter } from "../sim/picture/gif.ts";
import { parseRecording } from "../sim/recording.ts";
import { compileGame } from "../toolchain/compile.ts";
import { gamesDir, packageRoot } from "../toolchain/desktop/paths.ts";
import { Driver } from "./highway-driver.ts";

/** The segment on which each scene's clip starts. */
const CLIPS = [935, 2572, 4386, 5455, 6960];
/** As many as keep the file under 1.5 MB. */
const CLIP_FRAMES = 40;

const game = await compileGame("highway", { profile: loadProfile("picopad") });
const driver = await Driver.start(game);
const gif = new GifWriter(game.fps);
let filmed = 0;
for (const mask of parseRecording(readFileSync(join(gamesDir, "highway", "play.txt"), "utf8")).buttons) {
  driver.press(mask);
  if (driver.position >= CLIPS[Math.floor(filmed / CLIP_FRAMES)]) {
    gif.add(() => driver.session.picture());
    filmed++;
  }
}
writeFileSync(join(packageRoot, "docs", "images", "highway.gif"), gif.finish());
