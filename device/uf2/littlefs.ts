/** Writes a new littlefs file system, in version 2.1 of its format, as littlefs's SPEC.md describes it. */
import { crc32 } from "node:zlib";
import { BLOCK_BYTES, INLINE_BYTES } from "../../toolchain/layout.ts";

const VERSION = 0x00020001;
/** What MicroPython mounts it with. */
const PROGRAM_BYTES = 256;
const LIMITS = { name: 255, file: 0x7fffffff, attribute: 1022 };
/** littlefs itself goes on in a further pair of blocks when a folder fills half of one. */
const PAIR_BYTES = BLOCK_BYTES / 2;
const NO_ID = 0x3ff;
const TYPE = { file: 1, folder: 2, superblock: 0xff, pair: 0x200, inline: 0x201, list: 0x202, crc: 0x500, tail: 0x600 };

type Tag = [type: number, data: Uint8Array];
/** A name, and where its contents are. */
type Entry = [Tag, Tag];

export interface FileSystem {
  blockCount: number;
  /** By absolute path. Folders are made as they are needed. */
  files: Map<string, Uint8Array>;
  /** Files of exactly one block that must be at these blocks, by path. */
  pinned: Map<string, number>;
}

const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
const erased = (): Buffer => Buffer.alloc(BLOCK_BYTES, 0xff);

/** littlefs's order. Of two names that start alike, the longer comes first. */
function compareNames(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  return Buffer.compare(a.subarray(0, shared), b.subarray(0, shared)) || b.length - a.length;
}

/**
 * One commit. Each tag is big-endian, and is stored as its XOR with the one before.
 *
 *     | u32 revision | tag: 0, 11 bits of type, 10 of id, 10 of size | data | tag | data | ... | tag | u32 CRC |
 */
function metadataBlock(entries: Entry[], tail?: Tag): Buffer {
  const block = erased();
  let at = block.writeUInt32LE(1);
  let previous = 0xffffffff;
  const addTag = (type: number, id: number, size: number): void => {
    const tag = (type << 20) | (id << 10) | size;
    at = block.writeInt32BE(tag ^ previous, at);
    previous = tag;
  };
  const add = ([type, data]: Tag, id: number): void => {
    addTag(type, id, data.length);
    block.set(data, at);
    at += data.length;
  };
  for (const [id, entry] of entries.entries()) for (const tag of entry) add(tag, id);
  if (tail) add(tail, NO_ID);
  addTag(TYPE.crc, NO_ID, Math.ceil((at + 8) / PROGRAM_BYTES) * PROGRAM_BYTES - at - 4);
  block.writeInt32LE(~crc32(block.subarray(0, at)), at);
  return block;
}

/**
 * The blocks that are in use, by number. The others may hold anything. If the files do not fit, some numbers are past
 * `blockCount`.
 */
export function formatLittlefs({ blockCount, files, pinned }: FileSystem): Map<number, Uint8Array> {
  const blocks = new Map<number, Uint8Array>();
  const reserved = new Set(pinned.values());
  let next = 2;
  const allocate = (): number => {
    while (reserved.has(next)) next++;
    return next++;
  };

  /** Block n of a file starts with pointers to blocks n - 1, n - 2, n - 4 and so on, while that step divides n. */
  function writeFile(bytes: Uint8Array, place?: number): Tag {
    if (bytes.length <= INLINE_BYTES) return [TYPE.inline, bytes];
    const chain: number[] = [];
    for (let done = 0; done < bytes.length; ) {
      const [block, index] = [erased(), chain.length];
      let at = 0;
      for (let step = 1; index > 0 && index % step === 0; step *= 2) at = block.writeUInt32LE(chain[index - step], at);
      block.set(bytes.subarray(done, done + BLOCK_BYTES - at), at);
      done += BLOCK_BYTES - at;
      chain.push(place ?? allocate());
      blocks.set(chain[index], block);
    }
    return [TYPE.list, words(chain[chain.length - 1], bytes.length)];
  }

  /** Every pair of every folder is on one list, which is how littlefs finds the blocks that are in use. */
  const pairs: { at: number[]; entries: Entry[]; continues: boolean }[] = [];

  function writeFolder(path: string, first: number[], entries: Entry[] = []): void {
    const inside = [...files.keys()].filter((file) => file.startsWith(path));
    const names = [...new Set(inside.map((file) => file.slice(path.length).split("/")[0]))];
    const folders: [string, number[]][] = [];
    pairs.push({ at: first, entries, continues: false });
    for (const name of names.map((text) => Buffer.from(text)).sort(compareNames)) {
      const bytes = files.get(path + name);
      const pair = bytes ? [] : [allocate(), allocate()];
      if (!bytes) folders.push([`${path}${name}/`, pair]);
      const contents: Tag = bytes ? writeFile(bytes, pinned.get(path + name)) : [TYPE.pair, words(...pair)];
      const entry: Entry = [[bytes ? TYPE.file : TYPE.folder, name], contents];
      const last = pairs[pairs.length - 1];
      last.continues = [...last.entries, entry].flat().reduce((sum, [, data]) => sum + 4 + data.length, 0) > PAIR_BYTES;
      if (last.continues) pairs.push({ at: [allocate(), allocate()], entries: [entry], continues: false });
      else last.entries.push(entry);
    }
    for (const folder of folders) writeFolder(...folder);
  }

  const superblock: Entry = [
    [TYPE.superblock, Buffer.from("littlefs")],
    [TYPE.inline, words(VERSION, BLOCK_BYTES, blockCount, LIMITS.name, LIMITS.file, LIMITS.attribute)],
  ];
  writeFolder("/", [0, 1], [superblock]);
  for (const [index, { at, entries, continues }] of pairs.entries()) {
    const following = pairs[index + 1];
    blocks.set(at[0], metadataBlock(entries, following && [TYPE.tail + Number(continues), words(...following.at)]));
    // Whatever the pair's other block held could pass for a later revision.
    blocks.set(at[1], erased());
  }
  return blocks;
}
