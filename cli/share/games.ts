/** The games that `build` is given, each compiled once for whatever is made of it. */
import { moduleOf } from "../../boards/chips.ts";
import { loadProfile, type Profile } from "../../boards/index.ts";
import { measureBudgets } from "../../toolchain/budgets.ts";
import { compileFor } from "../../toolchain/compile.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { note } from "../../toolchain/desktop/messages.ts";
import { findGame } from "../../toolchain/find-game.ts";
import { addBoardFiles } from "../../toolchain/index.ts";
import type { BuildFlags } from "../../toolchain/options.ts";
import { type About, readAbout } from "../../toolchain/share/about.ts";
import { isSameGame, type Named } from "../../toolchain/share/identity.ts";
import {
  checkNotRebuilt,
  isBuildFolder,
  type Parcel,
  parcelOf,
  readParcel,
  thumbnailBytes,
} from "../../toolchain/share/parcel.ts";
import { DEFAULT_BOARD } from "../../toolchain/targets.ts";
import type { CompiledGame } from "../../toolchain/types.ts";

export interface SourceGame {
  about: About;
  compiled: CompiledGame;
}

export function checkDistinct(games: Named[]): void {
  const twice = games.find((game, index) => games.slice(0, index).some((other) => isSameGame(game, other)));
  if (twice) throw new UserError(`${twice.name} is given twice.`);
}

/** One at a time, so that the caller can let go of each program before the next is made. */
export async function* compileEach(games: string[], options: BuildFlags, profile: Profile): AsyncGenerator<SourceGame> {
  const sources = games.map(findGame);
  const abouts = sources.map(readAbout);
  checkDistinct(abouts);
  const isScript = sources.map(({ entry }) => entry.endsWith(".py"));
  // --target is for the TypeScript games. With none of those it is a mistake, which a script's build reports.
  const forScript = isScript.every(Boolean) ? options : { ...options, target: undefined, native: undefined };
  for (const [index, about] of abouts.entries()) {
    if (games.length > 1) note(`Building ${about.name}`);
    yield { about, compiled: await compileFor(games[index], isScript[index] ? forScript : options, profile) };
  }
}

/** Refuses a game that no board could run. */
export async function parcelFor({ about, compiled }: SourceGame): Promise<Parcel> {
  const build = await addBoardFiles(compiled);
  const { ram, problem } = await measureBudgets(build);
  if (problem) throw new UserError(problem);
  const parcel = parcelOf(build, about, ram?.usedBytes ?? 0);
  return { ...parcel, thumbnail: await thumbnailBytes(parcel) };
}

/** Games that are built already set the board, if --board does not. */
export function boardFor(games: string[], { board }: BuildFlags): Profile {
  const built = games.find(isBuildFolder);
  return board === undefined && built ? readParcel(built).profile : loadProfile(board ?? DEFAULT_BOARD);
}

/** From sources and from folders that `build` wrote alike. */
export async function parcelsFor(games: string[], options: BuildFlags, profile: Profile): Promise<Parcel[]> {
  const parcels = games.filter(isBuildFolder).map((folder) => readParcel(folder, profile));
  const { title, heapBytes } = moduleOf(profile);
  const large = parcels.find(({ ramBytes }) => ramBytes > heapBytes);
  if (large) throw new UserError(`${large.name} needs more RAM than a ${title} has.`);
  const sources = games.filter((game) => !isBuildFolder(game));
  if (sources.length === 0) checkNotRebuilt(games[0], options);
  for await (const game of compileEach(sources, options, profile)) parcels.push(await parcelFor(game));
  checkDistinct(parcels);
  return parcels;
}
