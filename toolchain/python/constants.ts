/** Moves a module's long `bytes` constants, such as its art, to the flash image. */
import { type Edit, edited, type Literal, logicalLines, runsOf } from "./scan.ts";

/** Fetching a shorter one would save little. */
const LEAST_BYTES = 128;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", "\n": "" };

/** Undefined for what is better left to MicroPython's compiler. */
function bytesOf({ prefix, body }: Literal): Buffer | undefined {
  if (!prefix.includes("b") || /[^\0-\x7f]/.test(body)) return undefined;
  if (prefix.includes("r")) return Buffer.from(body, "latin1");
  let isPlain = true;
  const text = body.replace(
    /\\(?:x([\da-fA-F]{2})|([0-3][0-7]{2}|[0-7]{1,2}(?![0-7]))|([\s\S]))/g,
    (_, hex, octal, mark) => {
      if (!mark) return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number.parseInt(octal, 8));
      isPlain &&= mark in ESCAPES || "\\'\"".includes(mark);
      return ESCAPES[mark] ?? mark;
    },
  );
  return isPlain ? Buffer.from(text, "latin1") : undefined;
}

/** `store` takes each constant, with the variable that it is for, and gives its number in the image. */
export function moveConstants(source: string, store: (bytes: Buffer, variable?: string) => number): string {
  const edits: Edit[] = [];
  for (const { code, strings } of logicalLines(source)) {
    if (/\bconst\(/.test(code)) continue;
    for (const run of runsOf(source, strings)) {
      const pieces = run.flatMap((literal) => bytesOf(literal) ?? []);
      const bytes = Buffer.concat(pieces);
      if (pieces.length < run.length || bytes.length < LEAST_BYTES) continue;
      const number = store(bytes, /^(\w+) ?[:=]/.exec(code)?.[1]);
      const text = (lineEnds: string): string => `__import__("sl_flash").item(${number}${lineEnds})`;
      edits.push({ start: run[0].start, end: run[run.length - 1].end, text });
    }
  }
  return edited(source, edits);
}
