/** Removes the locals that nothing reads, and moves a value that is read once to where it is read. */
import { conflict, type Effect, type Effects, THROWS } from "../analysis/effects.ts";
import { assignedLocals } from "../analysis/facts.ts";
import { isConditional, isLocal, operandsIf } from "../analysis/patterns.ts";
import { callsTo, ownPosition } from "../analysis/positions.ts";
import { inputsOf, Usage } from "../analysis/usage.ts";
import {
  type Assign,
  type Expression,
  type Func,
  type Local,
  type Loop,
  operandsOf,
  type Statement,
  someExpression,
} from "../ir/index.ts";
import { deeply, rewriteInputs, rewriteLists, rewriteStatements } from "./build.ts";
import { fold } from "./fold.ts";
import { isDroppable, matters, residueOf } from "./residue.ts";

/** How many assignments a value may move past, which keeps the pass linear. */
const REACH = 12;

/** Gives the usage of what is left. */
export function removeDeadLocals(func: Func): Usage {
  const usage = new Usage(func.body);
  let isChanged = false;
  rewriteStatements(func.body, (statement) => {
    const local = statement.kind === "assign" && statement.target.kind === "local" && statement.target.local;
    const isDead = local && (usage.reads(local) === 0 || isLocal(statement.value, local));
    if (!isDead && (statement.kind !== "evaluate" || matters(statement.value))) return statement;
    isChanged = true;
    return residueOf(statement.value, statement.at);
  });
  if (isChanged) return removeDeadLocals(func);
  func.locals = func.locals.filter(
    (local) => usage.reads(local) + usage.writes(local).length > 0 || usage.caught.has(local),
  );
  return usage;
}

export function moveSingleUses(func: Func, usage: Usage, effects: Effects): void {
  rewriteLists(func.body, (list) => {
    const later: Statement[] = [];
    for (const statement of list.toReversed()) {
      const local = statement.kind === "assign" && statement.target.kind === "local" && statement.target.local;
      const isSingle = local && usage.reads(local) === 1 && usage.onlyWrite(local) && !func.params.includes(local);
      if (!isSingle || !moveInto(later.slice(-REACH).reverse(), statement, local, effects)) later.push(statement);
    }
    return later.reverse();
  });
}

/** Separate lines of the game's stay separate, for the debugger and for tracebacks. */
function isJoinable({ target }: Assign, use: Statement): boolean {
  // The target of an inlined call's argument or result is placed at that call.
  const [a, b] = [ownPosition(target.at), ownPosition(use.at)];
  if (a.line === b.line || a.file.library) return true;
  return a.inlinedAt !== b.inlinedAt && callsTo(a).length <= callsTo(b).length;
}

/** A length that a loop cannot change may go in its test, where it shows that the loop visits every element. */
function isSteadyLength(value: Expression, loop: Loop, effects: Effects): boolean {
  const [sequence] = operandsIf(value, "length") ?? [];
  if (sequence?.kind !== "local" && sequence?.kind !== "global") return false;
  const isReplaced = sequence.kind === "local" && assignedLocals([loop]).has(sequence.local);
  return !isReplaced && !conflict(effects.of(value), effects.ofBody([loop]));
}

function moveInto(statements: Statement[], definition: Assign, local: Local, effects: Effects): boolean {
  const { value } = definition;
  const effect = effects.of(value);
  const holds = (expression: Expression) => someExpression(expression, (inner) => isLocal(inner, local));
  const passes = (other: Effect) => !conflict(effect, other);
  /** Whether the value can wait until the read, which is somewhere in these operands. */
  const reaches = (operands: readonly Expression[], parent?: Expression): boolean => {
    const index = operands.findIndex(holds);
    if (parent && isConditional(parent, index) && !isDroppable(value)) return false;
    if (!operands.slice(0, index).every((operand) => passes(effects.of(operand)))) return false;
    return isLocal(operands[index], local) || reaches(operandsOf(operands[index]), operands[index]);
  };
  for (const statement of statements) {
    const inputs = inputsOf(statement);
    if (inputs.some(holds)) {
      if (statement.kind === "loop" && !isSteadyLength(value, statement, effects)) return false;
      // An assignment's two sides may be evaluated in either order.
      const isOrderFree =
        statement.kind !== "assign" || inputs.every((input) => holds(input) || passes(effects.of(input)));
      if (!isOrderFree || !isJoinable(definition, statement) || !reaches(inputs)) return false;
      rewriteInputs(
        statement,
        deeply((inner) => (isLocal(inner, local) ? value : fold(inner))),
      );
      return true;
    }
    if (statement.kind !== "assign" && statement.kind !== "evaluate") return false;
    const target = statement.kind === "assign" && statement.target;
    const changesOperand = target && target.kind === "local" && someExpression(value, (e) => isLocal(e, target.local));
    // If the value throws, a handler may look at the local that was to be set after it.
    if (changesOperand || (effect.writes & THROWS) !== 0n || !passes(effects.ofBody([statement]))) return false;
  }
  return false;
}
