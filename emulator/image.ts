/**
 * The flash image: what a game uses in place, without copying it to RAM. A build holds it with no addresses. Whoever
 * puts it on a board, real or virtual, chooses them. docs/formats.md describes both files.
 */
import { crc32 } from "node:zlib";

export const IMAGE = "sl_image.bin";
/** Takes the image's place on a board, and says where each item is. */
export const PLACES = "sl_places.bin";
export const ENGINE = "sl_engine.mpy";
/** Stands in for the engine if the image is damaged. */
export const RESCUE = "sl_rescue.mpy";

/** A line of the flash cache. */
export const ITEM_ALIGN = 8;
const VERSION = 1;
const IMAGE_HEADER_BYTES = 12;
const ROW_BYTES = 16;

/** Bytes that must lie together. */
export interface Item {
  /** As a user knows it. */
  name: string;
  bytes: Uint8Array;
  /** Of a baked table: its elements' typecode, as in Python's `array`. */
  typecode?: string;
  /** Why start-up copies that table to RAM, if it does. */
  copied?: "written" | "faster" | "asked";
  /** Whether the game can take it from a shelf's pack in place of the image, as toolchain/share/tables.ts describes. */
  packable?: boolean;
  /** The offsets of its own words to which its address is added. */
  pointers?: number[];
  /** The same for words in the build's other files. */
  pointersIn?: Record<string, number[]>;
}

export type Files = Map<string, Uint8Array>;

/**     | "SLIM" | u32 version | u32 size of the list | the list of items, as JSON | each item's bytes | */
export function encodeImage(items: readonly Item[]): Uint8Array {
  const list = Buffer.from(JSON.stringify(items.map((item) => ({ ...item, bytes: item.bytes.length }))));
  const header = Buffer.alloc(IMAGE_HEADER_BYTES, "SLIM");
  header.writeUInt32LE(VERSION, 4);
  header.writeUInt32LE(list.length, 8);
  return Buffer.concat([header, list, ...items.map(({ bytes }) => bytes)]);
}

/** The items of a build. */
export function itemsOf(files: Files): Item[] {
  const image = files.get(IMAGE);
  if (!image) return [];
  const file = Buffer.from(image.buffer, image.byteOffset, image.length);
  let at = IMAGE_HEADER_BYTES + file.readUInt32LE(8);
  const list: (Omit<Item, "bytes"> & { bytes: number })[] = JSON.parse(file.toString("utf8", IMAGE_HEADER_BYTES, at));
  return list.map((item) => {
    at += item.bytes;
    return { ...item, bytes: file.subarray(at - item.bytes, at) };
  });
}

function withAddress(bytes: Uint8Array, offsets: readonly number[], address: number): Uint8Array {
  const copy = Buffer.from(bytes);
  for (const at of offsets) copy.writeUInt32LE((copy.readUInt32LE(at) + address) >>> 0, at);
  return copy;
}

/** What flash must hold for an item to work at this address. */
export function bytesAt({ bytes, pointers }: Item, address: number): Uint8Array {
  return pointers ? withAddress(bytes, pointers, address) : bytes;
}

/** The size of all the items in a table of places. */
export function placedBytes(places: Buffer): number {
  let bytes = 0;
  for (let row = ROW_BYTES; row + ROW_BYTES <= places.length; row += ROW_BYTES) bytes += places.readUInt32LE(row + 4);
  return bytes;
}

/**
 * A build's files as a board has them, once its items are at these addresses. `base` is that of the file system.
 *
 *     | "SLPL" | u32 version | u32 base | 0 |
 *     | for each item: u32 address | u32 size | u32 CRC-32 | u8 typecode | u8 copied | u16 0 |
 */
export function placedFiles(files: Files, addresses: readonly number[], base: number): Files {
  const items = itemsOf(files);
  const placed = new Map(files);
  const places = Buffer.alloc(ROW_BYTES * (items.length + 1));
  places.write("SLPL");
  places.writeUInt32LE(VERSION, 4);
  places.writeUInt32LE(base, 8);
  for (const [index, item] of items.entries()) {
    const { typecode = "B", copied, pointersIn = {} } = item;
    const address = addresses[index];
    const row = [
      address,
      item.bytes.length,
      crc32(bytesAt(item, address)),
      typecode.charCodeAt(0) | (copied ? 256 : 0),
    ];
    for (const [column, word] of row.entries()) places.writeUInt32LE(word, ROW_BYTES * (index + 1) + 4 * column);
    for (const [name, offsets] of Object.entries(pointersIn)) {
      placed.set(name, withAddress(placed.get(name) as Uint8Array, offsets, address));
    }
  }
  return placed.delete(IMAGE) ? placed.set(PLACES, places) : placed;
}
