/** Decides which of a game's baked tables are read in place from flash, and which are copied to RAM at start-up. */
import { ELEMENTS } from "../bindings/index.ts";
import { analyzeTables } from "../compiler/analysis/tables.ts";
import { typedArrays } from "../compiler/analysis/typed-arrays.ts";
import type { BakedBuffer, BakedModule, BakedValue, Memory } from "../compiler/front/source/baked.ts";
import type { Program } from "../compiler/ir/index.ts";
import type { Item } from "../emulator/image.ts";

/** What the game's code, its typed arrays and the copies leave of the heap, for the engine and what it makes later. */
const LEFT_BYTES = 120_384;

/** What the bake modules say of a table. */
export interface TableOrigin {
  /** The path of the export that holds it, such as `levels[2].backdrop`. */
  name: string;
  memory?: Memory;
}

export type TableOrigins = Map<BakedBuffer, TableOrigin>;

export function tableOrigins(modules: Iterable<BakedModule>): TableOrigins {
  const origins: TableOrigins = new Map();
  // A Map visits what is added while it is being iterated, so each value gets its shortest path.
  const names = new Map<BakedValue, string>();
  const reach = (value: BakedValue, name: string): unknown =>
    value.kind === "primitive" || names.has(value) || names.set(value, name);
  for (const module of modules) for (const [name, value] of module) reach(value, name);
  for (const [value, name] of names) {
    if (value.kind === "buffer") origins.set(value.data, { name, memory: value.memory });
    if (value.kind === "array") for (const [index, item] of value.items.entries()) reach(item, `${name}[${index}]`);
    if (value.kind === "record") for (const [key, field] of value.fields) reach(field, `${name}.${key}`);
    if (value.kind === "instance") for (const arg of value.args) reach(arg, name);
  }
  return origins;
}

export interface TableOptions {
  origins?: TableOrigins;
  heapBytes: number;
  /** The RAM that the game's code takes. */
  codeBytes: number;
  /** Whether that code is fast enough to feel the flash cache. */
  isMachineCode: boolean;
}

/** The items of the flash image for these tables, in their order. */
export function tableItems(program: Program, tables: readonly BakedBuffer[], options: TableOptions): Item[] {
  if (tables.length === 0) return [];
  const { origins, heapBytes, codeBytes, isMachineCode } = options;
  const { written, sampled, indexed } = analyzeTables(program);
  const copied = new Map<BakedBuffer, Item["copied"]>();
  let room = typedArrays(program).reduce((left, { bytes }) => left - bytes, heapBytes - LEFT_BYTES - codeBytes);
  const copy = (table: BakedBuffer, why: Item["copied"]): void => {
    copied.set(table, why);
    room -= table.byteLength;
  };
  for (const table of tables) {
    if (written.has(table)) copy(table, "written");
    else if (origins?.get(table)?.memory === "ram") copy(table, "asked");
  }
  const smallestFirst = tables.toSorted((a, b) => a.byteLength - b.byteLength);
  for (const wanted of isMachineCode ? [sampled, indexed] : [sampled]) {
    for (const table of smallestFirst) {
      const isFree = !copied.has(table) && origins?.get(table)?.memory !== "flash";
      if (wanted.has(table) && isFree && table.byteLength <= room) copy(table, "faster");
    }
  }
  return tables.map((table) => ({
    name: origins?.get(table)?.name ?? "a table",
    bytes: new Uint8Array(table.buffer, table.byteOffset, table.byteLength),
    typecode: Object.values(ELEMENTS).find(({ array }) => table instanceof array)?.typecode,
    copied: copied.get(table),
    packable: (isMachineCode && copied.has(table)) || undefined,
  }));
}
