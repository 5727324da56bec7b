/** Makes and rewrites IR. Leaves may be shared, so they are replaced and never changed. */
import type { Assign, Constant, Expression, Func, Local, LocalRead, Operation, Operator } from "../ir/index.ts";
import { bodiesOf, operandsOf, type Position, type Statement, type Type, walkStatements } from "../ir/index.ts";

export type Rewrite = (expression: Expression) => Expression;

export function constant(value: Constant["value"], { type, at }: { type: Type; at: Position }): Constant {
  return { kind: "constant", value, type, at };
}

export function operation(operator: Operator, type: Type, at: Position, ...args: Expression[]): Operation {
  return { kind: "operation", operator, type, at, args };
}

export const not = (test: Expression): Expression => operation("not", "bool", test.at, test);

export function read(local: Local, at: Position): LocalRead {
  return { kind: "local", local, type: local.type, at };
}

export function assign(target: Assign["target"], value: Expression, at = target.at): Assign {
  return { kind: "assign", target, value, at };
}

export function newLocal(func: Func, name: string, type: Type): Local {
  const local = { name, type };
  func.locals.push(local);
  return local;
}

export function copyOf(expression: Expression, at = expression.at): Expression {
  if (!("args" in expression)) return { ...expression, at };
  return { ...expression, at, args: expression.args.map((operand) => copyOf(operand, at)) } as Expression;
}

export function rewriteOperands(expression: Expression, rewrite: Rewrite): Expression {
  const operands = operandsOf(expression) as Expression[];
  for (let index = 0; index < operands.length; index++) operands[index] = rewrite(operands[index]);
  return expression;
}

/** Applies a rewrite to every node, operands first. */
export function deeply(rewrite: Rewrite): Rewrite {
  const visit: Rewrite = (expression) => rewrite(rewriteOperands(expression, visit));
  return visit;
}

/** Replaces the expressions that a statement evaluates, in the order of `inputsOf`. */
export function rewriteInputs(statement: Statement, rewrite: Rewrite): void {
  if (statement.kind === "assign") rewriteOperands(statement.target, rewrite);
  if ("test" in statement) statement.test = rewrite(statement.test);
  if ("value" in statement && statement.value) statement.value = rewrite(statement.value);
  if (statement.kind === "throw") statement.message = rewrite(statement.message);
}

export function rewriteExpressions(body: readonly Statement[], rewrite: Rewrite): void {
  const visit = deeply(rewrite);
  walkStatements(body, (statement) => rewriteInputs(statement, visit));
}

/** Rewrites the targets of assignments too. */
export function rewritePlaces(body: readonly Statement[], rewrite: Rewrite): void {
  rewriteExpressions(body, rewrite);
  walkStatements(body, (statement) => {
    if (statement.kind === "assign") statement.target = rewrite(statement.target) as Assign["target"];
  });
}

export function replaceAll(list: Statement[], statements: readonly Statement[]): void {
  if (list.length !== statements.length) list.length = statements.length;
  for (let index = 0; index < statements.length; index++) list[index] = statements[index];
}

/** Replaces every list of statements, inner ones first. */
export function rewriteLists(body: Statement[], rewrite: (list: Statement[]) => Statement[]): void {
  for (const statement of body) for (const inner of bodiesOf(statement)) rewriteLists(inner, rewrite);
  replaceAll(body, rewrite(body));
}

export function rewriteStatements(body: Statement[], rewrite: (statement: Statement) => Statement | Statement[]): void {
  rewriteLists(body, (list) => {
    // `flatMap` takes ten times as long.
    const out: Statement[] = [];
    for (const statement of list) {
      const result = rewrite(statement);
      if (Array.isArray(result)) for (const each of result) out.push(each);
      else out.push(result);
    }
    return out;
  });
}
