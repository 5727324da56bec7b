/** Makes room for statements in the middle of an expression, keeping the order in which everything is evaluated. */
import { hintFor, isConditional, isInert } from "../analysis/patterns.ts";
import { inputsOf } from "../analysis/usage.ts";
import { type Expression, type Func, type Operation, operandsOf, type Statement, someExpression } from "../ir/index.ts";
import { assign, constant, newLocal, type Rewrite, read, rewriteInputs, rewriteOperands } from "./build.ts";

export class Expander {
  constructor(
    private readonly func: Func,
    private readonly isChosen: (expression: Expression) => boolean,
    /** Adds to `out` the statements that do a chosen expression's work, and gives what stands in for it. */
    private readonly expand: (expression: Expression, out: Statement[]) => Expression,
  ) {}

  readonly needsRoom = (expression: Expression): boolean => someExpression(expression, this.isChosen);

  /** Expands a statement's own expressions. Not for the test of a loop, which runs again. */
  statement(statement: Statement): Statement[] {
    const out: Statement[] = [];
    rewriteInputs(statement, this.inOrder(inputsOf(statement), out));
    return [...out, statement];
  }

  /** A rewrite for these operands in turn, which holds each one that must be evaluated ahead of a later one's work. */
  private inOrder(operands: readonly Expression[], out: Statement[]): Rewrite {
    let left = operands.findLastIndex(this.needsRoom) + 1;
    return (operand) => {
      if (left-- <= 0) return operand;
      const value = this.lower(operand, out);
      if (left === 0 || isInert(value)) return value;
      const held = read(newLocal(this.func, hintFor(value), value.type), value.at);
      out.push(assign(held, value));
      return held;
    };
  }

  private lower(expression: Expression, out: Statement[]): Expression {
    const operands = operandsOf(expression);
    if (isConditional(expression, 1) && operands.slice(1).some(this.needsRoom))
      return this.branch(expression as Operation, out);
    rewriteOperands(expression, this.inOrder(operands, out));
    return this.isChosen(expression) ? this.expand(expression, out) : expression;
  }

  private branch({ operator, args, type, at }: Operation, out: Statement[]): Expression {
    const result = read(newLocal(this.func, type === "bool" ? "holds" : "chosen", type), at);
    const [first, second, third = constant(operator === "or", result)] = args;
    const test = this.lower(first, out);
    const arms = operator === "or" ? [third, second] : [second, third];
    const [consequent, alternate] = arms.map((value) => this.statement(assign(result, value)));
    out.push({ kind: "if", test, consequent, alternate, at });
    return result;
  }
}
