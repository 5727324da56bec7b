/** Small questions about values and conditions, and ways to make new values. */
import type { Position } from "../../ir/index.ts";
import type { Address, Condition, Immediate, Operation, Operator, Value, Width } from "../nodes.ts";

export const BYTES: Record<Width, number> = { int8: 1, uint8: 1, int16: 2, uint16: 2, int32: 4 };
/** How many elements a load or a store can reach by an offset in the instruction itself. */
export const MOST_ELEMENTS = 32;

/** A leaf has the same value everywhere in a function. After optimisation it is in no block, and may be shared. */
export function isLeaf(value: Value): value is Immediate | Address {
  return value.op === "constant" || value.op === "state" || value.op === "frame" || value.op === "address";
}

export function constantOf(value: Value | undefined): number | undefined {
  return value?.op === "constant" ? value.value : undefined;
}

export function constant(value: number, at: Position): Immediate {
  return { op: "constant", args: [], at, kind: "word", value: value | 0 };
}

export function operation(op: Operator, at: Position, ...args: (Value | number)[]): Operation {
  return { op, args: args.map((each) => (typeof each === "number" ? constant(each, at) : each)), at, kind: "word" };
}

/** The exponent, if the word is a power of two. */
export function exponentOf(word: number | undefined): number | undefined {
  return word && (word & (word - 1)) === 0 ? 31 - Math.clz32(word) : undefined;
}

/** For each condition: the one that holds when it does not, and the one that holds of its operands exchanged. */
const RELATED: Record<Condition, [Condition, Condition]> = {
  "==": ["!=", "=="],
  "!=": ["==", "!="],
  "<": [">=", ">"],
  "<=": [">", ">="],
  ">": ["<=", "<"],
  ">=": ["<", "<="],
  "u<": ["u>=", "u>"],
  "u<=": ["u>", "u>="],
  "u>": ["u<=", "u<"],
  "u>=": ["u<", "u<="],
};

export const negated = (condition: Condition): Condition => RELATED[condition][0];
export const mirrored = (condition: Condition): Condition => RELATED[condition][1];

export function holds(condition: Condition, a: number, b: number): boolean {
  if (condition === "==" || condition === "!=") return (a === b) === (condition === "==");
  const difference = condition[0] === "u" ? (a >>> 0) - (b >>> 0) : a - b;
  return difference === 0 ? condition.endsWith("=") : difference < 0 === condition.includes("<");
}
