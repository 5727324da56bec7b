/** Copies a function's body to stand in for one call of it. */
import type { Assign, Expression, Func, Label, Local, LocalRead, Position, Statement } from "../ir/index.ts";
import { assign, newLocal } from "./build.ts";

export class Cloner {
  /** A `return` becomes a `break` to this. */
  readonly exit: Label;
  private readonly callAt: Position | undefined;
  private readonly locals = new Map<Local, Local>();
  private readonly labels = new Map<Label, Label>();
  private readonly positions = new Map<Position, Position>();

  constructor(
    private readonly host: Func,
    callee: Func,
    callAt: Position,
    private readonly result: LocalRead | undefined,
  ) {
    // A call that the front end adds is placed at its callee, and is no step of the game's.
    const isAdded =
      callAt.file === callee.at.file && callAt.line === callee.at.line && callAt.column === callee.at.column;
    this.callAt = isAdded ? callAt.inlinedAt : callAt;
    this.exit = { name: callee.name };
  }

  local(local: Local): Local {
    if (!this.locals.has(local)) this.locals.set(local, newLocal(this.host, local.name, local.type));
    return this.locals.get(local) as Local;
  }

  body(body: readonly Statement[]): Statement[] {
    return body.flatMap((statement) => this.statement(statement));
  }

  private label(label: Label): Label {
    if (!this.labels.has(label)) this.labels.set(label, { ...label });
    return this.labels.get(label) as Label;
  }

  private position(at: Position): Position {
    let moved = this.positions.get(at);
    if (!moved) {
      moved = { ...at, inlinedAt: at.inlinedAt ? this.position(at.inlinedAt) : this.callAt };
      this.positions.set(at, moved);
    }
    return moved;
  }

  private expression(expression: Expression): Expression {
    const at = this.position(expression.at);
    if (expression.kind === "local") return { ...expression, at, local: this.local(expression.local) };
    if (!("args" in expression)) return { ...expression, at };
    return { ...expression, at, args: expression.args.map((operand) => this.expression(operand)) } as Expression;
  }

  private statement(s: Statement): Statement | Statement[] {
    const at = this.position(s.at);
    switch (s.kind) {
      case "assign":
        return assign(this.expression(s.target) as Assign["target"], this.expression(s.value), at);
      case "evaluate":
        return { ...s, at, value: this.expression(s.value) };
      case "if":
        return {
          ...s,
          at,
          test: this.expression(s.test),
          consequent: this.body(s.consequent),
          alternate: this.body(s.alternate),
        };
      case "loop":
        return {
          ...s,
          at,
          label: this.label(s.label),
          test: this.expression(s.test),
          body: this.body(s.body),
          update: this.body(s.update),
        };
      case "block":
        return { ...s, at, label: this.label(s.label), body: this.body(s.body) };
      case "break":
      case "continue":
        return { ...s, at, label: this.label(s.label) };
      case "return": {
        const leave: Statement = { kind: "break", label: this.exit, at };
        return s.value && this.result ? [assign(this.result, this.expression(s.value), at), leave] : leave;
      }
      case "throw":
        return { ...s, at, value: this.expression(s.value), message: this.expression(s.message) };
      case "try": {
        const handler = s.handler && {
          local: s.handler.local && this.local(s.handler.local),
          body: this.body(s.handler.body),
        };
        return { ...s, at, body: this.body(s.body), handler, finalizer: s.finalizer && this.body(s.finalizer) };
      }
      case "trap":
        return { ...s, at };
    }
  }
}
