import { loadProfile } from "../boards/index.ts";
import type { BakeControls } from "./bake/progress.ts";
import { DEFAULT_BOARD, type TargetName } from "./targets.ts";
import type { BuildOptions } from "./types.ts";

/** How to build a game, as a user types it. */
export interface BuildFlags extends BakeControls {
  /** A profile's name or file. */
  board?: string;
  target?: TargetName;
  /** The same as the target `c`. */
  native?: boolean;
  /** The pass after which to print the IR, or "all". */
  ir?: string;
  timings?: boolean;
}

export function buildOptions({ board = DEFAULT_BOARD, target, native, signal, onBaking }: BuildFlags): BuildOptions {
  return { profile: loadProfile(board), target, native, signal, onBaking };
}
