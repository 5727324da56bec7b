/** The names of what `build` writes. */
import { statSync } from "node:fs";
import { extname } from "node:path";

/** The extension of the file that --out names, in lower case. A folder has none, even if it is called "v1.2/". */
export function fileExtension(out: string): string {
  const isFolder = /[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? "" : extname(out).toLowerCase();
}

/**
 * For a file that a page links to, which must keep its name wherever it is copied. Git composes accents, Windows
 * renames what it cannot store as it unzips, and hosts hide what starts with a dot or an underscore.
 */
export function linkableName(name: string): string {
  return name
    .normalize()
    .replace(/[<>:"\\|?*\p{Cc}]|^[._]/gu, "-")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1-");
}
