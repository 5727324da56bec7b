/**
 * What the bytecode for a piece of IR costs on a board, roughly, in cycles. The simulator adds these up as a game runs.
 * The work inside an engine call is not counted, except for arithmetic. bench/budget.ts checks the figures.
 */

import type { NativeArithmetic } from "../../analysis/native-arithmetic.ts";
import { type Expression, expressionsOf, type Operator, operandsOf, type Statement } from "../../ir/index.ts";

export const LOAD = 35;
const LOOK_UP = 150;
const OPERATOR = 95;
const SUBSCRIPT = 205;
const JUMP = 45;
const CALL = 780;
const NATIVE_CALL = 330;
const ARITHMETIC_CALL = NATIVE_CALL + 220;
const ALLOCATE = 1200;
const TEXT = 4000;
const LOOP_TURN = 60;

const operators: Partial<Record<Operator, number>> = {
  toQ16: 0,
  fromQ16: 0,
  widen: 0,
  narrow: 0,
  truthy: 0,
  not: 0,
  and: JUMP,
  or: JUMP,
  conditional: JUMP,
  convert: OPERATOR + LOAD,
  floor: OPERATOR + LOAD,
  multiply: 2 * OPERATOR,
  divide: 4 * OPERATOR,
  remainder: 3 * OPERATOR,
  floorDivide: 2 * OPERATOR,
  truncDivide: 3 * OPERATOR,
  min: OPERATOR + JUMP + LOAD,
  max: OPERATOR + JUMP + LOAD,
  abs: NATIVE_CALL + 100,
  length: NATIVE_CALL + 100,
  element: SUBSCRIPT,
  push: CALL,
  pop: CALL,
  insert: CALL,
  remove: CALL,
  release: CALL,
  tableGet: CALL,
  tableSet: CALL,
  tableDelete: CALL,
  copy: 3 * ALLOCATE,
  list: ALLOCATE,
  allocate: ALLOCATE,
  slice: ALLOCATE,
  view: 2 * ALLOCATE,
  concat: TEXT,
  toText: TEXT,
  print: TEXT,
};

function ownCycles(expression: Expression, arithmetic: NativeArithmetic): number {
  switch (expression.kind) {
    case "constant":
    case "local":
      return LOAD;
    case "global":
      return LOOK_UP;
    case "field":
      return LOAD + SUBSCRIPT;
    case "call":
      return CALL;
    case "dispatch":
      return CALL + 2 * SUBSCRIPT;
    case "engine":
      return expression.call.pure ? ARITHMETIC_CALL : expression.call.host ? 2 * CALL : NATIVE_CALL;
    case "new":
    case "data":
      return ALLOCATE;
    case "operation":
      return arithmetic.formOf(expression) ? ARITHMETIC_CALL : (operators[expression.operator] ?? OPERATOR);
    default:
      return SUBSCRIPT + OPERATOR;
  }
}

export function expressionCycles(expression: Expression, arithmetic: NativeArithmetic): number {
  const operator = expression.kind === "operation" ? expression.operator : undefined;
  // Which of these operands run is not known, so each counts for half.
  const share = operator === "and" || operator === "or" || operator === "conditional" ? 0.5 : 1;
  return operandsOf(expression).reduce(
    (sum, operand, index) => sum + expressionCycles(operand, arithmetic) * (index > 0 ? share : 1),
    ownCycles(expression, arithmetic),
  );
}

/** Leaves out the statements inside it. For a loop, it is the cost of one turn's test. */
export function statementCycles(statement: Statement, arithmetic: NativeArithmetic): number {
  const own = statement.kind === "loop" ? LOOP_TURN : statement.kind === "assign" ? 0 : JUMP;
  return Math.round(expressionsOf(statement).reduce((sum, each) => sum + expressionCycles(each, arithmetic), own));
}
