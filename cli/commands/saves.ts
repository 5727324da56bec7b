import { existsSync, readFileSync, statSync } from "node:fs";
import { type LinkOptions, withFiles } from "../../device/connect.ts";
import type { BoardFiles } from "../../device/deploy/files.ts";
import { readShelf } from "../../device/deploy/manifest.ts";
import { assignSaves, findSave, readSaves, type Saves, writeSave } from "../../device/deploy/saves.ts";
import { isSave } from "../../sim/host/saves.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { BACKUP, SAVE } from "../../toolchain/desktop/kinds.ts";
import { note, plural } from "../../toolchain/desktop/messages.ts";
import { Outputs } from "../../toolchain/desktop/outputs.ts";
import { bundledGames, findGame } from "../../toolchain/find-game.ts";
import { readAbout } from "../../toolchain/share/about.ts";
import { isNamesake, isSameGame, type Named, ownerOf, saveName } from "../../toolchain/share/identity.ts";
import { isBuildFolder, readParcel } from "../../toolchain/share/parcel.ts";
import { findSaveHome, type SaveHome } from "../page/save-homes.ts";
import { encodeBackup, keepReplaced, readBackup } from "../share/backup.ts";
import { pick } from "../share/pick.ts";
import { readSave } from "../shared/input.ts";
import type { JsonOptions } from "../shared/options.ts";
import { printResult } from "../shared/output.ts";

type Options = LinkOptions & JsonOptions;

interface MoveOptions extends Options {
  /** A file to use in place of the simulator's own. */
  save?: string;
  /** The save on the board to use, as `list` names it. */
  slot?: string;
}

const differ = (a: Uint8Array, b: Uint8Array): boolean => Buffer.compare(a, b) !== 0;

export function list(options: Options): Promise<void> {
  return withFiles(options, async (files, source) => {
    const saves = [...(await readSaves(files))].map(([name, { length }]) => ({
      name,
      game: ownerOf(name).name,
      bytes: length,
    }));
    const lines = saves.map(({ name, bytes }) => `${String(bytes).padStart(5)} bytes  ${name}`);
    printResult(options, { source, saves }, [...lines, `${plural(saves.length, "save")} on ${source}.`].join("\n"));
  });
}

export function backup(file: string, options: Options): Promise<void> {
  const output = new Outputs(options, []).claim("saves backup", file, BACKUP);
  return withFiles(options, async (files, source) => {
    const saves = await readSaves(files);
    if (saves.size === 0) throw new UserError(`There are no saves on ${source}, so ${file} is not written.`);
    if (wouldLose(file, saves)) note(`What ${file} held is now in ${keepReplaced(readFileSync(file), BACKUP)}.`);
    output.write(encodeBackup(saves));
    const text = `Copied ${plural(saves.size, "save")} from ${source} to ${file}.`;
    printResult(options, { source, file, saves: [...saves.keys()] }, text);
  });
}

/** A backup that is damaged, or from a newer Stripline, may hold anything. */
function wouldLose(file: string, saves: Saves): boolean {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return false;
  try {
    return [...readBackup(file)].some(([name, bytes]) => differ(bytes, saves.get(name) ?? new Uint8Array()));
  } catch (error) {
    if (error instanceof UserError) return true;
    throw error;
  }
}

export function restore(file: string, options: Options): Promise<void> {
  const stored = readBackup(file);
  return withFiles(options, async (files, source) => {
    const { saves, doubts } = assignSaves(stored, await installedGames(files));
    const replaced = await put(files, saves);
    for (const [game, slots] of doubts) {
      note(
        `${saveName(game)} got no save, since it is not clear whether ${slots.join(" or ")} is its own. To give it one, ` +
          "run `stripline saves pull GAME --slot SLOT --save FILE`, and then `stripline saves push GAME --save FILE`.",
      );
    }
    const text = `Put ${plural(stored.size, "save")} from ${file} on ${source}.`;
    printResult(options, { source, file, saves: [...saves.keys()], replaced }, text);
  });
}

async function installedGames(files: BoardFiles): Promise<Named[]> {
  return (await readShelf(files)).games.map(({ game, id }) => ({ name: game, id }));
}

/** Gives the backup of what it wrote over, if that was anything else. */
async function put(files: BoardFiles, saves: Saves): Promise<string | undefined> {
  const present = await readSaves(files);
  const lost = new Map([...present].filter(([name, bytes]) => differ(bytes, saves.get(name) ?? bytes)));
  const kept = lost.size > 0 ? keepReplaced(encodeBackup(lost), BACKUP) : undefined;
  if (kept) note(`The board had other data for ${[...lost.keys()].join(", ")}. That is now in ${kept}, a backup.`);
  for (const [name, bytes] of saves) if (!present.has(name) || lost.has(name)) await writeSave(files, name, bytes);
  return kept;
}

/** The game that is meant, and the file for its save. With --save, a game on the board needs no source here. */
function locate(typed: string, { save }: MoveOptions): { game?: Named; file: string; home?: SaveHome } {
  const isBuilt = isBuildFolder(typed);
  if (save === undefined) {
    if (isBuilt) throw new UserError(`${typed} has no source for the simulator to play. Add --save FILE.`);
    const source = findGame(typed);
    const home = findSaveHome(source);
    return { game: readAbout(source), file: home.file, home };
  }
  if (isBuilt) return { game: readParcel(typed), file: save };
  const isHere = existsSync(typed) || bundledGames().includes(typed.toLowerCase());
  return { game: isHere ? readAbout(findGame(typed)) : undefined, file: save };
}

/** The name under which the board's copy of a game saves, or will once it is flashed. */
async function slotOf(files: BoardFiles, typed: string, game?: Named): Promise<Named> {
  if (!game) {
    const { game: name, id } = pick((await readShelf(files)).games, typed);
    return { name, id };
  }
  const namesakes = (await installedGames(files)).filter((each) => isNamesake(each, game));
  const own = namesakes.find((each) => isSameGame(each, game));
  if (own || namesakes.length === 0) return own ?? game;
  const slots = namesakes.map((each) => `--slot ${saveName(each)}`).join(" or ");
  throw new UserError(`The board's ${game.name} was built from another folder. If it is this game, add ${slots}.`);
}

export function pull(typed: string, options: MoveOptions): Promise<void> {
  const { game, file, home } = locate(typed, options);
  const name = game?.name ?? typed;
  const output = new Outputs(options, []).claim("--save", file, SAVE);
  return withFiles(options, async (files, board) => {
    const saves = await readSaves(files);
    const slot = options.slot ?? findSave([...saves.keys()], await slotOf(files, typed, game));
    const bytes = saves.get(slot ?? "");
    if (!bytes || !isSave(bytes)) {
      throw new UserError(
        `There is no save of ${options.slot ?? name} on ${board}. \`stripline saves list\` shows those it has.`,
      );
    }
    const old = readSave(output.path);
    const replaced = old && differ(old, bytes) ? keepReplaced(old, SAVE) : undefined;
    if (replaced) note(`${home ? "The simulator" : file} had other data. That is now in ${replaced}.`);
    home?.label();
    output.write(bytes);
    const text = `Copied the save of ${name} from ${board} to ${output.path}.`;
    printResult(options, { source: board, slot, file: output.path, replaced }, text);
  });
}

export function push(typed: string, options: MoveOptions): Promise<void> {
  const { game, file } = locate(typed, options);
  const name = game?.name ?? typed;
  const bytes = readSave(file);
  if (!bytes) throw new UserError(`${name} has no save in ${options.save ?? "the simulator"}.`);
  return withFiles(options, async (files, board) => {
    const slot = options.slot ?? saveName(await slotOf(files, typed, game));
    const known = [...(await installedGames(files)).map(saveName), ...(await readSaves(files)).keys()];
    if (options.slot && !known.includes(slot))
      throw new UserError(`There is no game or save called ${slot} on ${board}.`);
    const replaced = await put(files, new Map([[slot, bytes]]));
    printResult(
      options,
      { source: board, slot, file, replaced },
      `Copied the save of ${name} from ${file} to ${board}.`,
    );
  });
}
