/**
 * `npm run build && npx tsx bench/build-time.ts [GAME or LINES]...`: how long a build takes for Thumb and for bytecode,
 * from the start of its process. A number stands for a generated game of that size.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "../toolchain/desktop/paths.ts";
import { printHead, printRow } from "./table.ts";

const SHARED = `import type { Canvas } from "stripline";
export abstract class Entity {
  alive = true;
  constructor(public x: number, public y: number) {}
  abstract step(): void;
  abstract paint(canvas: Canvas): void;
}
export const entities: Entity[] = [];
export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}
`;

/** Each level adds to one list of entities, so what is known of that list keeps growing, as in a real game. */
function level(n: number): string {
  return `import { Button, type Canvas, pressed, randomInt, rgb565 } from "stripline";
import { clamp, Entity, entities } from "./shared.ts";

enum Mode { Patrol, Chase, Flee }
const tiles = new Uint8Array(16);
const sparks: { x: number; y: number; life: number }[] = [];
let score = ${n};

class Enemy${n} extends Entity {
  private mode = Mode.Patrol;
  private speed = 0.5;

  step(): void {
    switch (this.mode) {
      case Mode.Patrol:
        this.x += this.speed;
        if (randomInt(${n + 9}) === 0) this.mode = Mode.Chase;
        break;
      case Mode.Chase:
        this.y = clamp(this.y + Math.sin(this.x / ${n + 2}), 0, 200);
        if (tiles[Math.floor(this.y) & 15] > 3) this.mode = Mode.Flee;
        break;
      default:
        this.alive = false;
        sparks.push({ x: this.x, y: this.y, life: 20 });
    }
  }

  paint(canvas: Canvas): void {
    canvas.fillRect(this.x, this.y, 8, 8, rgb565(${n % 256}, 90, 40));
    for (const { x, y, life } of sparks) canvas.circle(x, y, life, 0xffff);
    canvas.text(\`level ${n}: \${score}\`, 4, 4, 0xffff);
  }
}

export function update${n}(): void {
  if (pressed(Button.A)) entities.push(new Enemy${n}(${n % 300}, 10));
  for (let i = sparks.length - 1; i >= 0; i--) {
    const spark = sparks[i];
    spark.y -= 0.25;
    if (--spark.life <= 0) sparks.splice(i, 1);
  }
  for (let i = 0; i < tiles.length; i++) {
    tiles[i] = (tiles[i] * 5 + score) % 7;
  }
  if (sparks.some((spark) => spark.life > score)) score = clamp(score + 10, 0, 99999);
}
`;
}

/** Gives the number of lines. */
function writeGame(folder: string, lines: number): number {
  const numbers = Array.from({ length: Math.ceil(lines / (level(0).split("\n").length + 1)) }, (_, n) => n);
  const main = `import type { Canvas } from "stripline";
import { entities } from "./shared.ts";
${numbers.map((n) => `import { update${n} } from "./level${n}.ts";`).join("\n")}
export function update(): void {
${numbers.map((n) => `  update${n}();`).join("\n")}
  for (const entity of entities) if (entity.alive) entity.step();
}
export function draw(canvas: Canvas): void {
  for (const entity of entities) entity.paint(canvas);
}
`;
  const files = [["main", main], ["shared", SHARED], ...numbers.map((n) => [`level${n}`, level(n)])];
  for (const [name, text] of files) writeFileSync(join(folder, `${name}.ts`), text);
  return files.reduce((total, [, text]) => total + text.split("\n").length - 1, 0);
}

/** As the `stripline` command starts. */
const START =
  '(await import("node:module")).enableCompileCache?.(); await import(dist + "toolchain/desktop/tune-v8.js");';
/** Each runs in a process of its own. The second leaves out the check of memory, which no game of 20,000 lines would pass. */
const COMMAND = 'await (await import(dist + "cli/commands/build.js")).build(game, { target, out });';
const COMPILE = 'await (await import(dist + "toolchain/index.js")).buildFor(game, { target });';
/** The part of any build that is TypeScript's own. */
const CHECK = `const { entry } = (await import(dist + "toolchain/find-game.js")).findGame(game);
const { gameModules, program } = (await import(dist + "toolchain/sources.js")).readSources(entry);
for (const file of gameModules) program.getSemanticDiagnostics(file);`;

const RUNS = 9;

interface Seconds {
  waited: number;
  /** Of all its threads, V8's compiler and collector among them. */
  processor: number;
}

function seconds(code: string, game: string, target: string, out: string): Seconds {
  const script = `const [, dist, game, target, out] = process.argv;
${START}
${code}
const { user, system } = process.cpuUsage();
console.log(JSON.stringify({ waited: process.uptime(), processor: (user + system) / 1e6 }));`;
  const args = ["--input-type=module", "-e", script, `${pathToFileURL(packageRoot)}/dist/`, game, target, out];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }).trim().split("\n").at(-1) ?? "");
}

/** The run of each with the median wait. They take turns, since a shared machine's speed drifts. */
function medians(runs: (() => Seconds)[]): Seconds[] {
  const rounds = Array.from({ length: RUNS }, () => runs.map((run) => run()));
  return runs.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a.waited - b.waited)[RUNS >> 1]);
}

const shown = ({ waited, processor }: Seconds): string => `${waited.toFixed(1)} s (${processor.toFixed(1)} s)`;

const wanted = process.argv.slice(2);
printHead("Game", "Thumb", "Bytecode", "Thumb ÷ bytecode", "Loading, parsing and checking");
for (const each of wanted.length > 0 ? wanted : ["road", "platformer", "highway", "2000", "5000", "20000"]) {
  const folder = mkdtempSync(join(tmpdir(), "stripline-"));
  try {
    const lines = Number(each) > 0 ? writeGame(folder, Number(each)) : undefined;
    const run = (code: string, target: string) => () =>
      seconds(code, lines ? folder : each, target, join(folder, target));
    const build = lines ? COMPILE : COMMAND;
    const [thumb, bytecode, check] = medians([run(build, "thumb"), run(build, "bytecode"), run(CHECK, "none")]);
    const name = lines ? `${lines.toLocaleString("en-US")} lines` : `\`${each}\``;
    printRow(name, shown(thumb), shown(bytecode), (thumb.waited / bytecode.waited).toFixed(2), shown(check));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
