import { expect, test } from "vitest";
import { LARGE } from "../support/large.ts";
import { compileFolder, compileText, withFiles } from "./support.ts";
import { runInNode, simulate, targets } from "./targets.ts";

const modules = {
  "main.ts": `
    import "./effect";
    import start, { count, bump as raise, Shape, type Size } from "./state.ts";
    import * as all from "./barrel.js";
    import Thing from "./thing";
    import arrow from "./arrow";
    import settings from "./lib";
    import type { Unused } from "./types";
    import { even } from "./even";
    const size: Size | Unused = 2;
    raise();
    const { bump } = all;
    bump();
    console.log(start, count, all.count, all.renamed, all.inner.count, new Shape(size).area, all.make(), all.Kind.B);
    console.log(new Thing().name(), arrow(1), settings.level, even(6));`,
  "effect.ts": 'console.log("first"); export {};',
  "state.ts": `
    export let count = 1;
    export default count;
    export function bump() { count++; }
    export type Size = number;
    class Shape { constructor(readonly side: number) {} get area() { return this.side ** 2; } }
    export { Shape };
    export enum Kind { A, B }
    console.log("state");`,
  "barrel.ts": `
    export * from "./state";
    export * as inner from "./state";
    export { count as renamed } from "./state";
    export { default as make } from "./make";`,
  "make.ts": 'export default function () { return "made"; }',
  "thing.ts": 'export default class { name() { return "thing"; } }',
  "arrow.ts": "export default (n: number) => n + 1;",
  "lib/index.ts": "export default { level: 3 };",
  "types.ts": 'export type Unused = string; console.log("never");',
  "even.ts":
    'import { odd } from "./odd"; export const even = (n: number): boolean => n === 0 || odd(n - 1); console.log("even");',
  "odd.ts":
    'import { even } from "./even"; export function odd(n: number) { return n > 0 && even(n - 1); } console.log("odd");',
};

test("every form of import and export means what it does in Node", () =>
  withFiles(modules, async (folder) => {
    const game = await compileFolder(folder);
    const usable = targets.filter(({ name, skip }) => !skip && (LARGE || !name.includes("firmware")));
    for (const { run } of usable) expect(await run(game)).toEqual({ output: runInNode(folder) });
  }));

test("baked values arrive as constants, and what was one object stays one", async () => {
  const bake = `
    const shared = { hits: 0 };
    export const ratio = Math.PI / 4, title = "é", unused = new Uint8Array(50000);
    export const table = Int16Array.from({ length: 4 }, (_, i) => -1000 * Math.sin(i));
    export const waves = Array.from({ length: 300 }, (_, i) => ({ at: i * 1000, speed: i / 4, shared, tag: i % 2 ? "odd" : null }));
    export const pairs: [number, number][] = [[1, 0.5], [0, 2]];
    export default { shared };`;
  const main = `
    import extra, { ratio, table, waves } from "./data.bake";
    import * as data from "./data.bake";
    waves[0].shared.hits++;
    console.log(ratio, data.title, table.join(), waves[299].at, waves[299].speed, waves[2].tag, extra.shared.hits);
    for (const [index, weight] of data.pairs) console.log("ab"[index], weight);`;
  const game = await compileText(main, { "data.bake.ts": bake });
  expect(await simulate(game)).toEqual({ output: "0.7854 é 0,-841,-909,-141 299000 74.75 null 1\nb 0.5\na 2\n" });
  expect(game.javascript).not.toMatch(/unused|Uint8Array\((50000|\[(0,){999})/);
});

test("a file is checked as strictly as its own tsconfig.json asks", async () => {
  const heap =
    "export class Heap { top: number; size(extra) { const none: number = null; return this.top ?? none ?? extra; } }";
  const main = 'import { Heap } from "./old/heap.ts"; console.log(new Heap().size(3));';
  const game = await compileText(main, { "old/heap.ts": heap, "old/tsconfig.json": "{}" });
  expect(await simulate(game)).toEqual({ output: "3\n" });
  const strict = { "old/heap.ts": heap, "old/tsconfig.json": '{ "compilerOptions": { "strict": true } }' };
  await expect(compileText(main, strict)).rejects.toThrow("Type 'null' is not assignable");
});

test("with no tsconfig.json, a method may give a field its first value", async () => {
  const main = "class A { n: number; constructor() { this.reset(); } reset() { this.n = 2; } } console.log(new A().n);";
  expect(await simulate(await compileText(main))).toEqual({ output: "2\n" });
});

test("a package of TypeScript source can be imported, and so can its own packages", async () => {
  const files = {
    "node_modules/@pal/ease/package.json": '{ "exports": { ".": "./src/index.ts", "./*": "./src/*.ts" } }',
    "node_modules/@pal/ease/src/index.ts":
      'import { twice } from "small"; import { WIDTH } from "stripline"; export const far = (n: number) => twice(n) + WIDTH;',
    "node_modules/@pal/ease/src/quad.ts": "export default (t: number) => t * t; export const now = () => Date.now();",
    "node_modules/small/package.json": '{ "main": "lib.ts" }',
    "node_modules/small/lib.ts": "export const twice = (n: number) => n * 2;",
    "node_modules/built/package.json": '{ "main": "index.js" }',
    "node_modules/built/index.js": "export const one = 1;",
    "node_modules/built/index.d.ts": "export declare const one: number;",
  };
  const main = 'import { far } from "@pal/ease"; import quad from "@pal/ease/quad"; console.log(far(4), quad(0.5));';
  expect(await simulate(await compileText(main, files))).toEqual({ output: "328 0.25\n" });
  await expect(compileText('import { one } from "built"; console.log(one);', files)).rejects.toThrow(
    /main.ts:1:21: error: A game cannot import "built"/,
  );
});
