import { statSync } from "node:fs";
import { buildFor } from "../build/index.ts";
import { progressBar } from "../deploy/progress.ts";
import { playedPart } from "../diff/compare.ts";
import { writeDump } from "../diff/dump-file.ts";
import { lockstepInput } from "../diff/input.ts";
import { lockstep } from "../diff/lockstep.ts";
import { withTarget } from "../link/target.ts";
import type { GameOptions, InputOptions, LinkOptions } from "../options.ts";
import { plural, printResult } from "../output.ts";

export interface DumpOptions extends GameOptions, LinkOptions, InputOptions {
  out: string;
}

export async function dump(game: string, options: DumpOptions): Promise<void> {
  const asked = lockstepInput(options);
  await withTarget(options, async (target) => {
    const { kind: source, profile } = target;
    const build = await buildFor(game, options, profile);
    const input = await playedPart(build, asked);
    const frames = input.buttons.length;
    const progress = progressBar("Dumping");
    await writeDump(options.out, { game: build.name, source, profile, input }, (add) =>
      lockstep(target, build, input, undefined, ({ number, pixels, output }) => {
        if (number === 1) progress.start(frames);
        progress.advance(1);
        if (pixels) add(pixels, output);
      }).finally(progress.stop),
    );
    printResult(
      options,
      { game: build.name, board: profile.name, source, frames, file: options.out, bytes: statSync(options.out).size },
      `Wrote ${plural(frames, "frame")} of ${build.name} to ${options.out}, as drawn on ${source}.`,
    );
  });
}
