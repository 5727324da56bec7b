/** Tables that start-up copies to RAM need not lie in flash as they are, so a shelf keeps them deflated in its packs. */
import { encodeImage, type Files, IMAGE, itemsOf } from "../../emulator/image.ts";

export const TABLES = "sl_tables";

/**
 * Moves those tables from a build's image to one file. firmware/shelf/sl_tables.py reads it.
 *
 *     | u32 count | u32 size of the data | for each table: u32 its number in the image, u32 size, u32 typecode |
 *     | the data: each table, padded to whole words |
 */
export function separateTables(build: Files): Files {
  const items = itemsOf(build);
  const tables = [...items.entries()].filter(([, { packable }]) => packable);
  if (tables.length === 0) return new Map(build);
  const rows = tables.flatMap(([number, { bytes, typecode = "B" }]) => [number, bytes.length, typecode.charCodeAt(0)]);
  const data = Buffer.concat(tables.flatMap(([, { bytes }]) => [bytes, new Uint8Array(-bytes.length & 3)]));
  return new Map(build)
    .set(IMAGE, encodeImage(items.filter(({ packable }) => !packable)))
    .set(TABLES, Buffer.concat([new Uint8Array(Uint32Array.of(tables.length, data.length, ...rows).buffer), data]));
}
