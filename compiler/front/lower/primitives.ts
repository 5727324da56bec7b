/** The functions that compiler/front/prelude/primitives.ts declares. */

import ts from "#typescript";
import { isBufferType, type Operator, type PlainType } from "../../ir/index.ts";
import { Bit, BUFFER, NUMBER } from "../infer/bits.ts";
import { arrayShapes, ElementSlot, Flow } from "../infer/flow.ts";
import * as problems from "../problems/index.ts";
import { ITERATOR } from "../source/classes.ts";
import { memo } from "../source/memo.ts";
import { byGroup, choose, groupShapes } from "./branches.ts";
import { callValue } from "./closures.ts";
import type { Body, Primitive, Value } from "./context.ts";
import { noteCompared } from "./equality.ts";
import { inheritHoles, isHole, noteHoles } from "./holes.ts";
import { isOrdering } from "./orderings.ts";
import { listOf, mapFields } from "./records.ts";

import { resume } from "./resume.ts";
import { mayShrink, noteShrinking } from "./shrinking.ts";
import { Stage } from "./start-up.ts";
import {
  contents,
  elementSlots,
  load,
  localArrayShape,
  newArray,
  push,
  readGlobal,
  store,
  writeGlobal,
} from "./storage.ts";
import { callPrelude, demand } from "./tasks.ts";
import { coerce, constant, constantOf, fraction, instead, isType, only, operation, toFix, toInt } from "./values.ts";

function index(body: Body, value: Value): Value {
  return toInt(body, value, "an index");
}

function oneBuffer(body: Body, value: Value): Value {
  const buffer = only(body, value, BUFFER);
  return isBufferType(buffer.flow.type) ? buffer : body.refuse(problems.mixedBuffers());
}

/** An operator whose first operand is taken as it is, and whose others are indices. */
function indexed(operator: Operator, result: PlainType): Primitive {
  return (body, first, ...rest) => operation(body, operator, result, first, ...rest.map((each) => index(body, each)));
}

/** What any element can be after elements have changed places. */
function mingled(body: Body, array: Value): Flow {
  const slots = elementSlots(array);
  const flow = contents(body, slots);
  if (array.flow.shapes.some((shape) => shape.kind === "array" && shape.items))
    for (const slot of slots) slot.widen(flow);
  return flow;
}

function take(operator: "pop" | "remove"): Primitive {
  return (body, array, ...rest) => {
    const flow = mingled(body, array);
    noteShrinking(body, array);
    const args = [array, ...rest.map((each) => index(body, each))].map((each) => each.code);
    return load(body, flow, { kind: "operation", operator, args, type: flow.type, at: body.at });
  };
}

const slice: Primitive = (body, sequence, start, end) => {
  const range = [index(body, start), index(body, end)];
  if (!sequence.flow.has(Bit.array)) {
    const source = sequence.flow.has(Bit.string) ? sequence : oneBuffer(body, sequence);
    return operation(body, "slice", source.flow, source, ...range);
  }
  const shape = localArrayShape(body);
  const flow = contents(body, elementSlots(sequence));
  shape.element.widen(flow);
  inheritHoles(body, sequence, shape);
  if (
    elementSlots(sequence).some((slot) => slot instanceof ElementSlot && slot.isGivenUndefined.isRaised(body.instance))
  )
    shape.element.isGivenUndefined.raise();
  const isAlike = body.see(shape.element).bits === flow.bits && shape.element.pins.size === 0;
  if (isAlike) return operation(body, "slice", Flow.ofShape(shape), sequence, ...range);
  // The copy is to hold more than the original does, so each element must be converted.
  return callPrelude(
    body,
    "iterables",
    "appendRange",
    operation(body, "list", Flow.ofShape(shape)),
    sequence,
    ...range,
  );
};

/** A table's keys have 32 bits, so a larger integer goes as its digits. */
function wideKey(body: Body, given: Value): Value {
  const key = body.share(given);
  const bits = () => operation(body, "bitOr", "int", key, constant(body, 0));
  return choose(body, operation(body, "equal", "bool", key, bits()), bits, () =>
    operation(body, "toText", "string", key),
  );
}

/** A table's keys have the type of the list in which its owner keeps them. */
function keyed(operator: Operator, result: PlainType): Primitive {
  return (body, table, keys, key, ...rest) => {
    const slots = elementSlots(keys);
    noteCompared(key);
    const typed = store(body, slots, { code: key.code, flow: key.flow.withShapes([]) });
    const own = coerce(body, typed, contents(body, slots));
    return operation(body, operator, result, table, own.flow.has(Bit.wide) ? wideKey(body, own) : own, ...rest);
  };
}

function pool(body: Body): Value {
  const { unit, instance, node } = body;
  const place = unit.global(instance, "pool", true);
  const task = unit.task(instance, "pool", "pool", node, (inner) =>
    writeGlobal(inner, place, newArray(inner, localArrayShape(inner), [])),
  );
  unit.starters.set(task, [Stage.Prelude]);
  demand(body, task, []);
  return readGlobal(body, place);
}

/** Outlives a build, as source/program.ts allows. */
const words = new WeakMap<ts.SourceFile, Set<string>>();

/** Whether the game's code has one of these names, or `try`. */
function gameHas({ unit }: Body, ...wanted: string[]): boolean {
  const wordsOf = (file: ts.SourceFile) => {
    const found = new Set<string>();
    const visit = (node: ts.Node): void => {
      if (ts.isIdentifier(node) || ts.isTryStatement(node)) found.add(ts.isIdentifier(node) ? node.text : "try");
      ts.forEachChild(node, visit);
    };
    visit(file);
    return found;
  };
  return unit.sources.gameModules.some((file) =>
    wanted.some((word) => memo(words, file, () => wordsOf(file)).has(word)),
  );
}

export const primitives: Record<string, Primitive> = {
  toQ16: (body, value) => operation(body, "toQ16", "int", toFix(body, value)),
  fromQ16: (body, raw) =>
    operation(body, "fromQ16", fraction(body, "the fraction starts here"), toInt(body, raw, "`fromQ16`")),
  trap: (body, message) => body.trap(String(constantOf(message))),
  print: indexed("print", "undefined"),
  argumentCount: (body) => constant(body, body.instance.params.length),
  isFraction: (body, value) => instead(body, value, value.flow.has(Bit.fix)),
  mayShrink: (body, items) => constant(body, mayShrink(body, items)),
  mayHoldUndefined: (body, items) =>
    constant(
      body,
      elementSlots(items).some((slot) => body.see(slot).has(Bit.undefined)),
    ),
  mayOverlap: (body, items) => constant(body, isBufferType(items.flow.type) && gameHas(body, "ArrayBuffer", "buffer")),
  isOrdering: (body, compare, items) => constant(body, isOrdering(body, compare, items)),
  isCaught: (body) => constant(body, gameHas(body, "try")),
  bytesOf: (body, buffer) => operation(body, "view", "Uint8Array", oneBuffer(body, buffer)),
  mapFields: (body, record, given) => {
    const [object, change] = [body.hold(record), body.hold(given)];
    mapFields(body, object, (value, name) => callValue(body, change, [value, constant(body, name)]));
    return constant(body, undefined);
  },
  isBuffer: (body, value) => isType(body, value, BUFFER),
  bufferName: (body, value) => instead(body, value, String(oneBuffer(body, value).flow.type)),
  className: (body, value) => {
    const object = only(body, value, Bit.object);
    const groups = groupShapes(object, (shape) => (shape.origin.kind === "record" ? "" : shape.layout.name));
    return byGroup(body, object, groups, (name, own) => instead(body, own, name));
  },
  charCode: indexed("charCode", "int"),
  fromCharCode: (body, code) => operation(body, "fromCharCode", "string", toInt(body, code, "a character code")),
  find: (body, text, part, from) =>
    operation(body, "find", "int", text, only(body, part, Bit.string), index(body, from)),
  slice,
  view: (body, buffer, ...range) =>
    indexed("view", buffer.flow.type as PlainType)(body, oneBuffer(body, buffer), ...range),
  isAlike: (body, first, second) =>
    constant(body, isBufferType(first.flow.type) && first.flow.type === second.flow.type),
  copy: (body, to, at, from, start, end) =>
    operation(body, "copy", "undefined", to, index(body, at), from, index(body, start), index(body, end)),
  blank: (body, like, length) => {
    if (!like.flow.has(BUFFER)) inheritHoles(body, like, localArrayShape(body));
    const flow = like.flow.has(BUFFER) ? oneBuffer(body, like).flow : Flow.ofShape(localArrayShape(body));
    return operation(body, "allocate", flow, toInt(body, only(body, length, NUMBER), "a length"));
  },
  push: (body, array, item) => {
    push(body, array, item);
    return constant(body, undefined);
  },
  pushHole: (body, array) => {
    noteHoles(array);
    mingled(body, array);
    return operation(body, "push", "undefined", array);
  },
  isHole,
  pop: take("pop"),
  remove: take("remove"),
  insert: (body, array, at, item) => {
    for (const shape of arrayShapes(array.flow)) shape.isPushedTo.raise();
    mingled(body, array);
    return operation(body, "insert", "undefined", array, index(body, at), store(body, elementSlots(array), item));
  },
  release: (body, array, at) => {
    const refers = contents(body, elementSlots(array)).has(Bit.string | Bit.array | Bit.object | BUFFER);
    return refers ? indexed("release", "undefined")(body, array, at) : constant(body, undefined);
  },
  truncate: (body, array, length) => {
    noteShrinking(body, array);
    return indexed("truncate", "undefined")(body, array, length);
  },
  pool,
  resume,
  entriesThrough: (body, object, ...call) =>
    listOf(
      body,
      only(body, object, Bit.object),
      "entries",
      call.map((each) => body.share(each)),
    ),
  isIterable: (body, value) => {
    const object = only(body, value, Bit.object);
    const groups = groupShapes(object, (shape) => shape.hasMember(ITERATOR) || shape.hasMember("$serials"));
    return byGroup(body, object, groups, (answer, own) => instead(body, own, answer));
  },
  newTable: (body) => operation(body, "newTable", "table"),
  tableGet: keyed("tableGet", "int"),
  tableSet: keyed("tableSet", "undefined"),
  tableDelete: keyed("tableDelete", "undefined"),
};
