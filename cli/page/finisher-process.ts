/** Optimises the game that the page is already playing, and measures its flash and RAM. */

import "../../toolchain/desktop/tune-v8.ts";
import { bareImage } from "../../toolchain/bare-image.ts";
import { measureBudgets } from "../../toolchain/budgets.ts";
import { compileGame } from "../../toolchain/compile.ts";
import { describeError } from "../../toolchain/desktop/errors.ts";
import { addBoardFiles } from "../../toolchain/index.ts";
import type { Job, Report } from "./finisher.ts";
import { pack } from "./html.ts";

/** The check of RAM keeps the process busy, so a report has to be on its way before that. */
function report(message: Report): Promise<unknown> {
  return new Promise((sent) => process.send?.(message, sent));
}

async function finish({ game, settings }: Job): Promise<void> {
  try {
    const compiled = await compileGame(game, settings);
    if (!compiled.script) await report({ kind: "finished", cartridge: pack(compiled) });
    const build = await addBoardFiles(compiled);
    const image = bareImage(build);
    if (image) await report({ kind: "machine", image });
    await report({ kind: "memory", ...(await measureBudgets(build, (text) => report({ kind: "warning", text }))) });
  } catch (error) {
    await report({ kind: "memory", problem: describeError(error) });
  }
}

process.on("message", finish).on("disconnect", () => process.exit());
// The server may have gone while this was loading.
if (!process.connected) process.exit();
