import { join } from "node:path";
import { measureBudgets } from "../../toolchain/budgets.ts";
import { claimBuildFolder } from "../../toolchain/build-folder.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { note } from "../../toolchain/desktop/messages.ts";
import { Outputs } from "../../toolchain/desktop/outputs.ts";
import { findGame } from "../../toolchain/find-game.ts";
import { buildFor } from "../../toolchain/index.ts";
import { readAbout } from "../../toolchain/share/about.ts";
import { folderFiles, parcelOf } from "../../toolchain/share/parcel.ts";
import { fileExtension } from "../share/out.ts";
import type { Uf2Options } from "../share/uf2.ts";
import { budgetFields, budgetLines } from "../shared/budgets.ts";
import { printResult } from "../shared/output.ts";

interface Options extends Uf2Options {
  web?: boolean;
  uf2?: boolean;
}

export async function build(given: string | string[], options: Options): Promise<void> {
  const games = [given].flat();
  if (options.firmware && !options.uf2) throw new UserError("--firmware is what goes into a UF2 file. Add --uf2.");
  const report = (["ir", "timings"] as const).find((name) => options[name]);
  if (report && (options.web || options.uf2)) {
    note(`--${report} does nothing with --${options.web ? "web" : "uf2"}. It reports on the build of a folder.`);
  }
  if (options.web) return (await import("../share/web.ts")).buildWeb(games, options);
  if (options.uf2) return (await import("../share/uf2.ts")).buildUf2File(games, options);
  if (games.length > 1) throw new UserError("A folder holds one game. For several, add --uf2 or --web.");
  const extension = fileExtension(options.out ?? "");
  if (extension === ".uf2") throw new UserError(`To write ${options.out}, add --uf2.`);
  if (/^\.(html?|zip)$/.test(extension)) throw new UserError(`To write ${options.out}, add --web.`);
  return buildFiles(games[0], options);
}

async function buildFiles(game: string, options: Options): Promise<void> {
  const about = readAbout(findGame(game));
  const built = await buildFor(game, options);
  const { name, profile } = built;
  const { out = join("build", name) } = options;
  const budgets = await measureBudgets(built);
  if (budgets.problem) throw new UserError(budgets.problem);
  const parcel = parcelOf(built, about, budgets.ram?.usedBytes ?? 0);
  const files = await folderFiles(parcel);
  claimBuildFolder(new Outputs(options, parcel.watchFiles), "--out", out, { ...built, files })();

  const sizes = [...files].map(([file, { length }]) => [file, length] as const).sort((a, b) => b[1] - a[1]);
  const result = { game: name, board: profile.name, out, files: Object.fromEntries(sizes), ...budgetFields(budgets) };
  printResult(options, result, [`Built ${name} for ${profile.name} in ${out}`, ...budgetLines(budgets)].join("\n"));
}
