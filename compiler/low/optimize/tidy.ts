/** Clears away what the other passes leave behind. */
import type { Block, LowFunc } from "../nodes.ts";
import { dropNeedless } from "../tidy.ts";
import { Graph } from "./graph.ts";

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
  dropNeedless(func);
  let changed = false;
  for (const block of func.blocks) while (absorb(block)) changed = true;
  return changed ? new Graph(func) : graph;
}
