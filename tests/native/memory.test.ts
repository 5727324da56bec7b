/** The heap and the stack of a game in machine code. */

import { expect, test } from "vitest";
import { loadProfile } from "../../boards/index.ts";
import { withTarget } from "../../device/connect.ts";
import { compareWithBoard } from "../../device/diff/compare.ts";
import { startSession } from "../../sim/session.ts";
import { buildGame } from "../../toolchain/index.ts";
import { boardWith } from "../board/support.ts";
import { firmware } from "../link/games.ts";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { need } from "../support/needs.ts";
import { BareGame } from "./bare.ts";

const build = (source, target = undefined) =>
  buildGame(writeGame({ "main.ts": source }), { profile: loadProfile("picopad"), target });
const compare = (game, frames, link = {}) =>
  withTarget(link, (target) => compareWithBoard(target, game, { buttons: new Uint8Array(frames) }));

test("a collection with 1,000 live objects takes under 2 ms of cycles", async () => {
  const { machine } = await build(`let things = Array.from({ length: 1000 }, (_, n) => ({ n, dead: false }));
let label = "";
export function update(): void {
  things = things.filter((thing) => !thing.dead);
  things[7].dead = label.length > 99;
  label = \`SCORE \${String(things[things.length - 1].n++).padStart(6, "0")}\`;
}`);
  const game = new BareGame(machine.compiled).start();
  const cycles = Array.from({ length: 40 }, () => game.update());
  const pause = Math.max(...cycles) - Math.min(...cycles);
  expect(pause).toBeGreaterThan(10_000);
  expect(pause).toBeLessThan(250_000);
});

test.each([
  ["a list", 500, "{ item: { name: n & 1 ? 'a' : 'b' }, next: list }"],
  ["a list of wide links", 24, "{ item: Array.from({ length: 40 }, () => ({ name: n & 1 ? 'a' : 'b' })), next: list }"],
])("a full heap does not make %s slow to collect", async (_, count, link) => {
  const { machine } = await build(`type Link = { item: unknown; next: Link | null };
let list: Link | null = null, junk = new Uint8Array(0);
for (let n = 0; n < ${count}; n++) list = ${link};
export function update(): void { for (let i = 0; i < 10; i++) junk = new Uint8Array(100 + (junk.length & 1)); }
export function draw(): void { console.log(list, junk.length); }`);
  const start = (memoryBytes) => new BareGame(machine.compiled, { memoryBytes }).start();
  const game = start((170_000 - start(170_000).freeBytes() + 10_000) & ~7);
  const cycles = Array.from({ length: 30 }, () => game.update());
  expect(Math.max(...cycles) - Math.min(...cycles)).toBeGreaterThan(10_000);
  expect(Math.max(...cycles) - Math.min(...cycles)).toBeLessThan(250_000);
});

test("logging nested data takes little stack, and a game's own recursion is named", async () => {
  const source = `type Tree = { at: number[]; kids: Tree[]; tags: Map<string, Tree> };
const tree: Tree = { at: [1, 2], kids: [], tags: new Map() };
tree.kids.push(tree); tree.tags.set("self", tree);
const count = (n: number): number => (n < 2 ? 1 : count(n - 1) + count(n - 2));
export function update(): void { console.log(tree, MORE); }`;
  const [plain, recursive] = [
    await build(source.replace("MORE", "0")),
    await build(source.replace("MORE", "count(tree.at[0]++)")),
  ];
  expect(plain.machine.stackBytes).toBeLessThan(6 * 1024);
  expect(await compare(plain, 1)).toEqual({});
  expect([plain, recursive].map(({ machine }) => machine.compiled.stack.recursive)).toEqual([undefined, "count"]);
});

test("a bitmap that splits the free memory is given as the cause", async () => {
  const game = await build(`import { OffscreenCanvas } from "stripline";
const kept: unknown[] = [];
export function update(): void {
  kept.push(new Uint8Array(70_000 + kept.length));
  kept.push(new OffscreenCanvas(64, 64 + kept.length));
  kept.shift();
  kept.push(new Uint8Array(110_000 + kept.length));
  console.log(kept.length);
}`);
  await expect(compare(game, 1)).rejects.toThrow(/main\.ts:7: Out of memory.* free, but in pieces\. A bitmap/);
});

test("a large array finds room among small objects that last", async () => {
  const game = await build(`let level = new Uint8Array(0), t = 0;
const log: { n: number }[] = [];
export function update(): void {
  level = new Uint8Array(40000 + ++t * 500);
  level[t] = t;
  log.push({ n: t });
  console.log(level[t] + log[t >> 1].n);
}`);
  expect(await compare(game, 60)).toEqual({});
});

test.each([
  [
    "a Map's deleted values",
    "const all = new Map<number, Uint8Array>();",
    "all.delete(n - 2); all.set(n, big());",
    "[...all.values()].length",
  ],
  [
    "a Set's deleted keys",
    "const all = new Set<Uint8Array>();",
    "for (const key of [...all].slice(0, -1)) all.delete(key); all.add(big());",
    "all.size",
  ],
  [
    "an object's deleted keys",
    "const all: Record<number, Uint8Array> = {};",
    "delete all[n - 2]; all[n] = big();",
    "Object.values(all).length",
  ],
  [
    "what a sort has worked on",
    "let all: Uint8Array[] = [];",
    "all = []; all = [big(), big(), big()].sort((a, b) => { n += 0 * a[0]; a[1]++; return a[2] - b[2]; });",
    "all.length",
  ],
])("%s keep nothing alive", async (_, declaration, step, count) => {
  const game = await build(`${declaration}
let n = 0;
const big = () => new Uint8Array(40000);
export function update(): void { ${step} console.log(n++, ${count}); }`);
  expect(await compare(game, 14)).toEqual({});
});

test.each([
  ["gets when a cell is first flipped", "new Tilemap(tiles, 20, 15)"],
  ["is made with", "new Tilemap(tiles, 20, 15, new Uint8Array(300), new Uint8Array(300))"],
])("the second bytes that a tilemap %s are neither freed nor moved", async (_, made) => {
  const game = await build(`import { Bitmap, type Canvas, Flip, Format, Tilemap } from "stripline";
const tiles = new Bitmap(new Uint8Array(128).map((_, i) => i * 7), Format.Rgb565, 8, 8);
let junk = [new Int32Array(2000)];
const map = ${made};
map.set(3, 3, Flip.X);
export function update(): void {
  junk = [];
  junk.push(new Int32Array(15000).fill(-1), new Int32Array(7500).fill(-1));
  junk.shift();
  junk.push(new Int32Array(20000).fill(-1));
}
export function draw(canvas: Canvas): void {
  canvas.tilemap(map, 0, 0);
  console.log(junk.length, map.get(3, 3));
}`);
  expect(await compare(game, 4)).toEqual({});
});

/** The speaker takes more of Python's share of RAM. */
const LEAK = `import { tone } from "stripline";
const trail: Int32Array[] = [], names: string[] = [];
export function update(): void {
  tone(440, 20);
  names.push(\`step \${names.length}\`);
  trail.push(new Int32Array(5000 - 200 * trail.length));
}`;
const RAN_OUT =
  /in frame \d+:\n.*main\.ts:6: Out of memory\. This needs \d+ bytes, and \d+ are free\. .* held by trail \(\d+ bytes\).*/;

test.runIf(LARGE)(
  "a leak runs out in the same frame, with the same figures, on the virtual board and on firmware",
  async (context) => {
    const game = await build(LEAK);
    const failure = (link) => compare(game, 24, link).catch(({ message }) => RAN_OUT.exec(message)?.[0] ?? message);
    const virtual = await failure({});
    expect(virtual).toMatch(RAN_OUT);
    expect(await failure({ firmware: firmware(context) })).toBe(virtual);
  },
);

test("a game that starts at power-on gets all the memory that its build counted on", async (context) => {
  const { repl, build: game } = await boardWith(context, () => build(LEAK));
  const said = await repl.channel.through(">>> ", 10_000);
  const virtual = await compare(game, 24).catch(({ message }) => /Out of memory.*/.exec(message)[0]);
  expect(said).toContain(virtual);
});

/** Each call keeps all of its variables across the next. */
function recursion(variables: number, cells: number): string {
  const names = Array.from({ length: variables }, (_, index) => `v${index}`);
  return `const cells = new Int32Array(${cells});
function search(depth: number): number {
  if (depth === 0) return 0;
  ${names.map((name, index) => `const ${name} = cells[${index}]++;`).join(" ")}
  const below = search(depth - 1);
  return (${names.map((name) => `(${name} ^ below)`).join(" + ")}) & 255;
}
let frame = 0;
export function update(): void { console.log(search(++frame)); }`;
}

test.for([
  ["thumb", 2, 64, 200],
  ["thumb", 60, 64, 200],
  ["thumb", 60, 35000, 24],
  ["thumb", 300, 300, 50],
  ["c", 60, 64, 200],
] as const)(
  "as %s with %i variables and %i cells, calls nest %i deep, and as deep as the simulator allows",
  async ([target, variables, cells, least]) => {
    if (target === "c") need("arm");
    const game = await build(recursion(variables, cells), target);
    let output = "";
    const session = await startSession(game, { onLog: (line) => (output += `${line}\n`) });
    expect(() => {
      for (;;) session.step(0);
    }).toThrow(/nested more than/);
    const frames = output.split("\n").length - 1;
    expect(frames).toBeGreaterThanOrEqual(least);
    const bare = new BareGame(game.machine.compiled).start();
    for (let frame = 0; frame < frames; frame++) bare.update();
    expect(bare.output).toBe(output);
    expect(game.machine.heapBytes).toBeGreaterThan(10_000);
  },
);
