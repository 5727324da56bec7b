import { type Expression, type Func, type Global, type Program, type Statement, walkExpressions } from "../ir/index.ts";

const NONE: never[] = [];

/** Asking this first spares a walk an empty loop at every node. */
export const isCall = ({ kind }: Expression): boolean => kind === "call" || kind === "dispatch";

export function targetsOf(expression: Expression): Iterable<Func> {
  if (expression.kind === "call") return [expression.func];
  return expression.kind === "dispatch" ? expression.method.targets.values() : NONE;
}

export function calleesOf(body: readonly Statement[]): Set<Func> {
  const callees = new Set<Func>();
  walkExpressions(body, (expression) => {
    if (isCall(expression)) for (const func of targetsOf(expression)) callees.add(func);
  });
  return callees;
}

/** The functions that the roots reach and that are not yet `seen`, each after those that it calls, cycles aside. */
export function calleesFirst(roots: Iterable<Func>, seen = new Set<Func>()): Func[] {
  const order: Func[] = [];
  // A chain of calls may be longer than the stack of this process.
  const path: [Func | undefined, Iterator<Func>][] = [[undefined, roots[Symbol.iterator]()]];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top[1].next();
    if (next.done) {
      if (top[0]) order.push(top[0]);
      path.pop();
    } else if (!seen.has(next.value)) {
      seen.add(next.value);
      path.push([next.value, calleesOf(next.value.body).values()]);
    }
  }
  return order;
}

export function entriesOf(program: Program): Func[] {
  return [program.init, ...program.exports.values()];
}

/** Tells whether a global is certain to be set whenever a function runs. In `init` itself, none is. */
export function analyzeReadiness(program: Program): (global: Global, func: Func) => boolean {
  const setAt = new Map<Global, number>();
  const firstRunAt = new Map<Func, number>([[program.init, -1]]);
  const seen = new Set<Func>();
  for (const [index, statement] of program.init.body.entries()) {
    for (const func of calleesFirst(calleesOf([statement]), seen)) firstRunAt.set(func, index);
    if (statement.kind === "assign" && statement.target.kind === "global" && !setAt.has(statement.target.global)) {
      setAt.set(statement.target.global, index);
    }
  }
  return (global, func) => (setAt.get(global) ?? Infinity) < (firstRunAt.get(func) ?? Infinity);
}
