/** Replaces an object or tuple that never leaves its function with a local for each part, so that nothing is allocated. */
import { numberOf, operandsIf } from "../analysis/patterns.ts";
import type { Usage } from "../analysis/usage.ts";
import type { Expression, Field, Func, Local, Type } from "../ir/index.ts";
import { walkExpressions } from "../ir/index.ts";
import { assign, constant, newLocal, read, rewritePlaces, rewriteStatements } from "./build.ts";
import { isDroppable } from "./residue.ts";

type Key = Field | number;

const MAX_ELEMENTS = 8;

/** The parts that a fresh object or array starts with. */
function partsOf(value: Expression): Map<Key, Expression> | undefined {
  if (value.kind === "new") return new Map(value.fields.map((field, index) => [field, value.args[index]]));
  const items = value.type === "array" ? operandsIf(value, "list") : undefined;
  return items && items.length <= MAX_ELEMENTS ? new Map(items.entries()) : undefined;
}

/** What an expression reads a known part of, and which part. An array's length has no key. */
function partAccess(expression: Expression): [Expression, Key | undefined] | undefined {
  if (expression.kind === "field") return [expression.args[0], expression.field];
  const [whole, index] = operandsIf(expression, "element", "length") ?? [];
  return whole && (!index || index.kind === "constant") ? [whole, numberOf(index)] : undefined;
}

function accessOf(expression: Expression): [Local, Key | undefined] | undefined {
  const [whole, key] = partAccess(expression) ?? [];
  return whole?.kind === "local" ? [whole.local, key] : undefined;
}

export function replaceAggregates(func: Func, usage: Usage): boolean {
  if (!func.locals.some((local) => usage.writes(local).some(({ value }) => partsOf(value)))) return false;
  const accesses = new Map<Local, [Key | undefined, Type][]>();
  walkExpressions(func.body, (expression) => {
    const [local, key] = accessOf(expression) ?? [];
    if (local)
      accesses
        .set(local, accesses.get(local) ?? [])
        .get(local)
        ?.push([key, expression.type]);
  });

  const replaced = new Map<Local, Map<Key, Local>>();
  for (const [local, uses] of accesses) {
    const writes = usage.writes(local).map(({ value }) => partsOf(value));
    const [first] = writes;
    if (!first || uses.length !== usage.reads(local) || func.params.includes(local) || usage.caught.has(local))
      continue;
    const isLikeFirst = (parts?: Map<Key, Expression>) =>
      parts?.size === first.size && [...parts].every(([key, { type }]) => first.get(key)?.type === type);
    if (!writes.every(isLikeFirst) || !uses.every(([key, type]) => key === undefined || first.get(key)?.type === type))
      continue;
    const nameOf = (key: Key) => `${local.name}_${typeof key === "number" ? key : key.name}`;
    replaced.set(local, new Map([...first].map(([key, { type }]) => [key, newLocal(func, nameOf(key), type)])));
  }
  if (replaced.size === 0) return false;

  const replace = (expression: Expression): Expression => {
    const [local, key] = accessOf(expression) ?? [];
    const parts = local && replaced.get(local);
    if (!parts) return expression;
    return key === undefined ? constant(parts.size, expression) : read(parts.get(key) as Local, expression.at);
  };
  rewritePlaces(func.body, replace);
  rewriteStatements(func.body, (statement) => {
    if (statement.kind !== "assign") return [statement];
    const { target, value, at } = statement;
    const parts = target.kind === "local" && replaced.get(target.local);
    if (!parts) return [statement];
    // A new part may be worked out from the old ones, so all are held before any is set.
    const moves = [...(partsOf(value) ?? [])].map(([key, part]) => {
      const to = parts.get(key) as Local;
      const held = read(newLocal(func, to.name, to.type), at);
      return [assign(held, part), assign(read(to, at), held)];
    });
    return [...moves.map(([hold]) => hold), ...moves.map(([, set]) => set)];
  });
  return true;
}

/** `{ x, y }.x` is `x`. */
export function partOfLiteral(expression: Expression): Expression {
  const [whole, key] = partAccess(expression) ?? [];
  const part = whole && key !== undefined && partsOf(whole)?.get(key);
  return part && part.type === expression.type && isDroppable(whole) ? part : expression;
}
