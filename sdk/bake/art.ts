import type { Color } from "./color.ts";
import { BakeError } from "./error.ts";
import { Picture } from "./picture.ts";

/** The rows of a grid of characters. One string is cut at its line ends, and loses blank ends and its indentation. */
export function gridRows(grid: string | readonly string[]): string[][] {
  const given = typeof grid === "string" ? grid.replace(/^\s*\n|\s+$/g, "").split("\n") : grid;
  // Rows cut from a text file may still have its byte-order mark and carriage returns.
  let lines = given.map((line) => line.replace(/^\ufeff|\r$/g, ""));
  if (typeof grid === "string") {
    const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((column) => column >= 0));
    lines = lines.map((line) => line.slice(indent).trimEnd());
  }
  const rows = lines.map((line) => [...line]);
  const width = Math.max(0, ...rows.map((row) => row.length));
  if (width === 0) throw new BakeError("The grid of characters is empty");
  return rows.map((row) => [...row, ...Array<string>(width - row.length).fill(" ")]);
}

/** What a grid's character stands for. A dot or a space that the legend leaves out stands for nothing. */
export function lookUp<T>(legend: Record<string, T>, rows: string[][], x: number, y: number): T | undefined {
  const character = rows[y][x];
  if (Object.hasOwn(legend, character)) return legend[character];
  if (character === "." || character === " ") return undefined;
  throw new BakeError(`Row ${y + 1}, column ${x + 1} has ${JSON.stringify(character)}, which is not in the legend`);
}

/** A picture from rows of characters, one for each pixel. Dots and spaces are clear. */
export function pixelArt(grid: string | readonly string[], legend: Record<string, Color>): Picture {
  const rows = gridRows(grid);
  return new Picture(rows[0].length, rows.length, (x, y) => lookUp(legend, rows, x, y));
}
