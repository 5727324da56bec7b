import type { LowFunc, Region, Routine } from "./nodes.ts";

export const isFunc = (callee: LowFunc | Routine): callee is LowFunc => "blocks" in callee;

export function calleesOf({ blocks }: LowFunc): Set<LowFunc | Routine> {
  const callees = new Set<LowFunc | Routine>();
  for (const { body } of blocks) for (const node of body) if (node.op === "call") callees.add(node.callee);
  return callees;
}

/** Works out what each function may write, and whether it may collect. */
export function findEffects(funcs: readonly LowFunc[]): void {
  const callers = new Map<LowFunc | Routine, LowFunc[]>();
  for (const func of funcs) {
    const stores = func.blocks.flatMap(({ body }) => body.flatMap((node) => (node.op === "store" ? node.region : [])));
    Object.assign(func, { collects: false, writes: new Set(stores) });
    for (const callee of calleesOf(func)) callers.set(callee, [...(callers.get(callee) ?? []), func]);
  }
  // A Set visits again what is deleted and added while it is being iterated.
  const changed = new Set(callers.keys());
  for (const callee of changed) {
    changed.delete(callee);
    for (const caller of callers.get(callee) ?? []) {
      const writes = caller.writes as Set<Region>;
      const before = writes.size + Number(caller.collects);
      for (const region of callee.writes) writes.add(region);
      caller.collects ||= callee.collects;
      if (writes.size + Number(caller.collects) > before) changed.add(caller);
    }
  }
}
