/** Simplifies one expression whose operands are already simple. */
import { isConstant, isInert, isSame, operandsIf, withoutWidening } from "../analysis/patterns.ts";
import type { Operator, PlainType } from "../ir/index.ts";
import { type Constant, type Expression, isBufferType, isNumberType, membersOf, type Operation } from "../ir/index.ts";
import { simplifyArithmetic } from "./algebra.ts";
import { constant, not, operation, rewriteOperands } from "./build.ts";
import { evaluate } from "./evaluate.ts";
import { isDroppable } from "./residue.ts";
import { partOfLiteral } from "./scalars.ts";

const opposites: Partial<Record<Operator, Operator>> = {
  equal: "notEqual",
  notEqual: "equal",
  less: "greaterOrEqual",
  lessOrEqual: "greater",
  greater: "lessOrEqual",
  greaterOrEqual: "less",
};

const isNullish = (type: PlainType): boolean => type === "undefined" || type === "null";
const isReference = (type: PlainType): boolean => ["array", "object", "table"].includes(type) || isBufferType(type);
/** What `===` and type tests can tell apart. */
const familyOf = (type: PlainType): string => (isNumberType(type) ? "number" : isBufferType(type) ? "buffer" : type);
const familiesOf = (value: Expression): string[] => membersOf(withoutWidening(value).type).map(familyOf);

export function fold(expression: Expression): Expression {
  if (expression.kind === "isType") {
    const wanted = expression.members.map(familyOf);
    const answers = new Set(familiesOf(expression.args[0]).map((family) => wanted.includes(family)));
    return answers.size === 1 && isDroppable(expression) ? constant(answers.has(true), expression) : expression;
  }
  if (expression.kind === "field") return partOfLiteral(expression);
  if (expression.kind !== "operation") return expression;
  if (expression.operator === "element" && expression.args[0].type === "array") return partOfLiteral(expression);
  const simpler = foldOperation(expression) ?? simplifyArithmetic(expression);
  return simpler ? fold(rewriteOperands(simpler, fold)) : expression;
}

function foldOperation(whole: Operation): Expression | undefined {
  const { operator, type, at, args } = whole;
  const [a, b, c] = args;
  const plain = args.map(withoutWidening);
  if (plain.every((operand): operand is Constant => operand.kind === "constant")) {
    const value = evaluate(whole, plain);
    if (value !== undefined) return constant(value, whole);
  }
  switch (operator) {
    case "widen":
    case "narrow": {
      const [inner] = plain;
      if (inner.type === type) return inner;
      const fits = membersOf(inner.type).every((member) => membersOf(type).includes(member));
      return inner !== a && fits ? operation("widen", type, at, inner) : undefined;
    }
    case "truthy": {
      if (plain[0].type === "bool") return plain[0];
      const members = membersOf(plain[0].type);
      const isKnown = (members.every(isReference) || members.every(isNullish)) && isDroppable(a);
      return isKnown ? constant(isReference(members[0]), whole) : undefined;
    }
    case "equal":
    case "notEqual": {
      const isApart = !familiesOf(a).some((family) => familiesOf(b).includes(family));
      if (isApart && isDroppable(whole)) return constant(operator === "notEqual", whole);
      if (isInert(a) && isSame(a, b)) return constant(operator === "equal", whole);
      if (a.type !== "bool" || b.kind !== "constant") return undefined;
      return b.value === (operator === "equal") ? a : not(a);
    }
    case "not": {
      const opposite = a.kind === "operation" && opposites[a.operator];
      return opposite ? { ...a, operator: opposite } : operandsIf(a, "not")?.[0];
    }
    case "and":
    case "or": {
      const decides = operator === "or";
      if (a.kind === "constant") return a.value === decides ? a : b;
      if (isConstant(b, !decides)) return a;
      return isConstant(b, decides) && isDroppable(a) ? b : undefined;
    }
    case "conditional": {
      if (a.kind === "constant") return a.value ? b : c;
      if (type !== "bool") return undefined;
      if (c.kind === "constant") return operation(c.value ? "or" : "and", type, at, c.value ? not(a) : a, b);
      return b.kind === "constant" ? operation(b.value ? "or" : "and", type, at, b.value ? a : not(a), c) : undefined;
    }
    case "length": {
      const [, start, end] = a.kind === "operation" && a.operator === "slice" && isDroppable(a) ? a.args : [];
      return end && operation("subtract", type, at, end, start);
    }
    case "concat":
      return joinLiterals(whole);
    default:
      return undefined;
  }
}

function joinLiterals(whole: Operation): Expression | undefined {
  const parts: Expression[] = [];
  for (const part of whole.args.flatMap((operand) => operandsIf(operand, "concat") ?? [operand])) {
    const last = parts.at(-1);
    if (last?.kind === "constant" && part.kind === "constant") {
      parts[parts.length - 1] = constant(`${last.value}${part.value}`, last);
    } else if (!isConstant(part, "")) parts.push(part);
  }
  if (parts.length < 2) return parts[0] ?? constant("", whole);
  return parts.every((part, index) => part === whole.args[index]) ? undefined : { ...whole, args: parts };
}
