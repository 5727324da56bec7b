/**
 * picogame's library draws a label by assigning a slice for each row of each glyph. MicroPython moves the whole rest of
 * the buffer at each of those, so one line of text takes a board over 100 ms. The built-in font has a quick way to the
 * same bytes, which is put ahead of those loops. That is safe only for code that is known, so an edited copy is left alone.
 */
import { createHash } from "node:crypto";
import { edited, type Line, logicalLines } from "./scan.ts";

/** For each function that has such a loop: the fingerprint of its code, and its names for the buffer and its cells. */
export type KnownLoops = Record<string, { fingerprint: string; buffer: string; cells: string }>;

const PICOGAME_LIBS: KnownLoops = {
  _render_into: { fingerprint: "d55179ce318d4ad5", buffer: "data", cells: "n" },
  compose_into: { fingerprint: "9e786d20642385d4", buffer: "buf", cells: "chars" },
};
/** Both loops get their glyphs from this function. */
const GLYPHS = "_glyph_flat";

function linesOf(lines: Line[], name: string): Line[] {
  const start = lines.findLastIndex(({ code, indent }) => indent === 0 && code.startsWith(`def ${name}(`));
  const end = lines.findIndex(({ indent }, index) => index > start && indent === 0);
  return start < 0 ? [] : lines.slice(start, end < 0 ? undefined : end);
}

/** Of a function and the source of its glyphs, whatever their comments say. */
export function fingerprintOf(source: string, name: string): string {
  const lines = logicalLines(source);
  const code = [name, GLYPHS].flatMap((each) => linesOf(lines, each)).map(({ indent, code }) => `${indent} ${code}`);
  return createHash("sha256").update(code.join("\n")).digest("hex").slice(0, 16);
}

/** The source of picogame_font, with each line where it was. */
export function withQuickLabels(source: string, known = PICOGAME_LIBS): string {
  const lines = logicalLines(source);
  const edits = Object.entries(known).flatMap(([name, { fingerprint, buffer, cells }]) => {
    const loop = linesOf(lines, name).find(({ code }) => code === `for i in range(${cells}):`);
    if (!loop || fingerprintOf(source, name) !== fingerprint) return [];
    const isDone = `hasattr(type(font), "_compose") and font._compose(text, ${buffer}, w, ${cells})`;
    const text = (lineEnds: string): string => `for i in range(0 if ${isDone} else ${cells}):${lineEnds}`;
    return { start: loop.start + loop.indent, end: loop.end, text };
  });
  return edited(source, edits);
}
