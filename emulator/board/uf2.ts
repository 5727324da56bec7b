import { CHIPS, type Chip } from "../../boards/chips.ts";

export const UF2_BLOCK_BYTES = 512;
export const UF2_MAGIC = [0x0a324655, 0x9e5d5157];
/** Where a block has its family. */
export const FAMILY_AT = 28;
export const FLASH_BASE = 0x10000000;
const FLASH_BYTES = 16 << 20;

class FirmwareError extends Error {
  readonly exitStatus = 2;
}

const RISC_V_FAMILY = 0xe48bff5a;

/** Of the first block and the last. A file for the RP2350 may begin with one of another family than the rest. */
export function familiesOf(file: Uint8Array): number[] {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  const blocks = Math.floor(bytes.length / UF2_BLOCK_BYTES);
  return blocks > 0 ? [0, blocks - 1].map((block) => bytes.readUInt32LE(block * UF2_BLOCK_BYTES + FAMILY_AT)) : [];
}

/** The chip that a file is for. */
export function chipOfUf2(file: Uint8Array): Chip {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  if (bytes.length < UF2_BLOCK_BYTES || bytes.readUInt32LE(0) !== UF2_MAGIC[0]) {
    throw new FirmwareError("The firmware is not a UF2 file.");
  }
  const families = familiesOf(file);
  const chip = CHIPS.find(
    ({ uf2Family, absoluteFamily }) => families.includes(uf2Family) || families[1] === absoluteFamily,
  );
  if (chip) return chip;
  throw new FirmwareError(
    families.includes(RISC_V_FAMILY)
      ? "The firmware is for the RP2350's RISC-V cores, and Stripline uses its ARM cores. Use the RPI_PICO2 file that has no RISCV in its name."
      : `The firmware is for another chip. Use MicroPython's ${CHIPS.map(({ build }) => build).join(" or ")} build.`,
  );
}

/**
 * The flash of a blank board after this file was copied to it.
 *
 *     | magic | magic | flags | address | size | block number | block count | family | data ... | magic |
 */
export function flashFromUf2(file: Uint8Array, chip: Chip = chipOfUf2(file)): Uint8Array {
  const flash = new Uint8Array(FLASH_BYTES).fill(0xff);
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const word = (block: number, index: number): number => view.getUint32(block * UF2_BLOCK_BYTES + index * 4, true);
  const blocks = Math.floor(file.length / UF2_BLOCK_BYTES);
  const family = familiesOf(file)[1] === chip.absoluteFamily ? chip.absoluteFamily : chip.uf2Family;
  // A file may also have blocks for other chips, which a boot ROM passes over.
  const isForeign = (block: number): boolean => word(block, 0) === UF2_MAGIC[0] && word(block, 7) !== family;
  const own = Array.from({ length: blocks }, (_, block) => block).filter((block) => !isForeign(block));
  if (own.length === 0) {
    throw new FirmwareError(
      `The firmware is for another chip. Use MicroPython's ${chip.build} build, for the ${chip.name}.`,
    );
  }
  if (word(own[0], 6) > own.length) throw new FirmwareError("The firmware file is cut short. Download it again.");
  for (const block of own) {
    const [offset, size] = [word(block, 3) - FLASH_BASE, word(block, 4)];
    if (
      UF2_MAGIC.some((magic, i) => word(block, i) !== magic) ||
      size > 476 ||
      offset < 0 ||
      offset + size > FLASH_BYTES
    ) {
      throw new FirmwareError("The firmware file is damaged. Download it again.");
    }
    flash.set(file.subarray(block * UF2_BLOCK_BYTES + 32, block * UF2_BLOCK_BYTES + 32 + size), offset);
  }
  return flash;
}
