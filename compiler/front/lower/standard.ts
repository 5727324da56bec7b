/** JavaScript's globals. Those that are not lowered here are in the prelude, or are errors. */

import ts from "#typescript";
import { type BufferType, isBufferType, type Type } from "../../ir/index.ts";
import { Bit, isFloatArray } from "../infer/bits.ts";
import * as problems from "../problems/index.ts";
import { standardConstants } from "../source/constants.ts";
import { type FunctionNode, isPrototypeRepair } from "../source/syntax.ts";
import { lowerArguments } from "./arguments.ts";
import { toNumber } from "./arithmetic.ts";
import { arrayOf, bufferFrom, bufferOf, lowerNewArray, lowerNewBuffer, lowerNewFloats } from "./arrays.ts";
import { branch, not, truthy } from "./branches.ts";
import { construct } from "./classes.ts";
import type { Body, Unit, Value } from "./context.ts";
import { cloneOf, lowerParse } from "./copies.ts";
import { readDeclared } from "./declared.ts";
import { freeze, isFrozen, unlessFrozen } from "./frozen.ts";
import { invoke } from "./invoke.ts";
import { type Intrinsic, mathIntrinsics, needsPrelude } from "./math.ts";
import { copyInto, hasOwnKey, listOf } from "./records.ts";
import { callPrelude } from "./tasks.ts";
import { log, toText } from "./text.ts";
import { constant, isType } from "./values.ts";
import { bytesPerElement } from "./views.ts";
import { lowerLoose, lowerValue } from "./visit.ts";

function unary(lower: (body: Body, value: Value) => Value, fallback: string | number | boolean): Intrinsic {
  return (body, [node]) => (node ? lower(body, lowerLoose(body, node)) : constant(body, fallback));
}

const assign: Intrinsic = (body, nodes) => {
  const [target, ...sources] = nodes.map((node) => body.hold(lowerValue(body, node)));
  unlessFrozen(body, nodes[0], [target]);
  for (const source of sources) copyInto(body, target, source, nodes[0]);
  return target;
};

const print: Intrinsic = (body, nodes) => log(body, body.inOrder(nodes.map((node) => () => lowerLoose(body, node))));

const assert: Intrinsic = (body, nodes) => {
  const [test, ...values] = nodes.map((node) => body.hold(lowerLoose(body, node)));
  const words = constant(body, values[0]?.flow.isOnly(Bit.string) ? "Assertion failed:" : "Assertion failed");
  branch(body, not(body, truthy(body, test ?? constant(body, false))), () => log(body, [words, ...values]));
  return constant(body, undefined);
};

const intrinsics: Record<string, Intrinsic> = {
  ...Object.fromEntries(Object.entries(mathIntrinsics).map(([name, lower]) => [`Math.${name}`, lower])),
  ...Object.fromEntries(["log", "info", "debug", "warn", "error"].map((name) => [`console.${name}`, print])),
  "console.assert": assert,
  String: unary(toText, ""),
  Number: unary(toNumber, 0),
  Boolean: unary(truthy, false),
  Array: lowerNewArray,
  "Array.of": (body, nodes) => arrayOf(body, nodes),
  "Array.isArray": unary((body, value) => isType(body, value, Bit.array), false),
  "Object.keys": unary((body, value) => listOf(body, value, "keys"), 0),
  "Object.values": unary((body, value) => listOf(body, value, "values"), 0),
  "Object.entries": unary((body, value) => listOf(body, value, "entries"), 0),
  "Object.assign": assign,
  "Object.setPrototypeOf": (body) =>
    isPrototypeRepair(body.node)
      ? constant(body, undefined)
      : body.refuse(problems.unsupportedGlobal("Object.setPrototypeOf")),
  "Object.hasOwn": (body, nodes) => hasOwnKey(body, ...(lowerArguments(body, nodes)[0].slice(0, 2) as [Value, Value])),
  "JSON.parse": lowerParse,
  structuredClone: unary(cloneOf, 0),
  "Object.freeze": unary(freeze, 0),
  "Object.isFrozen": unary(isFrozen, true),
};

/** `Uint8Array.from(...)` and the like. */
function typedFrom(body: Body, type: Type, nodes: readonly ts.Expression[]): Value {
  if (isBufferType(type) && nodes.length === 1 && !ts.isSpreadElement(nodes[0]))
    return lowerNewBuffer(body, type, nodes);
  const [args] = lowerArguments(body, nodes);
  if (args.spread) body.refuse(problems.spreadArguments(`${type}.from`));
  const items = callPrelude(body, "globals", "Array_from", ...args);
  return isBufferType(type) ? bufferFrom(body, type, items) : items;
}

export function lowerStandardCall(body: Body, name: string, { arguments: nodes }: ts.CallExpression): Value {
  const [owner, member] = name.split(".") as [Type, string];
  if (isBufferType(owner) && member === "of") return bufferOf(body, owner, nodes);
  if (isFloatArray(owner) && member === "of") return arrayOf(body, nodes);
  if ((isBufferType(owner) || isFloatArray(owner)) && member === "from") return typedFrom(body, owner, nodes);
  const isSpread = nodes.some(ts.isSpreadElement) && !name.startsWith("Array");
  if (Object.hasOwn(intrinsics, name) && !needsPrelude(member, nodes.length, isSpread))
    return intrinsics[name](body, nodes);
  const node = body.unit.names.preludeGlobal(name);
  if (!node) body.refuse(name in intrinsics ? problems.spreadArguments(name) : problems.unsupportedGlobal(name));
  const [args] = lowerArguments(body, nodes);
  if (ts.isClassDeclaration(node)) return construct(body, node, args);
  return invoke(body, { node: (ts.isVariableDeclaration(node) ? node.initializer : node) as FunctionNode }, args);
}

export function lowerStandardNew(body: Body, name: string, nodes: readonly ts.Expression[]): Value {
  if (name === "Array") return lowerNewArray(body, nodes);
  if (isFloatArray(name)) return lowerNewFloats(body, nodes);
  return isBufferType(name as Type)
    ? lowerNewBuffer(body, name as BufferType, nodes)
    : body.refuse(problems.unsupportedGlobal(name));
}

export function standardValue(body: Body, name: string): Value {
  if (name === "undefined") return constant(body, undefined);
  const [owner, member] = name.split(".") as [Type, string?];
  if (isBufferType(owner) && member === "BYTES_PER_ELEMENT") return constant(body, bytesPerElement(owner));
  const node = body.unit.names.preludeGlobal(name);
  if (node) return readDeclared(body, node);
  return body.refuse(
    Object.hasOwn(intrinsics, name) ? problems.builtInAsValue(name) : problems.unsupportedGlobal(name),
  );
}

export function isOffered({ names }: Unit, name: string): boolean {
  const [owner, member = "of"] = name.split(".") as [Type, string?];
  if (isBufferType(owner)) return ["of", "from", "BYTES_PER_ELEMENT"].includes(member);
  if (isFloatArray(owner)) return member === "of" || member === "from";
  const isKnown = name === "undefined" || Object.hasOwn(intrinsics, name) || standardConstants.has(name);
  return isKnown || names.preludeGlobal(name) !== undefined;
}
