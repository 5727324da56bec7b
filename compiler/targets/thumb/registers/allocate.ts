/**
 * Gives out the low registers in one walk of a function. When none is free, the variable that is needed last goes to
 * its home. A walk learns from the one before it: where each loop leaves its variables, and which have high homes.
 */
import { forms } from "../assembler/encodings.ts";
import { type Item, plain } from "../assembler/items.ts";
import { Bank, LOW_REGISTERS } from "./bank.ts";
import { bestRegister, cyclesToFetch, distanceToUse, victimIn } from "./choices.ts";
import { bankAtHeader, bankAtJoin, carriedOver, edgeMoves } from "./joins.ts";
import { cyclesToMake } from "./leaves.ts";
import { isAlive, positionOf } from "./lifetimes.ts";
import {
  type CallStep,
  type Compute,
  type Loop,
  type Place,
  REGISTER_ARGUMENTS,
  type Selected,
  STATE,
  type Stretch,
  type Transfer,
  Variable,
} from "./steps.ts";

export interface Allocated {
  /** For each block, its code and the moves on the way to each of its targets. */
  code: (Item | Transfer)[][];
  edges: (Transfer | undefined)[][];
  /** The mask of the low registers that it changes. */
  used: number;
  /** What the registers held at the end of each loop's turn. */
  turns: Map<Loop, Bank>;
}

const KEPT_BY_CALLS = 0xf0;

class Allocator implements Allocated {
  readonly code: Allocated["code"] = [];
  readonly edges: Allocated["edges"];
  readonly turns = new Map<Loop, Bank>();
  used = 0;
  private readonly starts: Bank[] = [];
  private readonly idle = new Map<Loop, Set<Variable | undefined>>();
  private readonly ends: Bank[] = [];
  private bank = new Bank();
  private out: (Item | Transfer)[] = [];
  private stretch: Stretch;
  private position = 0;

  constructor(
    private readonly func: Selected,
    private readonly usable: number,
    private readonly lastTurns?: Map<Loop, Bank>,
  ) {
    this.edges = func.stretches.map(() => []);
    this.stretch = func.stretches[0];
    for (const [register, param] of func.params.slice(0, REGISTER_ARGUMENTS).entries()) {
      if (isAlive(param, 1)) this.bank.put(register, param, true);
    }
    for (const stretch of func.stretches) this.visit(stretch);
  }

  /** How the registers should be when the loop around here turns. */
  private get wanted(): Bank | undefined {
    const { loop } = this.stretch;
    return loop && this.starts[loop.header.index];
  }

  private visit(stretch: Stretch): void {
    this.stretch = stretch;
    this.enter();
    this.out = this.code[stretch.index] = [];
    for (let index = 0; index < stretch.steps.length; index++) {
      const step = stretch.steps[index];
      this.position = positionOf(stretch, index);
      if (!stretch.isCold) for (const variable of step.uses) variable.touched = this.position;
      if (step.kind !== "leaf") this.out.push({ kind: "source", at: step.at });
      if (step.kind === "compute") this.compute(step);
      else if (step.kind === "call") this.call(step);
      else if (step.kind === "leaf") this.startLeaf(step.result as Variable);
      else
        this.transfer(
          step.uses.map((each) => [0, this.bank.placeOf(each)]),
          1,
        );
    }
    this.ends[stretch.index] = this.bank;
    for (const target of stretch.targets) if (target.index <= stretch.index) this.connect(stretch, target);
  }

  private enter(): void {
    const { stretch, ends, usable } = this;
    const { predecessors, loop, index } = stretch;
    if (index === 0) return;
    if (predecessors.length === 1 && stretch.phis.length === 0) {
      this.bank = ends[predecessors[0].index].copy().dropDead(stretch.start);
      return;
    }
    const bank =
      loop?.header === stretch
        ? bankAtHeader(stretch, ends, usable, () => this.usedIn(loop), this.lastTurns?.get(loop))
        : bankAtJoin(stretch, ends, usable, this.wanted);
    this.starts[index] = bank;
    this.bank = bank.copy();
    this.used |= bank.taken;
    for (const before of predecessors) if (before.index < index) this.connect(before, stretch);
    if (loop?.header === stretch)
      for (const [register, variable] of bank.held.entries()) if (variable) variable.hint = register;
  }

  private usedIn({ header, end }: Loop): Variable[] {
    const { stretches } = this.func;
    const used = new Set<Variable>();
    for (let index = header.index; stretches[index]?.start < end; index++) {
      if (!stretches[index].isCold)
        for (const { uses } of stretches[index].steps) for (const each of uses) used.add(each);
    }
    return [...used];
  }

  private connect(from: Stretch, to: Stretch): void {
    const end = this.ends[from.index];
    const transfer = edgeMoves(from, end, to, this.starts[to.index]);
    this.edges[from.index][from.targets.indexOf(to)] = transfer;
    this.count(transfer.moves, Math.min(from.frequency, to.frequency));
    const isLikeliest = (): boolean =>
      to.predecessors.every((each) => each.index < to.index || each.frequency <= from.frequency);
    if (to.index > from.index || !isLikeliest()) return;
    const [turn, idle] = [carriedOver(end, from, to), this.idle.get(to.loop as Loop)];
    for (const [register, variable] of turn.held.entries()) if (idle?.has(variable)) turn.put(register, undefined);
    this.turns.set(to.loop as Loop, turn);
  }

  private count(moves: Transfer["moves"], frequency: number): void {
    for (const [to, from] of moves) {
      if (to instanceof Variable) to.saving += frequency;
      if (!(from instanceof Variable)) continue;
      from.isFetched = true;
      from.saving += frequency * (from.leaf ? cyclesToMake(from.leaf) - 1 : 1);
    }
  }

  private transfer(moves: Transfer["moves"], kept = this.bank.taken): void {
    this.count(moves, this.stretch.frequency);
    this.out.push({ kind: "transfer", moves, kept });
  }

  private startLeaf(variable: Variable): void {
    const { leaf, high } = variable;
    variable.saving -= this.stretch.frequency * 3;
    if (high !== undefined && high !== STATE) this.transfer([[variable, new Variable(leaf)]]);
  }

  private evict(register: number): void {
    const { bank } = this;
    if (bank.isDirty(register)) this.transfer([[bank.held[register] as Variable, register]]);
    this.noteLoss(register);
    bank.put(register, undefined);
  }

  /** A variable that loses its register before a loop has used it need not start the loop in one. */
  private noteLoss(register: number): void {
    const [variable, { loop, frequency }] = [this.bank.held[register] as Variable, this.stretch];
    if (!loop || variable.touched > loop.header.start || frequency * 2 < loop.header.frequency) return;
    if (this.wanted?.held.includes(variable)) this.idle.set(loop, (this.idle.get(loop) ?? new Set()).add(variable));
  }

  /** An empty register outside the mask `locked`. */
  private take(variable: Variable, locked: number): number {
    let register = bestRegister(variable, this.usable & ~(locked | this.bank.taken), this.wanted);
    if (register < 0) {
      register = victimIn(this.bank, locked, this.stretch, this.position + 1);
      this.evict(register);
    }
    this.used |= 1 << register;
    return register;
  }

  /** Puts each operand in a register, and gives those. With `mayStayHigh`, one that is at a high home is left there. */
  private fetch(uses: Variable[], mayStayHigh: boolean): number[] {
    const { bank } = this;
    let locked = this.maskOf(uses);
    return uses.map((variable) => {
      const held = bank.held.indexOf(variable);
      if (held >= 0) return held;
      if (mayStayHigh) variable.saving += this.stretch.frequency;
      if (mayStayHigh && variable.high !== undefined) {
        this.count([[0, variable]], this.stretch.frequency);
        return variable.high;
      }
      const register = this.take(variable, locked);
      locked |= 1 << register;
      bank.put(register, variable);
      this.transfer([[register, variable]]);
      return register;
    });
  }

  private dies(variable: Variable, { result }: Compute | CallStep): boolean {
    return variable === result || !isAlive(variable, this.position + 1);
  }

  private compute(step: Compute): void {
    const { bank } = this;
    const { uses, result, shape } = step;
    if (shape === "sum" && this.addsHigh(step)) return;
    const wereHeld = this.maskOf(uses);
    const operands = this.fetch(uses, shape === "test");
    const mask = this.maskOf(uses);
    const release = (): void => {
      for (let index = 0; index < uses.length; index++) {
        const variable = uses[index];
        if (bank.held[operands[index]] === variable && this.dies(variable, step)) bank.put(operands[index], undefined);
      }
    };
    let register = 0;
    if (result && (shape === "tied" || shape === "commutes")) {
      // A copy costs as much as fetching a cheap value again, and takes a register more.
      const worth = (index: number): number => {
        if (this.dies(uses[index], step))
          return uses[index] === result || this.wanted?.held[operands[index]] === result ? 3 : 2;
        return +(!(wereHeld & (1 << operands[index])) && cyclesToFetch(uses[index]) === 1);
      };
      const first = shape === "commutes" && worth(1) > worth(0) ? 1 : 0;
      const order = first ? [operands[1], operands[0]] : [...operands];
      register = worth(first) > 0 ? order[0] : this.take(result, mask & ~(1 << order[0]));
      if (register !== order[0]) this.out.push(plain(forms.mov, register, order[0]));
      release();
      order[0] = register;
      this.write(step, register, order);
    } else {
      if (shape !== "early") release();
      if (result) register = this.take(result, shape === "early" ? mask : 0);
      release();
      this.write(step, register, operands);
    }
    if (result) this.define(result, register);
  }

  private maskOf(variables: Variable[]): number {
    let mask = 0;
    for (let index = 0; index < variables.length; index++) {
      const register = this.bank.held.indexOf(variables[index]);
      if (register >= 0) mask |= 1 << register;
    }
    return mask;
  }

  /** Adds to a high register or from one, if that saves fetching it. */
  private addsHigh(step: Compute): boolean {
    const { bank } = this;
    const { uses, result } = step;
    const index = uses.findIndex((each) => each.high !== undefined && !bank.held.includes(each));
    const [far, near] = [uses[index], uses[1 - index]];
    if (index < 0 || far === near || !(far === result || this.dies(near, step))) return false;
    const [register] = this.fetch([near], far === result);
    this.count([[far === result ? far : 0, far]], this.stretch.frequency);
    this.out.push(
      far === result ? plain(forms.add, far.high as number, register) : plain(forms.add, register, far.high as number),
    );
    if (far === result) bank.dropDead(this.position + 1);
    else this.define(result as Variable, register);
    return true;
  }

  private write(step: Compute, result: number, operands: number[]): void {
    const items = step.write(result, operands);
    if (Array.isArray(items)) this.out.push(...items);
    else this.out.push(items);
  }

  private define(variable: Variable, register: number): void {
    variable.touched = this.position;
    const isNeeded = isAlive(variable, this.position + 2);
    this.bank.put(register, isNeeded ? variable : undefined, isNeeded);
    if (!this.stretch.isCold && variable.spans.length > 2) variable.hint = register;
  }

  private call(step: CallStep): void {
    const { bank, stretch } = this;
    const after = new Bank();
    const moves = step.uses.map((variable, index): [Place, Place] => [
      index < REGISTER_ARGUMENTS ? index : { outgoing: 4 * (index - REGISTER_ARGUMENTS) },
      bank.placeOf(variable),
    ]);
    const distance = (register: number): number =>
      distanceToUse(bank.held[register] as Variable, stretch, this.position + 1);
    const exposed: number[] = [];
    for (let register = 0; register < LOW_REGISTERS; register++) {
      const variable = bank.held[register];
      if (!variable || this.dies(variable, step)) continue;
      if (register >= REGISTER_ARGUMENTS) after.put(register, variable, bank.isDirty(register));
      else if (bank.isDirty(register) || cyclesToFetch(variable) > 1) exposed.push(register);
    }
    for (const from of exposed.sort((a, b) => distance(a) - distance(b))) {
      const variable = bank.held[from] as Variable;
      // A cold call is not worth a register that every call of the function must save.
      const spare = this.usable & KEPT_BY_CALLS & ~after.taken & (stretch.isCold || variable.leaf ? this.used : -1);
      const to = bestRegister(variable, spare, this.wanted);
      if (to >= 0) after.put(to, variable, bank.isDirty(from));
      if (to >= 0 || bank.isDirty(from)) moves.push([to >= 0 ? to : variable, from]);
    }
    this.transfer(moves, after.taken | ((1 << Math.min(step.uses.length, REGISTER_ARGUMENTS)) - 1));
    this.out.push({ kind: "call", symbol: step.symbol });
    this.used |= after.taken;
    this.bank = after;
    if (step.result) this.define(step.result, 0);
  }
}

/** `usable` is a mask of at least five low registers, r0 to r3 among them. */
export function allocate(func: Selected, usable: number, last?: Allocated): Allocated {
  return new Allocator(func, usable, last?.turns);
}
