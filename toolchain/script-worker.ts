/** Bundles sim/python/worker.ts, which runs Python games for the simulator. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { packageRoot } from "./desktop/paths.ts";

const PORT = "@micropython/micropython-webassembly-pyscript";

/** The port finds its .wasm file beside its script, so the script stays out of the bundle. */
export const portScript = createRequire(import.meta.url).resolve(PORT);

export async function bundleScriptWorker(portAddress: string, entry = "sim/python/worker.ts"): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(packageRoot, entry)],
    ...{ bundle: true, write: false, format: "esm", target: "es2022", tsconfigRaw: {}, external: ["node:*"] },
    plugins: [
      {
        name: "port",
        setup: (bundler) =>
          bundler.onResolve({ filter: /^@micropython/ }, () => ({ path: portAddress, external: true })),
      },
    ],
  });
  return `${outputFiles[0].text}//# sourceURL=script-worker.js`;
}

/** For a published page: one plain script, with the port and its code inside. */
export async function bundlePostedWorker(): Promise<string> {
  const wasm = readFileSync(portScript.replace(/mjs$/, "wasm")).toString("base64");
  const contents = `/*! MicroPython, MIT licence: https://micropython.org */
import { loadMicroPython as load } from ${JSON.stringify(portScript)};
export const loadMicroPython = (options) => load({ ...options, url: "data:application/wasm;base64,${wasm}" });`;
  const { outputFiles } = await build({
    entryPoints: [join(packageRoot, "sim/python/posted-worker.ts")],
    ...{
      bundle: true,
      write: false,
      minify: true,
      format: "esm",
      target: "es2022",
      tsconfigRaw: {},
      logLevel: "error",
    },
    // Chromium starts no module as a worker from a file's page, and the port awaits at its top level.
    ...{ banner: { js: "(async () => {" }, footer: { js: "})();" } },
    // The port asks for these only in Node.
    external: ["node:*", "fs", "module", "path", "url", "crypto"],
    define: { "import.meta.url": "location.href" },
    plugins: [
      {
        name: "port",
        setup(bundler) {
          bundler.onResolve({ filter: /^@micropython/ }, ({ path }) => ({ path, namespace: "port" }));
          bundler.onLoad({ filter: /./, namespace: "port" }, () => ({ contents, resolveDir: packageRoot }));
        },
      },
    ],
  });
  return outputFiles[0].text;
}

const addresses = new Map<string | undefined, Promise<string>>();

/** For Node. */
export function scriptWorkerAddress(entry?: string): Promise<string> {
  const address =
    addresses.get(entry) ??
    bundleScriptWorker(pathToFileURL(portScript).href, entry).then(
      (code) => `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`,
    );
  addresses.set(entry, address);
  return address;
}
