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
import { isBuildFolder, type Parcel, parcelOf, readParcel } from "../../toolchain/share/parcel.ts";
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

export async function compileAll(games: string[], options: BuildFlags, profile: Profile): Promise<SourceGame[]> {
  const abouts = games.map((game) => readAbout(findGame(game)));
  checkDistinct(abouts);
  const compiled: SourceGame[] = [];
  for (const [index, about] of abouts.entries()) {
    if (games.length > 1) note(`Building ${about.name}`);
    compiled.push({ about, compiled: await compileFor(games[index], options, profile) });
  }
  return compiled;
}

/** Refuses a game that no board could run. */
export async function parcelFor({ about, compiled }: SourceGame): Promise<Parcel> {
  const build = await addBoardFiles(compiled);
  const { ram, problem } = await measureBudgets(build);
  if (problem) throw new UserError(problem);
  return parcelOf(build, about, ram?.usedBytes ?? 0);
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
  for (const game of await compileAll(sources, options, profile)) parcels.push(await parcelFor(game));
  checkDistinct(parcels);
  return parcels;
}
