/** Gathers the last lowering of every function that is needed into a program. */
import type ts from "typescript";
import type { Diagnostic } from "./diagnostics.ts";
import type { Instance } from "./infer/solver.ts";
import {
  type Expression,
  expressionsOf,
  type Field,
  type Func,
  type Global,
  type Layout,
  type Method,
  type Program,
  type Statement,
  walkExpressions,
  walkStatements,
} from "./ir/index.ts";
import { isRetyping } from "./lower/body.ts";
import type { Task, Unit } from "./lower/unit.ts";
import { Partition } from "./partition.ts";
import { diagnose } from "./report.ts";

/** Every instance that the roots lead to, with the last call in the game's own code on the way to it. */
export type Reached = Map<Instance<Task>, ts.Node | undefined>;

export function reach({ solver, sources }: Unit, roots: readonly Instance<Task>[]): Reached {
  const reached: Reached = new Map(roots.map((root) => [root, undefined]));
  for (const [instance, outer] of reached) {
    for (const [func, site] of instance.findings.sites) {
      const callee = solver.instances.get(func) as Instance<Task>;
      if (!reached.has(callee)) reached.set(callee, sources.isLibrary(site.getSourceFile()) ? outer : site);
    }
  }
  return reached;
}

export function diagnosticsOf({ sources }: Unit, reached: Reached): Diagnostic[] {
  return [...reached].flatMap(([{ findings }, site]) =>
    findings.problems.map((problem) => diagnose(sources, problem, site)),
  );
}

function compareOrder(a: number[], b: number[]): number {
  return a.map((each, index) => each - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** All the top-level code as one function, which leaves more of a board's small stack to what it calls. */
function startUp(unit: Unit, reached: Reached): Func {
  const orderOf = (instance: Instance<Task>) => unit.starters.get(instance.request.routine);
  const parts = [...reached.keys()].filter(orderOf).sort((a, b) => compareOrder(orderOf(a) ?? [], orderOf(b) ?? []));
  const at = unit.sources.positionAt(unit.sources.entry, 0);
  const body = parts.flatMap(({ func }) => func.body);
  return { name: "start", params: [], locals: parts.flatMap(({ func }) => func.locals), result: "undefined", body, at };
}

/** Settles the types that were still growing, and makes one field of those that one access can mean. */
function settleTypes(unit: Unit, reached: Reached): Partition<Field> {
  const fields = new Partition<Field>();
  for (const { global, slot } of unit.globals.values()) global.type = slot.flow.type;
  for (const { findings, func, result } of reached.keys()) {
    func.result = result.flow.type;
    for (const [first, ...others] of findings.aliases) for (const other of others) fields.join(first, other);
  }
  for (const { layout, fields: slots } of unit.allShapes) {
    layout.fields = [...slots.values()].map((slot) => Object.assign(slot.field, { type: slot.flow.type }));
  }
  return fields;
}

/** What the code of `init` and the exports refers to. */
function gather(unit: Unit, init: Func, exports: Map<string, Func>): Program {
  const funcs = new Set([init, ...exports.values()]);
  const [globals, layouts, methods] = [new Set<Global>(), new Set<Layout>(), new Set<Method>()];
  for (const func of funcs) {
    walkExpressions(func.body, (code) => {
      if (code.kind === "call") funcs.add(code.func);
      else if (code.kind === "global") globals.add(code.global);
      else if (code.kind === "new") layouts.add(code.layout);
      else if (code.kind === "isLayout" || code.kind === "asLayout")
        for (const layout of code.layouts) layouts.add(layout);
      else if (code.kind === "dispatch") {
        methods.add(code.method);
        for (const [layout, target] of code.method.targets) {
          layouts.add(layout);
          funcs.add(target);
        }
      }
    });
  }
  const { at } = init;
  const singletons = [...unit.singletons].filter(([, global]) => globals.has(global));
  const makers = singletons.map(([{ layout }, global]): Statement => {
    layouts.add(layout);
    const value = { kind: "new", layout, fields: [], args: [], type: "object", at } satisfies Extract<
      Statement,
      { kind: "assign" }
    >["value"];
    return { kind: "assign", target: { kind: "global", global, type: "object", at }, value, at };
  });
  init.body = [...makers, ...init.body];
  return { init, exports, funcs: [...funcs], globals: [...globals], layouts: [...layouts], methods: [...methods] };
}

/** Gives each use of a value that lowering only retyped a node of its own. */
function separate(code: Expression): Expression {
  if (!("args" in code)) return code;
  const args = code.args.map(separate);
  return (isRetyping(code) ? { ...code, args } : Object.assign(code, { args })) as Expression;
}

export function assemble(unit: Unit, reached: Reached, exports: Map<string, Func>): Program {
  const fields = settleTypes(unit, reached);
  const program = gather(unit, startUp(unit, reached), exports);
  for (const layout of program.layouts) layout.fields = layout.fields.map((field) => fields.find(field));
  for (const func of program.funcs) {
    walkStatements(func.body, (statement) => {
      for (const [key, part] of Object.entries(statement)) {
        if (expressionsOf(statement).includes(part)) Object.assign(statement, { [key]: separate(part) });
      }
    });
    walkExpressions(func.body, (code) => {
      if (code.kind === "field") code.field = fields.find(code.field);
      else if (code.kind === "new") code.fields = code.fields.map((field) => fields.find(field));
    });
  }
  return program;
}
