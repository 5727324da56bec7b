/**
 * Shows the collector every reference that is needed after a call that collects. Each gets a slot in a frame of roots,
 * and is loaded again before its next use, since its object may have moved. Before the call, a word of the frame is set
 * to say which slots are alive, so nothing that is dead is kept.
 *
 * A call in a cold block saves and restores what it must by itself, which leaves the usual way through free of all this.
 */
import type { Position } from "../ir/index.ts";
import { ROOTS, regions, STATE, WORD } from "./layout.ts";
import { findLives, isSafepoint, type Life } from "./lives.ts";
import type { Block, End, Instruction, LowFunc, LowProgram, Phi, Value } from "./nodes.ts";
import { dropNeedless } from "./tidy.ts";

const FRAME_BYTES = ROOTS.slots + ROOTS.mostSlots * WORD;

export function placeRoots({ funcs }: LowProgram): void {
  for (const func of funcs) {
    const lives = func.collects ? findLives(func) : [];
    if (lives.length > 0) new Placer(func, lives).run();
  }
}

/** Gives lives that do not overlap the same slot. */
function assignSlots(lives: readonly Life[]): Map<Life, number> {
  const busyUntil: number[] = [];
  const slots = new Map<Life, number>();
  for (const life of lives.toSorted((a, b) => a.first - b.first)) {
    const free = busyUntil.findIndex((until) => until < life.first);
    slots.set(life, free < 0 ? busyUntil.length : free);
    busyUntil[slots.get(life) as number] = life.last;
  }
  return slots;
}

/** The blocks that lead into the outermost loops without a usual safepoint, each with the blocks of its loop. */
function quietLoops({ blocks }: LowFunc): [entry: Block, loop: Set<Block>][] {
  const order = new Map(blocks.map((block, index) => [block, index]));
  const covered = new Set<Block>();
  return blocks.flatMap((head, index) => {
    const loop = new Set(head.predecessors.filter((from) => (order.get(from) as number) >= index));
    if (loop.size === 0 || covered.has(head)) return [];
    for (const block of loop) if (block !== head) for (const from of block.predecessors) loop.add(from);
    loop.add(head);
    if ([...loop].some(({ cold, body }) => !cold && body.some(isSafepoint))) return [];
    for (const block of loop) covered.add(block);
    return head.predecessors.filter((from) => !loop.has(from)).map((entry): [Block, Set<Block>] => [entry, loop]);
  });
}

class Placer {
  private readonly slots: Map<Life, number>;
  private readonly frames: number[];
  private readonly start: number;
  private readonly loops: [Block, Set<Block>][];
  /** What is to be added around an instruction, ahead of a block's end, or at the start of a block. */
  private readonly before = new Map<Instruction | End, Instruction[]>();
  private readonly after = new Map<Instruction | Block, Instruction[]>();

  constructor(
    private readonly func: LowFunc,
    private readonly lives: Life[],
  ) {
    this.slots = assignSlots(lives);
    this.loops = quietLoops(func);
    const count = lives.reduce((most, life) => Math.max(most, (this.slots.get(life) as number) + 1), 0);
    this.frames = Array.from({ length: Math.ceil(count / ROOTS.mostSlots) }, (_, index) => index);
    this.start = func.frameBytes;
    func.frameBytes += this.frames.length * ROOTS.slots + count * WORD;
  }

  run(): void {
    const { func, lives } = this;
    const isLinked = lives.some(({ isKept }) => isKept);
    const alive = new Map<Instruction, number[]>();
    for (const life of lives) {
      const slot = this.slots.get(life) as number;
      for (const call of life.crosses) {
        const masks = alive.get(call) ?? this.frames.map(() => 0);
        masks[Math.floor(slot / ROOTS.mostSlots)] |= 1 << slot;
        alive.set(call, masks);
      }
      this.rewrite(life);
    }
    for (const block of func.blocks) {
      let known: number[] = [];
      for (const call of block.body.filter((node) => isSafepoint(node) && (isLinked || alive.has(node)))) {
        const masks = alive.get(call) ?? this.frames.map(() => 0);
        for (const frame of this.frames.filter((each) => masks[each] !== known[each])) {
          const mask = this.immediate("constant", masks[frame], call.at);
          this.add(this.before, call, [mask, ...this.store(this.offsetOf(frame) + ROOTS.alive, mask, call.at)]);
        }
        known = masks;
        if (isLinked) continue;
        this.add(this.before, call, this.link(call.at));
        this.add(this.after, call, this.unlink(call.at));
      }
      if (isLinked && block.end.op === "return") this.add(this.before, block.end, this.unlink(block.end.at));
    }
    if (isLinked) this.add(this.after, func.blocks[0], this.link(func.at));
    for (const block of func.blocks) {
      const around = (node: Instruction) => [...(this.before.get(node) ?? []), node, ...(this.after.get(node) ?? [])];
      block.body = [
        ...(this.after.get(block) ?? []),
        ...block.body.flatMap(around),
        ...(this.before.get(block.end) ?? []),
      ];
    }
    dropNeedless(func);
  }

  /** Adds the stores and loads of one value, and gives each of its uses the copy that is good there. */
  private rewrite(life: Life): void {
    const { value, home, blocks, crosses, isKept } = life;
    const slot = this.slots.get(life) as number;
    const offset = this.offsetOf(Math.floor(slot / ROOTS.mostSlots)) + ROOTS.slots + (slot % ROOTS.mostSlots) * WORD;
    const isInstruction = value.op !== "phi" && value.op !== "parameter";
    if (isKept) this.add(this.after, isInstruction ? value : home, this.store(offset, value, value.at));
    const usedIn = (loop: Set<Block>) => [...life.users].some((block) => loop.has(block));
    const wantedAtEnd = new Set(this.loops.flatMap(([entry, loop]) => (!loop.has(home) && usedIn(loop) ? entry : [])));
    const phiUses = (block: Block) =>
      block.end.targets.flatMap(({ phis, predecessors }) => {
        const from = predecessors.indexOf(block);
        return phis.flatMap((phi): [Phi, number][] => (phi.args[from] === value ? [[phi, from]] : []));
      });

    /** Goes through a block with the good copy, or with none, and gives what is good at its end. */
    const walk = (block: Block, entering: Value | undefined, isFinal: boolean): Value | undefined => {
      let copy = block === home && !isInstruction ? value : entering;
      const load = (where: Map<never, Instruction[]>, node: Instruction | End): Value => {
        const nodes = this.load(offset, node.at, value);
        if (isFinal) this.add(where, node as never, nodes);
        return nodes[1];
      };
      for (const node of [...block.body, block.end]) {
        const phis = node === block.end ? phiUses(block) : [];
        if (node.args.includes(value) || phis.length > 0 || (node === block.end && wantedAtEnd.has(block))) {
          const good = copy ?? load(this.before as never, node);
          copy = good;
          if (isFinal) node.args = node.args.map((arg) => (arg === value ? good : arg));
          if (isFinal) for (const [phi, from] of phis) phi.args[from] = good;
        }
        if (node === value) copy = value;
        if (node.op !== "call" || !crosses.has(node)) continue;
        if (!isKept && isFinal) this.add(this.before, node, this.store(offset, copy as Value, node.at));
        copy = block.cold && (copy || !isKept) ? load(this.after as never, node) : undefined;
      }
      return copy;
    };

    // First, where no copy is good.
    const stale = new Set<Block>();
    const entersStale = (block: Block) => block !== home && block.predecessors.some((from) => stale.has(from));
    for (let before = -1; isKept && stale.size > before; ) {
      before = stale.size;
      for (const block of blocks) {
        if (!stale.has(block) && !walk(block, entersStale(block) ? undefined : value, false)) stale.add(block);
      }
    }
    const leaving = new Map<Block, Value | undefined>();
    const joins = new Map<Block, Phi>();
    for (const block of blocks) {
      let entering = block === home || entersStale(block) ? undefined : leaving.get(block.predecessors[0]);
      if (block !== home && !entersStale(block) && block.predecessors.length > 1) {
        entering = { op: "phi", kind: "reference", name: value.name, args: [], at: value.at };
        joins.set(block, entering);
      }
      leaving.set(block, walk(block, entering, true));
    }
    for (const [block, phi] of joins) {
      phi.args = block.predecessors.map((from) => leaving.get(from) as Value);
      block.phis.push(phi);
    }
  }

  private offsetOf(frame: number): number {
    return this.start + frame * FRAME_BYTES;
  }

  private link(at: Position): Instruction[] {
    const state = this.immediate("state", 0, at);
    const previous = this.access("load", [state], STATE.roots, at);
    const frames = this.frames.map((frame) => this.immediate("frame", this.offsetOf(frame), at));
    const chain = [previous, ...frames];
    const stores = this.frames.flatMap((frame) => this.store(this.offsetOf(frame) + ROOTS.previous, chain[frame], at));
    return [state, ...chain, ...stores, this.access("store", [chain[frames.length], state], STATE.roots, at)];
  }

  private unlink(at: Position): Instruction[] {
    const [state, nodes] = [this.immediate("state", 0, at), this.load(this.start + ROOTS.previous, at)];
    return [...nodes, state, this.access("store", [nodes[1], state], STATE.roots, at)];
  }

  private store(offset: number, value: Value, at: Position): Instruction[] {
    const frame = this.immediate("frame", 0, at);
    return [frame, this.access("store", [value, frame], offset, at)];
  }

  private load(offset: number, at: Position, like?: Value): Instruction[] {
    const frame = this.immediate("frame", 0, at);
    return [frame, { ...this.access("load", [frame], offset, at), kind: like?.kind ?? "word", name: like?.name }];
  }

  private access(op: "load" | "store", args: Value[], offset: number, at: Position): Instruction {
    return { op, args, offset, at, width: "int32", region: regions.roots, kind: op === "load" ? "word" : undefined };
  }

  private immediate(op: "constant" | "state" | "frame", value: number, at: Position): Instruction {
    return { op, value, args: [], kind: "word", at };
  }

  private add<Key>(where: Map<Key, Instruction[]>, key: Key, nodes: Instruction[]): void {
    where
      .set(key, where.get(key) ?? [])
      .get(key)
      ?.push(...nodes);
  }
}
