/**
 * Cheaper ways to the same number. A rule may remove an intermediate value that would have overflowed, which leaves
 * the answer that Node gives, but it never adds one.
 */
import { ONE } from "../analysis/intervals.ts";
import { numberOf, operandsIf } from "../analysis/patterns.ts";
import type { Constant, Expression, Operation, Operator, Type } from "../ir/index.ts";
import { constant, operation } from "./build.ts";
import { evaluate } from "./evaluate.ts";
import { isDroppable } from "./residue.ts";

const commutative = new Set<Operator>(["add", "multiply", "imul", "bitAnd", "bitOr", "bitXor", "min", "max"]);
const comparisons = new Set<Operator>(["equal", "notEqual", "less", "lessOrEqual", "greater", "greaterOrEqual"]);

/** The `int` that a `fix` is known to equal. */
function wholeIn(value: Expression): Expression | undefined {
  if (value.type !== "fix") return undefined;
  const raw = numberOf(value);
  if (raw !== undefined) return raw % ONE === 0 ? constant(raw / ONE, { type: "int", at: value.at }) : undefined;
  return operandsIf(value, "convert")?.find(({ type }) => type === "int");
}

/** Gives an equal expression, whose own parts may fold further, or nothing. */
export function simplifyArithmetic(whole: Operation): Expression | undefined {
  const { operator, type, at } = whole;
  const [a, b] = whole.args;
  const make = (name: Operator, of: Type, ...args: Expression[]) => operation(name, of, at, ...args);
  const converted = (value: Expression) => (value.type === type ? value : make("convert", type, value));
  const combined = (name: Operator, x: Expression, y: Expression) => {
    const of = x.type === "fix" || y.type === "fix" ? "fix" : "int";
    const value = y.kind === "constant" ? evaluate(make(name, of, x, y), [x, y] as Constant[]) : undefined;
    return value === undefined ? undefined : constant(value, { type: of, at });
  };
  if (commutative.has(operator) && a.kind === "constant" && b.kind !== "constant") return make(operator, type, b, a);
  const raw = numberOf(b);
  const right = raw !== undefined && b.type === "fix" ? raw / ONE : raw;

  switch (operator) {
    case "add":
    case "subtract": {
      if (right === 0) return converted(a);
      const [x, y] = (raw !== undefined && operandsIf(a, "add", "subtract")) || [];
      const inner = (a as Operation).operator;
      const sum = x && y?.kind === "constant" && combined(inner === operator ? "add" : "subtract", y, b);
      if (sum) return make(inner, type, x, sum);
      return raw !== undefined && raw < 0 && raw > -(2 ** 31)
        ? make(operator === "add" ? "subtract" : "add", type, a, constant(-raw, b))
        : undefined;
    }
    case "multiply": {
      if (right === 1) return converted(a);
      if (right === 0 && isDroppable(a)) return constant(0, whole);
      if (right === -1 && a.type === type) return make("negate", type, a);
      // An integer times a fraction is a plain product.
      const [x, y] = [wholeIn(a), wholeIn(b)];
      if (x && y) return converted(make("multiply", "int", x, y));
      if (x && b.type === "fix") return make(operator, type, x, b);
      if (y && a.type === "fix") return make(operator, type, a, y);
      // A product with an integer is exact, so its constant can join the next one.
      const [value, factor] = (raw !== undefined && operandsIf(a, "multiply")) || [];
      const isExact =
        factor?.kind === "constant" && (factor.type !== "fix" || (value?.type !== "fix" && b.type !== "fix"));
      const product = isExact && combined("multiply", factor, b);
      return value && product ? make(operator, type, value, product) : undefined;
    }
    case "divide": {
      if (right === 1) return converted(a);
      const [x, y] = [wholeIn(a), wholeIn(b)];
      return x || y ? make(operator, type, x ?? a, y ?? b) : undefined;
    }
    case "floorDivide":
    case "truncDivide":
      return right === 1 ? converted(a) : undefined;
    case "bitOr":
    case "bitXor":
    case "shiftLeft":
    case "shiftRight":
      return right === 0 && a.type === "int" ? a : undefined;
    case "convert": {
      const [inner] = (a.type === "wide" && operandsIf(a, "convert")) || [a];
      return inner !== a || a.type === type ? converted(inner) : undefined;
    }
    case "toQ16":
      return operandsIf(a, "fromQ16")?.[0];
    case "fromQ16":
      return operandsIf(a, "toQ16")?.[0];
    case "floor":
    case "ceil":
    case "round":
    case "trunc":
      return wholeIn(a) ?? (operator === "floor" ? floorOf(a, make) : undefined);
    default: {
      if (!comparisons.has(operator)) return undefined;
      const [x, y] = [a, b].map((side) => (side.type === "int" ? side : wholeIn(side)));
      return x && y && (x !== a || y !== b) ? make(operator, type, x, y) : undefined;
    }
  }
}

/** Keeps integers whole on their way to a coordinate, as in `(left + right) / 2` and `column * 8 + offset`. */
function floorOf(value: Expression, make: (name: Operator, of: Type, ...args: Expression[]) => Expression) {
  const [top, bottom] = operandsIf(value, "divide") ?? [];
  const divisor = bottom?.type === "int" ? numberOf(bottom) : undefined;
  if (top?.type === "int" && divisor && ONE % divisor === 0) return make("floorDivide", "int", top, bottom as Constant);
  const [a, b] = operandsIf(value, "add", "subtract") ?? [];
  if (!a || !b) return undefined;
  const { operator } = value as Operation;
  const isVaryingInt = (side: Expression) => side.type === "int" && side.kind !== "constant";
  if (a.type === "fix" && isVaryingInt(b)) return make(operator, "int", make("floor", "int", a), b);
  return operator === "add" && isVaryingInt(a) && b.type === "fix"
    ? make(operator, "int", a, make("floor", "int", b))
    : undefined;
}
