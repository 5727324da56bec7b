/** Finds the range of every value, drops the checks and branches that cannot fail, and picks cheap forms of arithmetic. */
import { INT32, join, type Range, within } from "../../analysis/intervals.ts";
import type { Block, Instruction, LowFunc, Phi, Value } from "../nodes.ts";
import { Replacements } from "../replacements.ts";
import { narrowed, resultRange } from "./bounds.ts";
import { settleBranch } from "./edges.ts";
import { expand } from "./expand.ts";
import { Facts } from "./facts.ts";
import { Graph } from "./graph.ts";
import { constant, constantOf, negated, operation } from "./values.ts";

/** After this many guesses, nothing is assumed of any loop's variables. */
const MOST_WALKS = 4;
const [RISES, FALLS] = [1, 2];

const stepOf = (phi: Phi, next: Value): number | undefined =>
  next.op === "add" && next.args[0] === phi ? constantOf(next.args[1]) : undefined;

/** One walk of the function, on a guess at which way each loop's variables move. Its findings hold if the guess does. */
class Walk {
  readonly replacements = new Replacements();
  /** What takes the place of an instruction. */
  readonly rewrites = new Map<Instruction, Instruction[]>();
  readonly settled: [Block, boolean][] = [];
  private readonly facts: Facts;

  constructor(
    private readonly graph: Graph,
    private readonly moves: (phi: Phi) => number,
  ) {
    this.facts = new Facts(graph);
    for (const block of graph.blocks) this.visit(block);
  }

  /** The ways in which a variable of a loop turned out to move, that were not guessed. */
  surprises(phi: Phi, header: Block): number {
    const { facts } = this;
    const [low, high] = facts.ranges.get(phi) as Range;
    const all = phi.args
      .map((value, index) => facts.rangeAlong(value, header.predecessors[index], header))
      .reduce(join);
    return (all[0] < low ? FALLS : 0) | (all[1] > high ? RISES : 0) | (this.wrapsOrRises(phi, header) ? RISES : 0);
  }

  private wrapsOrRises(phi: Phi, { predecessors }: Block): boolean {
    const start = this.facts.starts.get(phi);
    const falls = (value: Value, index: number): boolean =>
      value === start || this.facts.rangeOf(phi, predecessors[index])[0] + (stepOf(phi, value) as number) >= INT32[0];
    return start !== undefined && !phi.args.every(falls);
  }

  private visit(block: Block): void {
    const { facts } = this;
    const { predecessors, end } = block;
    facts.block = block;
    const before = predecessors.length === 1 ? predecessors[0].end : undefined;
    if (before?.op === "branch") {
      const passed = before.targets[0] === block ? before.condition : negated(before.condition);
      facts.assume(before.args[0], passed, before.args[1]);
    }
    for (const phi of block.phis) this.visitPhi(phi, block);
    for (const node of block.body) this.visitInstruction(node);
    const outcome = end.op === "branch" ? facts.outcome(end.args[0], end.condition, end.args[1]) : undefined;
    if (outcome !== undefined) this.settled.push([block, outcome]);
  }

  private visitPhi(phi: Phi, block: Block): void {
    const { facts, graph } = this;
    const loop = graph.loopAt(block);
    const entries = [...phi.args.keys()].filter((index) => !loop || !graph.holds(loop, block.predecessors[index]));
    const [low, high] = entries
      .map((index) => facts.rangeAlong(phi.args[index], block.predecessors[index], block))
      .reduce(join);
    const moves = loop ? this.moves(phi) : 0;
    facts.ranges.set(phi, [moves & FALLS ? INT32[0] : low, moves & RISES ? INT32[1] : high]);
    const onlyFalls = (value: Value, index: number): boolean => index === entries[0] || (stepOf(phi, value) ?? 0) < 0;
    if (moves === FALLS && phi.args.every(onlyFalls)) facts.starts.set(phi, phi.args[entries[0]]);
  }

  private visitInstruction(node: Instruction): void {
    const { facts } = this;
    if (node.op === "store" || node.op === "call") return;
    const [a, b] = node.args;
    if (node.op === "check") {
      if (facts.outcome(a, node.condition, b)) this.rewrites.set(node, []);
      else facts.assume(a, node.condition, b);
      return;
    }
    const [left, right] =
      node.op === "load" ? [INT32, INT32] : [a ? facts.rangeOf(a) : INT32, b ? facts.rangeOf(b) : INT32];
    let range = resultRange(node, left, right);
    const short = node.op === "addHigh" || node.op === "subtractHigh" ? this.shortSum(node) : undefined;
    if (short) range = [short.range[0] >> 31, short.range[1] >> 31];
    const same =
      range[0] === range[1] && node.op !== "load" ? constant(range[0], node.at) : this.sameAs(node, left, right);
    if (same) this.replacements.set(node, same);
    else if (short) {
      const sign = operation("shiftRight", node.at, short.low, 31);
      this.rewrites.set(node, [short.low, sign]);
      this.replacements.set(node, sign);
    } else if (b && node.op !== "load") {
      const likely = [narrowed(left, a.expected ?? INT32), narrowed(right, b.expected ?? INT32)];
      const expansion = expand(node, likely[0], likely[1], left, this.graph.func.hasLongOps);
      if (expansion) {
        this.rewrites.set(node, expansion.steps);
        this.replacements.set(node, expansion.result);
        // After an overflow, a form that counts on there being none may give anything.
        if (node.op !== "remainder" && !(within(left, likely[0]) && within(right, likely[1]))) range = INT32;
      }
    }
    if (range !== INT32) facts.ranges.set(node, range);
  }

  /** The low word of a 64-bit sum or difference, and its range, if it and its operands all fit in one word. */
  private shortSum({ op, args, at }: Instruction): { low: Instruction; range: Range } | undefined {
    const { facts } = this;
    const fits = (low: Value, high: Value): boolean => {
      const [sign, [least, most]] = [this.replacements.resolve(high), facts.rangeOf(low)];
      if (sign.op === "constant") return sign.value === least >> 31 && sign.value === most >> 31;
      return sign.op === "shiftRight" && sign.args[0] === low && constantOf(sign.args[1]) === 31;
    };
    if (!fits(args[0], args[1]) || !fits(args[2], args[3])) return undefined;
    const low = operation(op === "addHigh" ? "add" : "subtract", at, args[0], args[2]);
    const range = resultRange(low, facts.rangeOf(args[0]), facts.rangeOf(args[2]));
    return range === INT32 ? undefined : { low, range };
  }

  /** A simpler value that it is sure to equal. */
  private sameAs(node: Instruction, left: Range, right: Range): Value | undefined {
    const [a, b] = node.args;
    switch (node.op) {
      case "compare": {
        const outcome = this.facts.outcome(a, node.condition, b);
        return outcome === undefined ? undefined : constant(Number(outcome), node.at);
      }
      case "abs":
        return left[0] >= 0 ? a : undefined;
      case "min":
      case "max":
        if (left[1] > right[0] && right[1] > left[0]) return undefined;
        return left[1] <= right[0] === (node.op === "min") ? a : b;
      case "and":
        return right[0] === right[1] && (right[0] & (right[0] + 1)) === 0 && within(left, [0, right[0]])
          ? a
          : undefined;
      case "shiftRight": {
        const count = constantOf(b);
        if (count === undefined) return undefined;
        const isUndone = a.op === "shiftLeft" && constantOf(a.args[1]) === count;
        return isUndone && within(this.facts.rangeOf(a.args[0]), [INT32[0] >> count, INT32[1] >> count])
          ? a.args[0]
          : undefined;
      }
      default:
        return undefined;
    }
  }
}

function soundWalk(graph: Graph): Walk {
  const moves = new Map<Phi, number>();
  for (const phi of graph.loops.flatMap(({ header }) => header.phis)) {
    const steps = phi.args.flatMap((value) => stepOf(phi, value) ?? []);
    const isFromConstant = phi.kind === "word" && phi.args.some((value) => value.op === "constant");
    moves.set(phi, steps.some((step) => step < 0) ? FALLS : steps.length > 0 || isFromConstant ? RISES : RISES | FALLS);
  }
  for (let count = 0; count < MOST_WALKS; count++) {
    const walk = new Walk(graph, (phi) => moves.get(phi) as number);
    let isSound = true;
    for (const { header } of graph.loops) {
      for (const phi of header.phis) {
        const surprises = walk.surprises(phi, header);
        moves.set(phi, (moves.get(phi) as number) | surprises);
        isSound &&= surprises === 0;
      }
    }
    if (isSound) return walk;
  }
  return new Walk(graph, () => RISES | FALLS);
}

export function applyRanges(func: LowFunc, graph: Graph): Graph {
  const { replacements, rewrites, settled } = soundWalk(graph);
  if (rewrites.size > 0) {
    for (const block of func.blocks) block.body = block.body.flatMap((node) => rewrites.get(node) ?? node);
  }
  replacements.applyThroughout(func);
  for (const [block, outcome] of settled) settleBranch(block, outcome);
  return settled.length > 0 ? new Graph(func) : graph;
}
