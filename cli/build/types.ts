import type { Profile } from "../../firmware/profiles/index.ts";
import type { Cartridge, SourceLine } from "../../sim/types.ts";

export interface BuildOptions {
  profile: Profile;
  native?: boolean;
}

/** A game, built for one board. The simulator plays it as a Cartridge, and a board takes its files. */
export interface Build extends Cartridge {
  profile: Profile;
  /** Everything for the game's directory on the board, by file name. */
  files: Map<string, Uint8Array>;
  /** The readable source of sl_game.mpy. */
  python: string;
  /** The TypeScript line behind each line of `python`, by its number in a traceback. */
  lineMap: Map<number, SourceLine>;
  /** The files whose change makes this build stale. */
  watchFiles: string[];
  /** The compiler's warnings, formatted. */
  warnings: string[];
}
