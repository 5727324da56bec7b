import { calleesFirst, entriesOf } from "../analysis/call-graph.ts";
import { type Program, walkExpressions } from "../ir/index.ts";

/** Drops the functions, globals, layouts and methods that nothing reaches. */
export function prune(program: Program): void {
  const used = new Set<object>(calleesFirst(entriesOf(program)));
  program.funcs = program.funcs.filter((func) => used.has(func));
  for (const { body } of program.funcs) {
    walkExpressions(body, (expression) => {
      if (expression.kind === "global") used.add(expression.global);
      else if (expression.kind === "dispatch") used.add(expression.method);
    });
  }
  program.globals = program.globals.filter((global) => used.has(global));
  program.methods = program.methods.filter((method) => used.has(method));
}
