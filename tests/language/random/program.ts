/** Random well-typed programs that print as they go, and always finish. */
import { Random } from "../../support/random.ts";
import { Scope } from "./scope.ts";
import { arrow, functionBody, statements } from "./statements.ts";

const PREAMBLE = `
type Step = (a: number, b?: number) => number;
type Either = number | string | number[] | null;
interface Item { a: number; inner?: { n: number } }
let fuel = 30, nesting = 0, ticks = 0;
function clamp(v: number, low: number, high: number): number { return v < low ? low : v > high ? high : v; }
function measure(v: Either): number { return typeof v === "number" ? v : (v?.length ?? -1); }
function isBoss(actor: Actor): boolean { return actor instanceof Boss; }
const plain: Step = (a, b = 1) => (a - b) % 1000;
const kept: Step[] = [plain, plain, plain, plain];`;

const GLOBALS = {
  small: "5",
  word: "-123456789",
  fraction: "1.5",
  text: '"go"',
  maybe: "[7].pop()",
  either: "3 as Either",
  list: "[3, -1, 4, 1, -5]",
  buffer: "new Int16Array(4)",
  map: "new Map<number, number>()",
  set: "new Set([2, 6])",
  record: "{ a: 9 } as Item",
  function: "plain",
} as const;

function classes(s: Scope): string {
  const method = () => {
    const inner = s.inner();
    inner.add("by", "small");
    inner.add("this.hp", "small");
    return functionBody(inner, s.random.int(0, 1));
  };
  return `class Actor {
  #level = 1;
  constructor(public hp: number) {}
  get level(): number { ticks++; return this.#level; }
  set level(value: number) { this.#level = value >> 1; }
  act(by: number): number ${method()}
}
class Boss extends Actor {
  override act(by: number): number { return (super.act(by) + this.rage(by)) % 1000; }
  private rage(by: number): number ${method()}
}`;
}

/** Node can say what an exact program prints. The others round their fractions, and the simulator must say. */
export function randomProgram(seed: number): { code: string; isExact: boolean } {
  const s = new Scope(new Random(seed), seed % 4 !== 3);
  const globals = Object.entries(GLOBALS).map(([kind, value]) => `let ${s.add(`${kind}0`, kind)} = ${value};`);
  s.add("actor0", "actor");
  const declarations = [classes(s), "let actor0 = new Actor(8);"];
  const helper = arrow(s, 1);
  declarations.push(`let ${s.add("helper", "function")}: Step = ${helper};`);
  const isWrapped = s.random.chance(0.7);
  const body = statements(s.inner(), { depth: 2, loops: [], canReturn: false, canThrow: false }, 5);
  const ending = `console.log(small0, word0, fraction0 * 16, text0, maybe0, String(either0), list0.join(), buffer0.join(), map0.size, map0.get(1), set0.size, record0.a, actor0.hp, actor0.level, ticks);
fuel = 9;
console.log(kept.map((step) => step(2)).join(), function0(3));`;
  const code = [
    PREAMBLE,
    ...globals,
    ...declarations,
    isWrapped ? `function main(): void {\n${body}\n}\nmain();` : body,
    ending,
  ];
  return { code: code.join("\n"), isExact: s.isExact };
}
