/**
 * Makes a program cheaper to run, for every target alike. The simulator checks the optimised program, so it traps
 * exactly where a board would go wrong.
 */
import { calleesFirst, entriesOf } from "../analysis/call-graph.ts";
import type { Expression, Func, Program } from "../ir/index.ts";
import { tidyBranches } from "./branches.ts";
import { completeObjects } from "./constructors.ts";
import { inlineCalls } from "./inline.ts";
import { InlinePolicy, sizeOf } from "./inline-policy.ts";
import { Knowledge } from "./knowledge.ts";
import { removeParameters } from "./parameters.ts";
import { propagate } from "./propagate.ts";
import { prune } from "./prune.ts";
import { reuseValues } from "./reuse.ts";
import { replaceAggregates } from "./scalars.ts";
import { splitSingletons } from "./singletons.ts";
import { moveSingleUses, removeDeadLocals } from "./temporaries.ts";

/** Each round can use what the last one learned: a constant, a closure's one target, an object that is made once. */
const ROUNDS = 3;
const MAX_SWEEPS = 6;

/** Changes the program in place, and gives it back. */
export function optimize(program: Program): Program {
  const tried = new Set<Expression>();
  const sizes = new Map<Func, number>();
  for (let round = 0, isBusy = true; isBusy; round++) {
    prune(program);
    if (round > 0) splitSingletons(program);
    const knowledge = new Knowledge(program);
    const order = calleesFirst(entriesOf(program));
    // Going through `init` first is what finds the constants.
    propagate(program.init, knowledge);
    removeParameters(program, order.toReversed(), knowledge);
    const policy = new InlinePolicy(program, tried, (trial) => {
      propagate(trial, knowledge);
      return simplify(trial, knowledge, 0);
    });
    isBusy = false;
    for (const func of order) {
      propagate(func, knowledge);
      const before = sizes.get(func);
      let size = sizeOf(func.body);
      if (size !== before) size = simplify(func, knowledge, size);
      const chosen = round < ROUNDS ? policy.choose(func, size) : undefined;
      if (chosen?.size) {
        inlineCalls(func, chosen);
        propagate(func, knowledge);
        size = simplify(func, knowledge);
      }
      sizes.set(func, size);
      policy.finish(func, size);
      isBusy ||= size !== before && round < ROUNDS;
    }
  }
  prune(program);
  const knowledge = new Knowledge(program);
  for (const func of calleesFirst(program.exports.values())) {
    reuseValues(func, knowledge.effects);
    propagate(func, knowledge);
  }
  for (const func of program.funcs) removeDeadLocals(func);
  return program;
}

/** Sweeps a function, whose constants have been propagated, for as long as that makes it smaller. Gives its size. */
function simplify(func: Func, knowledge: Knowledge, before = sizeOf(func.body), sweeps = MAX_SWEEPS): number {
  tidyBranches(func);
  let usage = removeDeadLocals(func);
  const isRebuilt = completeObjects(func, usage) || replaceAggregates(func, usage);
  if (isRebuilt) {
    propagate(func, knowledge);
    usage = removeDeadLocals(func);
  }
  moveSingleUses(func, usage, knowledge.effects);
  const size = sizeOf(func.body);
  if (sweeps === 1 || (size >= before && !isRebuilt)) return size;
  propagate(func, knowledge);
  return simplify(func, knowledge, size, sweeps - 1);
}
