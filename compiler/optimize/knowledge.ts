/** What the whole program says about its globals and fields. Passes keep it true: they add no writes to either. */
import { analyzeReadiness } from "../analysis/call-graph.ts";
import { Effects } from "../analysis/effects.ts";
import { numberOf, operandsIf, withoutWidening } from "../analysis/patterns.ts";
import { Usage, walkInputs } from "../analysis/usage.ts";
import {
  type Assign,
  type Expression,
  type Func,
  type Global,
  operandsOf,
  type Program,
  walkStatements,
} from "../ir/index.ts";
import { constant, copyOf } from "./build.ts";
import { isDroppable } from "./residue.ts";

export class Knowledge {
  readonly usage: Usage;
  readonly effects: Effects;
  private readonly isReady;
  /** The value of each global that is set just once, at the top level of `init`. */
  private readonly values = new Map<Global, Expression>();
  /** Those of them that `init` has set, at the point that is being optimised. */
  private readonly setSoFar = new Set<Global>();
  /** How often each global is only measured or indexed, which cannot resize an array or hand it to anyone. */
  private readonly containedReads = new Map<Global, number>();

  constructor(readonly program: Program) {
    const code = program.funcs.flatMap(({ body }) => body);
    this.usage = new Usage(code);
    this.effects = new Effects(program);
    this.isReady = analyzeReadiness(program);
    const contain = (expression: Expression) => {
      const [sequence] = operandsIf(expression, "length", "element") ?? [];
      if (sequence?.kind !== "global") return;
      this.containedReads.set(sequence.global, (this.containedReads.get(sequence.global) ?? 0) + 1);
    };
    walkInputs(code, contain);
    walkStatements(code, (statement) => statement.kind === "assign" && contain(statement.target));
  }

  /** Goes back to the top of `init`. */
  restart(): void {
    this.setSoFar.clear();
  }

  /** Takes note of an assignment at the top level of `init`. */
  learn(global: Global, statement: Assign): void {
    if (this.usage.onlyWrite(global) !== statement) return;
    this.values.set(global, statement.value);
    this.setSoFar.add(global);
  }

  /** Whether an expression is a constant, or a global that holds its one value by now. */
  isStable(expression: Expression, func: Func): boolean {
    const value = withoutWidening(expression);
    if (value.kind !== "global") return value.kind === "constant";
    const isSet = func === this.program.init ? this.setSoFar.has(value.global) : this.isReady(value.global, func);
    return isSet && this.values.has(value.global);
  }

  /** Simplifies an expression by what made its operand. `origins` tells that for locals. */
  resolve(expression: Expression, func: Func, origins: (value: Expression) => Expression | undefined): Expression {
    if (expression.kind === "global") return this.stableCopy(this.valueOf(expression, func), expression, func);
    const [operand] = operandsOf(expression);
    const mayResolve = expression.kind === "operation" ? expression.operator === "length" : expression.kind !== "call";
    if (!operand || !mayResolve) return expression;
    const origin = this.valueOf(operand, func) ?? origins(operand) ?? operand;
    if (origin.kind === "new") {
      if (expression.kind === "dispatch") {
        const target = expression.method.targets.get(origin.layout);
        const { args, type, at } = expression;
        return target ? { kind: "call", func: target, args, type, at } : expression;
      }
      if (expression.kind === "asLayout" && expression.layouts.includes(origin.layout)) return operand;
      if (!isDroppable(operand)) return expression;
      if (expression.kind === "isLayout") return constant(expression.layouts.includes(origin.layout), expression);
      if (expression.kind === "field" && this.usage.writes(expression.field).length === 0) {
        return this.stableCopy(origin.args[origin.fields.indexOf(expression.field)], expression, func);
      }
    }
    const length = operandsIf(expression, "length") && this.keepsLength(operand) ? lengthOf(origin) : undefined;
    return length === undefined ? expression : constant(length, expression);
  }

  private valueOf(value: Expression, func: Func): Expression | undefined {
    return value.kind === "global" && this.isStable(value, func) ? this.values.get(value.global) : undefined;
  }

  private stableCopy(value: Expression | undefined, original: Expression, func: Func): Expression {
    return value && this.isStable(value, func) ? copyOf(value, original.at) : original;
  }

  private keepsLength(sequence: Expression): boolean {
    if (sequence.type !== "array") return isDroppable(sequence);
    return sequence.kind === "global" && this.containedReads.get(sequence.global) === this.usage.reads(sequence.global);
  }
}

function lengthOf(sequence: Expression): number | undefined {
  if (sequence.kind === "data") return sequence.data.length;
  return operandsIf(sequence, "list")?.length ?? numberOf(operandsIf(sequence, "allocate")?.[0]);
}
