import {
  type Assign,
  type Expression,
  expressionsOf,
  type Field,
  type Global,
  type Local,
  operandsOf,
  type Statement,
  walkExpression,
  walkStatements,
} from "../ir/index.ts";

export type Variable = Local | Global | Field;

export function variableOf(expression: Expression): Variable | undefined {
  if (expression.kind === "local") return expression.local;
  if (expression.kind === "global") return expression.global;
  return expression.kind === "field" ? expression.field : undefined;
}

/** The expressions that a statement evaluates. An assignment's target is not one, but its operands are. */
export function inputsOf(statement: Statement): Expression[] {
  if (statement.kind !== "assign") return expressionsOf(statement);
  const { target, value } = statement;
  return target.kind === "local" ? [value] : [...operandsOf(target), value];
}

export function walkInputs(body: readonly Statement[], visit: (expression: Expression) => void): void {
  const walk = (input: Expression) => walkExpression(input, visit);
  walkStatements(body, (statement) => inputsOf(statement).forEach(walk));
}

/** How often some code reads each variable, and where it assigns it. */
export class Usage {
  private readonly readCounts = new Map<Variable, number>();
  private readonly assignments = new Map<Variable, Assign[]>();
  /** Locals that a `catch` sets. */
  readonly caught = new Set<Local>();

  constructor(body: readonly Statement[]) {
    const count = (expression: Expression): void => {
      const variable = variableOf(expression);
      if (variable) this.readCounts.set(variable, this.reads(variable) + 1);
      operandsOf(expression).forEach(count);
    };
    walkStatements(body, (statement) => {
      inputsOf(statement).forEach(count);
      if (statement.kind === "try" && statement.handler?.local) this.caught.add(statement.handler.local);
      const variable = statement.kind === "assign" && variableOf(statement.target);
      if (!variable) return;
      const known = this.assignments.get(variable);
      if (known) known.push(statement);
      else this.assignments.set(variable, [statement]);
    });
  }

  reads(variable: Variable): number {
    return this.readCounts.get(variable) ?? 0;
  }

  writes(variable: Variable): Assign[] {
    return this.assignments.get(variable) ?? [];
  }

  /** The one statement that sets a variable, if there is just one. */
  onlyWrite(variable: Variable): Assign | undefined {
    const writes = this.writes(variable);
    return writes.length === 1 && !this.caught.has(variable) ? writes[0] : undefined;
  }
}
