/** Which baked tables are copied to RAM. The virtual board fails if anything writes to one of the others. */
import { expect, test } from "vitest";
import { loadProfile } from "../../boards/index.ts";
import { compareWithBoard } from "../../device/diff/compare.ts";
import { itemsOf } from "../../emulator/image.ts";
import { buildGame } from "../../toolchain/index.ts";
import { writeGame } from "../support/game.ts";

const profile = loadProfile("picopad");
const TABLES = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];

/** Machine code also copies what its frames index, which would hide whether a table is taken to be written. */
async function copiesOf(bake: string, main: string, target: "thumb" | "bytecode" = "bytecode") {
  const build = await buildGame(writeGame({ "art.bake.ts": bake, "main.ts": main }), { profile, target });
  const found = await compareWithBoard({ kind: "virtual", profile }, build, { buttons: new Uint8Array(3) });
  expect(found).toEqual({});
  const copies = itemsOf(build.files).filter(({ copied }) => copied);
  return copies.map(({ name, bytes, copied }) => `${name} ${bytes.length} ${copied}`).sort();
}

test("a table is copied if any path leads from it to a write, and only then", async () => {
  const bake = TABLES.map((name) => `export const ${name} = Int16Array.of(-1, 2, 3, 4, 5);`).join("\n");
  const main = `import { ${TABLES} } from "./art.bake";
class Box { constructor(public table: Int16Array) {} poke() { this.table[0]++; } }
class Still extends Box { override poke() {} }
class Carrier extends Error { constructor(readonly table: Int16Array) { super(); } }
const first = (tables: Int16Array[]) => tables[0];
const down = (table: Int16Array, n: number): Int16Array => (n > 0 ? down(table, n - 1) : table);
const boxes = [new Box(a), new Still(b)];
const byName = new Map([["c", c]]);
const poker = (table: Int16Array) => () => table[1]--;
const pokeD = poker(d);
export function update(): void {
  for (const box of boxes) box.poke();
  byName.get("c")!.fill(1);
  pokeD();
  first([e]).subarray(1)[0] = first([f])[1];
  down(g, 3).set(h);
  h.slice()[0] = 9;
  try { throw new Carrier(i); } catch (error) { if (error instanceof Carrier) error.table.reverse(); }
  console.log(${TABLES.map((name) => `${name}.join()`)}, j.subarray(2)[1], j.length);
}
export function draw(): void {}`;
  expect(await copiesOf(bake, main)).toEqual(["a", "c", "d", "e", "g", "i"].map((name) => `${name} 10 written`));
});

test("a write is followed through an ArrayBuffer, a dictionary, a generator and a save", async () => {
  const bake = TABLES.map((name) => `export const ${name} = Int32Array.of(1, 2, 3, 4, 5);`).join("\n");
  const main = `import { loadSave, writeSave } from "stripline";
import { a, b, c, d, e, f } from "./art.bake";
const byName: Record<string, Int32Array> = {};
byName[\`n\${f[0]}\`] = b;
function* each(table: Int32Array) { yield table; }
export function update(): void {
  new Uint8Array(a.buffer)[1]++;
  byName.n1[0]++;
  for (const table of each(c)) table.sort((x, y) => y - x);
  writeSave(1, e);
  loadSave(1, d);
  console.log(a.join(), b.join(), c.join(), d.join(), new Uint8Array(f.buffer)[4]);
}
export function draw(): void {}`;
  expect(await copiesOf(bake, main)).toEqual(["a", "b", "c", "d"].map((name) => `${name} 20 written`));
});

test("a change to one bitmap, palette or tilemap leaves the others in flash", async () => {
  const bake = `import { bitmap, Picture, tilemap } from "stripline/bake";
const art = (options = {}) => bitmap(new Picture(8, 8, "#123").fillCircle(4, 4, 3, "#fa0"), options);
export const [still, poked, tinted, tiles] = [art(), art(), art(), art()];
export const painted = art({ format: "rgb565" });
export const [fixed, dug] = [tilemap(tiles, ["......"], {}), tilemap(tiles, ["......"], {})];`;
  const main = `import { Canvas } from "stripline";
import { dug, fixed, painted, poked, still, tinted } from "./art.bake";
const easel = new Canvas(painted);
export function update(): void {
  poked.touch();
  poked.pixels[3]++;
  tinted.palette!.set(0, still.pixels[0]);
  still.anchor(1, 1);
  dug.set(1, 0, fixed.get(0, 0) + 1);
  easel.blit(still, 2, 2);
}
export function draw(canvas: Canvas): void {
  for (const [x, picture] of [still, poked, tinted, painted].entries()) canvas.blit(picture, 10 * x, 0);
  canvas.tilemap(fixed, 0, 20);
  canvas.tilemap(dug, 0, 30);
}`;
  expect(await copiesOf(bake, main)).toEqual(
    ["dug 6", "painted 128", "poked 32", "tinted 32"].map((it) => `${it} written`),
  );
});

test("a texture is copied while there is room, unless its bake module has chosen", async () => {
  const bake = `import { bitmap, Picture } from "stripline/bake";
const art = (side, memory?) => bitmap(new Picture(side, side, "#123"), { format: "rgb565", memory });
export const [small, upright, huge] = [art(16), art(16), art(256)];
export const [kept, asked] = [art(16, "flash"), art(16, "ram")];`;
  const main = `import type { Canvas } from "stripline";
import { asked, huge, kept, small, upright } from "./art.bake";
export function update(): void {}
export function draw(canvas: Canvas): void {
  for (const picture of [small, huge, kept]) canvas.blitScaled(picture, 50, 50, 1, { angle: 0.5 });
  canvas.blitScaled(upright, 0, 0, 2);
  canvas.blit(asked, 0, 0);
}`;
  expect(await copiesOf(bake, main)).toEqual(["asked 512 asked", "small 512 faster"]);
  await expect(copiesOf(bake.replace('"ram"', '"RAM"'), main)).rejects.toThrow(
    'memory must be "ram" or "flash", not RAM',
  );
});

test("for machine code, a table that frames index is copied too, and one that only start-up reads is not", async () => {
  const bake = "export const a = Int16Array.of(1, 2, 3), b = Int16Array.of(0, 1);";
  const main = `import { a, b } from "./art.bake";
let n = 0;
for (const each of b) n += each;
export function update(): void { console.log(a[n++ % 3]); }`;
  expect(await copiesOf(bake, main, "thumb")).toEqual(["a 6 faster"]);
});

test("a track's segments stay in flash, though the game reads its curve", async () => {
  const bake = `import { track } from "stripline/bake";
export const course = track({ stretches: [{ surface: { land: "#0f0", road: "#888" }, pieces: [{ length: 600 }] }] });`;
  const main = `import { course } from "./art.bake";
export function update(): void { course.x += course.curve; }
export function draw(): void {}`;
  expect(await copiesOf(bake, main, "thumb")).toEqual([]);
});
