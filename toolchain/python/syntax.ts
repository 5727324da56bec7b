/** Rewrites what a script may say on CircuitPython, and cannot say here. Every line keeps its number. */
import { UserError } from "../desktop/errors.ts";
import { type Edit, edited, type Literal, logicalLines, runsOf } from "./scan.ts";

const CONVERSIONS: Record<string, string> = { r: "repr", s: "str" };
/** Elsewhere it stays the module's true name, as `sys.modules[__name__]` needs. */
const COMPARED_NAME = /(?<![.\w])__name__(?=\s*[=!]=|\s+(?:not|in)\b)|(?<=[=!]=\s*)__name__\b/g;
/** The first only asks for speed, and the simulator cannot run machine code. Annotations are never evaluated anyway. */
const NO_EFFECT = /^(@micropython\.native|from __future__ import annotations)$/;

const put = (start: number, end: number, text: string): Edit => ({ start, end, text: () => text });

/** The bytecode compiler knows neither raw f-strings nor `!r` and `!s`. */
function plainFString({ prefix, body }: Literal, quotes: string): string {
  const text = prefix.includes("r") ? body.replace(/\\(["']?)/g, (_, quote) => `\\\\${quote && `\\${quote}`}`) : body;
  const converted = text.replace(/\{\{|\{([^{}]+?)!([rs])(?=[:}])/g, (found, value, kind) =>
    kind ? `{${CONVERSIONS[kind]}(${value})` : found,
  );
  return `f${quotes}${converted}${quotes}`;
}

/** Nor can it join an f-string to a neighbour, so those become a sum. */
function runEdits(source: string, run: Literal[]): Edit[] {
  if (!run.some(({ prefix }) => prefix.includes("f"))) return [];
  return run.map((literal, at) => {
    const { start, end, prefix, body } = literal;
    const quotes = source.slice(end - (end - start - prefix.length - body.length) / 2, end);
    const text = prefix.includes("f") ? plainFString(literal, quotes) : source.slice(start, end);
    return put(start, end, run.length === 1 ? text : `${at ? "+" : "("}${text}${at === run.length - 1 ? ")" : ""}`);
  });
}

/** A script is imported on a board, but one that `isMain` must take itself for the main program. */
export function inOlderSyntax(file: string, source: string, isMain: boolean): string {
  const edits: Edit[] = [];
  for (const { start, end, code, strings } of logicalLines(source)) {
    if (NO_EFFECT.test(code)) edits.push({ start, end, text: (lineEnds) => lineEnds });
    if (/^@micropython\.(viper|asm_thumb)$/.test(code)) {
      const line = source.slice(0, start).split("\n").length;
      throw new UserError(`${file}:${line}: ${code} is not offered by Stripline. Write this function in plain Python.`);
    }
    edits.push(...runsOf(source, strings).flatMap((run) => runEdits(source, run)));
    if (!isMain || !code.includes("__name__")) continue;
    for (const { index, 0: name } of source.slice(start, end).matchAll(COMPARED_NAME)) {
      const at = start + index;
      if (!strings.some((text) => text.start < at && at < text.end))
        edits.push(put(at, at + name.length, '"__main__"'));
    }
  }
  return edited(source, edits);
}
