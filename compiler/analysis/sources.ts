/** Where the values of variables, fields and results come from, whatever the order in which code runs. */
import { type Expression, type Func, operandsOf, walkExpressions, walkStatements } from "../ir/index.ts";
import { isCall, targetsOf } from "./call-graph.ts";
import { type Variable, variableOf } from "./usage.ts";

/** What holds a value. A function stands for its result. */
export type Holder = Variable | Func;

export const holdersOf = (value: Expression): Holder[] => {
  const variable = variableOf(value);
  return variable ? [variable] : [...targetsOf(value)];
};

/** Every value that some code puts in each holder. */
export function sourcesIn(funcs: readonly Func[]): Map<Holder, Expression[]> {
  const sources = new Map<Holder, Expression[]>();
  const add = (holder: Holder | undefined, value: Expression) =>
    holder && (sources.get(holder)?.push(value) ?? sources.set(holder, [value]));
  for (const func of funcs) {
    walkStatements(func.body, (statement) => {
      if (statement.kind === "assign") add(variableOf(statement.target), statement.value);
      else if (statement.kind === "return" && statement.value) add(func, statement.value);
    });
    walkExpressions(func.body, (code) => {
      if (code.kind !== "new" && !isCall(code)) return;
      const places = code.kind === "new" ? [code.fields] : [...targetsOf(code)].map(({ params }) => params);
      for (const holders of places)
        for (const [index, holder] of holders.entries()) add(holder, operandsOf(code)[index]);
    });
  }
  return sources;
}
