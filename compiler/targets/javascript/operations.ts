/** The operators that are not arithmetic. */
import { unitOf } from "../../analysis/intervals.ts";
import { type Expression, membersOf, type Operation, type Operator } from "../../ir/index.ts";
import { inUnit } from "./arithmetic.ts";
import type { Writer } from "./writer.ts";

const comparisons: Partial<Record<Operator, string>> = {
  equal: "===",
  notEqual: "!==",
  less: "<",
  lessOrEqual: "<=",
  greater: ">",
  greaterOrEqual: ">=",
};

/** A string that is about to be measured, indexed or ordered. */
function measured(writer: Writer, operand: Expression, text = writer.value(operand)): string {
  const check = operand.type === "string" && writer.module.hasSurrogates;
  return check ? writer.module.helper("units", text, writer.module.site(operand.at)) : text;
}

function element(writer: Writer, operation: Operation): string {
  const { module } = writer;
  const [sequence, index] = operation.args as [Expression, Expression];
  const site = module.site(operation.at);
  if (membersOf(operation.type).includes("undefined")) {
    return module.helper("element", writer.value(sequence), writer.value(index), site);
  }
  const [[first, again], [at, atAgain]] = [writer.twice(sequence), writer.twice(index)];
  const read = `(${measured(writer, sequence, first)}[${at}] ?? ${module.helper("missing", again, atAgain, site)})`;
  return sequence.type === "Int32Array" || sequence.type === "Uint32Array" ? writer.checked(operation, read) : read;
}

export function operation(writer: Writer, operation: Operation): string {
  const { module } = writer;
  const { operator, type, args } = operation;
  const [a, b] = args as [Expression, Expression];
  const site = module.site(operation.at);
  const comparison = comparisons[operator];
  if (comparison) {
    const unit = Math.max(unitOf(a), unitOf(b));
    const ordered = !["equal", "notEqual"].includes(operator);
    const side = (e: Expression) => (ordered && e.type === "string" ? measured(writer, e) : inUnit(writer, e, unit));
    return `(${side(a)} ${comparison} ${side(b)})`;
  }
  if (operator === "element") return element(writer, operation);
  if (operator === "narrow" || operator === "charCode") {
    const [first, again] = writer.twice(a);
    if (operator === "charCode") {
      const index = module.helper("index", writer.value(b), `${again}.length`, site);
      return `${measured(writer, a, first)}.charCodeAt(${index})`;
    }
    const test = writer.isType(first, again, a.type, membersOf(type));
    return `(${test} ? ${again} : ${module.helper("wrongType", again, site)})`;
  }
  const values = args.map((operand) => writer.value(operand));
  const [x = "", y, z] = values;
  switch (operator) {
    case "widen":
      return x;
    case "truthy":
      return `(!!${x})`;
    case "not":
      return `(!${x})`;
    case "and":
      return `(${x} && ${y})`;
    case "or":
      return `(${x} || ${y})`;
    case "conditional":
      return `(${x} ? ${y} : ${z})`;
    case "concat":
      return `(${values.join(" + ")})`;
    case "toText":
      return a.type === "fix" ? module.helper("fixText", x) : `("" + ${x})`;
    case "fromCharCode":
      return module.helper("fromCharCode", x, site);
    case "find":
      return `${measured(writer, a, x)}.indexOf(${measured(writer, b, y)}, ${z})`;
    case "list":
      return type === "array" ? `[${values.join(", ")}]` : `new ${type}([${values.join(", ")}])`;
    case "allocate": {
      const made = `new ${type === "array" ? "Array" : type}(${module.helper("length", x, site)})`;
      return type === "array" ? `${made}.fill(${y ?? "undefined"})` : made;
    }
    case "length":
      return `${measured(writer, a, x)}.length`;
    case "slice":
      return `${measured(writer, a, x)}.slice(${y}, ${z})`;
    case "view":
      if (!b) return module.helper("bytesOf", x, site);
      return type === a.type ? `${x}.subarray(${y}, ${z})` : module.helper("recast", type as string, ...values);
    case "copy":
      return module.helper("copy", ...values);
    case "push":
      return `(void ${x}.push(${y ?? "undefined"}))`;
    case "pop":
      return `${x}.pop()`;
    case "insert":
      return `(void ${x}.splice(${y}, 0, ${z}))`;
    case "remove":
      return `${x}.splice(${y}, 1)[0]`;
    case "release":
      return `(void (${x}[${y}] = undefined))`;
    case "truncate":
      return `(void (${x}.length = ${y}))`;
    case "newTable":
      return "new Map()";
    case "tableGet":
      return `(${x}.get(${y}) ?? -1)`;
    case "tableSet":
      return `(void ${x}.set(${y}, ${z}))`;
    case "tableDelete":
      return `(void ${x}.delete(${y}))`;
    case "print":
      return module.helper("print", x);
    default:
      throw new Error(`No JavaScript for the operator ${operator}`);
  }
}
