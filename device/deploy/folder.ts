/** What a game's folder on a board holds, however it gets there. */
import type { Files } from "../../emulator/image.ts";
import { GAME, MANIFEST, SAVE_NOTE, SAVES } from "../../toolchain/layout.ts";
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
