/**
 * Folds `o = new; o.f = v`, which is how a constructor runs, into one `new`. Its fields may then be known never to
 * change, and the object may be replaced by its parts.
 */
import { isJump, someStatement } from "../analysis/control.ts";
import { isLocal } from "../analysis/patterns.ts";
import type { Usage } from "../analysis/usage.ts";
import { type Field, type Func, type Local, type New, type Statement, walkExpressions } from "../ir/index.ts";
import { assign, newLocal, read, rewriteLists, rewritePlaces } from "./build.ts";

/** How far past the last field that it set a constructor is followed, which keeps the pass linear. */
const REACH = 16;

export function completeObjects(func: Func, usage: Usage): boolean {
  let isChanged = false;
  rewriteLists(func.body, (list) => {
    for (let index = 0; index < list.length; index++) {
      const statement = list[index];
      if (statement.kind !== "assign" || statement.target.kind !== "local" || statement.value.kind !== "new") continue;
      const { target, value } = statement;
      const isUnfinished = value.fields.length < value.layout.fields.length && usage.onlyWrite(target.local);
      const count = isUnfinished ? countInitialisers(list, index, target.local, value) : 0;
      if (count === 0) continue;
      list.splice(index, count + 1, ...delayed(func, target.local, value, list.slice(index + 1, index + 1 + count)));
      // The statement now here may start another object.
      index--;
      isChanged = true;
    }
    return list;
  });
  return isChanged;
}

function fieldSetBy(statement: Statement, object: Local): Field | undefined {
  const target = statement.kind === "assign" ? statement.target : undefined;
  return target?.kind === "field" && isLocal(target.args[0], object) ? target.field : undefined;
}

/** How many statements after `start` there are up to the last that sets a field, before anything else sees the object. */
function countInitialisers(list: Statement[], start: number, object: Local, made: New): number {
  const isSet = new Set(made.fields);
  let count = 0;
  for (const [index, statement] of list.slice(start + 1, start + 1 + REACH * made.layout.fields.length).entries()) {
    const field = fieldSetBy(statement, object);
    let otherUses = 0;
    walkExpressions([statement], (expression) => {
      if (isLocal(expression, object)) otherUses++;
      const isKnown = expression.kind === "field" && isSet.has(expression.field);
      if (isKnown && isLocal(expression.args[0], object)) otherUses--;
    });
    const isFirstSet = field !== undefined && !isSet.has(field) && made.layout.fields.includes(field);
    if (otherUses > (isFirstSet ? 1 : 0) || index - count > REACH || someStatement([statement], isJump)) break;
    if (isFirstSet) {
      isSet.add(field);
      count = index + 1;
    }
  }
  return count;
}

function delayed(func: Func, object: Local, made: New, initialisers: Statement[]): Statement[] {
  const fields = [...new Set([...made.fields, ...initialisers.flatMap((s) => fieldSetBy(s, object) ?? [])])];
  const parts = fields.map((field) => read(newLocal(func, field.name, field.type), made.at));
  rewritePlaces(initialisers, (place) =>
    place.kind === "field" && isLocal(place.args[0], object) ? parts[fields.indexOf(place.field)] : place,
  );
  const first = made.args.map((value, index) => assign(parts[index], value));
  return [...first, ...initialisers, assign(read(object, made.at), { ...made, fields, args: parts })];
}
