/** Strings, arrays, typed arrays and tables. */
import { numberOf } from "../../analysis/patterns.ts";
import type { BufferType, Expression, Operation, Type } from "../../ir/index.ts";
import { isBufferType } from "../../ir/index.ts";
import * as layout from "../layout.ts";
import { ARRAY, BUFFER, elementOf, kindOf, LENGTH, ROOTS, regions, TEXT, tagOf, WORD } from "../layout.ts";
import type { Kind, Routine, Value } from "../nodes.ts";
import { routines } from "../routines.ts";
import type { Input, Place, Words } from "./builder.ts";
import { pair } from "./numbers.ts";
import type { Operand, Scope } from "./scope.ts";
import { boxed, loadTag, toUnion, unboxed } from "./unions.ts";

/** A list with this many constants is copied from a table, which is smaller than the code to store them. */
const LEAST_COPIED = 6;

/** Zeroed memory is a safe number, but no reference. */
export function checkPresent(scope: Scope, type: Type, value: Value): void {
  const isSafe = typeof type === "string" ? kindOf(type) === "word" : type.members.includes("undefined");
  if (!isSafe) scope.check([value, "!=", 0], scope.site("missing"));
}

const fixedOf = (scope: Scope, buffer: Value) =>
  buffer.op === "state" ? scope.module.state.byOffset.get(buffer.value) : undefined;

export function lengthOf(scope: Scope, { of, words: [base] }: Operand): Value {
  const known = of.type === "string" ? undefined : (fixedOf(scope, base)?.length ?? scope.module.lengthOf(of));
  const region = of.type === "array" ? regions.arrayLength : regions.length;
  return known === undefined ? scope.load({ region, base, offset: LENGTH }) : scope.value(known);
}

function dataOf(scope: Scope, base: Value): Value {
  const fixed = fixedOf(scope, base);
  if (!fixed) return scope.load({ region: regions.data, base, offset: BUFFER.data }, "inner");
  if (fixed.baked) return scope.load(scope.state(fixed.offset + BUFFER.data, regions.bakedData));
  return scope.immediate("state", fixed.offset + BUFFER.bytes);
}

function elementPlace(scope: Scope, type: BufferType, buffer: Value, index: Input): Place {
  const { width, shift } = elementOf(type);
  const region = scope.module.elementRegion(type);
  return { region, width, base: dataOf(scope, buffer), index: scope.op("shiftLeft", index, shift) };
}

const itemsOf = (scope: Scope, base: Value) =>
  scope.load({ region: regions.items, base, offset: ARRAY.items }, "inner");

function itemPlace(scope: Scope, type: Type, array: Value, index: Input): Place {
  return { region: layout.itemRegion(type), base: itemsOf(scope, array), index: scope.op("shiftLeft", index, 2) };
}

const itemKind = (type: Type): Kind => (type === "wide" ? "reference" : kindOf(type));
const toItem = (scope: Scope, item: Operand): Value => (item.of.type === "wide" ? boxed(scope, item) : item.words[0]);

function loadItem(scope: Scope, read: Operation, place: Place): Words {
  const item = scope.load(place, itemKind(read.type));
  const mayBeUnset = scope.module.mayBeUnset("elements");
  if (read.type === "wide") return unboxed(scope, item, mayBeUnset);
  if (mayBeUnset) checkPresent(scope, read.type, item);
  return [item];
}

/** An array's type does not say what it holds, so whatever puts a reference in it tells the collector. */
function noteItem(scope: Scope, base: Value, type: Type): void {
  if (itemKind(type) !== "reference") return;
  scope.store({ region: regions.holdsReferences, base, offset: ARRAY.holdsReferences, width: "uint8" }, 1);
}

function checkIndex(scope: Scope, sequence: Operand, index: Value): void {
  scope.check([index, "u<", lengthOf(scope, sequence)], scope.site("index"));
}

function charCode(scope: Scope, text: Operand, index: Value): Words {
  const [base] = text.words;
  checkIndex(scope, text, index);
  const bytes = scope.load({ region: regions.length, base, offset: TEXT.bytes });
  return scope.choose(
    [bytes, "==", lengthOf(scope, text)],
    () => [scope.load({ region: regions.text, base, index, offset: TEXT.utf8, width: "uint8" })],
    () => [scope.call(routines.charCode, base, index)],
    true,
  );
}

function readElement(scope: Scope, read: Operation, sequence: Operand, index: Value): Words {
  const [{ type }, [base]] = [sequence.of, sequence.words];
  if (type === "string") return [scope.call(routines.sliceText, base, index, scope.op("add", index, 1), scope.site())];
  checkIndex(scope, sequence, index);
  if (type === "array") return loadItem(scope, read, itemPlace(scope, read.type, base, index));
  const words = isBufferType(type)
    ? [scope.load(elementPlace(scope, type, base, index)), scope.value(0)]
    : scope.withHigh(scope.call(routines.getAny, base, index));
  return words.slice(0, layout.kindsOf(read.type).length);
}

export function writeElement(scope: Scope, sequence: Operand, index: Value, value: Operand): void {
  const [{ type }, [base]] = [sequence.of, sequence.words];
  const word = type === "array" ? toItem(scope, value) : value.words[0];
  checkIndex(scope, sequence, index);
  if (isBufferType(type)) scope.store(elementPlace(scope, type, base, index), word);
  else if (type !== "array") scope.call(routines.setAny, base, index, word);
  else {
    // Any other element that it replaces was a reference too.
    if (scope.module.mayBeUnset("elements")) noteItem(scope, base, value.of.type);
    scope.store(itemPlace(scope, value.of.type, base, index), word);
  }
}

function newBuffer(scope: Scope, made: Operation, length: Input): Value {
  const fixed = scope.module.state.fixed.get(made);
  if (fixed) return scope.immediate("state", fixed.offset);
  return scope.call(routines.newBuffer, tagOf(made.type as BufferType), length, scope.site());
}

/** Copies in the elements of a list, if they are all numbers and worth a table. */
function copyConstants(scope: Scope, { type, args }: Operation, list: Value): boolean {
  const numbers = args.map((arg) => (type === "array" && arg.type === "wide" ? undefined : numberOf(arg)));
  if (args.length < LEAST_COPIED || numbers.includes(undefined)) return false;
  const Elements = [Int8Array, Int16Array, Int32Array][isBufferType(type) ? elementOf(type).shift : 2];
  const bytes = new Uint8Array(Elements.from(numbers as number[]).buffer);
  const table = scope.address(scope.module.constantData("list", bytes));
  scope.call(routines.move, type === "array" ? itemsOf(scope, list) : dataOf(scope, list), table, bytes.length);
  return true;
}

/** The list is made first and each element stored as soon as it is known, so a long one keeps few values alive. */
export function list(scope: Scope, made: Operation, evaluate: (item: Expression) => Operand): Value {
  const { type, args } = made;
  const result =
    type === "array" ? scope.call(routines.newArray, args.length, scope.site()) : newBuffer(scope, made, args.length);
  if (copyConstants(scope, made, result)) return result;
  const references = args.flatMap((arg, index) => (itemKind(arg.type) === "reference" ? (index + 1) * WORD : []));
  if (type === "array" && references.length > 0) {
    if (references.length === args.length) noteItem(scope, result, args[0].type);
    else scope.call(routines.shapeArray, result, scope.module.tupleTag(references));
  }
  for (const [index, arg] of args.entries()) {
    const item = evaluate(arg);
    const word = type === "array" ? toItem(scope, item) : item.words[0];
    scope.store(
      isBufferType(type) ? elementPlace(scope, type, result, index) : itemPlace(scope, arg.type, result, index),
      word,
    );
  }
  return result;
}

function filledArray(scope: Scope, length: Value, filler?: Operand): Value {
  const item = filler && toItem(scope, filler);
  const array = scope.call(routines.newArray, length, scope.site());
  if (filler && item) {
    noteItem(scope, array, filler.of.type);
    scope.call(routines.fillArray, array, item);
  }
  return array;
}

function push(scope: Scope, array: Operand, value: Operand): void {
  const [base] = array.words;
  const item = toItem(scope, value);
  const length = lengthOf(scope, array);
  const capacity = scope.load({ region: regions.capacity, base, offset: ARRAY.capacity, width: "uint16" });
  scope.rarely([length, "==", capacity], () => scope.call(routines.growArray, base, scope.site()));
  noteItem(scope, base, value.of.type);
  scope.store(itemPlace(scope, value.of.type, base, length), item);
  scope.store({ region: regions.arrayLength, base, offset: LENGTH }, scope.op("add", length, 1));
}

function insert(scope: Scope, array: Operand, index: Value, value?: Operand): void {
  const [base] = array.words;
  const item = value && toItem(scope, value);
  scope.call(routines.openGap, base, index, scope.site());
  if (!value || !item) return;
  noteItem(scope, base, value.of.type);
  scope.store(itemPlace(scope, value.of.type, base, index), item);
}

function pop(scope: Scope, read: Operation, array: Operand): Words {
  const [base] = array.words;
  const length = lengthOf(scope, array);
  scope.check([length, "!=", 0], scope.site("index"));
  const last = scope.op("subtract", length, 1);
  const place = itemPlace(scope, read.type, base, last);
  const item = loadItem(scope, read, place);
  // What lies past the length must keep nothing alive.
  if (itemKind(read.type) === "reference") scope.store(place, 0);
  scope.store({ region: regions.arrayLength, base, offset: LENGTH }, last);
  return item;
}

/** The parts are handed over as a frame of roots. */
function concat(scope: Scope, parts: Value[]): Value {
  const first = parts.slice(0, ROOTS.mostSlots);
  const base = scope.scratch(ROOTS.slots + first.length * WORD);
  for (const [index, part] of first.entries()) {
    scope.store({ region: regions.frame, base, offset: ROOTS.slots + index * WORD }, part);
  }
  const text = scope.call(routines.concat, base, first.length, scope.site());
  return first.length < parts.length ? concat(scope, [text, ...parts.slice(first.length)]) : text;
}

function toText(scope: Scope, value: Operand): Words {
  const [{ type }, [word]] = [value.of, value.words];
  const literal = (text: string) => () => [scope.address(scope.module.text(text))];
  if (type === "bool") return scope.choose([word, "!=", 0], literal("true"), literal("false"));
  if (type === "fix") return [scope.call(routines.fixText, word, scope.site())];
  return [scope.call(routines.integerText, ...pair(scope, value), scope.site())];
}

function view(scope: Scope, type: Type, [buffer, start, end]: Value[]): Value {
  const tag = isBufferType(type) ? tagOf(type) : loadTag(scope, buffer);
  return scope.call(routines.view, buffer, start ?? 0, end ?? -1, tag, scope.site());
}

/** Gives nothing for an operator whose result is `undefined`. */
export function operate(scope: Scope, operation: Operation, operands: Operand[]): Words | undefined {
  const { operator, type } = operation;
  const [a, b, c] = operands;
  const words = operands.map((operand) => operand.words[0]);
  const withSite = (routine: Routine) => [scope.call(routine, ...words, scope.site())];
  switch (operator) {
    case "concat":
      return [concat(scope, words)];
    case "toText":
      return toText(scope, a);
    case "charCode":
      return charCode(scope, a, words[1]);
    case "find":
      return [scope.call(routines.find, ...words)];
    case "fromCharCode":
    case "newTable":
    case "copy":
      return withSite(routines[operator]);
    case "allocate":
      return [type === "array" ? filledArray(scope, words[0], b) : newBuffer(scope, operation, words[0])];
    case "length":
      return [lengthOf(scope, a)];
    case "element":
      return readElement(scope, operation, a, words[1]);
    case "slice":
      return withSite(routines[type === "string" ? "sliceText" : type === "array" ? "sliceArray" : "sliceBuffer"]);
    case "view":
      return [b || type !== a.of.type ? view(scope, type, words) : words[0]];
    case "push":
      return void (b ? push(scope, a, b) : insert(scope, a, lengthOf(scope, a)));
    case "insert":
      return void insert(scope, a, words[1], c);
    case "pop":
      return pop(scope, operation, a);
    case "remove": {
      const item = readElement(scope, operation, a, words[1]);
      scope.call(routines.closeGap, ...words);
      return item;
    }
    case "release":
      return void scope.store(itemPlace(scope, "object", words[0], words[1]), 0);
    case "truncate":
      scope.check([words[1], "u<=", lengthOf(scope, a)], scope.site("index"));
      return [scope.call(routines.truncate, ...words)];
    case "tableGet":
    case "tableDelete":
      return [scope.call(routines[operator], words[0], toUnion(scope, b))];
    case "tableSet":
      return [scope.call(routines.tableSet, words[0], toUnion(scope, b), words[2], scope.site())];
    case "print":
      return [scope.call(routines.print, words[0])];
    default:
      throw new Error(`The operator ${operator} has no low IR`);
  }
}
