/** One file that holds MicroPython and games, for a board's boot ROM. */
import { chipOf, type Profile } from "../../boards/index.ts";
import { FLASH_BASE } from "../../emulator/board/uf2.ts";
import { bytesAt, type Files, ITEM_ALIGN, itemsOf, placedFiles } from "../../emulator/image.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { kilobytes } from "../../toolchain/desktop/messages.ts";
import { BLOCK_BYTES, GAME, MAIN, MENU, SPARE_BLOCKS } from "../../toolchain/layout.ts";
import { aligned } from "../../toolchain/runs.ts";
import { type Parcel, withThumbnail } from "../../toolchain/share/parcel.ts";
import { buildMenu } from "../../toolchain/share/shelf.ts";
import { folderOf } from "../deploy/blocks.ts";
import { blocksOf, folderContents, forShelf, type Installable, launcher, shelfFolder } from "../deploy/folder.ts";
import { encodeUf2 } from "./encode.ts";
import { formatLittlefs } from "./littlefs.ts";
import type { MicroPython } from "./micropython.ts";

const ERASED = 0xff;

export interface Uf2 {
  bytes: Uint8Array;
  /** Of the board's file system. */
  usedBytes: number;
  limitBytes: number;
}

/** By folder, as `flash` would leave them. */
async function arrange(parcels: Parcel[], profile: Profile): Promise<Map<string, Installable>> {
  const games = new Map<string, Installable>();
  for (const parcel of parcels) {
    const game = { ...parcel, files: await withThumbnail(parcel) };
    if (parcels.length === 1) return games.set(GAME, game);
    games.set(shelfFolder(parcel.id), await forShelf(game));
  }
  return games.set(MENU, await forShelf(await buildMenu(profile)));
}

/** The file system's blocks. Each game's image starts at a multiple of `step`. */
function format(
  games: Map<string, Installable>,
  { fileSystem }: MicroPython,
  step: number,
): { blocks: Map<number, Uint8Array>; usedBytes: number } {
  const base = FLASH_BASE + fileSystem.first * BLOCK_BYTES;
  const files: Files = new Map([[`/${MAIN}`, launcher()]]);
  // Images fill the flash from the top.
  const images: Buffer[] = [];
  let start = fileSystem.count * BLOCK_BYTES;
  for (const [folder, game] of games) {
    const addresses = itemsOf(game.files).map((item) => {
      const space = Buffer.alloc(aligned(item.bytes.length), ERASED);
      start -= space.length;
      space.set(bytesAt(item, base + start));
      images.push(space);
      return base + start;
    });
    const gap = start - Math.floor(start / step) * step;
    images.push(Buffer.alloc(gap, ERASED));
    start -= gap;
    for (const [name, bytes] of folderContents(game, placedFiles(game.files, addresses, base))) {
      files.set(`${folder}/${name}`, bytes);
    }
    if (game.runtime) files.set(game.runtime.path, game.runtime.bytes);
  }

  const top = Math.floor(start / BLOCK_BYTES);
  const image = Buffer.concat([Buffer.alloc(start - top * BLOCK_BYTES, ERASED), ...images.reverse()]);
  const pinned = new Map<string, number>();
  for (let block = top; block < fileSystem.count; block++) {
    const path = `${folderOf(block)}/${block}`;
    files.set(path, image.subarray((block - top) * BLOCK_BYTES, (block - top + 1) * BLOCK_BYTES));
    pinned.set(path, block);
  }
  const blocks = formatLittlefs({ blockCount: fileSystem.count, files, pinned });
  return { blocks, usedBytes: (blocks.size + Math.max(0, 2 - top)) * BLOCK_BYTES };
}

/** The games must all be for one board. */
export async function buildUf2(parcels: Parcel[], microPython: MicroPython): Promise<Uf2> {
  const [{ profile }] = parcels;
  const { sectors, fileSystem } = microPython;
  const games = await arrange(parcels, profile);
  // What is spared is for saves, which take a block each if they are long, and for the next flash.
  const limitBytes = (fileSystem.count - SPARE_BLOCKS - parcels.length) * BLOCK_BYTES;
  // A game with blocks of its own leaves room for its next version when it goes, so they share blocks only if they must.
  const roomy = format(games, microPython, BLOCK_BYTES);
  const { blocks, usedBytes } = roomy.usedBytes <= limitBytes ? roomy : format(games, microPython, ITEM_ALIGN);
  if (usedBytes > limitBytes) {
    const sizes = [...games].map(
      ([folder, game]) =>
        `${kilobytes(blocksOf(game) * BLOCK_BYTES).padStart(10)}  ${folder === MENU ? "the menu" : game.name}`,
    );
    throw new UserError(
      `This does not fit in the board's flash: there is ${kilobytes(limitBytes)}, and it needs ${kilobytes(usedBytes)}.\n` +
        `${sizes.join("\n")}\nLeave out a game, or give --firmware a build with more room for files, if the board has it.`,
    );
  }
  const all = new Map(sectors);
  for (const [block, bytes] of blocks) all.set(fileSystem.first + block, bytes);
  return { bytes: encodeUf2(all, chipOf(profile)), usedBytes, limitBytes };
}
