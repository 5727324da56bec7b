import { readFile } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { dirname, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, type Loader, type Plugin, transform } from "esbuild";
import { context, screen } from "./context.ts";
import { BakeError } from "./error.ts";
import * as api from "./index.ts";

/** The global through which a bundle reaches this process's copy of `stripline/bake`, given the caller's folder. */
export const API_GLOBAL = "__striplineBake";

/** Each importing folder gets its own view of the API, so that file paths are relative to the module that names them. */
const striplineImports: Plugin = {
  name: "stripline",
  setup(bundler) {
    bundler.onResolve({ filter: /^stripline(\/bake)?$/ }, ({ path, resolveDir }) => ({
      namespace: path,
      path: resolveDir,
    }));
    bundler.onLoad({ filter: /./, namespace: "stripline/bake" }, ({ path }) => ({
      contents: `export const { ${Object.keys(api)} } = ${API_GLOBAL}(${JSON.stringify(path)});`,
    }));
    // Enough for a module of constants that both the game and its bake modules import.
    bundler.onLoad({ filter: /./, namespace: "stripline" }, () => ({
      contents: `export const WIDTH = ${screen.width}, HEIGHT = ${screen.height}, { rgb565 } = ${API_GLOBAL}(".");`,
    }));
  },
};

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
const sourceFiles: Plugin = {
  name: "sources",
  setup(bundler) {
    bundler.onLoad({ filter: /./, namespace: "file" }, async ({ path }) => {
      context.watchFiles.add(path);
      const source = await readFile(path, "utf8");
      if (!/\.[jt]s$/.test(path) || !source.includes("import.meta")) return undefined;
      const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
      const { code } = await transform(source, {
        loader: extname(path).slice(1) as Loader,
        define: { "import.meta": JSON.stringify(meta) },
        sourcefile: path,
        sourcemap: "inline",
      });
      return { contents: code };
    });
  },
};

/** One ES module whose default export lists the given modules. Its map's sources are relative to `directory`. */
export async function bundle(paths: readonly string[], directory: string): Promise<{ code: string; map: string }> {
  const imports = paths.map((path, i) => `import * as m${i} from ${JSON.stringify(resolve(path))};\n`);
  try {
    const { outputFiles } = await build({
      stdin: {
        contents: `${imports.join("")}export default [${paths.map((_, i) => `m${i}`)}];`,
        resolveDir: directory,
      },
      absWorkingDir: directory,
      outfile: "bake.mjs",
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      target: "node20",
      mainFields: ["main"],
      sourcemap: "external",
      logLevel: "silent",
      tsconfigRaw: {},
      plugins: [striplineImports, installedPackages, sourceFiles],
    });
    const text = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
    return { code: text(".mjs"), map: text(".map") };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    const place = first.location ? `${resolve(directory, first.location.file)}:${first.location.line}: ` : "";
    const message = first.text
      .replace(
        /^No matching export in "stripline:.*" for import (".*")$/,
        'A bake module cannot use $1 from "stripline". It imports from "stripline/bake".',
      )
      .replace(/"stripline\/bake:.*?"/, '"stripline/bake"');
    throw new BakeError(place + message);
  }
}
