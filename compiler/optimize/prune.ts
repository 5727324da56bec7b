/** Drops the functions, layouts and methods that nothing reaches, and the globals and fields that nothing reads. */
import { entriesOf } from "../analysis/call-graph.ts";
import { Usage, variableOf } from "../analysis/usage.ts";
import {
  type Expression,
  type Func,
  type Layout,
  type Method,
  operandsOf,
  type Program,
  walkExpressions,
} from "../ir/index.ts";
import { rewriteExpressions, rewriteStatements } from "./build.ts";
import { isDroppable, residueOf } from "./residue.ts";

export function prune(program: Program): void {
  removeUnreachable(program);
  removeUnread(program);
}

/** A method's target is reached only if an object of its layout is made. */
function removeUnreachable(program: Program): void {
  const funcs = new Set<Func>(entriesOf(program));
  const layouts = new Set<Layout>();
  const methods = new Set<Method>();
  const waiting = new Map<Layout, Func[]>();
  for (const { body } of funcs) {
    walkExpressions(body, (expression) => {
      if (expression.kind === "call") funcs.add(expression.func);
      else if (expression.kind === "new" && !layouts.has(expression.layout)) {
        layouts.add(expression.layout);
        for (const func of waiting.get(expression.layout) ?? []) funcs.add(func);
      } else if (expression.kind === "dispatch" && !methods.has(expression.method)) {
        methods.add(expression.method);
        for (const [layout, func] of expression.method.targets) {
          if (layouts.has(layout)) funcs.add(func);
          else waiting.set(layout, [...(waiting.get(layout) ?? []), func]);
        }
      }
    });
  }
  program.funcs = program.funcs.filter((func) => funcs.has(func));
  program.layouts = [...layouts];
  program.methods = [...methods];
  for (const { targets } of methods)
    for (const layout of targets.keys()) if (!layouts.has(layout)) targets.delete(layout);
  for (const { body } of program.funcs) rewriteExpressions(body, (expression) => withLayouts(expression, layouts));
}

function withLayouts(expression: Expression, made: Set<Layout>): Expression {
  if (expression.kind === "isLayout" || expression.kind === "asLayout") {
    expression.layouts = expression.layouts.filter((layout) => made.has(layout));
  }
  if (expression.kind !== "dispatch") return expression;
  const [func, ...others] = new Set(expression.method.targets.values());
  if (!func || others.length > 0) return expression;
  const { type, at } = expression;
  const [receiver, ...rest] = expression.args;
  const layouts = [...expression.method.targets.keys()];
  return {
    kind: "call",
    func,
    type,
    at,
    args: [{ kind: "asLayout", layouts, type: "object", at, args: [receiver] }, ...rest],
  };
}

function removeUnread(program: Program): void {
  const usage = new Usage(program.funcs.flatMap(({ body }) => body));
  const needed = new Set<object>();
  for (const { body } of program.funcs) {
    rewriteStatements(body, (statement) => {
      if (statement.kind !== "assign") return statement;
      const { target, value, at } = statement;
      const variable = variableOf(target);
      if (!variable || target.kind === "local" || usage.reads(variable) > 0) return statement;
      return [...operandsOf(target), value].flatMap((part) => residueOf(part, at));
    });
    rewriteExpressions(body, (made) => {
      if (made.kind !== "new") return made;
      const isKept = made.fields.map((field, index) => usage.reads(field) > 0 || !isDroppable(made.args[index]));
      made.fields = made.fields.filter((_, index) => isKept[index]);
      made.args = made.args.filter((_, index) => isKept[index]);
      for (const field of made.fields) needed.add(field);
      return made;
    });
  }
  for (const layout of program.layouts)
    layout.fields = layout.fields.filter((f) => usage.reads(f) > 0 || needed.has(f));
  program.globals = program.globals.filter((global) => usage.reads(global) > 0);
}
