/** Writes sl_launch, the module that sets up what a script needs, and then imports it. */
import { settingsOf } from "./data-files.ts";
import { type Modules, SCRIPT } from "./modules.ts";
import { patternOf, stringsInSums } from "./scan.ts";

/** A call of `refresh` that is not a statement by itself. */
const USES_CHANGES =
  /[=(,].*\.refresh\(|\b(?:if|while|return|assert|yield)\b[^:]*\.refresh\(|\.refresh\b(?!\(\)(?:$|;))/;
const FILE_CALLS = ["open", "listdir", "ilistdir", "stat", "mkdir", "xip_map"];

/** The files and folders that the game may name from the root, each as it would spell it. */
function namedFromRoot(modules: Modules, paths: string[]): string[] {
  const tops = [...new Set(paths.map((path) => path.split("/")[0]))];
  const named = modules.ownLines.flatMap(stringsInSums).flatMap(({ body, follows, leads }) => {
    if (body[0] !== "/") return [];
    const [first, ...rest] = body.slice(1).split("/");
    if (tops.some((top) => top.toLowerCase() === first.toLowerCase())) return first;
    const pattern = new RegExp(`^${patternOf(first)}${leads && rest.length === 0 ? "" : "$"}`);
    return follows ? [] : tops.filter((top) => pattern.test(top));
  });
  return [...new Set(named)].sort();
}

/** `paths` gives the numbers in the flash image of each data file: of its bytes, and of its text if that differs. */
export function launchSource(modules: Modules, folder: string, paths: Map<string, number[]>): string {
  const { all, imported, words } = modules;
  const lines = ["import sys"];
  const theirs = [...all.values()].flatMap(({ kind, lines }) => (kind === "ours" ? [] : lines));
  for (const name of ["time", "os"]) {
    const isUsed = imported.has(name) && theirs.some(({ code }) => new RegExp(`\\b${name}\\b`).test(code));
    if (isUsed) lines.push(`import sl_${name}`, `sys.modules["${name}"] = sl_${name}`);
  }
  if (lines.includes("import sl_os")) {
    const { path, settings } = settingsOf(folder, words);
    modules.paths.push(path);
    lines.push(...settings.map(([key, value]) => `sl_os.settings["${key}"] = ${value}`));
  }
  if (theirs.some(({ code }) => USES_CHANGES.test(code))) lines.push("import sl_changes");

  const entries = [...paths].map(([path, numbers]) => `${JSON.stringify(path)}: (${numbers})`);
  for (const [name, { isPackage }] of all) {
    if (isPackage || name.includes(".")) entries.push(`"${modulePath(name, isPackage)}": None`);
  }
  const readsFiles = theirs.some(({ code }) => FILE_CALLS.some((call) => code.includes(`${call}(`)));
  if (entries.length === 0 && !readsFiles) return [...lines, `import ${SCRIPT}`].join("\n");

  const fromRoot = namedFromRoot(modules, [...paths.keys()]);
  lines.push("import sl_files", `sl_files.attach({${entries.join(", ")}}, tuple(${JSON.stringify(fromRoot)}))`);
  if (words.has("readlines")) lines.push("sl_files.wrap = sl_files.Lined");
  if (all.has("sl_patches")) lines.push("import sl_patches", "sl_patches.find_in_flash = sl_files.find_in_flash");
  return [...lines, "try:", `    import ${SCRIPT}`, "finally:", "    sl_files.detach()"].join("\n");
}

/** Where `import` looks for a module, from the game's folder. */
export function modulePath(name: string, isPackage: boolean): string {
  return `${name.replaceAll(".", "/")}${isPackage ? "/__init__" : ""}.mpy`;
}
