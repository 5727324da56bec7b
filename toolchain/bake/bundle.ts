import { readFile } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { dirname, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { BuildFailure, Loader, Message, Metafile, Plugin } from "esbuild";
import { BakeError } from "../../sdk/bake/error.ts";
import type { Inputs } from "../../sdk/bake/inputs.ts";
import { decodeText } from "../../sdk/bake/text.ts";
import { shownPath } from "../desktop/shown-path.ts";
import { BakeFailure } from "./failure.ts";
import { BUNDLE_FILE, type BundlePlace, HOOKS_GLOBAL } from "./messages.ts";
import type { BakePlace } from "./progress.ts";

/** A game without bake modules need not wait for it to load. */
const esbuild = () => import("esbuild");

/** What esbuild calls the source that it is given as text. */
const ENTRY = "<stdin>";
const isOurs = (input: string): boolean => input === ENTRY || /^stripline(\/bake|\/start)?:/.test(input);
const FOR_NODE = {
  bundle: true,
  write: false,
  format: "esm",
  platform: "node",
  target: "node20",
  tsconfigRaw: {},
} as const;

export interface BundleOptions {
  /** Paths in the bundle start here. */
  directory: string;
  screen: { width: number; height: number };
  /** What `stripline/bake` exports. */
  apiNames: string[];
  /** Is told of each source, even if the bundling fails. */
  inputs: Inputs;
}

/** Each importing file gets its own view of the API, which is how a call knows whose paths it is given. */
const striplineImports = ({ screen, apiNames }: BundleOptions): Plugin => ({
  name: "stripline",
  setup(bundler) {
    bundler.onResolve({ filter: /^stripline(\/bake)?$/ }, ({ path, importer }) => ({
      namespace: path,
      path: importer,
    }));
    bundler.onLoad({ filter: /./, namespace: "stripline/bake" }, ({ path }) => ({
      contents: `export const { ${apiNames} } = ${HOOKS_GLOBAL}.api(${JSON.stringify(path)});`,
    }));
    // Enough for a module of constants that both the game and its bake modules import.
    bundler.onLoad({ filter: /./, namespace: "stripline" }, () => ({
      contents: `export const WIDTH = ${screen.width}, HEIGHT = ${screen.height}, { rgb565 } = ${HOOKS_GLOBAL}.api(".");`,
    }));
    // One of these is imported before each bake module, to say whose turn it is.
    bundler.onResolve({ filter: /^stripline\/start:/ }, ({ path }) => ({
      namespace: "stripline/start",
      path: path.split(":")[1],
    }));
    bundler.onLoad({ filter: /./, namespace: "stripline/start" }, ({ path }) => ({
      contents: `${HOOKS_GLOBAL}.starting(${path});`,
    }));
  },
});

/** Packages stay where they are installed, since many read their own files or load native code. */
const installedPackages: Plugin = {
  name: "packages",
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w@]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || isBuiltin(path)) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      if (!/[\\/]node_modules[\\/].*\.[cm]?js$/.test(found.path)) return undefined;
      return { path: pathToFileURL(found.path).href, external: true };
    });
  },
};

/** Watches each source file, and keeps its `import.meta` about itself rather than about the bundle. */
const sourceFiles = ({ inputs, directory }: BundleOptions): Plugin => ({
  name: "sources",
  setup(bundler) {
    bundler.onLoad({ filter: /./, namespace: "file" }, async ({ path }) => {
      inputs.add(path);
      const source = decodeText(await readFile(path), shownPath({ path, library: false }, directory));
      if (!/\.[jt]s$/.test(path) || !source.includes("import.meta")) return undefined;
      const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
      const { code } = await (await esbuild()).transform(source, {
        loader: extname(path).slice(1) as Loader,
        define: { "import.meta": JSON.stringify(meta) },
        sourcefile: path,
        sourcemap: "inline",
      });
      return { contents: code };
    });
  },
});

/** Notes what each source imports. Gives the real paths of the modules that were asked for. */
function noteImports(metafile: Metafile, { inputs, directory }: BundleOptions): string[] {
  const importsOf = (name: string): string[] =>
    metafile.inputs[name].imports.flatMap(({ path, external }) =>
      external || isOurs(path) ? [] : [resolve(directory, path)],
    );
  for (const name of Object.keys(metafile.inputs)) {
    if (!isOurs(name)) inputs.add(resolve(directory, name), ...importsOf(name));
  }
  return importsOf(ENTRY);
}

function explain({ text, location, detail }: Message, directory: string): BakeError {
  if (detail instanceof BakeError) return detail;
  const message = text
    .replace(
      /^No matching export in "stripline:.*" for import (".*")$/,
      'A bake module cannot use $1 from "stripline". It imports from "stripline/bake".',
    )
    .replace(/"stripline\/bake:.*?"/, '"stripline/bake"');
  if (!location || isOurs(location.file)) return new BakeError(message);
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).toString("utf8", 0, location.column).length + 1;
  return new BakeFailure(message, { file: resolve(directory, location.file), line: location.line, column });
}

export interface Bundle {
  code: string;
  /** The modules, as they were given. */
  paths: readonly string[];
  /** The modules, with symbolic links followed. */
  roots: string[];
  /** The first of these places that is in a file of the user's. */
  placeOf(stack: BundlePlace[]): BakePlace | undefined;
}

/** One ES module whose default export lists the given modules. */
export async function bundle(paths: readonly string[], options: BundleOptions): Promise<Bundle> {
  const { directory } = options;
  const imports = paths.map(
    (path, i) => `import "stripline/start:${i}"; import * as m${i} from ${JSON.stringify(resolve(path))};\n`,
  );
  const { outputFiles, metafile } = await (await esbuild())
    .build({
      ...FOR_NODE,
      stdin: {
        contents: `${imports.join("")}export default [${paths.map((_, i) => `m${i}`)}];`,
        resolveDir: directory,
      },
      absWorkingDir: directory,
      outfile: BUNDLE_FILE,
      metafile: true,
      mainFields: ["main"],
      sourcemap: "external",
      logLevel: "silent",
      plugins: [striplineImports(options), installedPackages, sourceFiles(options)],
    })
    .catch((error: Partial<BuildFailure>) => {
      throw error.errors?.[0] ? explain(error.errors[0], directory) : error;
    });
  const text = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  const placeOf = (stack: BundlePlace[]): BakePlace | undefined => {
    const map = new TraceMap(text(".map"));
    for (const { source, line, column } of stack.map((place) => originalPositionFor(map, place))) {
      if (source && !isOurs(source))
        return { file: resolve(directory, decodeURIComponent(source)), line, column: column + 1 };
    }
    return undefined;
  };
  return { code: text(BUNDLE_FILE), paths, roots: noteImports(metafile, options), placeOf };
}

/** One of Stripline's own sources as JavaScript, with all that it imports but the packages. */
export async function bundleWorker(path: string): Promise<string> {
  const { outputFiles } = await (await esbuild()).build({
    ...FOR_NODE,
    entryPoints: [path],
    keepNames: true,
    define: { "import.meta.url": JSON.stringify(pathToFileURL(path).href) },
    mainFields: ["main"],
    plugins: [installedPackages],
  });
  return `${outputFiles[0].text}//# sourceURL=bake-worker.js`;
}
