import { unitOf } from "../analysis/intervals.ts";
import { Names } from "../emit/names.ts";
import {
  type Assign,
  type Expression,
  type Func,
  isBufferType,
  isNumberType,
  type Layout,
  membersOf,
  type Operation,
  type Operator,
  operandsOf,
  type PlainType,
  type Type,
} from "../ir/index.ts";
import { arithmetic, inUnit } from "./arithmetic.ts";
import { type Module, propertyOf } from "./module.ts";

const comparisons: Partial<Record<Operator, string>> = {
  equal: "===",
  notEqual: "!==",
  less: "<",
  lessOrEqual: "<=",
  greater: ">",
  greaterOrEqual: ">=",
};

/** The names that the runtime's `typeOf` gives. */
function typeName(type: PlainType): string {
  if (isNumberType(type)) return "number";
  return isBufferType(type) ? "buffer" : type === "bool" ? "boolean" : type === "table" ? "object" : type;
}

/** Writes the expressions of one function. Each comes out in a form that needs no brackets around it. */
export class ExpressionWriter {
  readonly names: Names;
  readonly temporaries: string[] = [];
  /** Operations that the board folds into an engine call, so that their size costs nothing there. */
  private readonly fused = new Set<Expression>();

  constructor(
    readonly module: Module,
    private readonly func: Func,
  ) {
    this.names = new Names([], module.names);
  }

  temporary(): string {
    this.temporaries.push(`$${this.temporaries.length}`);
    return this.temporaries.at(-1) as string;
  }

  checked(expression: Expression, text: string): string {
    const check = this.fused.has(expression) && expression.type !== "fix" ? "exact" : (expression.type as string);
    return this.module.helper(check, text, this.module.site(expression.at));
  }

  target(target: Assign["target"]): string {
    if (target.kind === "local") return this.names.of(target.local);
    if (target.kind === "global") return this.module.names.of(target.global);
    if (target.kind === "field") return `${this.value(target.args[0])}.${propertyOf(target.field)}`;
    const [sequence, index] = target.args as [Expression, Expression];
    const [first, again] = this.twice(sequence);
    return `${first}[${this.module.helper("index", this.value(index), `${again}.length`, this.module.site(target.at))}]`;
  }

  value(expression: Expression): string {
    const { module } = this;
    const values = () => operandsOf(expression).map((operand) => this.value(operand));
    const site = () => module.site(expression.at);
    const mustBeSet = (text: string, name: string) =>
      membersOf(expression.type).includes("undefined")
        ? text
        : module.helper("isSet", text, JSON.stringify(name), site());
    switch (expression.kind) {
      case "constant": {
        const { value } = expression;
        return typeof value === "number" && value < 0 ? `(${value})` : (JSON.stringify(value) ?? "undefined");
      }
      case "local":
        return this.target(expression);
      case "global": {
        const name = this.target(expression);
        return module.isReady(expression.global, this.func) ? name : mustBeSet(name, expression.global.name);
      }
      case "field":
        return mustBeSet(this.target(expression), expression.field.name);
      case "data":
        return `new ${expression.type}([${expression.data.join()}])`;
      case "call":
      case "dispatch": {
        const callee = module.names.of(expression.kind === "call" ? expression.func : expression.method);
        return module.helper("leave", `${callee}(${[...values(), module.helper("enter", site())].join(", ")})`);
      }
      case "engine": {
        const call = module.engineCall(expression.call.name, values(), expression.at);
        if (isNumberType(expression.type)) return this.checked(expression, call);
        return expression.type === "bool" ? `(!!${call})` : `(void ${call})`;
      }
      case "new":
        return this.instance(expression.layout, expression.fields.map(propertyOf), values());
      case "isType": {
        const [first, again] = this.twice(expression.args[0]);
        return this.isType(first, again, expression.args[0].type, expression.members);
      }
      case "isLayout":
      case "asLayout": {
        const [first, again] = this.twice(expression.args[0]);
        const tests =
          expression.layouts.map((layout) => `${again}.$ === ${module.tag(layout)}`).join(" || ") || "false";
        if (expression.kind === "isLayout") return `(${first}, ${tests})`;
        return `(${first}, ${tests} ? ${again} : ${module.helper("wrongType", again, site())})`;
      }
      case "operation":
        this.noteFusion(expression);
        return arithmetic(this, expression) ?? this.operation(expression);
    }
  }

  private noteFusion(operation: Operation): void {
    const form = this.fused.has(operation) ? undefined : this.module.arithmetic.formOf(operation);
    const mark = (expression: Expression) => {
      if (form?.args.includes(expression) || expression.kind !== "operation") return;
      this.fused.add(expression);
      expression.args.forEach(mark);
    };
    if (form) operation.args.forEach(mark);
  }

  /** Text that evaluates an expression, and text that gives its value again. */
  private twice(expression: Expression): [string, string] {
    const text = this.value(expression);
    if (expression.kind === "local" || expression.kind === "constant") return [text, text];
    const temporary = this.temporary();
    return [`(${temporary} = ${text})`, temporary];
  }

  /** Every object of a layout gets its properties in one order, which keeps reading them fast. */
  private instance(layout: Layout, given: string[], values: string[]): string {
    const properties = layout.fields.map(propertyOf);
    const inOrder = properties.filter((property) => given.includes(property)).join() === given.join();
    const held = inOrder ? values : values.map(() => this.temporary());
    const entries = properties.map((property) => `${property}: ${held[given.indexOf(property)] ?? "undefined"}`);
    const first = inOrder ? [] : values.map((value, index) => `${held[index]} = ${value}`);
    return `(${[...first, `{ ${[`$: ${this.module.tag(layout)}`, ...entries].join(", ")} }`].join(", ")})`;
  }

  private isType(first: string, again: string, type: Type, members: readonly PlainType[]): string {
    const wanted = new Set(members.map(typeName));
    const others = new Set(
      membersOf(type)
        .map(typeName)
        .filter((name) => !wanted.has(name)),
    );
    const isNullish = (name: string) => name === "undefined" || name === "null";
    const negated = [...others].every(isNullish);
    const tests = [...(negated ? others : wanted)].map((name) =>
      isNullish(name) ? `${again} === ${name}` : `${this.module.helper("typeOf", again)} === "${name}"`,
    );
    return `(${first}, ${negated ? "!" : ""}(${tests.join(" || ") || "false"}))`;
  }

  /** A string that is about to be measured, indexed or ordered. */
  private measured(operand: Expression, text = this.value(operand)): string {
    const check = operand.type === "string" && this.module.hasSurrogates;
    return check ? this.module.helper("units", text, this.module.site(operand.at)) : text;
  }

  private element(operation: Operation): string {
    const { module } = this;
    const [sequence, index] = operation.args as [Expression, Expression];
    const site = module.site(operation.at);
    if (membersOf(operation.type).includes("undefined")) {
      return module.helper("element", this.value(sequence), this.value(index), site);
    }
    const [[first, again], [at, atAgain]] = [this.twice(sequence), this.twice(index)];
    const read = `(${this.measured(sequence, first)}[${at}] ?? ${module.helper("missing", again, atAgain, site)})`;
    return sequence.type === "Int32Array" || sequence.type === "Uint32Array" ? this.checked(operation, read) : read;
  }

  private operation(operation: Operation): string {
    const { module } = this;
    const { operator, type, args } = operation;
    const [a, b] = args as [Expression, Expression];
    const site = module.site(operation.at);
    const comparison = comparisons[operator];
    if (comparison) {
      const unit = Math.max(unitOf(a), unitOf(b));
      const ordered = !["equal", "notEqual"].includes(operator);
      const side = (e: Expression) => (ordered && e.type === "string" ? this.measured(e) : inUnit(this, e, unit));
      return `(${side(a)} ${comparison} ${side(b)})`;
    }
    if (operator === "element") return this.element(operation);
    if (operator === "narrow" || operator === "charCode") {
      const [first, again] = this.twice(a);
      if (operator === "charCode") {
        const index = module.helper("index", this.value(b), `${again}.length`, site);
        return `${this.measured(a, first)}.charCodeAt(${index})`;
      }
      const test = this.isType(first, again, a.type, membersOf(type));
      return `(${test} ? ${again} : ${module.helper("wrongType", again, site)})`;
    }
    const values = args.map((operand) => this.value(operand));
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
        return `${this.measured(a, x)}.indexOf(${this.measured(b, y)}, ${z})`;
      case "list":
        return type === "array" ? `[${values.join(", ")}]` : `new ${type}([${values.join(", ")}])`;
      case "allocate": {
        const made = `new ${type === "array" ? "Array" : type}(${module.helper("length", x, site)})`;
        return type === "array" ? `${made}.fill(${y ?? "undefined"})` : made;
      }
      case "length":
        return `${this.measured(a, x)}.length`;
      case "slice":
        return `${this.measured(a, x)}.slice(${y}, ${z})`;
      case "view":
        return `${x}.subarray(${y}, ${z})`;
      case "copy":
        return module.helper("copy", ...values);
      case "push":
        return `(void ${x}.push(${y}))`;
      case "pop":
        return `${x}.pop()`;
      case "insert":
        return `(void ${x}.splice(${y}, 0, ${z}))`;
      case "remove":
        return `${x}.splice(${y}, 1)[0]`;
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
}
