import { readdirSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { type Chip, RP2040 } from "../../boards/chips.ts";

const codeRoot = dirname(dirname(dirname(fileURLToPath(import.meta.url))));

/** The folder of package.json, whether this code runs from source or from dist/. */
export const packageRoot = basename(codeRoot) === "dist" ? dirname(codeRoot) : codeRoot;

export const sdkDir = join(packageRoot, "sdk");
/** `sl_engine.parts` has the code from which each game's engine is linked, and `sl_runtime.parts` what machine code calls. */
export function prebuiltFile(
  chip: Chip,
  name: "sl_engine.mpy" | "sl_engine.parts" | "sl_runtime.parts" | "sl_shortcuts.mpy",
): string {
  return join(packageRoot, "firmware", "prebuilt", chip.name.toLowerCase(), name);
}

/** The RP2040's whole engine as one module, for tools that count its cycles on a bare processor. */
export const engineFile = prebuiltFile(RP2040, "sl_engine.mpy");
export const gamesDir = join(packageRoot, "games");
export const templatesDir = join(packageRoot, "templates");

export function templateNames(): string[] {
  return readdirSync(templatesDir);
}

/** Whether a path is the folder, or anywhere in it. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
