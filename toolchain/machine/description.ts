/** Writes `ts_game`, which tells the runtime about a game. firmware/runtime/state.h has the layouts. */

import { fixedCalls } from "../../bindings/calls/fixed.ts";
import { BUILT_IN_SHAPES, tagOf } from "../../compiler/low/layout.ts";
import { argumentWords } from "../../compiler/low/lower/engine-calls.ts";
import type { Lowered } from "../../compiler/low/lower/index.ts";
import { dataUnit, type Unit } from "./units.ts";

export interface Setting {
  /** The names of the engine's calls, in the order of its table. */
  rows: readonly string[];
  stackBytes: number;
  stackMargin: number;
  hotCode: Unit;
}

const halves = (low: number, high: number): number => low | (high << 16);
const bytesOf = (numbers: Int32Array | Uint16Array): Uint8Array => new Uint8Array(numbers.buffer);
const table = (name: string, words: number[]): Unit => dataUnit(name, bytesOf(Int32Array.from(words)));

function shapesTable(shapes: readonly (readonly number[] | "special")[]): Unit {
  const lists: number[] = [];
  const starts = shapes.map((offsets) => {
    if (offsets.length === 0) return 0;
    const start = shapes.length + lists.length;
    lists.push(...(offsets === "special" ? [] : offsets), 0);
    return start;
  });
  return dataUnit("shapes", bytesOf(Uint16Array.from([...starts, ...lists])));
}

/** The description comes first, and then the tables that it names. */
export function describe(low: Lowered, { rows, stackBytes, stackMargin, hotCode }: Setting): Unit[] {
  const strings = new Map<string, number>();
  const string = (text: string): number => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const baked = low.fixed.filter((buffer) => buffer.baked);
  // A field that starts with `$` is the library's own, such as the list of a Map's values.
  const roots = low.roots.map(({ offset, name }) => halves(offset, string(name.replace(/\.\$.*/, ""))));
  const fixed = low.fixed.flatMap((buffer) => {
    const { offset, length, type, name } = buffer;
    return [offset, length, halves(tagOf(type), string(name)), baked.indexOf(buffer)];
  });
  const calls = low.calls.map((call) => {
    // A message names the call that failed, unless that only stands for the game's own arithmetic.
    const label = string(fixedCalls.includes(call) ? "" : `${call.name}: `);
    return halves(Math.max(rows.indexOf(call.name), 0) | (argumentWords(call.params) << 8), label);
  });
  const sites = low.sites.flatMap(({ file, line, message }) => [line, halves(string(file), string(message))]);
  const texts = [...strings.keys()].map((text) => `${text.replaceAll("\0", " ")}\0`);
  const tables = [
    shapesTable([...BUILT_IN_SHAPES, ...low.shapes]),
    ...Object.entries({ roots, fixed, calls, sites }).map(([name, words]) => table(name, words)),
    dataUnit("strings", new TextEncoder().encode(texts.join(""))),
  ];
  const named = [...low.entries.map((func) => func?.name), hotCode, ...tables];
  const counts = [low.roots.length, low.fixed.length, low.calls.length];
  const sizes = [low.stateBytes, hotCode.bytes.length, stackBytes, stackMargin];
  const links = named.flatMap((to, index) => (to ? { at: 4 * index, kind: "word" as const, to, plus: 0 } : []));
  return [{ ...table("ts_game", [...named.map(() => 0), ...counts, ...sizes]), links }, ...tables];
}
