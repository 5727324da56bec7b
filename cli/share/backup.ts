/** A file that holds a board's saves. docs/formats.md describes it. */
import { join } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { sha256 } from "../../device/deploy/files.ts";
import type { Saves } from "../../device/deploy/saves.ts";
import { decodeText } from "../../sdk/bake/text.ts";
import { MOST_SAVE_BYTES } from "../../sim/host/saves.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { BACKUP, BACKUP_MARK, type FileKind } from "../../toolchain/desktop/kinds.ts";
import { Outputs } from "../../toolchain/desktop/outputs.ts";
import { parseJson } from "../../toolchain/share/parcel.ts";
import { readAtMost } from "../shared/input.ts";

const VERSION = 1;
const MOST_BYTES = 4 << 20;

const fileName = z.string().refine((name) => /^(?!\.\.?$)[^/\0]+$/.test(name) && Buffer.byteLength(name) <= 255);
const schema = z.object({
  format: z.literal(BACKUP_MARK),
  version: z.literal(VERSION),
  saves: z.array(z.object({ name: fileName, data: z.base64().max(Math.ceil(MOST_SAVE_BYTES / 3) * 4) })),
});

export function encodeBackup(all: Saves): string {
  const saves = [...all].map(([name, bytes]) => ({ name, data: Buffer.from(bytes).toString("base64") }));
  return `${JSON.stringify({ format: BACKUP_MARK, version: VERSION, saves }, undefined, 2)}\n`;
}

export function readBackup(path: string): Saves {
  const bytes = readAtMost(path, MOST_BYTES, BACKUP.noun);
  if (!bytes.includes(`"${BACKUP_MARK}"`))
    throw new UserError(`${path} is not ${BACKUP.noun}. \`stripline saves backup\` makes one.`);
  const json = parseJson(decodeText(bytes, path));
  if (Number(json?.version) > VERSION) throw new UserError(`${path} is from a newer Stripline. Update this one.`);
  const { data } = schema.safeParse(json);
  if (!data) throw new UserError(`${path} is damaged, or cut short.`);
  return new Map(data.saves.map(({ name, data: text }) => [name, Buffer.from(text, "base64")]));
}

/** Keeps what is about to be written over, in the user's data folder. Gives the file, whose name is made from its contents. */
export function keepReplaced(contents: string | Uint8Array, kind: FileKind): string {
  const name = sha256(contents).slice(0, 12) + (kind === BACKUP ? ".json" : ".sav");
  const path = join(envPaths("stripline", { suffix: "" }).data, "replaced", name);
  new Outputs({}, []).claim("saves", path, kind).write(contents);
  return path;
}
