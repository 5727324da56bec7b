/** The report's first parts, which need nothing of Stripline's on the board. */

import { join } from "node:path";
import { MODULES, type ModuleName } from "../../boards/chips.ts";
import { loadProfile } from "../../boards/index.ts";
import { kilobytes, note } from "../../toolchain/desktop/messages.ts";
import { gamesDir } from "../../toolchain/desktop/paths.ts";
import { bundledGames } from "../../toolchain/find-game.ts";
import { DEFAULT_BOARD } from "../../toolchain/targets.ts";
import { BoardFiles } from "../deploy/files.ts";
import { readShelf, type Shelf } from "../deploy/manifest.ts";
import { firmwareName, type Identity } from "../link/identity.ts";
import type { Repl } from "../link/repl.ts";
import type { Finding } from "./report.ts";

/** Its top four bits are the chip's revision. */
const CHIP_ID = 0x40000000;

async function numbers(repl: Repl, modules: string, expression: string): Promise<number[]> {
  return JSON.parse(await repl.exec(`import ${modules}\nprint(list((${expression})))`));
}

export async function checkChip(repl: Repl, identity: Identity): Promise<Finding> {
  const [revision, hz] = await numbers(repl, "machine", `machine.mem32[${CHIP_ID}]>>28&15,machine.freq()`);
  const [firmware, { machine }] = [firmwareName(identity), identity];
  const text = `${firmware}, ${machine}, chip revision ${revision}, ${hz / 1e6} MHz`;
  return { status: "ok", text, firmware, machine, revision, hz };
}

export async function checkHeap(repl: Repl, module: ModuleName): Promise<Finding> {
  const { title, heapBytes } = MODULES[module];
  const [free, used] = await numbers(repl, "gc", "gc.collect() or gc.mem_free(),gc.mem_alloc()");
  const bytes = free + used;
  const text = `${kilobytes(bytes)}, with ${kilobytes(free)} free`;
  if (bytes >= heapBytes) return { status: "ok", text, bytes, free };
  const tooBig = await gamesOver(bytes, module);
  const lines = [
    `${text}. \`stripline build\` counts on a ${title}'s ${kilobytes(heapBytes)}.`,
    tooBig.length > 0 ? `Bundled games that need more: ${tooBig.join(", ")}.` : "No bundled game needs more.",
  ];
  return { status: "note", text: lines.join("\n"), bytes, free, tooBig };
}

async function gamesOver(heapBytes: number, module: ModuleName): Promise<string[]> {
  note("This board has a small heap. Building the bundled games, to see which fit.");
  const [{ buildGame }, { measureRam }] = await Promise.all([
    import("../../toolchain/index.ts"),
    import("../../toolchain/memory.ts"),
  ]);
  const over = [];
  for (const game of bundledGames()) {
    const build = await buildGame(join(gamesDir, game), { profile: { ...loadProfile(DEFAULT_BOARD), module } });
    if ((await measureRam(build)).usedBytes > heapBytes) over.push(game);
  }
  return over;
}

export async function checkFlash(repl: Repl): Promise<{ finding: Finding; shelf: Shelf }> {
  const [block, , blocks, freeBlocks] = await numbers(repl, "os", 'os.statvfs("/")');
  const [bytes, free] = [block * blocks, block * freeBlocks];
  const shelf = await readShelf(await BoardFiles.open(repl));
  const game = shelf.games.map((each) => each.game).join(", ") || undefined;
  const verb = shelf.games.length > 1 ? "are" : "is";
  const installed = game ? `${game} ${verb} installed, for ${shelf.profile?.name}` : "No game is installed";
  const text = `${kilobytes(bytes)} for files, with ${kilobytes(free)} free. ${installed}.`;
  return { finding: { status: "ok", text, bytes, free, game }, shelf };
}
