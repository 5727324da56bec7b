/** What a shelf has besides its games, and how a game is made small enough for one. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUTTON_FIELDS, type Chip, chipOf, menuChord, type Profile } from "../../boards/index.ts";
import { ENGINE, type Files } from "../../emulator/image.ts";
import { packageRoot } from "../desktop/paths.ts";
import { linkEngine, WHOLE_ENGINE } from "../engine.ts";
import { moduleOf, runtimeFiles } from "../firmware.ts";
import { buildGame } from "../index.ts";
import { PACK, RUNTIME, THUMBNAIL } from "../layout.ts";
import { LINK_SCRIPTS } from "../link-scripts.ts";
import { mpyCross } from "../mpy-cross.ts";
import type { Build } from "../types.ts";
import { BASE, encodePack } from "./pack.ts";
import { separateTables, TABLES } from "./tables.ts";

const SOURCES = join(packageRoot, "firmware", "shelf");

/** A pack of what does not depend on the game. Its path is made from its contents. */
export interface Runtime {
  path: string;
  bytes: Uint8Array;
  /** The whole engine, if the pack has it. Each game's own engine is stored as its differences from that. */
  base?: Uint8Array;
}

async function compiled(...modules: string[]): Promise<Files> {
  const files: Files = new Map();
  for (const module of modules) {
    files.set(`${module}.mpy`, await mpyCross(`${module}.py`, readFileSync(join(SOURCES, `${module}.py`), "utf8")));
  }
  return files;
}

const runtimes = new Map<string, Runtime>();

async function runtimeOf(modules: Files, chip: Chip, hasEngine: boolean): Promise<Runtime> {
  const key = hashOf(modules) + chip.name + hasEngine;
  const known = runtimes.get(key);
  if (known) return known;
  const base = hasEngine ? linkEngine(WHOLE_ENGINE, chip).module : undefined;
  const files = base ? new Map([...modules, ...(await compiled("sl_patch", "sl_tables")), [BASE, base]]) : modules;
  const runtime = { path: RUNTIME + hashOf(files).slice(0, 12), bytes: encodePack(files, base), base };
  runtimes.set(key, runtime);
  return runtime;
}

function hashOf(files: Files): string {
  const hash = createHash("sha256");
  for (const [name, bytes] of files) hash.update(name).update(bytes);
  return hash.digest("hex");
}

/** Takes out of a build what it can share with others, and out of its image what need not be there. */
export async function splitRuntime(build: Files, profile: Profile): Promise<{ files: Files; runtime: Runtime }> {
  const files = separateTables(build);
  const shared: Files = new Map();
  for (const name of LINK_SCRIPTS) files.delete(name);
  for (const [name] of await runtimeFiles(chipOf(profile))) {
    const bytes = files.get(name);
    if (bytes && files.delete(name)) shared.set(name, bytes);
  }
  return { files, runtime: await runtimeOf(shared, chipOf(profile), files.has(ENGINE)) };
}

/** Puts a game's modules, tables and thumbnail in one file. The shelf's own are left out, since they are what reads it. */
export function packModules(placed: Files, { path, base }: Runtime): Files {
  const isPacked = (name: string): boolean => [THUMBNAIL, TABLES].includes(name) || /^(?!sl_shelf)\w+\.mpy$/.test(name);
  const pack = encodePack(new Map([...placed].filter(([name]) => isPacked(name))), base, path);
  return new Map([...placed].filter(([name]) => !isPacked(name))).set(PACK, pack);
}

export async function buildMenu(profile: Profile): Promise<Pick<Build, "name" | "profile" | "files" | "lineMap">> {
  const { name, files } = await buildGame(join(SOURCES, "menu"), { profile, target: "bytecode" });
  for (const [module, bytes] of await compiled("sl_shelf", "sl_menu")) files.set(module, bytes);
  const { backlight, speaker } = profile;
  const chord = menuChord(profile);
  // Pins on one PWM slice share its rate, which the speaker sets.
  const sliceOf = (pin: number | null): number | null => pin && (pin >> 1) % 8;
  const wiring = await moduleOf("sl_shelf_wiring.py", {
    BACKLIGHT: sliceOf(backlight) === sliceOf(speaker) ? null : backlight,
    BACKLIGHT_ON: profile.backlightOn,
    BATTERY: profile.battery,
    HAS_SPEAKER: Number(speaker !== null),
    BUTTONS: [...new Set(BUTTON_FIELDS.flatMap((field) => profile[field]))],
    BUTTONS_ON: profile.buttonsOn,
    CHORD: chord.pins,
    CHORD_BUTTONS: chord.buttons,
  });
  return { name, profile, files: files.set("sl_shelf_wiring.mpy", wiring), lineMap: new Map() };
}
