/** Clears away what the other passes leave behind. */
import type { Block, LowFunc, Phi, Value } from "../nodes.ts";
import { hasEffect } from "../tidy.ts";
import { Graph } from "./graph.ts";
import { Replacements } from "./values.ts";

/** What a phi always is, if it has no choice. A phi is also how an `inner` address becomes a reference. */
export function onlyArgument(phi: Phi): Value | undefined {
  let only: Value | undefined;
  for (const value of phi.args) {
    if (value === phi || value === only) continue;
    if (only) return undefined;
    only = value;
  }
  return only?.kind === "inner" && phi.kind !== "inner" ? undefined : only;
}

function dropTrivialPhis(func: LowFunc): void {
  const replacements = new Replacements();
  const joins = func.blocks.filter(({ phis }) => phis.length > 0);
  for (let before = -1; before < replacements.size; ) {
    before = replacements.size;
    for (const block of joins) {
      block.phis = block.phis.filter((phi) => {
        replacements.applyTo(phi);
        const only = onlyArgument(phi);
        if (only) replacements.set(phi, only);
        return !only;
      });
    }
  }
  replacements.applyThroughout(func);
}

function dropUnused({ blocks }: LowFunc): void {
  const used = new Set<Value>();
  for (const { body, end } of blocks) {
    for (const instruction of body) if (hasEffect(instruction)) used.add(instruction);
    for (const value of end.args) used.add(value);
  }
  for (const { args } of used) for (const value of args) used.add(value);
  const isUsed = (value: Value): boolean => used.has(value);
  for (const block of blocks) {
    block.body = block.body.filter(isUsed);
    if (block.phis.length > 0) block.phis = block.phis.filter(isUsed);
  }
}

/** Takes in the blocks that only this one leads to. */
function absorb(block: Block): boolean {
  const { end } = block;
  const [next] = end.targets;
  if (end.op !== "jump" || next.predecessors.length !== 1 || next.phis.length > 0) return false;
  for (const instruction of next.body) block.body.push(instruction);
  block.end = next.end;
  block.cold ||= next.cold;
  for (const { predecessors } of next.end.targets) predecessors[predecessors.indexOf(next)] = block;
  next.end = { ...end, op: "unreachable", targets: [] };
  return true;
}

/** Gives the function's graph. If no edge has changed since `graph` was made, passing it saves time. */
export function tidy(func: LowFunc, graph = new Graph(func)): Graph {
  dropTrivialPhis(func);
  dropUnused(func);
  let changed = false;
  for (const block of func.blocks) while (absorb(block)) changed = true;
  return changed ? new Graph(func) : graph;
}
