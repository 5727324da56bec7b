/** One file that holds MicroPython and games, for a board's boot ROM. */
import { chipOf, type Profile } from "../../boards/index.ts";
import { FLASH_BASE } from "../../emulator/board/uf2.ts";
import { bytesAt, type Files, itemsOf, placedFiles } from "../../emulator/image.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { kilobytes } from "../../toolchain/desktop/messages.ts";
import { BLOCK_BYTES, GAME, MAIN, MENU, SPARE_BLOCKS } from "../../toolchain/layout.ts";
import { blocksFor, fitItems } from "../../toolchain/runs.ts";
import { type Parcel, withThumbnail } from "../../toolchain/share/parcel.ts";
import { buildMenu } from "../../toolchain/share/shelf.ts";
import { folderOf } from "../deploy/blocks.ts";
import { folderBlocks, folderContents, forShelf, type Installable, launcher, shelfFolder } from "../deploy/folder.ts";
import { encodeUf2 } from "./encode.ts";
import { formatLittlefs } from "./littlefs.ts";
import type { MicroPython } from "./micropython.ts";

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

/** The games must all be for one board. */
export async function buildUf2(parcels: Parcel[], { sectors, fileSystem }: MicroPython): Promise<Uf2> {
  const [{ profile }] = parcels;
  const base = FLASH_BASE + fileSystem.first * BLOCK_BYTES;
  const files: Files = new Map([[`/${MAIN}`, launcher()]]);
  const pinned = new Map<string, number>();
  const sizes: string[] = [];
  // Images fill the flash from the top, each game's on blocks of its own.
  let top = fileSystem.count;
  for (const [folder, game] of await arrange(parcels, profile)) {
    const items = itemsOf(game.files);
    const lengths = items.map(({ bytes }) => bytes.length);
    const numbers = Array.from({ length: blocksFor(lengths) }, (_, index) => index);
    const offsets = fitItems(lengths, numbers) as number[];
    top -= numbers.length;
    const addresses = offsets.map((offset) => base + top * BLOCK_BYTES + offset);
    const image = Buffer.alloc(numbers.length * BLOCK_BYTES, 0xff);
    for (const [index, item] of items.entries()) image.set(bytesAt(item, addresses[index]), offsets[index]);
    for (const index of numbers) {
      const path = `${folderOf(top + index)}/${top + index}`;
      files.set(path, image.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES));
      pinned.set(path, top + index);
    }
    const contents = folderContents(game, placedFiles(game.files, addresses, base));
    for (const [name, bytes] of contents) files.set(`${folder}/${name}`, bytes);
    if (game.runtime) files.set(game.runtime.path, game.runtime.bytes);
    const bytes = (numbers.length + folderBlocks([...contents.values()].map(({ length }) => length))) * BLOCK_BYTES;
    sizes.push(`${kilobytes(bytes).padStart(10)}  ${folder === MENU ? "the menu" : game.name}`);
  }

  const blocks = formatLittlefs({ blockCount: fileSystem.count, files, pinned });
  const usedBytes = (blocks.size + Math.max(0, 2 - top)) * BLOCK_BYTES;
  // What is spared is for saves, which take a block each if they are long, and for the next flash.
  const limitBytes = (fileSystem.count - SPARE_BLOCKS - parcels.length) * BLOCK_BYTES;
  if (usedBytes > limitBytes) {
    throw new UserError(
      `This does not fit in the board's flash: there is ${kilobytes(limitBytes)}, and it needs ${kilobytes(usedBytes)}.\n` +
        `${sizes.join("\n")}\nLeave out a game, or give --firmware a build with more room for files, if the board has it.`,
    );
  }
  const all = new Map(sectors);
  for (const [block, bytes] of blocks) all.set(fileSystem.first + block, bytes);
  return { bytes: encodeUf2(all, chipOf(profile)), usedBytes, limitBytes };
}
