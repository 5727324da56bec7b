/** Turns the typed IR into the low IR. */
import type { Call } from "../../../bindings/calls/types.ts";
import type { Func, Program } from "../../ir/index.ts";
import { findEffects } from "../effects.ts";
import { kindOf, kindsOf, regions, STATE } from "../layout.ts";
import type { LowFunc, LowProgram } from "../nodes.ts";
import { routines } from "../routines.ts";
import type { Site } from "../sites.ts";
import { dropNeedless } from "../tidy.ts";
import { Module } from "./module.ts";
import { Scope } from "./scope.ts";
import type { FixedBuffer } from "./state.ts";
import { StatementLowerer } from "./statements.ts";

/** With what the runtime must be told of the program, which no back end needs. */
export interface Lowered extends LowProgram {
  /** The engine and host calls, in the order of their numbers. */
  calls: Call[];
  sites: Site[];
  /** For each kind of object from `FIRST_SHAPE` on, the offsets of its references. */
  shapes: number[][];
  /** The globals that may hold a reference. */
  roots: { name: string; offset: number }[];
  fixed: FixedBuffer[];
}

function lowerFunc(module: Module, source: Func, func: LowFunc): void {
  const scope = new Scope(module, source, func);
  const params = [...func.params];
  for (const param of source.params) scope.set(param, params.splice(0, kindsOf(param.type).length));
  // The stack is made deep enough for any chain of calls that has no cycle.
  if (module.traits.recursive.has(source)) {
    const limit = scope.load(scope.state(STATE.stackLimit, regions.stackLimit));
    scope.check([scope.op("stackPointer"), "u>=", limit], scope.site("stack"));
  }
  new StatementLowerer(scope).body(source.body);
  if (func.result) scope.call(routines.trap, scope.site("type"));
  scope.finish(func.result ? "unreachable" : "return");
}

export function lower(program: Program): Lowered {
  const module = new Module(program);
  for (const [source, func] of module.funcs) lowerFunc(module, source, func);
  const funcs = [...module.funcs.values(), ...module.calls.values()].filter((func) => func !== undefined);
  funcs.forEach(dropNeedless);
  findEffects(funcs);
  const { offsets, byOffset, bytes } = module.state;
  const entries = [program.init, program.exports.get("update"), program.exports.get("draw")];
  return {
    funcs,
    entries: entries.map((func) => func && module.funcs.get(func)),
    data: module.data,
    stateBytes: bytes,
    calls: [...module.calls.keys()],
    sites: module.sites.list,
    shapes: module.shapes,
    roots: [...offsets].flatMap(([{ name, type }, offset]) => (kindOf(type) === "reference" ? { name, offset } : [])),
    fixed: [...byOffset.values()],
  };
}
