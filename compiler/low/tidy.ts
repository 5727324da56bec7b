/** Drops the phis that choose nothing, and whatever nothing needs. */
import type { LowFunc, Phi, Value } from "./nodes.ts";
import { Replacements } from "./replacements.ts";

function hasEffect(node: Value): boolean {
  return node.op === "store" || node.op === "check" || (node.op === "call" && !node.callee.pure);
}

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
  const use = (value: Value): void => void used.add(value);
  for (const { body, end } of blocks) {
    body.filter(hasEffect).forEach(use);
    end.args.forEach(use);
  }
  for (const { args } of used) args.forEach(use);
  const isUsed = (value: Value): boolean => used.has(value);
  for (const block of blocks) {
    block.body = block.body.filter(isUsed);
    if (block.phis.length > 0) block.phis = block.phis.filter(isUsed);
  }
}

export function dropNeedless(func: LowFunc): void {
  dropTrivialPhis(func);
  dropUnused(func);
}
