/** The half of a build that the simulator needs. */

import { dirname, resolve } from "node:path";
import { moduleOf } from "../boards/chips.ts";
import { colorBitsFor, type Profile, profileWarnings } from "../boards/index.ts";
import { bytecode, c, compile, formatDiagnostic, optimize, Phases, thumb } from "../compiler/index.ts";
import { DEFAULT_FPS } from "../compiler/ir/index.ts";
import { emitJavaScript, type JavaScript } from "../compiler/targets/javascript/index.ts";
import { bakeIfChanged } from "./bake/cache.ts";
import { stringsInSources } from "./bake/characters.ts";
import { note } from "./desktop/messages.ts";
import { shownPath } from "./desktop/shown-path.ts";
import { findGame, type GameSource } from "./find-game.ts";
import { callDepth } from "./machine/compile.ts";
import { type BuildFlags, buildOptions } from "./options.ts";
import { readSources, slashed } from "./sources.ts";
import { tableOrigins } from "./tables.ts";
import { targetOf } from "./targets.ts";
import type { BuildOptions, CompiledGame } from "./types.ts";

export async function compileGame(game: string, options: BuildOptions): Promise<CompiledGame> {
  const { name, entry } = findGame(game);
  if (entry.endsWith(".py")) return (await import("./script.ts")).buildScript({ name, entry }, options);
  const seen = new Set<string>();
  try {
    return await compileTypeScript({ name, entry }, options, seen);
  } catch (error) {
    // The cure may be a change to any of these.
    const { watchFiles = [] } = error as { watchFiles?: string[] };
    throw Object.assign(error as Error, { watchFiles: [...new Set([...seen, ...watchFiles])] });
  }
}

async function compileTypeScript(
  { name, entry }: GameSource,
  options: BuildOptions,
  seen: Set<string>,
): Promise<CompiledGame> {
  const { profile, signal, onBaking, phases = new Phases() } = options;
  const target = targetOf(options);
  const screen = { width: profile.width, height: profile.height };
  const sources = readSources(entry, seen);
  phases.done("parse");
  const baked = await bakeIfChanged(
    sources.bakeModules.map((path) => resolve(path)),
    { screen, signal, onBaking, characters: stringsInSources(sources.gameModules) },
  );
  for (const file of baked.watchFiles) seen.add(file);
  phases.done("bake");
  const modules = new Map([...baked.modules].map(([path, module]) => [slashed(path), module]));
  const { program, warnings: found } = compile(sources, { screen, baked: modules, phases });
  const warnings = [
    ...profileWarnings(profile),
    ...new Set([...baked.warnings.values()].flat()),
    ...found.map(formatDiagnostic),
  ];
  const watchFiles = [...new Set([...sources.files.map((path) => resolve(path)), ...baked.watchFiles])];

  for (const file of sources.program.getSourceFiles().map((file) => sources.describe(file))) {
    file.path = shownPath(file, dirname(entry));
  }
  const texts = sources.gameModules.map((file) => sources.describe(file)).map(({ path, text }) => [path, text]);
  if (!options.draft) sources.withinStack(() => optimize(program, { thumb, bytecode, c }[target], phases));
  const depth =
    target === "bytecode"
      ? undefined
      : await callDepth(program, moduleOf(options.profile), options.draft ? undefined : target);
  phases.done("call depth");
  const script = withSourceMap(sources.withinStack(() => emitJavaScript(program, options.draft, depth)));
  phases.done("emit JavaScript");
  const fps = program.fps ?? DEFAULT_FPS;
  return {
    name,
    entry: resolve(entry),
    ...screen,
    fps,
    colorBits: colorBitsFor(profile, fps),
    pulseUs: profile.speakerPulseUs ?? undefined,
    javascript: script,
    sources: Object.fromEntries(texts),
    assets: baked.assets,
    profile,
    target,
    ...(options.draft ? { draft: true } : { program, origins: tableOrigins(modules.values()) }),
    watchFiles,
    warnings,
  };
}

/** Compiles a game as the command line asks, and prints its warnings. */
export async function compileFor(game: string, options: BuildFlags, profile?: Profile): Promise<CompiledGame> {
  const compiled = await compileGame(game, { ...buildOptions(options), ...(profile && { profile }) });
  for (const warning of compiled.warnings) note(warning);
  return compiled;
}

/** The map is what lets a debugger step through the TypeScript. */
function withSourceMap({ code, map }: JavaScript): string {
  const encoded = Buffer.from(JSON.stringify({ ...map, sourceRoot: "stripline://game/" })).toString("base64");
  return `${code}//# sourceURL=stripline://compiled/game.js\n//# sourceMappingURL=data:application/json;base64,${encoded}\n`;
}
