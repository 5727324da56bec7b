import type { Item } from "../../emulator/image.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { kilobytes } from "../../toolchain/desktop/messages.ts";

/** Why a build does not fit beside what a board holds. All are in bytes. */
export interface Shortage {
  needed: number;
  free: number;
  /** What the installed game holds in place, and the build does not share. */
  installed: number;
  /** If there is enough in all: the largest item, the longest free stretch, and whether that game is all that is in the way. */
  inOnePiece?: { item: Item; longest: number; fitsAlone: boolean };
}

export class NoRoom extends UserError {
  constructor(
    message: string,
    readonly shortage: Shortage,
    /** Whether the game that it would replace is all that is in the way. */
    readonly fitsAlone = false,
  ) {
    super(message);
  }
}

export function damagedInTransfer(path: string): UserError {
  return new UserError(
    `${path} does not read back from the board as it was sent. Try again; if it recurs, the board's flash may be worn out.`,
  );
}

function shortOf({ needed, free, inOnePiece }: Shortage): string {
  if (!inOnePiece) return `this needs ${kilobytes(needed)}, and ${kilobytes(free)} are free`;
  const { item, longest } = inOnePiece;
  return (
    `each picture or table must lie in one piece, and the ${kilobytes(free)} that are free are in pieces of at most ` +
    `${kilobytes(longest)}. The largest to be written is ${item.name}, of ${kilobytes(item.bytes.length)}`
  );
}

export function tooLittleFlash(shortage: Shortage): NoRoom {
  return new NoRoom(
    `The board has too little flash: ${shortOf(shortage)}. ` +
      "The installed game is as it was.\n" +
      "Delete files from the board (with mpremote or Thonny, say), or make the game smaller.",
    shortage,
  );
}

export function noRoomForBoth(shortage: Shortage, installed = 1): NoRoom {
  const [beside, unchanged, those] =
    installed > 1 ? ["ones", "games are as they were", "those games"] : ["one", "game is as it was", "that game"];
  return new NoRoom(
    `The board has too little flash for this game beside the installed ${beside}: ${shortOf(shortage)}. ` +
      `The installed ${unchanged}.\n` +
      `Add --replace to remove ${those} first. Saves and your own files stay. If the flash is then cut short, ` +
      "the board starts and asks to be flashed again.",
    shortage,
    true,
  );
}

export function noRoomOnShelf(shortage: Shortage, hasLostFormer = false): UserError {
  const state = hasLostFormer
    ? "Its former version has been removed, and its save is kept"
    : "Its games are as they were";
  return new UserError(
    `The board has too little flash for one more game: ${shortOf(shortage)}. ${state}.\n` +
      "`stripline games` shows what each takes, and `stripline remove GAME` makes room.",
  );
}

export function noRoomToVisit(shortage: Shortage): UserError {
  return new UserError(
    `The board has too little flash for this build beside the installed game: ${shortOf(shortage)}.\n` +
      "Install it first with `stripline flash --replace`. A board's only game needs no second copy.",
  );
}

export function otherFileSystem(): UserError {
  return new UserError(
    "This board's files are not in MicroPython's usual file system, littlefs on the board's own flash, so a game " +
      "cannot be read in place. Nothing was written.\n" +
      "If boot.py mounts another one at /, change that. Otherwise run `stripline setup` to install stock MicroPython.",
  );
}

export function tooLittleRam(game: string, needed: number, free: number): UserError {
  return new UserError(
    `${game} needs about ${kilobytes(needed)} of RAM, and the board has ${kilobytes(free)} free. Nothing was written.\n` +
      "Make its arrays smaller, or keep its textures in flash (docs/assets.md). `stripline build` shows what takes the room.",
  );
}

export function newerManifest(version: unknown): UserError {
  return new UserError(
    `The game on this board was put there by a newer Stripline (format ${version}). Update Stripline.`,
  );
}
