/**
 * Makes a program cheaper to run, for every target alike. The simulator checks the optimised program, so it traps
 * exactly where a board would go wrong.
 */
import { calleesFirst, entriesOf } from "../analysis/call-graph.ts";
import type { Func, Program } from "../ir/index.ts";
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
const MAX_SWEEPS = 4;

/** Changes the program in place, and gives it back. */
export function optimize(program: Program): Program {
  for (let round = 0; round <= ROUNDS; round++) {
    prune(program);
    if (round > 0) splitSingletons(program);
    const knowledge = new Knowledge(program);
    const order = calleesFirst(entriesOf(program));
    // Going through `init` first is what finds the constants.
    propagate(program.init, knowledge);
    removeParameters(program, order.toReversed(), knowledge);
    const policy = new InlinePolicy(program, (trial) => simplify(trial, knowledge));
    for (const func of order) {
      simplify(func, knowledge);
      const chosen = round < ROUNDS ? policy.choose(func) : undefined;
      if (chosen?.size) {
        inlineCalls(func, chosen);
        simplify(func, knowledge);
      }
      policy.finish(func);
    }
  }
  prune(program);
  const knowledge = new Knowledge(program);
  for (const func of calleesFirst(program.exports.values())) {
    reuseValues(func, knowledge.effects);
    propagate(func, knowledge);
    removeDeadLocals(func);
  }
  return program;
}

/** Sweeps a function for as long as that makes it smaller. */
function simplify(func: Func, knowledge: Knowledge): void {
  for (let sweep = 0, before = Infinity; sweep < MAX_SWEEPS; sweep++) {
    tidyBranches(func);
    propagate(func, knowledge);
    removeDeadLocals(func);
    completeObjects(func);
    const isChanged = replaceAggregates(func);
    moveSingleUses(func, knowledge.effects);
    const size = sizeOf(func.body);
    if (size >= before && !isChanged) break;
    before = size;
  }
  removeDeadLocals(func);
}
