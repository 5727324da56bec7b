/**
 * An engine call takes a row of words, which its caller builds in its frame. If any argument is memory, a function of
 * the call's own first checks it, as firmware/native/dispatch.c does for Python, and puts addresses in its place.
 */
import {
  type Call,
  HANDLE_WORDS,
  isKeptByResource,
  isNewHandle,
  isResource,
  isScalar,
  type Param,
  RESOURCES,
} from "../../../bindings/calls/types.ts";
import { BUFFER, LENGTH, regions, TEXT, WORD } from "../layout.ts";
import type { LowFunc, Routine, Value } from "../nodes.ts";
import { routines } from "../routines.ts";
import { type Input, Label, type Place, type Test } from "./builder.ts";
import { Scope } from "./scope.ts";

/** SL_CANVAS of engine-c/include/resource.h. */
const FIRST_RESOURCE = 0x534c5200;

/** A buffer or a string is its data, its length and its owner. */
const wordsOf = ({ type }: Param): number => (isScalar(type) || isResource(type) ? 1 : 3);
export const argumentWords = (params: readonly Param[]): number => params.reduce((sum, each) => sum + wordsOf(each), 0);

/** Whether a call may take a page for the draw list from the game's heap. */
export const mayDraw = ({ params }: Call): boolean => params.some(({ type }) => type === "canvas");

function routineFor(call: Call): Routine {
  if (call.host) return routines.host;
  if (mayDraw(call)) return routines.engineDrawing;
  return call.params.every(({ type }) => isScalar(type)) ? routines.engine : routines.engineOnMemory;
}

function slotOf(call: Call, base: Value, param: Param, word = 0): Place {
  const before = argumentWords(call.params.slice(0, call.params.indexOf(param)));
  return { region: regions.frame, base, offset: (before + word) * WORD };
}

function prepareArgument(scope: Scope, call: Call, param: Param, base: Value): void {
  const [row, site] = scope.func.params;
  const { type } = param;
  const refuse = (problem: string, ...tests: (() => Test)[]): void => {
    const [failed, fine] = [new Label(true), new Label()];
    for (const test of tests) scope.leaveIf(test(), failed);
    scope.jump(fine);
    scope.place(failed);
    scope.call(
      routines.trapFor,
      site,
      scope.module.sites.of(undefined, { message: `${call.name}: ${param.name} ${problem}` }),
    );
    scope.finish("unreachable");
    scope.place(fine);
  };
  const length = scope.load({ region: regions.length, base, offset: type === "string" ? TEXT.bytes : LENGTH });
  const data =
    type === "string"
      ? scope.op("add", base, TEXT.utf8)
      : scope.load({ region: regions.data, base, offset: BUFFER.data }, "inner");
  scope.store(slotOf(call, row, param), data);
  if (isResource(type)) {
    const kind = () => scope.load({ region: scope.module.elementRegion("Int32Array"), base: data });
    const wanted = FIRST_RESOURCE + RESOURCES.indexOf(type);
    refuse(
      "is the wrong kind of object",
      () => [length, "<", HANDLE_WORDS],
      () => [kind(), "!=", wanted],
    );
    return;
  }
  scope.store(slotOf(call, row, param, 1), length);
  scope.store(slotOf(call, row, param, 2), base);
  if (typeof type !== "object") return;
  const least = type.atLeast;
  if (typeof least === "number") refuse("is too short", () => [length, "<", least]);
  else if (least) {
    const counter = call.params.find(({ name }) => name === least.of) as Param;
    const count = scope.op("max", scope.load(slotOf(call, row, counter)), 0);
    refuse(
      "is too short",
      () => [count, ">", length],
      () => [scope.op("multiply", count, least.times ?? 1), ">", length],
    );
  }
  // What the engine keeps must neither move nor be freed.
  const fillsHandle = isNewHandle(call, param);
  if (fillsHandle || isKeptByResource(call, param)) {
    scope.store(slotOf(call, row, param, 2), scope.call(routines.lend, base, Number(fillsHandle)));
  } else if (type.kept) scope.call(routines.retain, base);
}

/** It takes the row and the caller's site. */
function checkingFunc({ module, source }: Scope, call: Call, number: number): LowFunc {
  const func = module.newFunc(call.name, source.at, ["word", "word"], "word");
  const scope = new Scope(module, source, func);
  const [row, site] = func.params;
  for (const param of call.params.filter(({ type }) => !isScalar(type))) {
    const given = scope.load(slotOf(call, row, param), "reference");
    const after = new Label();
    if (param.optional) {
      // `undefined` is 0, which is also a missing argument's address.
      for (let word = 1; word < wordsOf(param); word++) scope.store(slotOf(call, row, param, word), 0);
      scope.leaveIf([given, "==", 0], after);
    }
    prepareArgument(scope, call, param, given);
    if (param.optional) scope.place(after);
  }
  scope.finish("return", scope.call(routineFor(call), row, number, site));
  return func;
}

export function engineCall(scope: Scope, call: Call, args: readonly Input[]): Value {
  const { calls } = scope.module;
  const number = calls.has(call) ? [...calls.keys()].indexOf(call) : calls.size;
  const takesMemory = !call.params.every(({ type }) => isScalar(type));
  if (!calls.has(call)) calls.set(call, takesMemory ? checkingFunc(scope, call, number) : undefined);
  const row = scope.scratch(argumentWords(call.params) * WORD);
  for (const [index, param] of call.params.entries()) scope.store(slotOf(call, row, param), args[index]);
  const checking = calls.get(call);
  return checking ? scope.call(checking, row, scope.site()) : scope.call(routineFor(call), row, number, scope.site());
}
