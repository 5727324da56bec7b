/** Adds, replaces and removes a board's games. Each step is one switch of one folder, so any of it may be cut. */
import { basename } from "node:path";
import { PLACES, placedBytes } from "../../emulator/image.ts";
import type { Board } from "../../sim/micropython/types.ts";
import {
  BLOCK_BYTES,
  fileBlocks,
  GAME,
  HOME,
  INCOMING,
  MAIN,
  MANIFEST,
  MENU,
  NEXT,
  RUNTIME,
  SCRATCH,
  SPARE_BLOCKS,
  THUMBNAIL,
} from "../../toolchain/layout.ts";
import { isSameGame } from "../../toolchain/share/identity.ts";
import { type Parcel, withThumbnail } from "../../toolchain/share/parcel.ts";
import { buildMenu, type Runtime } from "../../toolchain/share/shelf.ts";
import { BoardFiles, sha256 } from "./files.ts";
import { blocksOf, folderBlocks, forShelf, type Installable, shelfFolder } from "./folder.ts";
import { type Installed, type InstallOptions, install, readyFor, tidy } from "./install.ts";
import { readShelf, type Shelf, type Shelved } from "./manifest.ts";
import { NoRoom, noRoomForBoth, noRoomOnShelf } from "./problems.ts";
import { handOverSave } from "./saves.ts";

export interface PutOptions extends Omit<InstallOptions, "folder"> {
  /** Keeps the other games. */
  add?: boolean;
}

export interface Put extends Installed {
  /** The other games that the board had, and no longer has. */
  removed: Shelved[];
  /** How many it has now. */
  games: number;
  before: Shelf;
}

/** The board must be freshly reset. It is left stopped, and will start this game next. */
export async function putGame(board: Board, parcel: Parcel, { add, ...options }: PutOptions = {}): Promise<Put> {
  const files = await BoardFiles.open(board);
  await tidy(files);
  const shelf = await readShelf(files);
  const former =
    shelf.games.find(({ id }) => id === parcel.id) ??
    shelf.games.find(({ folder }) => folder === shelfFolder(parcel.id)) ??
    shelf.games.find(({ game, id }) => isSameGame({ name: game, id }, parcel));
  const others = shelf.games.filter((game) => game !== former);
  const afterwards = await handOverSave(files, parcel, former && { name: former.game, id: former.id });
  const installed = await (add ? addGame : replaceGames)(files, shelf, parcel, former, options);
  await afterwards();
  return { ...installed, removed: add ? [] : others, games: add ? others.length + 1 : 1, before: shelf };
}

type Way = (
  files: BoardFiles,
  shelf: Shelf,
  parcel: Parcel,
  former: Shelved | undefined,
  options: InstallOptions,
) => Promise<Installed>;

const replaceGames: Way = async (files, { games, menu }, parcel, former, options) => {
  // A new screenshot at every edit would be most of what is sent.
  const isKept = typeof parcel.thumbnail === "function" && former?.folder === GAME && former.files.includes(THUMBNAIL);
  const kept = isKept && (await files.names(GAME)).includes(THUMBNAIL) && (await files.read(`${GAME}/${THUMBNAIL}`));
  const isForScreen = String(former?.profile?.name) === parcel.profile.name;
  const game = { ...parcel, files: await withThumbnail(kept && isForScreen ? { ...parcel, thumbnail: kept } : parcel) };
  // The menu goes last, since it is what starts the others.
  const leaving = [...games.filter(({ folder, runtime }) => folder !== GAME || runtime), ...(menu ? [menu] : [])];
  const put = (): Promise<Installed> =>
    install(files, game, { ...options, replace: options.replace && !leaving.length });
  const installed = await put().catch(async (error) => {
    if (leaving.length === 0 || !(await isInTheWay(files, error, [...new Set([...games, ...leaving])]))) throw error;
    if (!options.replace) throw noRoomForBoth(error.shortage, games.length);
    await removeFolders(files, leaving.splice(0));
    return put();
  });
  await removeFolders(
    files,
    leaving.filter(({ folder }) => folder !== GAME),
  );
  return installed;
};

const addGame: Way = async (files, shelf, parcel, former, { replace, progress }) => {
  const game = await forShelf({ ...parcel, files: await withThumbnail(parcel) });
  const menu = await forShelf(await buildMenu(parcel.profile));
  const folder = former?.folder ?? shelfFolder(parcel.id);
  if (!shelf.menu) await checkRoom(files, [menu, game], menu.runtime);
  let hasLostFormer = false;
  try {
    await putRuntime(files, menu.runtime);
    const { keptMain } = await install(files, menu, { folder: MENU });
    const put = async (): Promise<Installed> => {
      await putRuntime(files, game.runtime);
      return install(files, game, { folder, progress });
    };
    const { changed } = await put().catch(async (error) => {
      if (!former || !(await isInTheWay(files, error, [former]))) throw error;
      if (!replace) throw noRoomForBoth(error.shortage);
      await removeFolders(files, [former]);
      hasLostFormer = true;
      return put();
    });
    await files.write(NEXT, Buffer.from(folder));
    await sweepRuntimes(files);
    return { changed, keptMain };
  } catch (error) {
    if (!(error instanceof NoRoom) || error.fitsAlone) throw error;
    await sweepRuntimes(files);
    throw noRoomOnShelf(error.shortage, hasLostFormer);
  }
};

/** So that a board does not get a menu for a game that it has no room for. */
async function checkRoom(files: BoardFiles, games: Installable[], runtime: Runtime): Promise<void> {
  const blocks = games.reduce((sum, game) => sum + blocksOf(game), fileBlocks(runtime.bytes.length) + SPARE_BLOCKS);
  const needed = blocks * BLOCK_BYTES;
  const free = (await files.freeBlocks()) * BLOCK_BYTES;
  if (needed > free) throw noRoomOnShelf({ needed, free, installed: 0 });
}

async function isInTheWay(files: BoardFiles, error: unknown, games: Shelved[]): Promise<boolean> {
  if (!(error instanceof NoRoom)) return false;
  let { free } = error.shortage;
  for (const game of games) free += await bytesOf(files, game);
  return error.fitsAlone || error.shortage.needed <= free;
}

/** The flash that removing a game would free. */
export async function bytesOf(files: BoardFiles, { folder }: Shelved): Promise<number> {
  const listed = await files.list(folder);
  const inPlace = listed.has(PLACES) ? placedBytes(await files.read(`${folder}/${PLACES}`)) : 0;
  const blocks = folderBlocks([...listed.values()].map(({ size }) => size));
  return (blocks + Math.ceil(inPlace / BLOCK_BYTES)) * BLOCK_BYTES;
}

async function putRuntime(files: BoardFiles, { path, bytes }: Runtime): Promise<void> {
  const name = path.slice(HOME.length + 1);
  if ((await files.list(HOME, name)).get(name)?.digest === sha256(bytes)) return;
  const needed = (fileBlocks(bytes.length) + SPARE_BLOCKS) * BLOCK_BYTES;
  const free = (await files.freeBlocks()) * BLOCK_BYTES;
  if (needed > free) throw noRoomOnShelf({ needed, free, installed: 0 });
  await files.makeFolder(HOME);
  await files.write(SCRATCH, bytes);
  await files.rename(SCRATCH, path);
}

async function sweepRuntimes(files: BoardFiles): Promise<void> {
  const paths = (await files.names(HOME)).map((name) => `${HOME}/${name}`).filter((path) => path.startsWith(RUNTIME));
  if (paths.length === 0) return;
  const { games, menu } = await readShelf(files);
  const used = [menu, ...games].map((game) => game?.runtime);
  for (const path of paths) if (!used.includes(path)) await files.call("os.remove", path);
}

/** Files that a game made for itself stay, and with them its folder. */
async function removeFolders(files: BoardFiles, games: Shelved[]): Promise<void> {
  for (const { folder, files: names } of games) {
    await files.makeFolder(INCOMING);
    for (const name of [MANIFEST, ...names]) await files.write(`${INCOMING}/-${name}`, new Uint8Array());
    await files.rename(INCOMING, readyFor(folder));
    await tidy(files);
    if (folder === MENU && (await files.names(HOME)).includes(basename(NEXT))) await files.call("os.remove", NEXT);
  }
  await sweepRuntimes(files);
}

/** Saves stay. With the last game go the menu and the launcher. */
export async function removeGames(files: BoardFiles, shelf: Shelf, leaving: Shelved[]): Promise<void> {
  const isLast = shelf.games.every((game) => leaving.includes(game));
  const all = isLast && shelf.menu ? [...leaving, shelf.menu] : leaving;
  await removeFolders(files, all);
  const main = isLast ? (await files.list("", MAIN)).get(MAIN) : undefined;
  if (all.some(({ launcher }) => launcher === main?.digest)) await files.call("os.remove", `/${MAIN}`);
}
