/**
 * `npx tsx bench/collector.ts FIRMWARE.uf2`: how long a collection stops a game in machine code, on official firmware in
 * the emulator. Every update makes the same garbage, so the pause is the longest update less one with no collection.
 * To make the collector slide the objects together, an update then asks for more than the gap on either side of a wedge.
 */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withTarget } from "../device/connect.ts";
import { visit } from "../device/deploy/visit.ts";
import { buildGame } from "../toolchain/index.ts";
import { printHead, printRow } from "./table.ts";

const FRAMES = 40;

/** What stays alive: how many of them, one, and about how many bytes that takes. */
const HEAPS: Record<string, [count: number, item: string, bytes: number]> = {
  "100 objects": [100, "{ x: n, y: n }", 16],
  "1,000 objects of numbers": [1000, "{ x: n, y: n }", 16],
  "1,000: 250 objects, each with an array, its items and a string": [
    250,
    '{ x: n, path: [n, n], name: "no. " + n }',
    72,
  ],
  "4,000 objects of numbers": [4000, "{ x: n, y: n }", 16],
};

const gameOf = (count: number, item: string, more = ""): string => `const make = (n: number) => (${item});
const alive = Array.from({ length: ${count} }, (_, n) => make(n));
let turn = 0;
const blocks = [new Uint8Array(1), new Uint8Array(1)];
export function update(): void {
  for (let i = 0; i < 100; i++) alive[(turn = (turn + 37) % ${count})] = make(1000 + turn);
  ${more}
}
export function draw(): void { console.log(alive[turn], blocks); }`;

/** Either order clears as many bytes. Only a wedge that comes second stands in the way of the last array. */
function largeArrays(freeBytes: number, isWedged: boolean): string {
  const make = (slot: number, bytes: number) => `blocks[${slot}] = new Uint8Array(${Math.round(bytes)});`;
  const [gap, wedge] = [make(0, 0.35 * freeBytes), make(1, 0.25 * freeBytes)];
  const first = isWedged ? [gap, wedge] : [wedge, gap];
  return [...first, make(0, 1), make(0, 0.5 * freeBytes), make(0, 1), make(1, 1)].join(" ");
}

const MEASURE = `
import time, sl_config, sl_loop
sl_config.DIRECTORY = directory
from sl_game import update
def measure():
    start = time.ticks_us()
    update()
    return time.ticks_diff(time.ticks_us(), start)
print(*sorted(measure() for _ in range(${FRAMES})))`;

const [firmware] = process.argv.slice(2);
if (!firmware) throw new Error("Give an official MicroPython .uf2 file.");
const folder = mkdtempSync(join(tmpdir(), "stripline-"));
try {
  await withTarget({ firmware }, async (target) => {
    /** The milliseconds of each update, in rising order. */
    async function run(source: string): Promise<{ times: number[]; heapBytes: number }> {
      writeFileSync(join(folder, "main.ts"), source);
      const { files, machine } = await buildGame(folder, { profile: target.profile });
      const output = await visit(target, files, (board, directory) =>
        board.exec(`directory = ${JSON.stringify(directory)}${MEASURE}`),
      );
      return {
        times: output
          .trim()
          .split(" ")
          .map((us) => Number(us) / 1000),
        heapBytes: machine?.heapBytes ?? 0,
      };
    }
    console.log(`On ${target.kind}\n`);
    printHead("Objects alive", "Longest pause", "With sliding");
    for (const [name, [count, item, bytes]] of Object.entries(HEAPS)) {
      const { times, heapBytes } = await run(gameOf(count, item));
      const longest = async (isWedged: boolean) =>
        Math.max(...(await run(gameOf(count, item, largeArrays(heapBytes - count * bytes, isWedged)))).times);
      const pause = times[FRAMES - 1] - times[FRAMES >> 2];
      const pauses = [pause, pause + (await longest(true)) - (await longest(false))];
      printRow(name, ...pauses.map((ms) => `${ms.toFixed(2)} ms`));
    }
  });
} finally {
  rmSync(folder, { recursive: true });
}
