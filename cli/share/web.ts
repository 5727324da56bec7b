/** `build --web`: a game's page or an arcade of several, as files or as one zip file. */
import { basename, dirname, join, parse } from "node:path";
import { zipSync } from "fflate";
import type { Budgets } from "../../sim/core/budget.ts";
import { measureBudgets } from "../../toolchain/budgets.ts";
import { asUserError, UserError } from "../../toolchain/desktop/errors.ts";
import { MARK, PAGE, UF2, ZIP } from "../../toolchain/desktop/kinds.ts";
import { kilobytes, note } from "../../toolchain/desktop/messages.ts";
import { Outputs } from "../../toolchain/desktop/outputs.ts";
import { addBoardFiles } from "../../toolchain/index.ts";
import { isBuildFolder, type Parcel } from "../../toolchain/share/parcel.ts";
import { screenshotOf } from "../../toolchain/share/picture.ts";
import type { CompiledGame } from "../../toolchain/types.ts";
import { publishedHtml } from "../page/html.ts";
import { budgetFields, budgetLines } from "../shared/budgets.ts";
import { printResult } from "../shared/output.ts";
import { boardFor, compileEach, parcelFor, type SourceGame } from "./games.ts";
import { aboutSection, arcadeHtml, type Download, type Listed } from "./markup.ts";
import { fileExtension, linkableName } from "./out.ts";
import { makeUf2, microPythonFor, type Uf2Options } from "./uf2.ts";

const INDEX = "index.html";
/** Of a zip entry's extra field. Readers pass over one that they do not know. */
const MARK_FIELD = 0x4c53;

/** By name. The first is the page to open. */
type Site = Map<string, Uint8Array>;

type Shown = SourceGame & Pick<Listed, "picture">;

export async function buildWeb(names: string[], options: Uf2Options & { uf2?: boolean }): Promise<void> {
  const built = names.find(isBuildFolder);
  if (built) throw new UserError(`${built} has only a board's files. --web needs the game's source.`);
  const board = boardFor(names, options);
  const microPython = options.uf2 ? microPythonFor(board, options) : undefined;
  const profile = microPython?.profile ?? board;
  const extension = fileExtension(options.out ?? "");
  if (extension === ".uf2") throw new UserError("With --web, --out names a folder, an .html or a .zip file.");
  const isArcade = names.length > 1;
  const games: Shown[] = [];
  const parcels: Parcel[] = [];
  for await (const { about, compiled } of compileEach(names, options, profile)) {
    const picture = about.picture ?? (isArcade ? await screenshotOf(compiled) : undefined);
    if (microPython) parcels.push(await parcelFor({ about: { ...about, picture }, compiled }));
    // Only a single game's program is needed again, for its budgets.
    games.push({ about, picture, compiled: isArcade ? { ...compiled, program: undefined } : compiled });
  }

  const name = isArcade ? "arcade" : games[0].about.name.normalize();
  const { out = join("build", name) } = options;
  const [isPage, isZip] = [/^\.html?$/.test(extension), extension === ".zip"];
  const front = isPage ? basename(out) : isZip || isArcade || microPython ? INDEX : `${name}.html`;
  const pathOf = (file: string): string => (isZip ? out : join(isPage ? dirname(out) : out, file));

  const file = `${linkableName(isPage ? parse(out).name : name)}.uf2`;
  const uf2 = microPython && (await makeUf2(parcels, microPython, isZip ? `${file} in ${out}` : pathOf(file)));
  const download = uf2 && { file, bytes: uf2.bytes.length, profile, games: games.length };
  const site = isArcade ? await arcadeOf(games, front, download) : new Map([[front, await pageOf(games[0], download)]]);
  if (uf2) site.set(file, uf2.bytes);

  const read = games.flatMap(({ about, compiled }) => [...about.watchFiles, ...compiled.watchFiles]);
  const outputs = new Outputs(options, read);
  const writes = isZip
    ? [{ output: outputs.claim("--out", out, ZIP), contents: zipOf(site) }]
    : [...site].map(([each, contents]) => ({
        output: outputs.claim("--out", pathOf(each), each === file ? UF2 : PAGE),
        contents,
      }));
  for (const { output, contents } of writes) output.write(contents);

  const [path, bytes] = [pathOf(front), writes[0].contents.length];
  const budgets = isArcade || uf2 ? {} : await onABoard(games[0].compiled);
  if (budgets.problem) note(`The page is written, but this game would not run on a board.\n${budgets.problem}`);
  const files = writes.map(({ output }) => output.path);
  const lines = [`Wrote ${path}, ${kilobytes(bytes)}${isArcade ? `: an arcade of ${games.length} games` : ""}.`];
  printResult(
    options,
    { game: name, file: path, bytes, files, uf2: uf2?.result, ...budgetFields(budgets) },
    [...lines, ...(uf2?.lines ?? []), ...(budgets.problem ? [] : budgetLines(budgets))].join("\n"),
  );
}

async function pageOf({ about, compiled }: SourceGame, download?: Download, arcade?: string): Promise<Uint8Array> {
  const stated = about.id === about.folderId ? undefined : about.id;
  return Buffer.from(await publishedHtml(compiled, about.title, aboutSection(about, download, arcade), stated));
}

async function arcadeOf(games: Shown[], front: string, download?: Download): Promise<Site> {
  const pages: Site = new Map();
  const listed: Listed[] = [];
  // Some hosts and disks ignore letter case.
  const isTaken = (page: string): boolean =>
    [front, ...pages.keys()].some((each) => each.toLowerCase() === page.toLowerCase());
  for (const game of games) {
    const name = linkableName(game.about.name);
    let page = `${name}.html`;
    for (let number = 2; isTaken(page); number++) page = `${name}-${number}.html`;
    pages.set(page, await pageOf(game, download, front));
    listed.push({ about: game.about, picture: game.picture, page });
  }
  return new Map([[front, Buffer.from(await arcadeHtml(listed, download))], ...pages]);
}

function zipOf(site: Site): Uint8Array {
  return zipSync(Object.fromEntries(site), { extra: { [MARK_FIELD]: Buffer.from(MARK) } });
}

/** A page has no limits, so what would stop a board's build is only reported. */
async function onABoard(game: CompiledGame): Promise<Budgets> {
  try {
    return await measureBudgets(await addBoardFiles(game));
  } catch (error) {
    const known = asUserError(error);
    if (!known) throw error;
    return { problem: known.message };
  }
}
