/** Changes to a function's blocks and edges that keep its phis right. */
import type { Block, Instruction, LowFunc, Phi, Value } from "../nodes.ts";
import { forEachNode, Replacements } from "../replacements.ts";
import { dropPredecessor, Graph } from "./graph.ts";

/** Makes a branch a jump to one of its targets. */
export function settleBranch(block: Block, isTaken: boolean): void {
  const { targets, at } = block.end;
  const [kept, dropped] = isTaken ? targets : targets.toReversed();
  dropPredecessor(dropped, dropped.predecessors.indexOf(block));
  block.end = { op: "jump", args: [], targets: [kept], at };
}

/** Sends some of a block's predecessors to another block, which has a phi for each of its phis. Gives that block. */
function divert(block: Block, from: Block[]): Block {
  const indices = from.map((each) => block.predecessors.indexOf(each));
  const phis = block.phis.map((phi) => ({ ...phi, args: indices.map((index) => phi.args[index]) }));
  const end = { op: "jump" as const, args: [], targets: [block], at: block.end.at };
  const other: Block = { predecessors: from, phis, body: [], end, cold: block.cold || from.every(({ cold }) => cold) };
  for (const each of from) {
    each.end.targets[each.end.targets.indexOf(block)] = other;
    dropPredecessor(block, block.predecessors.indexOf(each));
  }
  return other;
}

/** Gives the function's graph, once each loop is entered from one block, which does nothing else but jump there. */
export function withPreheaders(func: LowFunc, graph: Graph): Graph {
  let changed = false;
  for (const [{ header }, entries] of graph.loops.map((loop) => [loop, graph.entriesOf(loop)] as const)) {
    if (entries.length === 1 && entries[0].end.op === "jump") continue;
    const preheader = divert(header, entries);
    header.predecessors.push(preheader);
    for (const [index, phi] of header.phis.entries()) {
      phi.args.push(entries.length > 1 ? preheader.phis[index] : preheader.phis[index].args[0]);
    }
    if (entries.length === 1) preheader.phis = [];
    changed = true;
  }
  return changed ? new Graph(func) : graph;
}

/** Gives predecessors their own copies of blocks. A value then has several definitions, until `finish` joins them. */
export class Duplicator {
  /** For each value, what stands for it at the end of each block that has been asked about. */
  private readonly versions = new Map<Value, Map<Block, Value>>();

  constructor(private readonly func: LowFunc) {}

  /** A block that is given here must not be a copy. */
  copy(block: Block, from: Block[]): Block {
    const copy = divert(block, from);
    const own = new Replacements(block.phis.map((phi, index) => [phi, copy.phis[index]]));
    const argsOf = ({ args }: { args: Value[] }): Value[] => args.map((value) => own.get(value) ?? value);
    for (const instruction of block.body) {
      const clone: Instruction = { ...instruction, args: argsOf(instruction) };
      own.set(instruction, clone);
      copy.body.push(clone);
    }
    copy.end = { ...block.end, args: argsOf(block.end), targets: [...block.end.targets] };
    for (const target of copy.end.targets) {
      const index = target.predecessors.indexOf(block);
      target.predecessors.push(copy);
      for (const { args } of target.phis) args.push(args[index]);
    }
    for (const [value, clone] of own) {
      this.versions.set(value, (this.versions.get(value) ?? new Map([[block, value]])).set(copy, clone));
    }
    return copy;
  }

  /** Makes each use name the definition that reaches it. */
  finish(): void {
    const unfilled: [Phi, Block, Value][] = [];
    const atEnd = (value: Value, last: Block): Value => {
      const versions = this.versions.get(value);
      if (!versions) return value;
      let block = last;
      while (!versions.has(block) && block.predecessors.length === 1) block = block.predecessors[0];
      if (!versions.has(block)) {
        const { at, kind, name, expected } = value;
        const phi: Phi = { op: "phi", args: [], at, kind, name, expected };
        versions.set(block, phi);
        unfilled.push([phi, block, value]);
      }
      return versions.get(block) as Value;
    };
    for (const block of new Graph(this.func).blocks) {
      forEachNode(block, (node) => {
        const isPhi = (node as Value).op === "phi";
        for (let index = 0; index < node.args.length; index++) {
          node.args[index] = atEnd(node.args[index], isPhi ? block.predecessors[index] : block);
        }
      });
    }
    for (const [phi, block, value] of unfilled) {
      phi.args = block.predecessors.map((each) => atEnd(value, each));
      block.phis.push(phi);
    }
  }
}
