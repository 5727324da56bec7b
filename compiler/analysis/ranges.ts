/**
 * Finds the values that every number may take, across the whole program. It trusts that no result overflows, which
 * holds for any run that the simulator completes.
 */
import {
  type EngineCall,
  type Expression,
  expressionsOf,
  type Field,
  type Func,
  type Global,
  isNumberType,
  type Local,
  type Operator,
  operandsOf,
  type Program,
  type Statement,
  type Type,
} from "../ir/index.ts";
import { completes } from "./control.ts";
import { Facts } from "./facts.ts";
import {
  EMPTY,
  isEmpty,
  join,
  meet,
  ONE,
  operationRange,
  type Range,
  scaled,
  typeRange,
  unitOf,
  within,
} from "./intervals.ts";

export type RangeOf = (expression: Expression) => Range;

/** Holds every value that is ever stored in a variable or field, or returned by a function. */
interface Cell {
  range: Range;
  /** The sweeps in which it grew. */
  growths: number;
  lastSweep: number;
  readers: Set<Func>;
}

/** A bound that keeps growing jumps to the next of these, and to the type's own once sweeps run out. */
const STEPS = [0, 2 ** 10, 2 ** 20, Infinity];
const EXACT_GROWTHS = 2;
const PATIENT_SWEEPS = 12;

/** For `a OP b`: the least and the most that `a - b` can be when it holds, and when it does not. */
const differences: Partial<Record<Operator, [Range | undefined, Range | undefined]>> = {
  less: [
    [-Infinity, -1],
    [0, Infinity],
  ],
  lessOrEqual: [
    [-Infinity, 0],
    [1, Infinity],
  ],
  greater: [
    [1, Infinity],
    [-Infinity, 0],
  ],
  greaterOrEqual: [
    [0, Infinity],
    [-Infinity, -1],
  ],
  equal: [[0, 0], undefined],
  notEqual: [undefined, [0, 0]],
};

export function analyzeRanges(program: Program): RangeOf {
  const { found } = new Analysis(program);
  return (expression) => {
    if (expression.kind === "constant" && typeof expression.value === "number") {
      return [expression.value, expression.value];
    }
    const range = found.get(expression);
    return range && !isEmpty(range) ? range : typeRange(expression.type);
  };
}

class Analysis {
  /** Ranges only grow from sweep to sweep, so joining them is right for a leaf that stands in several places too. */
  readonly found = new Map<Expression, Range>();
  private readonly cells = new Map<Local | Global | Field | Func, Cell>();
  private readonly dirty: Set<Func>;
  private facts = new Facts(join);
  private func: Func;
  private sweep = 0;

  constructor(program: Program) {
    this.func = program.init;
    this.dirty = new Set(program.funcs);
    for (const func of program.exports.values()) {
      for (const param of func.params) this.store(param, param.type, typeRange(param.type));
    }
    for (; this.dirty.size > 0; this.sweep++) {
      for (const func of [...this.dirty]) {
        this.dirty.delete(func);
        this.func = func;
        this.facts = new Facts(join);
        this.body(func.body);
      }
    }
  }

  private cell(holder: Local | Global | Field | Func): Cell {
    let cell = this.cells.get(holder);
    if (!cell) {
      cell = { range: EMPTY, growths: 0, lastSweep: -1, readers: new Set() };
      this.cells.set(holder, cell);
    }
    return cell;
  }

  private load(holder: Local | Global | Field | Func): Range {
    const cell = this.cell(holder);
    cell.readers.add(this.func);
    return cell.range;
  }

  private store(holder: Local | Global | Field | Func, type: Type, value: Range): void {
    const cell = this.cell(holder);
    if (isEmpty(value) || within(value, cell.range)) return;
    if (cell.lastSweep < this.sweep) cell.growths++;
    cell.lastSweep = this.sweep;
    let [low, high] = join(cell.range, value);
    if (cell.growths > EXACT_GROWTHS) {
      const step = (bound: number) =>
        STEPS.find((next) => next >= bound && (next === 0 || this.sweep < PATIENT_SWEEPS)) ?? Infinity;
      if (low < cell.range[0]) low = -step(-low);
      if (high > cell.range[1]) high = step(high);
    }
    cell.range = meet([low, high], typeRange(type));
    for (const reader of cell.readers) this.dirty.add(reader);
  }

  private body(body: readonly Statement[]): boolean {
    for (const statement of body) this.statement(statement);
    return completes(body);
  }

  private statement(statement: Statement): void {
    const { facts } = this;
    const apart = (body: readonly Statement[]) => {
      facts.aside(() => this.body(body));
      facts.forget(body);
    };
    if (statement.kind === "loop") facts.forget(statement.body, statement.update);
    const [first = EMPTY, second = EMPTY] = expressionsOf(statement).map((e) => this.expression(e));
    switch (statement.kind) {
      case "assign": {
        const { target } = statement;
        if (target.kind === "local") {
          facts.set(target.local, second);
          this.store(target.local, target.type, second);
        } else if (target.kind !== "operation") {
          this.store(target.kind === "global" ? target.global : target.field, target.type, second);
        }
        break;
      }
      case "return":
        this.store(this.func, this.func.result, first);
        break;
      case "if": {
        const arm = (holds: boolean, body: Statement[]) => () => {
          this.assume(statement.test, holds);
          return this.body(body);
        };
        facts.branch(arm(true, statement.consequent), arm(false, statement.alternate));
        break;
      }
      case "loop":
        facts.aside(() => {
          this.assume(statement.test, true);
          apart(statement.body);
          this.body(statement.update);
        });
        break;
      case "block":
        apart(statement.body);
        break;
      case "try": {
        const { handler } = statement;
        apart(statement.body);
        if (handler?.local) {
          facts.set(handler.local, undefined);
          this.store(handler.local, handler.local.type, typeRange(handler.local.type));
        }
        apart(handler?.body ?? []);
        apart(statement.finalizer ?? []);
      }
    }
  }

  /** Narrows the locals that a test, already visited, compares. */
  private assume(test: Expression, holds: boolean): void {
    if (test.kind !== "operation") return;
    const [a, b] = test.args as [Expression, Expression];
    if (test.operator === "not") this.assume(a, !holds);
    if (test.operator === (holds ? "and" : "or")) for (const side of test.args) this.assume(side, holds);
    const difference = differences[test.operator]?.[holds ? 0 : 1];
    if (!difference || !isNumberType(a.type) || !isNumberType(b.type)) return;
    this.bound(a, b, difference);
    this.bound(b, a, [-difference[1], -difference[0]]);
  }

  private bound(side: Expression, other: Expression, difference: Range): void {
    if (side.kind !== "local") return;
    const ratio = unitOf(side) / unitOf(other);
    const [low, high] = scaled(this.found.get(other) ?? EMPTY, ratio);
    const step = Math.min(ratio, 1);
    const allowed: Range = [Math.ceil(low + difference[0] * step), Math.floor(high + difference[1] * step)];
    this.facts.set(side.local, low > high ? EMPTY : meet(this.evaluate(side), allowed));
  }

  private expression(expression: Expression): Range {
    const range = meet(this.evaluate(expression), typeRange(expression.type));
    if (isEmpty(range)) return EMPTY;
    this.found.set(expression, join(this.found.get(expression) ?? EMPTY, range));
    return range;
  }

  private operands(expression: Expression): Range[] {
    const operator = expression.kind === "operation" ? expression.operator : undefined;
    const operands = operandsOf(expression);
    const [test] = operands;
    const guards = test && (operator === "and" || operator === "or" || operator === "conditional");
    return operands.map((operand, index) => {
      if (!guards || index === 0) return this.expression(operand);
      let range = EMPTY;
      this.facts.aside(() => {
        this.assume(test, index === 1 && operator !== "or");
        range = this.expression(operand);
      });
      return range;
    });
  }

  private evaluate(expression: Expression): Range {
    const ranges = this.operands(expression);
    const pass = (holders: (Local | Field)[]) => {
      for (const [index, holder] of holders.entries()) this.store(holder, holder.type, ranges[index] ?? EMPTY);
    };
    const call = (func: Func) => {
      pass(func.params);
      return this.load(func);
    };
    switch (expression.kind) {
      case "constant":
        return typeof expression.value === "number" ? [expression.value, expression.value] : EMPTY;
      case "local":
        return this.facts.get(expression.local) ?? this.load(expression.local);
      case "global":
        return this.load(expression.global);
      case "field":
        return this.load(expression.field);
      case "new":
        pass(expression.fields);
        return EMPTY;
      case "call":
        return call(expression.func);
      case "dispatch":
        return [...expression.method.targets.values()].map(call).reduce(join, EMPTY);
      case "engine":
        return engineRange(expression, ranges);
      case "operation":
        return operationRange(expression, ranges);
      default:
        return EMPTY;
    }
  }
}

function engineRange({ call, type }: EngineCall, [first = EMPTY]: Range[]): Range {
  if (call.name === "random_int") return [0, first[1] - 1];
  return call.name === "random_fix" ? [0, ONE - 1] : typeRange(type);
}
