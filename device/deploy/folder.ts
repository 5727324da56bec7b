/** What a game's folder on a board holds, however it gets there. */
import { type Files, itemsOf, placedFiles } from "../../emulator/image.ts";
import { fileBlocks, GAME, INLINE_BYTES, MANIFEST, SAVE_NOTE, SAVES } from "../../toolchain/layout.ts";
import { blocksFor } from "../../toolchain/runs.ts";
import { saveName } from "../../toolchain/share/identity.ts";
import { packModules, type Runtime, splitRuntime } from "../../toolchain/share/shelf.ts";
import type { Build } from "../../toolchain/types.ts";
import { boardSource } from "../link/python.ts";
import { sha256 } from "./files.ts";
import { encodeManifest } from "./manifest.ts";

export interface Installable extends Pick<Build, "name" | "profile" | "files" | "lineMap"> {
  id?: string;
  title?: string;
  author?: string;
  /** For a game on a shelf: what `files` lacks. */
  runtime?: Runtime;
}

export const launcher = (): Buffer => Buffer.from(boardSource("launcher.py"));

export const shelfFolder = (id: string): string => `${GAME}-${id}`;

export async function forShelf(game: Installable): Promise<Installable & { runtime: Runtime }> {
  return { ...game, ...(await splitRuntime(game.files, game.profile)) };
}

/** `placed` are the game's files, once its image has its addresses. */
export function folderContents(game: Installable, placed: Files): Files {
  const { name, id, title, author, runtime } = game;
  const files = runtime ? packModules(placed, runtime) : new Map(placed);
  if (id) files.set(SAVE_NOTE, Buffer.from(`${SAVES}/${saveName(game)}`));
  // Without the profile, a manifest is usually small enough to need no block of its own.
  const profile = runtime && id ? undefined : game.profile;
  const fields = { game: name, id, title, author, profile, runtime: runtime?.path, files: [...files.keys()] };
  return files.set(MANIFEST, encodeManifest({ ...fields, launcher: sha256(launcher()) }, game.lineMap));
}

/** What a folder takes, with files of these sizes. */
export const folderBlocks = (sizes: number[]): number =>
  sizes.reduce((sum, size) => sum + (size > INLINE_BYTES ? fileBlocks(size) : 0), 2);

/** What a game's folder and its image will take. */
export function blocksOf(game: Installable): number {
  const sizes = itemsOf(game.files).map(({ bytes }) => bytes.length);
  const contents = folderContents(game, placedFiles(game.files, Array(sizes.length).fill(0), 0));
  return blocksFor(sizes) + folderBlocks([...contents.values()].map(({ length }) => length));
}
