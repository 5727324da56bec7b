import { type LinkOptions, withFiles } from "../../device/connect.ts";
import { readShelf } from "../../device/deploy/manifest.ts";
import { bytesOf, removeGames } from "../../device/deploy/shelf.ts";
import { kilobytes, plural } from "../../toolchain/desktop/messages.ts";
import { BLOCK_BYTES } from "../../toolchain/layout.ts";
import { nameAmong, pick } from "../share/pick.ts";
import type { JsonOptions } from "../shared/options.ts";
import { printResult } from "../shared/output.ts";

type Options = LinkOptions & JsonOptions;

export function games(options: Options): Promise<void> {
  return withFiles(options, async (files, source) => {
    const { games: all, profile } = await readShelf(files);
    const rows = [];
    for (const shelved of all) {
      const { id, game, title = game, author } = shelved;
      rows.push({ name: nameAmong(all, shelved), id, title, author, bytes: await bytesOf(files, shelved) });
    }
    const freeBytes = (await files.freeBlocks()) * BLOCK_BYTES;
    const width = Math.max(...rows.map(({ name }) => name.length));
    const lines = rows.map(
      ({ name, title, author, bytes }) =>
        `${name.padEnd(width)}${kilobytes(bytes).padStart(9)}  ${title}${author ? `, by ${author}` : ""}`,
    );
    const total = `${plural(rows.length, "game")} on ${source}, with ${kilobytes(freeBytes)} free.`;
    printResult(options, { source, board: profile?.name, games: rows, freeBytes }, [...lines, total].join("\n"));
  });
}

export function remove(names: string[], options: Options): Promise<void> {
  return withFiles(options, async (files, source) => {
    const shelf = await readShelf(files);
    const leaving = [...new Set(names.map((name) => pick(shelf.games, name)))];
    await removeGames(files, shelf, leaving);
    const removed = leaving.map((game) => nameAmong(shelf.games, game));
    printResult(options, { source, removed }, `Removed ${removed.join(", ")} from ${source}. Saves stay on the board.`);
  });
}
