/** The saves on a board. */
import { MOST_SAVE_BYTES } from "../../sim/host/saves.ts";
import { HOME, SAVES, SCRATCH } from "../../toolchain/layout.ts";
import { hadFolderOf, isNamesake, isSameGame, type Named, ownerOf, saveName } from "../../toolchain/share/identity.ts";
import type { BoardFiles } from "./files.ts";

/** By the name of each file. */
export type Saves = Map<string, Uint8Array>;

export async function readSaves(files: BoardFiles): Promise<Saves> {
  const saves: Saves = new Map();
  for (const [name, { size }] of await files.list(SAVES)) {
    // A cut can leave a half-written one.
    if (!name.endsWith(".new") && size <= MOST_SAVE_BYTES) saves.set(name, await files.read(`${SAVES}/${name}`));
  }
  return saves;
}

export async function writeSave(files: BoardFiles, name: string, bytes: Uint8Array): Promise<void> {
  for (const folder of [HOME, SAVES]) await files.makeFolder(folder);
  await files.write(SCRATCH, bytes);
  await files.rename(SCRATCH, `${SAVES}/${name}`);
}

/**
 * Which of these is a game's: its own, else one from before its folder moved or it stated an id, else one from before
 * its folder was renamed, else that of all games of its name.
 */
export function findSave(names: string[], game: Named): string | undefined {
  const fitting = names.filter((name) => (game.id ? isSameGame(ownerOf(name), game) : name === saveName(game)));
  return (
    fitting.find((name) => name === saveName(game)) ??
    fitting.find((name) => ownerOf(name).id) ??
    names.find((name) => hadFolderOf(ownerOf(name), game)) ??
    fitting[0]
  );
}

/**
 * A backup's saves, under the names that these games use. A game that was built on another computer has another id, so
 * it takes the only save of its name. `doubts` has those that could be a game's, if it got none.
 */
export function assignSaves(stored: Saves, games: Named[]): { saves: Saves; doubts: Map<Named, string[]> } {
  const [saves, doubts] = [new Map(stored), new Map<Named, string[]>()];
  const names = [...stored.keys()];
  for (const game of games) {
    const isAlone = games.filter((other) => isNamesake(other, game)).length === 1;
    const namesakes = names.filter((name) => isNamesake(ownerOf(name), game));
    const isOwned = (name: string): boolean => games.some((other) => saveName(other) === name);
    const from = findSave(names, game) ?? (isAlone && namesakes.length === 1 ? namesakes[0] : undefined);
    if (from) {
      saves.set(saveName(game), stored.get(from) as Uint8Array);
      // Left under its old id too, it would go stale, and the next backup would have two to choose from.
      if (ownerOf(from).id && !isOwned(from)) saves.delete(from);
    } else if (!namesakes.every(isOwned)) {
      doubts.set(
        game,
        namesakes.filter((name) => !isOwned(name)),
      );
    }
  }
  return { saves, doubts };
}

/**
 * Gives a game a copy of the save that it had under another id, or under none. `installed` is the version that it is
 * about to replace. Gives what is to be done once it has.
 */
export async function handOverSave(files: BoardFiles, game: Named, installed?: Named): Promise<() => Promise<void>> {
  const names = await files.names(SAVES);
  // A game that has just stated an id may find a save under it already, which is then its own.
  const inUse = installed?.id && isSameGame(installed, { name: game.name, id: game.id }) && saveName(installed);
  const from = inUse && names.includes(inUse) ? inUse : findSave(names, game);
  if (!from || from === saveName(game)) return async () => {};
  await writeSave(files, saveName(game), await files.read(`${SAVES}/${from}`));
  // One without an id, or of another name, may be another game's too.
  const isMoved = ownerOf(from).id && isNamesake(ownerOf(from), game);
  return async () => void (isMoved && (await files.call("os.remove", `${SAVES}/${from}`)));
}
