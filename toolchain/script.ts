/** Builds a Python game: its modules and files, the picogame modules that they import, and the SDK beneath those. */
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chipOf, moduleOf } from "../boards/chips.ts";
import { colorBitsFor, type Profile, profileWarnings } from "../boards/index.ts";
import { bytecode, compile, optimize } from "../compiler/index.ts";
import { IMAGE, type Item } from "../emulator/image.ts";
import { SHORTCUTS } from "../sim/micropython/bridged.ts";
import { UserError } from "./desktop/errors.ts";
import { prebuiltFile } from "./desktop/paths.ts";
import { CALL_NAMES, type EngineUse, SOUND_CALLS } from "./engine.ts";
import type { GameSource } from "./find-game.ts";
import { firmwareFiles } from "./firmware.ts";
import { mpyCross } from "./mpy-cross.ts";
import { moveConstants } from "./python/constants.ts";
import { dataFiles, plainText, spelling } from "./python/data-files.ts";
import { launchSource, modulePath } from "./python/launch.ts";
import { Modules, OFFERED, readSmall, readSource, SCRIPT } from "./python/modules.ts";
import { inOlderSyntax } from "./python/syntax.ts";
import { scriptWorkerAddress } from "./script-worker.ts";
import { readSources } from "./sources.ts";
import type { Build, BuildOptions } from "./types.ts";

/** Until the script sets a clock. */
const DEFAULT_FPS = 50;
/** As in picogame_clock.py: the rate of a clock that is given none, and the highest. */
const [CLOCK_FPS, MOST_FPS] = [30, 240];
/** These start core 1, or take the flash away from it with no file in between. */
const NEEDS_BOTH_CORES = [
  /\b(_thread|rp2|machine\.freq)\b/,
  /\bmachine\s+as\s+(\w+).*\b\1\.freq\b/s,
  /\bfrom\s+machine\s+import\b.*(?<!\.)\bfreq\b/s,
];
const THREADS_HANG = "Threads need MicroPython 1.25 or later. After one has run, 1.24 hangs when it is next flashed.";

const libraries = new Map<string, string>();

function libraryFor({ width, height }: Profile): string {
  const key = `${width}x${height}`;
  if (!libraries.has(key)) {
    const sources = readSources(join(OFFERED, "library.ts"));
    const program = optimize(compile(sources, { screen: { width, height }, library: true }).program, bytecode);
    libraries.set(key, bytecode.emit(program).source);
  }
  return libraries.get(key) as string;
}

/** The calls that our modules name are the hot ones. A script that imports the engine itself may make any. */
function engineUseOf({ all, words }: Modules): EngineUse {
  const codeOf = (isOurs: boolean): string =>
    [...all.values()]
      .flatMap(({ kind, lines }) => ((kind === "ours") === isOurs ? lines.map(({ code }) => code) : []))
      .join("\n");
  const isDirect = /\bsl_engine\b/.test(codeOf(false));
  const sdk =
    all
      .get("sl_sdk")
      ?.parts.shaken()
      .match(/^from sl_engine import .*/gm) ?? [];
  const named = isDirect ? [...words] : `${codeOf(true).match(/(?<=engine\.)\w+/g)} ${sdk}`.match(/\w+/g);
  return { hot: named ?? [], cold: isDirect ? CALL_NAMES.filter((name) => !SOUND_CALLS.includes(name)) : [] };
}

/** A file's bytes, and its text if that differs. A WAV file that the game may play is stored as the mixer takes it. */
async function dataItems(folder: string, name: string, modules: Modules): Promise<Item[]> {
  const bytes = readSmall(join(folder, name));
  if (modules.words.has("WaveFile") && /\.wav$/i.test(name)) {
    return [{ name, bytes: (await import("./python/recordings.ts")).recordingOf(join(folder, name)) }];
  }
  if (/\.(txt|json|csv)$/i.test(name) && !isUtf8(bytes)) {
    modules.warnings.push(`${name} is not UTF-8, so the game cannot read it as text. Save it as UTF-8.`);
  }
  const text = plainText(bytes, modules.strings);
  if (!text) return [{ name, bytes }];
  return [
    { name, bytes },
    { name: `${name} as text`, bytes: text },
  ];
}

/** The rate of the script's first clock, if that is a number or a constant. */
function fpsOf(text: string): number {
  const [clock, written] = /\bClock\(\s*(?:fps\s*=\s*)?(\w*)/.exec(text) ?? [];
  if (!written) return clock ? CLOCK_FPS : DEFAULT_FPS;
  const constant = new RegExp(`^${written} *(?::[ \\w]+)?= *(?:const\\()?(\\d+)`, "m").exec(text)?.[1];
  return Math.min(Number(written) || Number(constant) || DEFAULT_FPS, MOST_FPS);
}

export async function buildScript(
  { name, entry }: GameSource,
  { profile, native, target = "bytecode" }: BuildOptions,
): Promise<Build> {
  if (native || target !== "bytecode") {
    const flag = native ? "--native" : `--target ${target}`;
    throw new UserError(`${flag} compiles TypeScript. Leave it out for a Python game.`);
  }
  const folder = dirname(entry);
  const modules = new Modules(entry, (module) => (module === "sl_sdk" ? libraryFor(profile) : undefined));
  try {
    return await buildModules(name, folder, modules, profile);
  } catch (error) {
    throw Object.assign(error as Error, { watchFiles: modules.paths });
  }
}

async function buildModules(name: string, folder: string, modules: Modules, profile: Profile): Promise<Build> {
  modules.add("sl_game", "sl_starter.py", readSource(join(OFFERED, "sl_starter.py")));
  modules.settle();
  const items: Item[] = [];
  const paths = new Map<string, number[]>();
  const { strings } = modules;
  for (const path of dataFiles(folder, strings)) {
    modules.paths.push(join(folder, path));
    const numbers = (await dataItems(folder, path, modules)).map((item) =>
      item.bytes.length > 0 ? items.push(item) - 1 : -1,
    );
    paths.set(spelling(path, strings), numbers);
  }
  modules.add("sl_launch", "sl_launch.py", launchSource(modules, folder, paths));
  modules.settle();

  const sources: Record<string, string> = {};
  const code = new Map<string, Uint8Array>([[SHORTCUTS, readFileSync(prebuiltFile(chipOf(profile), SHORTCUTS))]]);
  for (const [module, { file, source, kind, isPackage, parts }] of modules.all) {
    let text = parts.shaken();
    if (kind !== "ours") {
      sources[file] = source;
      text = moveConstants(
        inOlderSyntax(file, text, module === SCRIPT),
        (bytes, variable) => items.push({ name: variable ? `${variable} in ${file}` : file, bytes }) - 1,
      );
    }
    code.set(modulePath(module, isPackage).replaceAll("/", "."), await mpyCross(file, text));
  }
  if (items.length > 0)
    code.set("sl_flash.mpy", await mpyCross("sl_flash.py", readSource(join(OFFERED, "sl_flash.py"))));

  // A game changes its rate as it runs, but the panel's colour depth is set before it starts.
  const own = [...modules.all.values()].flatMap(({ kind, source }) => (kind === "game" ? source : []));
  const text = own.join("\n");
  const fps = fpsOf(text);
  const colorBits = colorBitsFor(profile, fps);
  const cores = NEEDS_BOTH_CORES.some((pattern) => pattern.test(text)) ? 1 : profile.cores;
  if (modules.imported.has("_thread")) modules.warnings.push(THREADS_HANG);
  const engine = engineUseOf(modules);
  const files = new Map([
    ...(await firmwareFiles(
      { ...profile, cores },
      { name, fps: DEFAULT_FPS, colorBits, engine, items, writesFiles: true },
    )),
    ...code,
  ]);
  const inBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
  const script = {
    worker: await scriptWorkerAddress(),
    files: Object.fromEntries([...files].flatMap(([file, bytes]) => (file === IMAGE ? [] : [[file, inBase64(bytes)]]))),
    heapBytes: moduleOf(profile).heapBytes,
    flash: items.map(({ bytes }) => inBase64(bytes)),
  };
  const { width, height } = profile;
  return {
    ...{ name, width, height, fps, colorBits, profile, sources, watchFiles: modules.paths, files, script },
    warnings: [...profileWarnings(profile), ...modules.warnings],
    ...{ javascript: "", assets: new Uint8Array(), lineMap: new Map() },
  };
}
