import type { Chip } from "../../boards/index.ts";
import { FAMILY_AT, FLASH_BASE, familiesOf, UF2_BLOCK_BYTES, UF2_MAGIC } from "../../emulator/board/uf2.ts";
import { MARK } from "../../toolchain/desktop/kinds.ts";
import { BLOCK_BYTES } from "../../toolchain/layout.ts";

const PAGE_BYTES = 256;
const PAGES = BLOCK_BYTES / PAGE_BYTES;
const HAS_FAMILY = 0x2000;
const END_MAGIC = 0x0ab16f30;

/** Sectors of 4 KB, by their number in the flash. */
export type Sectors = Map<number, Uint8Array>;

/**
 * A UF2 file that writes these sectors, in the layout that emulator/board/uf2.ts draws. The RP2040's boot ROM erases
 * once for each 16 blocks of the file, wherever those go (erratum E14), so every sector is written whole.
 * The RP2350's would move a program into a partition, if the flash has any, so its blocks are of the absolute family.
 */
export function encodeUf2(sectors: Sectors, chip: Chip): Buffer {
  const count = sectors.size * PAGES;
  const file = Buffer.alloc(count * UF2_BLOCK_BYTES);
  let number = 0;
  for (const [sector, bytes] of [...sectors].sort(([a], [b]) => a - b)) {
    for (let offset = 0; offset < BLOCK_BYTES; offset += PAGE_BYTES, number++) {
      const block = file.subarray(number * UF2_BLOCK_BYTES, (number + 1) * UF2_BLOCK_BYTES);
      const address = FLASH_BASE + sector * BLOCK_BYTES + offset;
      const header = [...UF2_MAGIC, HAS_FAMILY, address, PAGE_BYTES, number, count, chip.absoluteFamily];
      for (const [i, word] of header.entries()) block.writeUInt32LE(word, 4 * i);
      block.set(bytes.subarray(offset, offset + PAGE_BYTES), 4 * header.length);
      block.writeUInt32LE(END_MAGIC, UF2_BLOCK_BYTES - 4);
    }
  }
  file.write(MARK, UF2_BLOCK_BYTES - 4 - MARK.length);
  return file;
}

/**
 * The same firmware, in a file that writes nothing else. One for the RP2350 begins with an absolute block for erratum E10,
 * which erases the last sector of the flash, where files lie. A file that is absolute throughout has no need of that.
 */
export function sparingFiles(uf2: Uint8Array, chip: Chip): Uint8Array {
  const [first, last] = familiesOf(uf2);
  if (first === last || first !== chip.absoluteFamily || last !== chip.uf2Family) return uf2;
  const file = Buffer.from(uf2.subarray(UF2_BLOCK_BYTES));
  for (let at = 0; at + UF2_BLOCK_BYTES <= file.length; at += UF2_BLOCK_BYTES)
    file.writeUInt32LE(first, at + FAMILY_AT);
  return file;
}

/** The sectors that hold the first `bytes` of a flash. */
export function sectorsOf(flash: Uint8Array, bytes: number): Sectors {
  const starts = Array.from({ length: Math.ceil(bytes / BLOCK_BYTES) }, (_, sector) => sector * BLOCK_BYTES);
  return new Map(starts.map((start, sector) => [sector, flash.subarray(start, start + BLOCK_BYTES)]));
}
