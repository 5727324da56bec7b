import { compileGame } from "../build/compile.ts";
import { buildOptions } from "../build/options.ts";
import { type HeadlessOptions, runHeadless } from "../headless.ts";
import type { GameOptions } from "../options.ts";
import { note } from "../output.ts";

export async function run(game: string, options: GameOptions & HeadlessOptions): Promise<void> {
  const compiled = await compileGame(game, buildOptions(options));
  for (const warning of compiled.warnings) note(warning);
  await runHeadless(compiled, options);
}
