/** What takes the room in a board's flash and RAM. */
import { moduleOf } from "../boards/chips.ts";
import { typedArrays } from "../compiler/analysis/typed-arrays.ts";
import { ENGINE, itemsOf, placedFiles } from "../emulator/image.ts";
import { type Budget, type Part, shownItems } from "../sim/core/budget.ts";
import { engineSize, STRIP_ROWS } from "../sim/engine/frame.ts";
import { kilobytes } from "./desktop/messages.ts";
import { BLOCK_BYTES, BLOCKS_PER_FOLDER, fileBlocks, SPARE_BLOCKS } from "./layout.ts";
import { blocksFor } from "./runs.ts";
import type { Build } from "./types.ts";

/** Two for each of five folders, the launcher, a manifest of some size, and what flashing needs to spare. */
const OTHER_BLOCKS = 2 * 5 + 1 + 6 + SPARE_BLOCKS;

const CODE = "the game's code";
const FILE_NAMES: Record<string, string> = {
  "sl_game.mpy": CODE,
  "sl_assets.bin": "the bitmaps of assetGroups",
};
const WHY_COPIED = {
  written: "the game writes to it",
  faster: "it is read out of order",
  asked: 'it has memory: "ram"',
};

/** Parts of one name, such as a bitmap's pixels and its palette, become one. `rest` names what they leave of `total`. */
function largestFirst(parts: Part[], total: number, rest: string): Part[] {
  const left = parts.reduce((sum, { bytes }) => sum - bytes, total);
  const byName = new Map<string, Part>();
  for (const part of [...parts, { name: rest, bytes: Number.isFinite(left) ? left : 0 }]) {
    const same = byName.get(part.name);
    byName.set(part.name, { ...part, ...same, bytes: part.bytes + (same?.bytes ?? 0) });
  }
  return [...byName.values()].filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes);
}

/** The limit is for a board that holds nothing else. */
export function flashBudget({ files, profile }: Pick<Build, "files" | "profile">): Budget {
  const inPlace = itemsOf(files).map(({ name, bytes }) => ({ name, bytes: bytes.length }));
  const ordinary = [...placedFiles(files, new Array(inPlace.length).fill(0), 0)].map(([file, { length }]) => ({
    name: FILE_NAMES[file] ?? (file.startsWith("sl_") ? "the engine" : file),
    bytes: length,
  }));
  const { fileSystemBytes } = moduleOf(profile);
  const folders = Math.ceil(fileSystemBytes / BLOCK_BYTES / BLOCKS_PER_FOLDER);
  const imageBlocks = blocksFor(inPlace.map(({ bytes }) => bytes));
  const usedBytes = ordinary.reduce((sum, { bytes }) => sum + fileBlocks(bytes), imageBlocks) * BLOCK_BYTES;
  return {
    usedBytes,
    limitBytes: fileSystemBytes - (OTHER_BLOCKS + 2 * folders) * BLOCK_BYTES,
    items: largestFirst([...inPlace, ...ordinary], usedBytes, "rounding up to blocks of 4 KB"),
  };
}

/** What a measured `usedBytes` is made of, of which `listBytes` are what the draw list has grown by. */
export function ramItems(
  { files, program, machine, width, height }: Build,
  usedBytes: number,
  listBytes: number,
): Part[] {
  const sizeOf = (name: string): number => files.get(name)?.length ?? 0;
  const copies = itemsOf(files).flatMap(({ name, bytes, copied }) =>
    copied ? { name, bytes: bytes.length, why: WHY_COPIED[copied] } : [],
  );
  const recursive = machine?.compiled.stack.recursive;
  const known = [
    { name: "the engine's hot code", bytes: sizeOf(ENGINE) },
    { name: "the strips and the draw list", bytes: engineSize(width, height, STRIP_ROWS) + listBytes },
    { name: CODE, bytes: machine?.hotBytes ?? (program ? sizeOf("sl_game.mpy") : 0) },
    { name: "the stack", bytes: machine?.stackBytes ?? 0, why: recursive && `${recursive} may lead back to itself` },
    ...copies,
    ...(program
      ? typedArrays(program).flatMap(({ name, bytes }) => (name ? { name: name.replace(/\.handle$/, ""), bytes } : []))
      : []),
  ];
  return largestFirst(
    known,
    usedBytes,
    program ? "other objects, and MicroPython's own" : "Python's modules and objects",
  );
}

/** A line for each of the largest. */
export function formatItems(items: Part[]): string {
  return shownItems(items)
    .map(({ name, bytes, why }) => `${kilobytes(bytes).padStart(10)}  ${name}${why ? `, since ${why}` : ""}`)
    .join("\n");
}
