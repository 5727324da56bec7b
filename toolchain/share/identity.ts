/** How a board tells games of one name apart. */
import { createHash } from "node:crypto";
import { addressOf, type GameSource, identityOf } from "../find-game.ts";

const HALF = 6;
/** littlefs allows 255 bytes, and a save is first written with ".new" after its name. */
const MOST_NAME_BYTES = 200;

/** A game that an earlier Stripline flashed has no id. */
export interface Named {
  name: string;
  id?: string;
  /** The id that its folder gives it, which it had before about.json stated one. A board does not keep this. */
  folderId?: string;
}

export const GAME_ID = /^[\da-f]{12}$/;

/** One half is from the game's path, which outlasts a new checkout, and one from its folder, which outlasts a move. */
export function gameId(game: GameSource, stated?: string): string {
  const half = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, HALF);
  return half(`${game.name}/${stated ?? addressOf(game)}`) + half(stated ?? identityOf(game));
}

/** macOS may spell an accent as a character of its own, where other systems do not. */
export function isNamesake(a: Named, b: Named): boolean {
  return saveName({ name: a.name.normalize() }) === saveName({ name: b.name.normalize() });
}

const sharesFolder = (a?: string, b?: string): boolean => !!a && !!b && a.endsWith(b.slice(HALF));
const sharesHalf = (a?: string, b?: string): boolean =>
  sharesFolder(a, b) || (!!b && !!a?.startsWith(b.slice(0, HALF)));

export function isSameGame(a: Named, b: Named): boolean {
  if (!isNamesake(a, b)) return false;
  return !a.id || !b.id || sharesHalf(a.id, b.id) || sharesHalf(a.folderId, b.id) || sharesHalf(a.id, b.folderId);
}

/** Whether `former` was built from this game's folder, whatever that was called then. */
export function hadFolderOf(former: Named, game: Named): boolean {
  return sharesFolder(former.id, game.folderId);
}

/** The name of a game's file among a board's saves. */
export function saveName({ name, id }: Named): string {
  const short = Buffer.from(name).toString("utf8", 0, MOST_NAME_BYTES);
  return id ? `${short}~${id}` : short;
}

export function ownerOf(save: string): Named {
  const [, name = save, id] = /^(.+)~([\da-f]{12})$/s.exec(save) ?? [];
  return { name, id };
}
