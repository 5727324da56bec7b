/** Puts the bodies of calls in their place. */
import { type DirectCall, type Expression, type Func, type Statement, walkStatements } from "../ir/index.ts";
import { assign, constant, newLocal, not, read, rewriteStatements } from "./build.ts";
import { Cloner } from "./clone.ts";
import { Expander } from "./expander.ts";

/** Adds to `out` the statements that do a call's work, and gives its result. */
export function expandCall(host: Func, { func, args, type, at }: DirectCall, out: Statement[]): Expression {
  const result = type === "undefined" ? undefined : read(newLocal(host, func.name.replace(/.*\./, ""), type), at);
  const cloner = new Cloner(host, func, at, result);
  const [owner, member] = func.name.split(".");
  if (member && func.params[0]?.name === "self")
    cloner.local(func.params[0]).name = owner.replace(/^./, (c) => c.toLowerCase());
  for (const [index, param] of func.params.entries()) out.push(assign(read(cloner.local(param), at), args[index]));
  out.push({ kind: "block", label: cloner.exit, body: cloner.body(func.body), at });
  return result ?? constant(undefined, { type, at });
}

export function inlineCalls(func: Func, chosen: ReadonlySet<Expression>): void {
  const expander = new Expander(
    func,
    (expression) => chosen.has(expression),
    (call, out) => expandCall(func, call as DirectCall, out),
  );
  walkStatements(func.body, (loop) => {
    if (loop.kind !== "loop" || !expander.needsRoom(loop.test)) return;
    const { test, label, at } = loop;
    loop.body.unshift({ kind: "if", test: not(test), consequent: [{ kind: "break", label, at }], alternate: [], at });
    loop.test = constant(true, test);
  });
  rewriteStatements(func.body, (statement) => expander.statement(statement));
}
