/** Puts the page of sim/page into one piece of HTML. */
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import type { Cartridge } from "../../sim/core/types.ts";
import type { PackedCartridge, PublishedGame } from "../../sim/page/messages.ts";
import { packageRoot } from "../../toolchain/desktop/paths.ts";
import { addressOf } from "../../toolchain/find-game.ts";
import { bundlePostedWorker } from "../../toolchain/script-worker.ts";
import type { CompiledGame } from "../../toolchain/types.ts";
import { digest } from "./save-homes.ts";
import { type Html, html } from "./template.ts";

export const SCRIPT_WORKER = "/script-worker.js";
const pageDir = join(packageRoot, "sim", "page");

/** A script or style sheet of the page, with all that it imports. */
export async function bundle(file: string, minify = false): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [resolve(pageDir, file)],
    absWorkingDir: packageRoot,
    bundle: true,
    write: false,
    format: "esm",
    target: "es2022",
    minify,
    tsconfigRaw: {},
  });
  return outputFiles[0].text;
}

/** `more` replaces further pieces of index.html. All is done in one pass, so that no user's text is taken for a piece. */
async function assemble(script: Promise<string>, data = "", more: Record<string, string> = {}): Promise<string> {
  const [code, style] = await Promise.all([script, bundle("page.css", true)]);
  const pieces: Record<string, string> = {
    "<!-- style -->": `<style>${style}</style>`,
    "<!-- script -->": `${data}<script type="module">${code}</script>`,
    "<!-- link -->": "",
    ...more,
  };
  const pattern = new RegExp(Object.keys(pieces).join("|"), "g");
  return readFileSync(join(pageDir, "index.html"), "utf8").replace(pattern, (piece) => pieces[piece]);
}

export function pack(cartridge: Cartridge): PackedCartridge {
  const { name, width, height, fps, colorBits, pulseUs, javascript, draft, sources, assets, script } = cartridge;
  const data = {
    assets: Buffer.from(assets).toString("base64"),
    script: script && { ...script, worker: SCRIPT_WORKER },
  };
  return { name, width, height, fps, colorBits, pulseUs, javascript, draft, sources, ...data };
}

export function workbenchHtml(): Promise<string> {
  // Debuggers step over whatever is under node_modules, which keeps them in the game's own code.
  return assemble(bundle("workbench.ts").then((code) => `${code}//# sourceURL=stripline://page/node_modules/page.js`));
}

/** A page that needs nothing else. It holds none of the game's TypeScript. `id` is the game's, if it states one. */
export async function publishedHtml(
  cartridge: CompiledGame,
  title = cartridge.name,
  about?: Html,
  id?: string,
): Promise<string> {
  const javascript = cartridge.javascript.replace(/^\/\/# source.*\n/gm, "");
  const { name, entry = name } = cartridge;
  const script = cartridge.script && { ...cartridge.script, worker: await bundlePostedWorker(), isPosted: true };
  const pathId = digest(addressOf({ name, entry }));
  const game: PublishedGame = {
    ...pack(cartridge),
    script,
    javascript,
    sources: {},
    title,
    id: id ?? pathId,
    pathId,
  };
  const json = JSON.stringify(game).replaceAll("<", "\\u003c");
  const data = `<script id="cartridge" type="application/json">${json}</script>${about?.markup ?? ""}`;
  return assemble(bundle("published.ts", true), data, {
    "<body>": '<body class="published">',
    ">Stripline<": html`>${title}<`.markup,
    "<!-- link -->": about ? '<a id="to-about" href="#about">About</a>' : "",
  });
}
