/** Inlines the small functions that only lowering shows to be called directly: the targets of a method or a callback. */
import { calleesOf, isFunc } from "../effects.ts";
import type { Block, Call, LowFunc, LowProgram, Phi, Value } from "../nodes.ts";
import { forEachNode, Replacements } from "../replacements.ts";
import { isLeaf } from "./values.ts";

/** In instructions: for a function with several calls, for one with a single call, and for what a caller may gain. */
const [MOST_COPIED, MOST_MOVED, MOST_GROWTH] = [8, 48, 400];

/** Infinite unless it runs straight through, with no frame, and calls nothing on its usual ways. */
function sizeOf(func: LowFunc): number {
  const seen = new Set<Block>();
  let size = func.frameBytes > 0 || !func.blocks.some(({ end }) => end.op === "return") ? Infinity : 0;
  for (const block of func.blocks) {
    seen.add(block);
    const calls = block.body.filter((node) => node.op === "call");
    if (calls.some(({ callee }) => isFunc(callee) || !(block.cold || callee.pure))) return Infinity;
    if (block.end.targets.some((target) => seen.has(target))) return Infinity;
    size += block.body.filter((node) => !isLeaf(node)).length + Number(block.end.op === "branch");
  }
  return size;
}

/** Ends the block at the call, and goes on through a copy of the callee to a new block with the rest, which it gives. */
function inlineCall(func: LowFunc, block: Block, call: Call, results: Replacements): Block {
  const callee = call.callee as LowFunc;
  const { at, kind, expected } = call;
  const result: Phi = { op: "phi", args: [], at, kind, expected };
  const [, ...body] = block.body.splice(block.body.indexOf(call));
  const rest: Block = { predecessors: [], phis: kind ? [result] : [], body, end: block.end };
  for (const { predecessors } of rest.end.targets) predecessors[predecessors.indexOf(block)] = rest;

  const values = new Map<Value, Value>(callee.params.map((param, index) => [param, call.args[index]]));
  const copyOf = <Node extends Value>(node: Node): Node => values.set(node, { ...node }).get(node) as Node;
  const copies = new Map(
    callee.blocks.map((each): [Block, Block] => [
      each,
      { ...each, phis: each.phis.map(copyOf), body: each.body.map(copyOf), end: { ...each.end } },
    ]),
  );
  const blocksFor = (blocks: Block[]): Block[] => blocks.map((each) => copies.get(each) as Block);
  for (const copy of copies.values()) {
    forEachNode(copy, (node) => {
      node.args = node.args.map((value) => values.get(value) ?? value);
    });
    copy.predecessors = blocksFor(copy.predecessors);
    copy.end.targets = blocksFor(copy.end.targets);
    if (copy.end.op !== "return") continue;
    rest.predecessors.push(copy);
    result.args.push(...copy.end.args);
    copy.end = { op: "jump", args: [], targets: [rest], at };
  }
  const [entry] = copies.values();
  entry.predecessors = [block];
  block.end = { op: "jump", args: [], targets: [entry], at };
  func.blocks.push(...copies.values(), rest);
  results.set(call, result);
  return rest;
}

/** The functions that it changes have their blocks out of order, until a `Graph` is made of them. */
export function inlineSmallFunctions(program: LowProgram): void {
  const callsIn = ({ body }: Block): Call[] => body.filter((node) => node.op === "call");
  const counts = new Map<unknown, number>();
  for (const { callee } of program.funcs.flatMap(({ blocks }) => blocks.flatMap(callsIn))) {
    counts.set(callee, (counts.get(callee) ?? 0) + 1);
  }
  const sizes = new Map<unknown, number>(program.funcs.map((func) => [func, sizeOf(func)]));
  for (const func of program.funcs.filter(({ heat }) => heat === "loop")) {
    const results = new Replacements();
    let room = MOST_GROWTH;
    for (let block of func.blocks.filter(({ cold }) => !cold)) {
      for (const call of callsIn(block)) {
        const size = sizes.get(call.callee) ?? Infinity;
        if (size > Math.min(room, counts.get(call.callee) === 1 ? MOST_MOVED : MOST_COPIED)) continue;
        room -= size;
        block = inlineCall(func, block, call, results);
      }
    }
    results.applyThroughout(func);
  }
  const needed = new Set([...program.entries, ...program.funcs.flatMap((func) => [...calleesOf(func)])]);
  program.funcs = program.funcs.filter((func) => needed.has(func));
}
