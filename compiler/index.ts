/** The front end: from TypeScript sources to the typed IR. */
import type { BakedModule } from "./baked.ts";
import type { Diagnostic } from "./diagnostics.ts";
import type { Program } from "./ir/index.ts";
import type { Screen } from "./source/constants.ts";
import type { Sources } from "./source/sources.ts";

export { CompileError, type Diagnostic, formatDiagnostic } from "./diagnostics.ts";
export { Sources } from "./source/sources.ts";

export interface CompileOptions {
  screen: Screen;
  /** The exports of each of `Sources.bakeModules`, under that path. */
  baked?: ReadonlyMap<string, BakedModule>;
  /** Exports every function and class of the entry module, in place of a game's `update` and `draw`. */
  library?: boolean;
}

export interface Compiled {
  program: Program;
  warnings: Diagnostic[];
}

/** Throws a CompileError that holds all the errors. */
export function compile(sources: Sources, options: CompileOptions): Compiled {
  throw new Error(`Cannot yet lower ${sources.entry.fileName} for ${options.screen.width} pixels.`);
}
