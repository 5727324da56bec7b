/** What the functions of one C file share: names, constants, and facts about the whole program. */
import type { Call } from "../../bindings/types.ts";
import { analyzeReadiness } from "../analysis/call-graph.ts";
import { numberOf } from "../analysis/patterns.ts";
import { ownPosition } from "../analysis/positions.ts";
import { analyzeRanges, type RangeOf } from "../analysis/ranges.ts";
import { Usage } from "../analysis/usage.ts";
import { Names } from "../emit/names.ts";
import { assignSlots } from "../emit/slots.ts";
import type { Expression, Field, Layout, Position, Program, SourceFile } from "../ir/index.ts";
import { Traits } from "./traits.ts";

const KEYWORDS =
  `alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern
false float for goto if inline int long main memcpy memmove memset nullptr offsetof register restrict return short signed
sizeof static struct switch true typedef typeof union unsigned void volatile while`.split(/\s+/);

/** Names that C or a header may own get an underscore at the end, which no other name has. */
export function safeName(names: Names, thing: { name: string }): string {
  const name = names.of(thing);
  return KEYWORDS.includes(name) || /^(sl|SL|ts|TS)_|_t$|^NULL$|_(MIN|MAX|C|WIDTH)$/.test(name) ? `${name}_` : name;
}

/** A C string literal that holds any text as UTF-8. A question mark is escaped because of trigraphs. */
export function quoted(text: string): string {
  const plain = (byte: number) => byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte));
  const characters = [...new TextEncoder().encode(text)].map((byte) =>
    plain(byte) ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, "0")}`,
  );
  return `"${characters.join("")}"`;
}

export class Module {
  readonly names = new Names([]);
  readonly rangeOf: RangeOf;
  readonly traits: Traits;
  readonly isReady: ReturnType<typeof analyzeReadiness>;
  readonly slots: Map<Field, number>;
  readonly usage: Usage;
  /** The name of each file's constant, which is added to its line numbers. */
  readonly files = new Map<SourceFile, string>();
  readonly texts = new Map<string, string>();
  /** The name of each call's wrapper, in the order in which the platform numbers them. */
  readonly calls = new Map<Call, string>();
  readonly data: Uint8Array[] = [];
  private readonly parameters: Set<object>;

  constructor(readonly program: Program) {
    this.rangeOf = analyzeRanges(program);
    this.traits = new Traits(program, this.rangeOf);
    this.isReady = analyzeReadiness(program);
    this.parameters = new Set(program.funcs.flatMap((func) => func.params));
    this.slots = assignSlots(program.layouts);
    this.usage = new Usage(program.funcs.flatMap((func) => func.body));
  }

  name(thing: { name: string }): string {
    return safeName(this.names, thing);
  }

  tag(layout: Layout): string {
    return this.names.of(layout, "is_");
  }

  field(field: Field): string {
    return this.names.of(field, "the_");
  }

  /** An error inside the SDK is reported at the game's line that called it. */
  line(at: Position): string {
    const { file, line } = ownPosition(at);
    if (file.library) return "0";
    const name = file.path.replace(/.*[\\/]/, "").toUpperCase();
    return `${this.named(this.files, file, name, "IN_")} + ${line}`;
  }

  text(value: string): string {
    return `(&${this.named(this.texts, value, value.slice(0, 16), "text_")})`;
  }

  call(call: Call): string {
    return this.named(this.calls, call, call.name, "call_");
  }

  /** The length of a typed array, where the program shows it. */
  lengthOf(buffer: Expression, depth = 0): number | undefined {
    if (buffer.kind === "data") return buffer.data.length;
    if (buffer.kind === "operation" && buffer.operator === "list") return buffer.args.length;
    if (buffer.kind === "operation") return buffer.operator === "allocate" ? numberOf(buffer.args[0]) : undefined;
    const variable = buffer.kind === "global" ? buffer.global : buffer.kind === "local" ? buffer.local : undefined;
    const write = variable && depth < 8 && !this.parameters.has(variable) && this.usage.onlyWrite(variable);
    return write ? this.lengthOf(write.value, depth + 1) : undefined;
  }

  private named<Key>(given: Map<Key, string>, key: Key, hint: string, prefix: string): string {
    if (!given.has(key)) given.set(key, this.names.fresh(hint, prefix));
    return given.get(key) as string;
  }
}
