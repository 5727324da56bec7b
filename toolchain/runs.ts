/** Fits the items of a flash image into a file system's free blocks. */
import { ITEM_ALIGN } from "../emulator/image.ts";
import { BLOCK_BYTES } from "./layout.ts";

/** Blocks that follow each other. */
export type Run = [first: number, count: number];

export function runsOf(blocks: Iterable<number>): Run[] {
  const runs: Run[] = [];
  for (const block of [...new Set(blocks)].sort((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === block) last[1]++;
    else runs.push([block, 1]);
  }
  return runs;
}

/** The blocks that hold these bytes of the file system. */
export function blocksUnder(offset: number, size: number): number[] {
  const first = Math.floor(offset / BLOCK_BYTES);
  return Array.from({ length: Math.ceil((offset + size) / BLOCK_BYTES) - first }, (_, index) => first + index);
}

export const aligned = (size: number): number => Math.ceil(size / ITEM_ALIGN) * ITEM_ALIGN;

/** The blocks that items of these sizes take in one run. */
export function blocksFor(sizes: readonly number[]): number {
  return Math.ceil(sizes.reduce((sum, size) => sum + aligned(size), 0) / BLOCK_BYTES);
}

/**
 * Each item's offset in the file system, or undefined if one finds no room. Runs fill from the top, since ordinary
 * files are kept at the bottom. The largest item chooses first, and takes the shortest run that holds it.
 */
export function fitItems(sizes: readonly number[], free: Iterable<number>): number[] | undefined {
  const spaces = runsOf(free).map(([first, count]) => ({ start: first * BLOCK_BYTES, left: count * BLOCK_BYTES }));
  const offsets: number[] = [];
  for (const index of [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a])) {
    const size = aligned(sizes[index]);
    // An item that fits in the rest of a block that is begun costs nothing.
    const cost = ({ left }: { left: number }): number => (size <= left % BLOCK_BYTES ? 0 : left);
    const [space] = spaces.filter(({ left }) => left >= size).sort((a, b) => cost(a) - cost(b));
    if (!space) return undefined;
    space.left -= size;
    offsets[index] = space.start + space.left;
  }
  return offsets;
}
