/** Decides which of the files in a Python game's folder go with it. sdk/python/sl_files.py tells a user the rule. */

import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { folded } from "../../sdk/bake/text.ts";
import { MOST_FILE_BYTES, readSource } from "./modules.ts";
import { patternOf } from "./scan.ts";

const NO_DATA = /^\.|\.(m?py|pyi|pyc)$|^(sl_.*|node_modules|__pycache__|typings|build)$/;
/** A script may lie in a folder that holds much else, such as a home folder. */
const MOST_ENTRIES = 5000;

const unescaped = (body: string): string =>
  body.replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|(["']))/gi, (_, long, short, quote) =>
    quote ? quote : String.fromCharCode(Number.parseInt(long ?? short, 16)),
  );

/** Paths from the folder, with "/", the nearest first. */
function filesIn(folder: string): Map<string, number> {
  const sizes = new Map<string, number>();
  const paths = readdirSync(folder).sort();
  for (const path of paths) {
    if (NO_DATA.test(path.slice(path.lastIndexOf("/") + 1))) continue;
    try {
      const stats = statSync(join(folder, path));
      if (stats.isFile()) sizes.set(path, stats.size);
      else if (stats.isDirectory() && paths.length < MOST_ENTRIES) {
        paths.push(
          ...readdirSync(join(folder, path))
            .map((name) => `${path}/${name}`)
            .sort(),
        );
      }
    } catch {
      // What cannot be read, such as a broken link, is left out like any other file.
    }
  }
  return sizes;
}

/** The files that the strings name. One that is too large is among them only if it is named in full. */
export function dataFiles(folder: string, strings: string[]): string[] {
  const sizes = filesIn(folder);
  const chosen = new Set<string>();
  for (const written of new Set(strings)) {
    // What comes before the last field, a first slash or the last "../" is the way to the game's folder.
    const text = folded(unescaped(written)).replace(/^(.*\.\.|\.|%s|\{[^{}]*\})?\//, "");
    if (!/\w/.test(text) || text.length > 200) continue;
    const paths = [...sizes.keys()];
    const named = paths.filter((path) => `/${folded(path)}`.endsWith(`/${text}`));
    const ending = /\.\w+$/.test(text) && new RegExp(`${patternOf(text)}$`);
    const inFolder = `/${text.replace(/\/[^/]*$/, "")}/`;
    const isLike = (path: string): boolean =>
      ending ? ending.test(folded(path)) : `/${folded(path)}`.includes(inFolder);
    const likely = paths.filter((path) => isLike(path) && (sizes.get(path) as number) <= MOST_FILE_BYTES);
    for (const path of named.length > 0 ? named : likely) chosen.add(path);
  }
  return [...chosen].sort();
}

/** A file's path as the game spells it. Editors join an accent to its letter, and some disks store it apart. */
export function spelling(path: string, strings: string[]): string {
  const isApart = strings.some((text) => text !== text.normalize());
  return isApart && strings.some((text) => text.endsWith(basename(path))) ? path : path.normalize();
}

/** What reading a file as text gives, if that is not its bytes: no byte-order mark, and "\n" for each line's end. */
export function plainText(bytes: Buffer, strings: string[]): Buffer | undefined {
  if (!isUtf8(bytes) || bytes.some((byte) => byte < 9 || (byte > 13 && byte < 32))) return undefined;
  // A game that names "\r" sees to its line ends itself.
  const lineEnd = strings.some((written) => written.includes("\\r")) ? "\r\n" : "\n";
  const text = Buffer.from(new TextDecoder().decode(bytes).replaceAll("\r\n", lineEnd));
  return text.length < bytes.length ? text : undefined;
}

/** What `os.getenv` finds in settings.toml. Only the keys that the game names are taken, since others may be passwords. */
export function settingsOf(folder: string, words: Set<string>): { path: string; settings: [string, string][] } {
  const path = join(folder, "settings.toml");
  const text = existsSync(path) ? readSource(path) : "";
  // CircuitPython reads only whole numbers and plain strings, above the first table. Python writes both as TOML does.
  const lines = text
    .split(/^\s*\[/m)[0]
    .matchAll(/^[ \t]*(\w+)[ \t]*=[ \t]*("(?:\\.|[^"\\\n])*"|[-+]?(?:0x[\da-f]+|\d+))[ \t]*(?:#.*)?$/gim);
  return { path, settings: [...lines].flatMap(([, key, value]) => (words.has(key) ? [[key, value]] : [])) };
}
