/** Strings, arrays, buffers and tables. */
import { operandsIf } from "../../analysis/patterns.ts";
import { type BufferType, type Data, type Expression, membersOf, type Operation } from "../../ir/index.ts";
import { isValueType } from "./conditions.ts";
import { atom, binary, type Code, call, choose, integer, list, method, string, subscript, tuple } from "./syntax.ts";
import type { Writer } from "./writer.ts";

const formats: Record<BufferType, [typecode: string, bytes: number]> = {
  Int8Array: ["b", 1],
  Uint8Array: ["B", 1],
  Int16Array: ["h", 2],
  Uint16Array: ["H", 2],
  Int32Array: ["i", 4],
  Uint32Array: ["I", 4],
};

/** Up to this many elements, a place in flash takes more room than it saves. */
const MAX_INLINE_DATA = 4;
const LONGEST_PIECE = 128;

function newBuffer({ scope }: Writer, type: BufferType, contents: Code): Code {
  return type === "Uint8Array"
    ? scope.callBuiltin("bytearray", contents)
    : scope.callBuiltin("array", string(formats[type][0]), contents);
}

/** The items of a list wait in its function's frame, so a long one is made a piece at a time. */
function newList(writer: Writer, items: Code[]): Code {
  if (items.length <= LONGEST_PIECE) return list(items);
  const [first, again] = writer.twice(list(items.slice(0, LONGEST_PIECE)));
  const steps = [first];
  for (let start = LONGEST_PIECE; start < items.length; start += LONGEST_PIECE)
    steps.push(method(again, "extend", list(items.slice(start, start + LONGEST_PIECE))));
  return subscript(tuple(steps), integer(0));
}

export function bakedBuffer(writer: Writer, { type, data }: Data): Code {
  if (data.length <= MAX_INLINE_DATA) return newBuffer(writer, type as BufferType, list([...data].map(integer)));
  return call(writer.scope.lookUp("_load"), integer(writer.module.tables.push(data) - 1));
}

/** One `%` makes one string, where each `+` would make another. */
function concat(writer: Writer, parts: Expression[]): Code {
  const isLiteral = (part: Expression) => part.kind === "constant";
  const integerIn = (part: Expression) =>
    operandsIf(part, "toText")?.find(({ type }) => type === "int" || type === "wide");
  if (parts.length === 2 && !parts.some(integerIn)) {
    return binary(writer.value(parts[0] as Expression), "+", writer.value(parts[1] as Expression));
  }
  const template = parts.map((part) =>
    part.kind === "constant" ? String(part.value).replaceAll("%", "%%") : integerIn(part) ? "%d" : "%s",
  );
  const values = parts.filter((part) => !isLiteral(part)).map((part) => writer.value(integerIn(part) ?? part));
  return binary(string(template.join("")), "%", values.length === 1 ? (values[0] as Code) : tuple(values));
}

/** Lists cannot be hashed, and True is the same key as 1. A Map keeps its keys alive, so their addresses serve. */
function key({ scope }: Writer, value: Expression, code: Code): Code {
  const members = membersOf(value.type);
  if (members.every((type) => isValueType(type) || type === "undefined" || type === "null")) return code;
  return members.some(isValueType) ? scope.callHelper("_key", code) : scope.callBuiltin("id", code);
}

export function sequenceOperation(writer: Writer, operation: Operation): Code {
  const { scope } = writer;
  const { operator, type, args } = operation;
  if (operator === "concat") return concat(writer, args);
  const values = args.map((operand) => writer.value(operand));
  const [x, y, z] = values as [Code, Code, Code];
  const [typecode = "", bytes = 0] = formats[type as BufferType] ?? [];
  switch (operator) {
    case "toText":
      if (args[0]?.type === "bool") return choose(x, string("true"), string("false"));
      return args[0]?.type === "fix" ? scope.callHelper("_fix_text", x) : scope.callBuiltin("str", x);
    case "charCode":
      return scope.callBuiltin("ord", subscript(x, y));
    case "fromCharCode":
      return scope.callBuiltin("chr", x);
    case "find":
      return method(x, "find", y, z);
    case "list":
      return type === "array"
        ? newList(writer, values)
        : newBuffer(writer, type as BufferType, newList(writer, values));
    case "allocate":
      if (type === "array") return binary(x, "*", list([y ?? atom("None")]));
      if (type === "Uint8Array") return newBuffer(writer, type, x);
      return scope.callHelper("_zeros", string(typecode), x, integer(bytes));
    case "length":
      return scope.callBuiltin("len", x);
    case "element":
      return subscript(x, y);
    case "slice":
      return typecode ? scope.callHelper("_slice", ...values, string(typecode)) : subscript(x, y, z);
    case "view":
      if (type !== args[0].type) {
        const size = integer(formats[args[0].type as BufferType][1]);
        const whole = scope.callHelper("_recast", x, size, integer(typecode.charCodeAt(0)), integer(bytes));
        return y ? subscript(whole, y, z) : whole;
      }
      if (!y) return x;
      return subscript(scope.callBuiltin("memoryview", x), y, z);
    case "copy":
      return scope.callHelper("_copy", ...values);
    case "push":
      return method(x, "append", y ?? atom("None"));
    case "pop":
    case "remove":
      return method(x, "pop", ...values.slice(1));
    case "insert":
      return method(x, "insert", y, z);
    case "release":
      return scope.callHelper("_release", x, y);
    case "truncate":
      return scope.callHelper("_truncate", x, y);
    case "newTable":
      return atom("{}");
    case "tableGet":
      return method(x, "get", key(writer, args[1] as Expression, y), integer(-1));
    case "tableSet":
      return method(x, "__setitem__", key(writer, args[1] as Expression, y), z);
    case "tableDelete":
      return method(x, "__delitem__", key(writer, args[1] as Expression, y));
    case "print":
      return scope.callBuiltin("print", x);
    default:
      throw new Error(`No Python for the operator ${operator}`);
  }
}
