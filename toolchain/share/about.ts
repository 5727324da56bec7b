/** What a game says of itself, in about.json. docs/sharing.md describes the file. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import JSON5 from "json5";
import { z } from "zod";
import type { Picture } from "../../sdk/bake/picture.ts";
import { decodePicture } from "../../sdk/bake/png.ts";
import { decodeText, folded } from "../../sdk/bake/text.ts";
import { suggest, UserError } from "../desktop/errors.ts";
import { kilobytes } from "../desktop/messages.ts";
import { type GameSource, ownsFolder } from "../find-game.ts";
import { gameId } from "./identity.ts";

const MOST_BYTES = 64 << 10;
const MOST_PICTURE_BYTES = 16 << 20;

const line = z
  .string({ error: "must be text" })
  .transform((text) =>
    text
      .normalize()
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  )
  .pipe(z.string().min(1, "is empty").max(80, "may have at most 80 characters"));

const schema = z
  .object({
    title: line,
    author: line,
    controls: z.union([z.string(), z.record(z.string(), z.string())], {
      error: 'must be text, or pairs such as { "A": "Jump" }',
    }),
    picture: z.string({ error: "must be the path of a PNG file" }),
    id: line,
  })
  .partial();

export interface About {
  /** That of its folder, or of its file. */
  name: string;
  id: string;
  /** Its id if the file stated none. */
  folderId: string;
  title: string;
  author?: string;
  controls?: string | Record<string, string>;
  picture?: Picture;
  /** The files that all this is read from. */
  watchFiles: string[];
}

export function readAbout(game: GameSource): About {
  const file = asSpelt(join(dirname(game.entry), ownsFolder(game) ? "about.json" : `${game.name}.about.json`));
  const { title = game.name.normalize(), id, picture, ...rest } = existsSync(file) ? readFields(file) : {};
  const about = { ...rest, name: game.name, id: gameId(game, id), folderId: gameId(game), title, watchFiles: [file] };
  if (picture === undefined) return about;
  const path = asSpelt(resolve(dirname(file), picture.replaceAll("\\", "/")));
  if (!existsSync(path)) throw new UserError(`${file}: "picture" is ${picture}, but there is no file ${path}.`);
  return { ...about, picture: decodePicture(readAtMost(path, MOST_PICTURE_BYTES), path), watchFiles: [file, path] };
}

/** Finds a file as macOS would, whatever the letter case of its name and the form of its accents. */
function asSpelt(path: string): string {
  const folder = dirname(path);
  if (existsSync(path) || !existsSync(folder) || !statSync(folder).isDirectory()) return path;
  const found = readdirSync(folder).find((name) => folded(name) === folded(basename(path)));
  return found ? join(folder, found) : path;
}

function readAtMost(path: string, mostBytes: number): Buffer {
  const stats = statSync(path);
  if (stats.isFile() && stats.size <= mostBytes) return readFileSync(path);
  throw new UserError(`${path} must be a file of at most ${kilobytes(mostBytes)}.`);
}

function readFields(file: string): z.output<typeof schema> {
  const json = parse(decodeText(readAtMost(file, MOST_BYTES), file).trimEnd() || "{}", file);
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    throw new UserError(`${file}: expected an object, such as { "title": "My Game" }.`);
  }
  const known = Object.keys(schema.shape);
  const fields = new Map<string, unknown>();
  for (const [typed, value] of Object.entries(json)) {
    const key = typed.toLowerCase();
    if (!known.includes(key)) {
      throw new UserError(`${file}: there is no field ${JSON.stringify(typed)}. ${suggest(key, known, "fields")}`);
    }
    if (fields.has(key)) throw new UserError(`${file}: "${key}" is given twice.`);
    fields.set(key, value);
  }
  const { data, error } = schema.safeParse(Object.fromEntries(fields));
  if (data) return data;
  throw new UserError(error.issues.map(({ path, message }) => `${file}: "${String(path[0])}" ${message}.`).join("\n"));
}

function parse(text: string, file: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { lineNumber, message } = error as SyntaxError & { lineNumber: number };
    const problem = message.replace(/^JSON5: | at \d+:\d+$/g, "");
    throw new UserError(`${file}:${lineNumber}: this is not valid JSON (${problem}).`);
  }
}
