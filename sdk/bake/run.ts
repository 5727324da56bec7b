import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { BakedModule } from "../../compiler/baked.ts";
import { API_GLOBAL, bundle } from "./bundle.ts";
import { context, screen } from "./context.ts";
import { BakeError } from "./error.ts";
import * as api from "./index.ts";
import { Freezer } from "./values.ts";

export interface BakeOptions {
  screen: { width: number; height: number };
}

export interface BakeResult {
  /** Each module's exports, under the path that it was given by. */
  modules: Map<string, BakedModule>;
  /** The bytes of every asset group, for `sl_assets.bin`. */
  assets: Uint8Array;
  /** Every source and data file that was read. */
  watchFiles: string[];
}

type Exports = Record<string, unknown>;

/** The API as modules in one folder see it: each function runs with that folder as the base of its paths. */
function apiFor(directory: string): Exports {
  const apply = (target: object, self: unknown, args: unknown[]): unknown => {
    const outer = context.directory;
    context.directory = directory;
    try {
      return Reflect.apply(target as CallableFunction, self, args);
    } finally {
      context.directory = outer;
    }
  };
  return Object.fromEntries(
    Object.entries(api).map(([name, value]) => [
      name,
      typeof value === "function" ? new Proxy<object>(value, { apply }) : value,
    ]),
  );
}

/** Puts the user's own file and line in front of whatever a module threw. */
function locate(error: unknown, map: string, directory: string): BakeError {
  const message = error instanceof BakeError ? error.message : String(error);
  const [, line, column] = (error instanceof Error && error.stack?.match(/bake\.mjs:(\d+):(\d+)/)) || [];
  if (!line) return new BakeError(`A bake module failed: ${message}`);
  const place = originalPositionFor(new TraceMap(map), { line: Number(line), column: Number(column) - 1 });
  return new BakeError(`${resolve(directory, place.source ?? "")}:${place.line}: ${message}`);
}

async function evaluate(paths: readonly string[]): Promise<Exports[]> {
  const directory = await realpath(dirname(resolve(paths[0])));
  const { code, map } = await bundle(paths, directory);
  const scratch = await mkdtemp(join(tmpdir(), "stripline-"));
  const { stackTraceLimit } = Error;
  const { log } = console;
  try {
    await writeFile(join(scratch, "bake.mjs"), code);
    Object.assign(globalThis, { [API_GLOBAL]: apiFor });
    // The user's line can lie far down the stack, and standard output belongs to the game and to results.
    Error.stackTraceLimit = 50;
    console.log = console.error;
    return (await import(pathToFileURL(join(scratch, "bake.mjs")).href)).default;
  } catch (error) {
    throw locate(error, map, directory);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
    console.log = log;
    await rm(scratch, { recursive: true });
  }
}

async function bakeNow(paths: readonly string[], options: BakeOptions): Promise<BakeResult> {
  const usual = { ...screen };
  Object.assign(screen, { width: options.screen.width, height: options.screen.height });
  context.watchFiles = new Set();
  context.assets = [];
  try {
    const freezer = new Freezer();
    const modules = (paths.length > 0 ? await evaluate(paths) : []).map((exports, i): [string, BakedModule] => [
      paths[i],
      new Map(Object.keys(exports).map((name) => [name, freezer.freeze(exports[name], `${paths[i]}: ${name}`)])),
    ]);
    const assets = new Uint8Array(Buffer.concat(context.assets));
    return { modules: new Map(modules), assets, watchFiles: [...context.watchFiles] };
  } catch (error) {
    if (error instanceof BakeError) error.watchFiles = [...context.watchFiles];
    throw error;
  } finally {
    Object.assign(screen, usual);
  }
}

let previous: Promise<unknown> = Promise.resolve();

/** Runs a game's bake modules together, so that what they share is made once. Throws BakeError. */
export function bake(paths: readonly string[], options: BakeOptions): Promise<BakeResult> {
  // One at a time: the API keeps the bake in progress in `context`.
  const result = previous.then(() => bakeNow(paths, options));
  previous = result.catch(() => undefined);
  return result;
}
