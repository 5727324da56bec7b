import { basename } from "node:path";
import { z } from "zod";
import type { LineMap } from "../../compiler/targets/python/traceback.ts";
import { GAME, HOME, MANIFEST, MENU, SETTINGS } from "../../toolchain/layout.ts";
import { storedLines, storeLines } from "../../toolchain/share/lines.ts";
import { parseJson } from "../../toolchain/share/parcel.ts";
import type { BoardFiles } from "./files.ts";
import { newerManifest } from "./problems.ts";

/** A game on a shelf has the later one. An earlier Stripline would put in a menu that cannot read its pack. */
const [ALONE, VERSION] = [2, 3];

const schema = storedLines.extend({
  /** Version 1 has a profile, and none of the other optional fields. */
  version: z.literal([1, ALONE, VERSION]),
  game: z.string(),
  id: z.string().optional(),
  title: z.string().optional(),
  author: z.string().optional(),
  /** The menu has it for the games of a shelf. */
  profile: z.looseObject({ name: z.string() }).optional(),
  /** The path of the pack that has the rest of its modules. */
  runtime: z.string().optional(),
  /** The files in its folder that are ours to remove. */
  files: z.array(z.string()),
  /** The digest of the main.py that came with the game. */
  launcher: z.string(),
});

export type Manifest = z.output<typeof schema>;
export type Shelved = Manifest & { folder: string };

export interface Shelf {
  games: Shelved[];
  menu?: Shelved;
  /** The one that the board remembers. */
  profile?: Manifest["profile"];
}

export function encodeManifest(fields: Omit<Manifest, "version" | "sources" | "lines">, lineMap: LineMap): Uint8Array {
  const version = fields.runtime ? VERSION : ALONE;
  return Buffer.from(JSON.stringify({ version, ...fields, ...storeLines(lineMap) } satisfies Manifest));
}

/** What the board says of a game. A damaged manifest counts as none, so that flashing mends it. */
export async function readManifest(files: BoardFiles, folder = GAME): Promise<Manifest | undefined> {
  if (!(await files.names(folder)).includes(MANIFEST)) return undefined;
  const json = parseJson((await files.read(`${folder}/${MANIFEST}`)).toString());
  if (Number(json?.version) > VERSION) throw newerManifest(json?.version);
  return schema.safeParse(json).data;
}

/** The folders of the games and the menu, whatever they hold. */
export async function gameFolders(files: BoardFiles): Promise<string[]> {
  return (await files.names(HOME)).map((name) => `${HOME}/${name}`).filter((path) => path.startsWith(GAME));
}

/** Every game on a board, in the menu's order. */
export async function readShelf(files: BoardFiles): Promise<Shelf> {
  const found: Shelved[] = [];
  for (const folder of await gameFolders(files)) {
    const manifest =
      (await readManifest(files, folder)) ?? (folder === GAME ? undefined : await guessAt(files, folder));
    if (manifest) found.push({ ...manifest, folder });
  }
  const key = ({ title, game }: Shelved): string => (title ?? game).toLowerCase();
  const games = found.filter(({ folder }) => folder !== MENU).sort((a, b) => (key(a) < key(b) ? -1 : 1));
  const menu = found.find(({ folder }) => folder === MENU);
  return { games, menu, profile: (menu ?? games.find(({ profile }) => profile))?.profile };
}

/** Enough of a shelf's damaged manifest for its game to be removed. */
async function guessAt(files: BoardFiles, folder: string): Promise<Manifest | undefined> {
  const ours = (await files.names(folder)).filter((name) => name.startsWith("sl_"));
  if (ours.length === 0 && folder !== MENU) return undefined;
  return { version: VERSION, game: folder.slice(HOME.length + 1), files: ours, launcher: "", sources: [], lines: [] };
}

/** The game that was started last. */
export async function readRunning(files: BoardFiles): Promise<{ game?: Shelved; hasMenu: boolean }> {
  const { games } = await readShelf(files);
  if (games.length < 2) return { game: games[0], hasMenu: false };
  const settings = (await files.names(HOME)).includes(basename(SETTINGS)) ? String(await files.read(SETTINGS)) : "";
  return { game: games.find(({ folder }) => settings.includes(JSON.stringify(folder))), hasMenu: true };
}
