import type { Expression, Statement } from "./nodes.ts";

const NONE: never[] = [];

export function operandsOf(expression: Expression): readonly Expression[] {
  return (expression as { args?: Expression[] }).args ?? NONE;
}

/** The expressions that a statement holds itself, an assignment's target included. */
export function expressionsOf(statement: Statement): Expression[] {
  switch (statement.kind) {
    case "assign":
      return [statement.target, statement.value];
    case "evaluate":
    case "return":
      return statement.value ? [statement.value] : [];
    case "if":
    case "loop":
      return [statement.test];
    case "throw":
      return [statement.value, statement.message];
    default:
      return NONE;
  }
}

/** The statement lists directly inside a statement. */
export function bodiesOf(statement: Statement): Statement[][] {
  switch (statement.kind) {
    case "if":
      return [statement.consequent, statement.alternate];
    case "loop":
      return [statement.body, statement.update];
    case "block":
      return [statement.body];
    case "try":
      return [statement.body, statement.handler?.body ?? [], statement.finalizer ?? []];
    default:
      return NONE;
  }
}

// Every pass runs these three, mostly before V8 has optimised them, when `for of` costs several times what counting does.

/** Visits every statement, parents first. */
export function walkStatements(body: readonly Statement[], visit: (statement: Statement) => void): void {
  for (let index = 0; index < body.length; index++) {
    const statement = body[index];
    visit(statement);
    const bodies = bodiesOf(statement);
    for (let inner = 0; inner < bodies.length; inner++) walkStatements(bodies[inner], visit);
  }
}

/** Visits an expression and all that is inside it, operands first. */
export function walkExpression(expression: Expression, visit: (expression: Expression) => void): void {
  const operands = operandsOf(expression);
  for (let index = 0; index < operands.length; index++) walkExpression(operands[index], visit);
  visit(expression);
}

export function walkExpressions(body: readonly Statement[], visit: (expression: Expression) => void): void {
  walkStatements(body, (statement) => {
    const expressions = expressionsOf(statement);
    for (let index = 0; index < expressions.length; index++) walkExpression(expressions[index], visit);
  });
}

export function someExpression(expression: Expression, test: (expression: Expression) => boolean): boolean {
  return test(expression) || operandsOf(expression).some((operand) => someExpression(operand, test));
}
