/** The rules by which each chip's boot ROM takes a UF2 file, from its datasheet and its published source. */
const [BLOCK, PAGE, SECTOR] = [512, 256, 4096];
const FLASH = 0x10000000;
const FAMILY = { rp2040: 0xe48bff56, absolute: 0xe48bff57, arm: 0xe48bff59, riscV: 0xe48bff5a };

export function blocksOf(file: Uint8Array): Buffer[] {
  return Array.from({ length: file.length / BLOCK }, (_, i) => Buffer.from(file.subarray(i * BLOCK, (i + 1) * BLOCK)));
}

/** The blocks that either ROM looks at. */
function* pages(blocks: Buffer[]) {
  for (const block of blocks) {
    const [magic0, magic1, flags, address, size, number, total, family] = Array.from({ length: 8 }, (_, i) =>
      block.readUInt32LE(4 * i),
    );
    if (magic0 !== 0x0a324655 || magic1 !== 0x9e5d5157 || block.readUInt32LE(508) !== 0x0ab16f30) continue;
    if ((flags & 0x2001) !== 0x2000 || size !== PAGE) continue;
    const isSound = address >= FLASH && address % PAGE === 0 && number < total;
    yield { offset: address - FLASH, number, total, family, isSound, data: block.subarray(32, 32 + PAGE) };
  }
}

function program(flash: Uint8Array, offset: number, data: Uint8Array, erases: boolean): void {
  // A chip ignores the address bits that it does not have.
  const at = offset % flash.length;
  if (erases) flash.fill(0xff, at - (at % SECTOR), at - (at % SECTOR) + SECTOR);
  for (let i = 0; i < PAGE; i++) flash[at + i] &= data[i];
}

/** An RP2040 writes the blocks, which a host may send in any order and more than once. Says whether it then restarts. */
export function drop(blocks: Buffer[], flash: Uint8Array): boolean {
  let [count, written, cleared] = [0, new Set(), new Set()];
  for (const { offset, number, total, family, isSound, data } of pages(blocks)) {
    if (family !== FAMILY.rp2040) continue;
    if (!isSound) {
      count = 0;
      continue;
    }
    if (total !== count) [count, written, cleared] = [total, new Set(), new Set()];
    if (written.has(number)) continue;
    written.add(number);
    // Erratum E14: it goes by the block's number, not its address, to know whether a sector has been erased.
    const sector = Math.floor((number * PAGE) / SECTOR);
    program(flash, offset, data, !cleared.has(sector));
    cleared.add(sector);
    if (written.size === count) return true;
  }
  return false;
}

/**
 * The same for the RP2350's first ROM, A2, which erases by address. `partition` is where the flash's partition table,
 * if it has one, puts a program.
 */
export function dropOnRp2350(blocks: Buffer[], flash: Uint8Array, partition?: { start: number; end: number }): boolean {
  let [transfer, written, cleared] = ["", new Set(), new Set()];
  let isFlashSetUp = false;
  for (const { offset, number, total, family, isSound, data } of pages(blocks)) {
    if (![FAMILY.absolute, FAMILY.arm, FAMILY.riscV].includes(family)) continue;
    const target = family === FAMILY.absolute ? undefined : partition;
    // Erratum E10: until something has been written, a flash with a partition table takes no program.
    if (target && !isFlashSetUp) continue;
    if (transfer !== `${family} ${total}`) [transfer, written, cleared] = [`${family} ${total}`, new Set(), new Set()];
    const { start = 0, end = 16 << 20 } = target ?? {};
    if (!isSound || start + offset >= end || written.has(number)) continue;
    written.add(number);
    const sector = Math.floor((start + offset) / SECTOR);
    program(flash, start + offset, data, !cleared.has(sector));
    cleared.add(sector);
    isFlashSetUp = true;
    if (written.size === total) return true;
  }
  return false;
}
