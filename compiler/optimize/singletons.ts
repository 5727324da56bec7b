/**
 * Turns the fields of an object that is made just once into globals: a player, a road, the screen. They are quicker to
 * read, those that never change become constants, and the methods no longer need their object.
 */
import { Usage } from "../analysis/usage.ts";
import type { Expression, Field, Func, Global, GlobalRead, New, Program, Statement } from "../ir/index.ts";
import { walkExpressions } from "../ir/index.ts";
import { assign, newLocal, read, replaceAll, rewritePlaces } from "./build.ts";
import { Expander } from "./expander.ts";
import { isDroppable } from "./residue.ts";

export function splitSingletons(program: Program): void {
  const code = program.funcs.flatMap(({ body }) => body);
  const makers = new Map<Field, number>();
  walkExpressions(code, (expression) => {
    if (expression.kind === "new") {
      for (const field of expression.layout.fields) makers.set(field, (makers.get(field) ?? 0) + 1);
    } else if (expression.kind === "field" && !isDroppable(expression.args[0])) makers.set(expression.field, Infinity);
  });

  const names = holderNames(program.init);
  const globals = new Map<Field, Global>();
  const place = (field: Field, { at }: Expression): GlobalRead | undefined => {
    const global = globals.get(field);
    return global && { kind: "global", global, type: global.type, at };
  };
  const split = (made: New, out: Statement[]): Expression => {
    const { layout, fields, args } = made;
    for (const field of layout.fields) {
      if (makers.get(field) === 1)
        globals.set(field, { name: `${names.get(made) ?? layout.name}.${field.name}`, type: field.type });
    }
    layout.fields = layout.fields.filter((field) => !globals.has(field));
    const kept: Expression[] = [];
    for (const [index, field] of fields.entries()) {
      const target = place(field, made) ?? read(newLocal(program.init, field.name, field.type), made.at);
      out.push(assign(target, args[index]));
      if (target.kind === "local") kept.push(target);
    }
    return { ...made, fields: fields.filter((field) => !globals.has(field)), args: kept };
  };
  const isSingle = (value: Expression) => value.kind === "new" && value.layout.fields.some((f) => makers.get(f) === 1);
  const expander = new Expander(program.init, isSingle, (made, out) => split(made as New, out));
  // Only what is outside every loop of `init` is certain to run at most once.
  replaceAll(
    program.init.body,
    program.init.body.flatMap((statement) => (statement.kind === "loop" ? statement : expander.statement(statement))),
  );

  for (const { body } of program.funcs) {
    rewritePlaces(
      body,
      (expression) => (expression.kind === "field" && place(expression.field, expression)) || expression,
    );
  }
  program.globals.push(...globals.values());
}

/** The name of the global that each object goes into. */
function holderNames({ body }: Func): Map<Expression | undefined, string> {
  const usage = new Usage(body);
  const names = new Map<Expression | undefined, string>();
  for (const statement of body) {
    if (statement.kind !== "assign" || statement.target.kind !== "global") continue;
    const { target, value } = statement;
    const made = value.kind === "local" ? usage.onlyWrite(value.local)?.value : value;
    names.set(made, target.global.name);
    if (made?.kind === "new") for (const part of made.args) names.set(part, target.global.name);
  }
  return names;
}
