/**
 * A table is a text file of snippets, each a module that starts at a line `//# its name`. Node says what a snippet
 * must print, unless it has lines `//= expected`, as those do whose fractions round.
 */
import { readdirSync, readFileSync } from "node:fs";

export interface Snippet {
  name: string;
  code: string;
  /** The text after each `//=`. */
  expected: string[];
}

export function readTable(file: URL): Snippet[] {
  const [, ...sections] = readFileSync(file, "utf8").split(/^\/\/# /m);
  return sections.map((section) => {
    const name = section.slice(0, section.indexOf("\n"));
    const expected = [...section.matchAll(/\/\/= ?(.*)$/gm)].map((match) => match[1]);
    return { name, code: section.slice(name.length + 1), expected };
  });
}

export function tablesIn(folder: URL): [string, Snippet[]][] {
  return readdirSync(folder).map((name) => [name.replace(".txt", ""), readTable(new URL(name, folder))]);
}

const MARK = "#### ";

/** One game that runs the modules in turn, which is much quicker than a game for each. */
export function asOneGame(modules: string[]): Record<string, string> {
  const files = { "main.ts": modules.map((_, index) => `import "./part${index}.ts";\n`).join("") };
  for (const [index, code] of modules.entries()) {
    files[`part${index}.ts`] = `console.log("${MARK}${index}"); ${code}\nexport {};\n`;
  }
  return files;
}

/** What each module of such a game printed. */
export function splitOutput(output: string): string[] {
  return output.split(new RegExp(`^${MARK}\\d+\n`, "m")).slice(1);
}
