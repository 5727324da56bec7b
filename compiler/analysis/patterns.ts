/** Questions about the shape of an expression. */
import type { Constant, Expression, Local, Operator } from "../ir/index.ts";

export function numberOf(expression: Expression | number | undefined): number | undefined {
  if (typeof expression !== "object") return expression;
  return expression.kind === "constant" && typeof expression.value === "number" ? expression.value : undefined;
}

/** The operands of an expression that is one of these operations. */
export function operandsIf(expression: Expression, ...operators: Operator[]): [Expression, Expression] | undefined {
  const matches = expression.kind === "operation" && operators.includes(expression.operator);
  return matches ? (expression.args as [Expression, Expression]) : undefined;
}

export const withoutWidening = (value: Expression): Expression =>
  value.kind === "operation" && value.operator === "widen" ? value.args[0] : value;

/** Whether a value costs nothing to read, and is the same whenever its statement reads it. */
export function isInert(value: Expression | number): boolean {
  return typeof value === "number" || ["constant", "local"].includes(withoutWidening(value).kind);
}

export function isConstant(expression: Expression, value: Constant["value"]): boolean {
  return expression.kind === "constant" && expression.value === value;
}

export function isLocal(expression: Expression | undefined, local: Local): boolean {
  return expression?.kind === "local" && expression.local === local;
}

/** Whether an operand is evaluated only on some runs of its expression. */
export function isConditional(expression: Expression, index: number): boolean {
  return index > 0 && operandsIf(expression, "and", "or", "conditional") !== undefined;
}

/** Whether two expressions read and compute the same things. Two that call or make something never do. */
export function isSame(a: Expression, b: Expression): boolean {
  if (a.type !== b.type) return false;
  switch (a.kind) {
    case "constant":
      return isConstant(b, a.value);
    case "local":
      return isLocal(b, a.local);
    case "global":
      return b.kind === "global" && a.global === b.global;
    case "field":
      return b.kind === "field" && a.field === b.field && isSame(a.args[0], b.args[0]);
    case "operation": {
      const others = operandsIf(a, "widen", "narrow", "element") && operandsIf(b, a.operator);
      return !!others && a.args.every((operand, index) => isSame(operand, others[index]));
    }
    default:
      return false;
  }
}

const resultNames: Partial<Record<Operator, string>> = {
  element: "item",
  length: "length",
  add: "sum",
  subtract: "difference",
  multiply: "product",
  divide: "ratio",
};

/** A name for a local that holds this value. */
export function hintFor(value: Expression): string {
  if (value.kind === "operation") return resultNames[value.operator] ?? (value.type === "bool" ? "holds" : "value");
  if (value.kind === "field") return value.field.name;
  return value.kind === "global" ? value.global.name.replace(/.*\./, "") : "value";
}

const makers = new Set<Operator>(["list", "allocate", "slice", "view", "newTable", "concat", "toText"]);

/** Whether an expression itself takes memory from a board's heap. */
export function isMaker(expression: Expression): boolean {
  if (expression.kind !== "operation") return expression.kind === "new";
  return makers.has(expression.operator) && (expression.operator !== "toText" || expression.args[0].type !== "bool");
}
