/**
 * Finds the values that every number may take, across the whole program. It trusts that no result overflows, which
 * holds for any run that the simulator completes.
 */
import {
  type Constant,
  type EngineCall,
  type Expression,
  expressionsOf,
  type Field,
  type Func,
  isNumberType,
  type Local,
  type Operator,
  operandsOf,
  type Program,
  type Statement,
} from "../ir/index.ts";
import { Cells } from "./cells.ts";
import { completes } from "./control.ts";
import { Facts } from "./facts.ts";
import { EMPTY, isEmpty, join, meet, ONE, operationRange, type Range, scaled, typeRange, unitOf } from "./intervals.ts";

export type RangeOf = (expression: Expression) => Range;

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

const results = new WeakMap<Program, Map<Expression, Range>>();

/** The emitters share one result, so the program must not change afterwards. */
export function analyzeRanges(program: Program): RangeOf {
  const found = results.get(program) ?? new Analysis(program).found;
  results.set(program, found);
  return (expression) => {
    const range = expression.kind === "constant" ? rangeOfConstant(expression) : found.get(expression);
    return range && !isEmpty(range) ? range : typeRange(expression.type);
  };
}

const rangeOfConstant = ({ value }: Constant): Range => (typeof value === "number" ? [value, value] : EMPTY);

class Analysis {
  /** Ranges only grow from sweep to sweep, so joining them is right for a leaf that stands in several places too. */
  readonly found = new Map<Expression, Range>();
  private readonly cells: Cells;
  private facts = new Facts(join);
  private func: Func;

  constructor(program: Program) {
    this.func = program.init;
    this.cells = new Cells(program.funcs);
    for (const func of program.exports.values()) {
      for (const param of func.params) this.cells.store(param, param.type, typeRange(param.type));
    }
    for (const func of this.cells.sweeps()) {
      this.func = func;
      this.facts = new Facts(join);
      this.body(func.body);
    }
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
    if (statement.kind === "loop") facts.forget([statement]);
    const [first = EMPTY, second = EMPTY] = expressionsOf(statement).map((e) => this.expression(e));
    switch (statement.kind) {
      case "assign": {
        const { target } = statement;
        if (target.kind === "local") {
          facts.set(target.local, second);
          this.cells.store(target.local, target.type, second);
        } else if (target.kind !== "operation") {
          this.cells.store(target.kind === "global" ? target.global : target.field, target.type, second);
        }
        break;
      }
      case "return":
        this.cells.store(this.func, this.func.result, first);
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
          this.cells.store(handler.local, handler.local.type, typeRange(handler.local.type));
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
    const [low, high] = scaled(
      other.kind === "constant" ? rangeOfConstant(other) : (this.found.get(other) ?? EMPTY),
      ratio,
    );
    const step = Math.min(ratio, 1);
    const allowed: Range = [Math.ceil(low + difference[0] * step), Math.floor(high + difference[1] * step)];
    this.facts.set(side.local, low > high ? EMPTY : meet(this.evaluate(side), allowed));
  }

  private expression(expression: Expression): Range {
    if (expression.kind === "constant") return rangeOfConstant(expression);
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
    if (expression.kind === "local")
      return this.facts.get(expression.local) ?? this.cells.load(expression.local, this.func);
    const ranges = this.operands(expression);
    const pass = (holders: (Local | Field)[]) => {
      for (const [index, holder] of holders.entries()) this.cells.store(holder, holder.type, ranges[index] ?? EMPTY);
    };
    const call = (func: Func) => {
      pass(func.params);
      return this.cells.load(func, this.func);
    };
    switch (expression.kind) {
      case "global":
        return this.cells.load(expression.global, this.func);
      case "field":
        return this.cells.load(expression.field, this.func);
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
