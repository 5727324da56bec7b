/** What code reads and writes, locals aside, so that passes know what they may move or drop. */
import {
  type Expression,
  expressionsOf,
  type Field,
  type Func,
  type Global,
  isWriter,
  type Operator,
  operandsOf,
  type Program,
  type Statement,
  walkStatements,
} from "../ir/index.ts";
import { calleesFirst, entriesOf, isCall, targetsOf } from "./call-graph.ts";

/** Two sets of places, with a bit for each global and field. */
export interface Effect {
  reads: bigint;
  writes: bigint;
}

/** The engine, the console, and whether the game goes on. */
const WORLD = 1n;
const BUFFER_ELEMENTS = 2n;
const ARRAY_ELEMENTS = 4n;
const ARRAY_LENGTHS = 8n;
const TABLES = 16n;
/** Written by code that a `catch` may cut short. */
export const THROWS = 32n;
const FIRST_OWN_BIT = 6;

const ARRAYS = ARRAY_ELEMENTS | ARRAY_LENGTHS;

/** What an operator touches when its first operand is an array, and when that is a buffer or a table. */
const touched: Partial<Record<Operator, [bigint, bigint]>> = {
  length: [ARRAY_LENGTHS, 0n],
  element: [ARRAYS, BUFFER_ELEMENTS],
  slice: [ARRAYS, BUFFER_ELEMENTS],
  copy: [0n, BUFFER_ELEMENTS],
  push: [ARRAYS, 0n],
  pop: [ARRAYS, 0n],
  insert: [ARRAYS, 0n],
  remove: [ARRAYS, 0n],
  release: [ARRAYS, 0n],
  truncate: [ARRAYS, 0n],
  tableGet: [0n, TABLES],
  tableSet: [0n, TABLES],
  tableDelete: [0n, TABLES],
};

export function conflict(a: Effect, b: Effect): boolean {
  // A throw skips what follows it, so no write may pass one.
  const skips = (first: Effect, second: Effect) => (first.writes & THROWS) !== 0n && second.writes !== 0n;
  return ((a.writes & (b.reads | b.writes)) | (b.writes & a.reads)) !== 0n || skips(a, b) || skips(b, a);
}

/** Stays true while passes remove or move code, since that gives no function a new effect. */
export class Effects {
  private readonly bits = new Map<Global | Field, bigint>();
  private readonly summaries = new Map<Func, Effect>();
  /** Without recursion, one pass over the callees first is enough. */
  private hasCycle = false;

  constructor(program: Program) {
    const order = calleesFirst(entriesOf(program));
    for (let changed = true; changed; ) {
      changed = false;
      for (const func of order) {
        const [before, after] = [this.summaries.get(func), this.ofBody(func.body)];
        changed ||= before?.reads !== after.reads || before.writes !== after.writes;
        this.summaries.set(func, after);
      }
      changed &&= this.hasCycle;
    }
  }

  of(expression: Expression, effect: Effect = { reads: 0n, writes: 0n }): Effect {
    const operands = operandsOf(expression);
    for (let index = 0; index < operands.length; index++) this.of(operands[index], effect);
    return this.ofNode(expression, effect);
  }

  ofBody(body: readonly Statement[]): Effect {
    const effect = { reads: 0n, writes: 0n };
    walkStatements(body, (statement) => {
      for (const expression of expressionsOf(statement)) this.of(expression, effect);
      if (statement.kind === "trap") effect.writes |= WORLD;
      if (statement.kind === "throw") effect.writes |= THROWS;
      if (statement.kind === "assign") effect.writes |= this.ofNode(statement.target).reads & ~ARRAY_LENGTHS;
    });
    return effect;
  }

  /** The effect of one node, without those of its operands. */
  ofNode(expression: Expression, effect: Effect = { reads: 0n, writes: 0n }): Effect {
    if (expression.kind === "global") effect.reads |= this.bit(expression.global);
    else if (expression.kind === "field") effect.reads |= this.bit(expression.field);
    else if (expression.kind === "operation") {
      const type = expression.args[0]?.type;
      const places = type === "string" ? 0n : (touched[expression.operator]?.[type === "array" ? 0 : 1] ?? 0n);
      effect.reads |= places;
      if (isWriter(expression.operator)) effect.writes |= places || WORLD;
    } else if (expression.kind === "engine") {
      const { pure, params } = expression.call;
      const buffers = params.some(({ type }) => typeof type === "object" && type.writes);
      if (expression.args.some(({ type }) => type !== "int" && type !== "fix")) effect.reads |= BUFFER_ELEMENTS;
      // The engine may also write to a buffer that it was given earlier, such as a canvas's pixels.
      if (!pure || buffers) effect.writes |= WORLD | BUFFER_ELEMENTS;
    }
    if (!isCall(expression)) return effect;
    for (const func of targetsOf(expression)) {
      const summary = this.summaries.get(func);
      this.hasCycle ||= !summary;
      effect.reads |= summary?.reads ?? 0n;
      effect.writes |= summary?.writes ?? 0n;
    }
    return effect;
  }

  private bit(place: Global | Field): bigint {
    let bit = this.bits.get(place);
    if (bit === undefined) {
      bit = 1n << BigInt(FIRST_OWN_BIT + this.bits.size);
      this.bits.set(place, bit);
    }
    return bit;
  }
}
