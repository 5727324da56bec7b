/** Removes the parameters that nothing reads, and those for which every call passes the same thing. */
import { entriesOf } from "../analysis/call-graph.ts";
import { isSame } from "../analysis/patterns.ts";
import { Usage } from "../analysis/usage.ts";
import { type DirectCall, type Func, type Program, walkExpressions } from "../ir/index.ts";
import { assign, copyOf, read } from "./build.ts";
import type { Knowledge } from "./knowledge.ts";
import { propagate } from "./propagate.ts";
import { isDroppable } from "./residue.ts";

/** `order` has callers first, so that one sweep carries the canvas down a whole chain of calls. */
export function removeParameters(program: Program, order: readonly Func[], knowledge: Knowledge): void {
  const fixed = new Set([...entriesOf(program), ...program.methods.flatMap(({ targets }) => [...targets.values()])]);
  const calls = new Map<Func, DirectCall[]>(order.map((func) => [func, []]));
  for (const { body } of program.funcs) {
    walkExpressions(body, (call) => {
      if (call.kind === "call") calls.get(call.func)?.push(call);
    });
  }
  for (const [func, sites] of calls) {
    if (fixed.has(func) || sites.length === 0) continue;
    const usage = new Usage(func.body);
    const isKept = func.params.map((param, index) => {
      const values = sites.map(({ args }) => args[index]);
      const isAlike = knowledge.isStable(values[0], func) && values.every((value) => isSame(value, values[0]));
      if (!isAlike && (usage.reads(param) > 0 || !values.every(isDroppable))) return true;
      func.locals.push(param);
      if (isAlike) func.body.unshift(assign(read(param, func.at), copyOf(values[0], func.at)));
      return false;
    });
    if (!isKept.includes(false)) continue;
    func.params = func.params.filter((_, index) => isKept[index]);
    for (const call of sites) call.args = call.args.filter((_, index) => isKept[index]);
    propagate(func, knowledge);
  }
}
