/** A game that is ready for a board, whether it has just been built or comes from a folder that `build` wrote. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { chipOf, type Profile, parseProfile } from "../../boards/index.ts";
import type { Files } from "../../emulator/image.ts";
import { UserError } from "../desktop/errors.ts";
import { mainOf } from "../find-game.ts";
import { THUMBNAIL } from "../layout.ts";
import type { BuildFlags } from "../options.ts";
import type { Build } from "../types.ts";
import type { About } from "./about.ts";
import { GAME_ID } from "./identity.ts";
import { lineMapOf, storedLines, storeLines } from "./lines.ts";
import { screenshotOf, thumbnailOf } from "./picture.ts";

const LABEL = "sl_build.json";
const VERSION = 1;

export interface Parcel extends Pick<Build, "name" | "profile" | "files" | "lineMap" | "watchFiles"> {
  id: string;
  folderId?: string;
  title: string;
  author?: string;
  ramBytes: number;
  /** A game that names no picture gets a screenshot, which takes a moment. */
  thumbnail: Uint8Array | (() => Promise<Uint8Array>);
}

const schema = storedLines.extend({
  name: z.string().regex(/^[^/]+$/),
  id: z.string().regex(GAME_ID),
  folderId: z.string().regex(GAME_ID).optional(),
  title: z.string(),
  author: z.string().optional(),
  chip: z.string(),
  profile: z.unknown(),
  ramBytes: z.number(),
  /** The SHA-256 of each, by its name. */
  files: z.record(z.string().regex(/^[^/\\]+$/), z.string()),
});

const digest = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export function parcelOf(build: Build, about: About, ramBytes: number): Parcel {
  const { name, profile, files, lineMap } = build;
  const { id, folderId, title, author, picture } = about;
  return {
    ...{ name, id, folderId, title, author, profile, files, lineMap, ramBytes },
    watchFiles: [...build.watchFiles, ...about.watchFiles],
    thumbnail: picture ? thumbnailOf(picture, profile) : async () => thumbnailOf(await screenshotOf(build), profile),
  };
}

export async function thumbnailBytes({ thumbnail }: Parcel): Promise<Uint8Array> {
  return typeof thumbnail === "function" ? thumbnail() : thumbnail;
}

export async function withThumbnail(parcel: Parcel): Promise<Files> {
  return new Map(parcel.files).set(THUMBNAIL, await thumbnailBytes(parcel));
}

/** What a build folder holds, so that `readParcel` needs no source. */
export async function folderFiles(parcel: Parcel): Promise<Files> {
  const { name, id, folderId, title, author, profile, ramBytes, lineMap } = parcel;
  const files = await withThumbnail(parcel);
  const digests = Object.fromEntries([...files].map(([file, bytes]) => [file, digest(bytes)]));
  const fields = { name, id, folderId, title, author, chip: chipOf(profile).name, profile, ramBytes, files: digests };
  return files.set(LABEL, Buffer.from(JSON.stringify({ version: VERSION, ...fields, ...storeLines(lineMap) })));
}

/** A folder that also has a game's source counts as that. */
export function isBuildFolder(path: string): boolean {
  return [LABEL, "sl_config.mpy"].some((file) => existsSync(join(path, file))) && !mainOf(path);
}

/** Refuses the options that a built folder could only ignore. */
export function checkNotRebuilt(folder: string, options: BuildFlags & { watch?: boolean }): void {
  const flag = (["watch", "target", "native"] as const).find((name) => options[name]);
  if (flag) throw new UserError(`${folder} is built already. --${flag} needs the game's source.`);
}

/** `board` is the profile of the board that it is for, if that is known. The game takes it on, so that the board keeps it. */
export function readParcel(folder: string, board?: Profile): Parcel {
  const refuse = (problem: string): never => {
    throw new UserError(`${folder} ${problem}`);
  };
  const label = join(folder, LABEL);
  if (!existsSync(label))
    refuse(`has no ${LABEL}, so an earlier Stripline built it, or it is not whole. Build it again.`);
  const json = parseJson(new TextDecoder().decode(readFileSync(label)));
  if (Number(json?.version) > VERSION)
    refuse(`was built by a newer Stripline (format ${json?.version}). Update this one.`);
  const { chip, ...fields } = schema.safeParse(json).data ?? refuse(`has a damaged ${LABEL}. Build it again.`);
  const again = `Build it again with --board ${board?.name}+${board?.module}.`;
  if (board && chip !== chipOf(board).name) {
    refuse(`was built for the ${chip}, and this ${board.name} has the ${chipOf(board).name}. ${again}`);
  }
  const profile = parseProfile(fields.profile, label);
  const difference = board && differenceOf(profile, board);
  if (difference) refuse(`was built for ${profile.name}, ${difference}. ${again}`);

  const files: Files = new Map();
  for (const [name, expected] of Object.entries(fields.files)) {
    const bytes = existsSync(join(folder, name)) ? readFileSync(join(folder, name)) : refuse(`has lost ${name}.`);
    if (digest(bytes) !== expected)
      refuse(`has a ${name} that has changed since it was built. Build or copy it again.`);
    files.set(name, bytes);
  }
  const thumbnail = files.get(THUMBNAIL) ?? refuse(`has lost ${THUMBNAIL}.`);
  const watchFiles = [label, ...[...files.keys()].map((name) => join(folder, name))];
  files.delete(THUMBNAIL);
  return { ...fields, profile: board ?? profile, files, thumbnail, watchFiles, lineMap: lineMapOf(fields) };
}

/** A build holds its wiring. On other pins or another screen it would give no picture, or do harm. */
function differenceOf(built: Profile, board: Profile): string | undefined {
  const screen = ({ width, height, controller }: Profile): string => `${width}x${height} ${controller.toUpperCase()}`;
  if (screen(built) !== screen(board))
    return `whose screen is a ${screen(built)}, and ${board.name} has a ${screen(board)}`;
  const harmless = ["name", "init", "battery", "module"];
  const fields = (Object.keys(built) as (keyof Profile)[]).filter(
    (field) => !harmless.includes(field) && JSON.stringify(built[field]) !== JSON.stringify(board[field]),
  );
  return fields.length > 0 ? `and this board's profile, ${board.name}, differs in ${fields.join(", ")}` : undefined;
}

export function parseJson(text: string): { version?: unknown } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
