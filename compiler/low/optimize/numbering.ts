/** Works each thing out once: folds constants, and drops repeated sums, checks and loads, and loads of what was just stored. */
import type { Access, Block, Instruction, LowFunc, Phi, Value } from "../nodes.ts";
import { Replacements } from "../replacements.ts";
import { onlyArgument } from "../tidy.ts";
import { COMMUTATIVE, simplify, simplifyTest } from "./algebra.ts";
import { settleBranch } from "./edges.ts";
import type { Graph } from "./graph.ts";
import { isSamePlace, isWriter, spoils, writersIn } from "./memory.ts";
import { tidy } from "./tidy.ts";
import { isLeaf } from "./values.ts";

/** An access or an `inner` address, whose value is known until something spoils it. */
interface Known {
  node: Instruction;
  value: Value;
}

/** There are few registers, so little is gained by remembering more. */
const MOST_KNOWN = 24;

function isSame(a: Instruction, b: Instruction): boolean {
  if ("region" in a) return "region" in b && isSamePlace(a, b);
  return a.op === b.op && a.args.every((value, index) => value === b.args[index]);
}

class Numbering {
  private readonly replacements = new Replacements();
  private readonly numbers = new Map<unknown, number>();
  private readonly leaves = new Map<unknown, Value>();
  private readonly computed = new Map<string, [Value, Block][]>();
  private readonly knownAtEnd = new Map<Block, Known[]>();
  private known: Known[] = [];

  constructor(
    private readonly func: LowFunc,
    private readonly graph: Graph,
  ) {}

  run(): Graph {
    const settled: [Block, boolean][] = [];
    for (const block of this.graph.blocks) {
      this.visitPhis(block);
      this.known = this.knownAtStart(block);
      block.body = block.body.filter((instruction) => this.keeps(instruction, block));
      this.knownAtEnd.set(block, this.known);
      this.resolve(block.end);
      const outcome = block.end.op === "branch" ? simplifyTest(block.end) : undefined;
      if (outcome !== undefined) settled.push([block, outcome]);
    }
    for (const { header } of this.graph.loops) for (const phi of header.phis) this.resolve(phi);
    for (const [block, outcome] of settled) settleBranch(block, outcome);
    return tidy(this.func, settled.length > 0 ? undefined : this.graph);
  }

  private shared(value: Value): Value {
    if (!isLeaf(value)) return value;
    const key = value.op === "address" ? value.data : value.op === "constant" ? value.value : value.op + value.value;
    const leaf = this.leaves.get(key);
    if (!leaf) this.leaves.set(key, value);
    return leaf ?? value;
  }

  private resolve({ args }: { args: Value[] }): void {
    for (let index = 0; index < args.length; index++) args[index] = this.shared(this.replacements.resolve(args[index]));
  }

  private numberOf(thing: unknown): number {
    const number = this.numbers.get(thing);
    return number ?? this.numbers.set(thing, this.numbers.size).size - 1;
  }

  private visitPhis(block: Block): void {
    if (block.phis.length === 0) return;
    block.phis = block.phis.filter((phi) => {
      this.resolve(phi);
      const only = onlyArgument(phi);
      if (only) this.replacements.set(phi, only);
      return !only;
    });
  }

  private knownAtStart(block: Block): Known[] {
    const loop = this.graph.loopAt(block);
    const entries = loop ? this.graph.entriesOf(loop) : block.predecessors;
    const [first = [], ...others] = entries.map((each) => this.knownAtEnd.get(each) as Known[]);
    if (loop) {
      const writers = writersIn(this.graph.blocksOf(loop));
      for (const writer of writers) this.resolve(writer);
      return others.length > 0 ? [] : first.filter(({ node }) => !writers.some((writer) => spoils(writer, node)));
    }
    if (others.length === 0) return first.slice();
    const joined: Known[] = [];
    for (const known of first) {
      const { node, value } = known;
      const args = [value];
      for (const list of others) {
        const match = list.includes(known) ? known : list.find((each) => isSame(each.node, node));
        if (!match) break;
        args.push(match.value);
      }
      if (args.length < entries.length) continue;
      if (args.every((each) => each === value)) joined.push(known);
      else if ("region" in node) joined.push({ node, value: this.join(block, args) });
    }
    return joined;
  }

  private join(block: Block, args: Value[]): Phi {
    const { at, kind } = args.find((value) => value.kind !== "word") ?? args[0];
    const phi: Phi = { op: "phi", args, at, kind };
    block.phis.push(phi);
    return phi;
  }

  private keeps(instruction: Instruction, block: Block): boolean {
    if (isLeaf(instruction)) return false;
    this.resolve(instruction);
    let value = simplify(instruction);
    if (value === instruction) {
      this.resolve(instruction);
      value = this.earlier(instruction, block);
    }
    if (value && value !== instruction) this.replacements.set(instruction, value);
    return value === instruction;
  }

  /** An earlier value that is the same, or else the instruction. */
  private earlier(node: Instruction, block: Block): Value {
    if (isWriter(node)) {
      this.known = this.known.filter((each) => !spoils(node, each.node));
      if (node.op === "store" && node.width === "int32") this.remember(node, node.args[0]);
      return node as Access;
    }
    const instruction = node as Instruction;
    if (instruction.op === "load" || instruction.kind === "inner") {
      const value = this.known.findLast((each) => isSame(each.node, instruction))?.value;
      // What was stored as an `inner` address may be loaded as a reference, and the other way about.
      if (value && (value.kind === instruction.kind || isLeaf(value))) return value;
      this.remember(instruction, instruction);
      return instruction;
    }
    if (instruction.op === "stackPointer") return instruction;
    const key = this.keyOf(instruction);
    const candidates = this.computed.get(key) ?? [];
    // One that is far back would only take a register for long.
    const found = candidates.slice(-4).find(([, where]) => this.graph.dominates(where, block));
    if (found) return found[0];
    if (candidates.push([instruction, block]) === 1) this.computed.set(key, candidates);
    return instruction;
  }

  private remember(node: Instruction, value: Value): void {
    if (this.known.push({ node, value }) > MOST_KNOWN) this.known.shift();
  }

  private keyOf(node: Instruction): string {
    const numbers = node.args.map((value) => this.numberOf(value));
    if (COMMUTATIVE.has(node.op) && numbers[0] > numbers[1]) numbers.reverse();
    const detail = node.op === "call" ? node.callee.name : "condition" in node ? node.condition : node.kind;
    return `${node.op} ${detail} ${numbers}`;
  }
}

export function numberValues(func: LowFunc, graph: Graph): Graph {
  return new Numbering(func, graph).run();
}
