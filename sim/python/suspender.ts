/**
 * Lets a script wait for a promise, by WebAssembly's promise integration. That cannot suspend across JavaScript, through
 * which the port makes every call that may raise an exception. So those imports are replaced by a small module:
 *
 *     invoke_TYPES(index, ...):  sp = save(); try { return table[index](...) } catch jump { restore(sp); setThrew(1, 0) }
 *     throw_longjmp():           throw jump
 */
import type { Interpreter } from "../micropython/interpreter.ts";
import type { Patch } from "../micropython/loader.ts";

interface PromiseIntegration {
  Suspending: new (wait: (descriptor: number) => unknown) => WebAssembly.ImportValue;
  promising(exported: unknown): (...values: number[]) => Promise<void>;
}

/** The port's exports that the module calls. They come first in its table, ahead of a copy of the port's own. */
const HELPERS = ["emscripten_stack_get_current", "_emscripten_stack_restore", "setThrew"];
/** Types as the port names them: the result, and then each argument. Those of the helpers, and of the jump. */
const FIRST_TYPES = ["i", "vi", "vii", "v"];
const JUMP_TYPE = 3;
const SECTIONS = { type: 1, import: 2, function: 3, tag: 13, export: 7, code: 10 };
const [BLOCK, THROW, END, RETURN, CALL_INDIRECT, TRY_TABLE] = [0x02, 0x08, 0x0b, 0x0f, 0x11, 0x1f];
const [GET, SET, CONST, ADD, I32, FUNCTION, FUNCREF, NO_RESULT] = [0x20, 0x21, 0x41, 0x6a, 0x7f, 0x60, 0x70, 0x40];

const leb128 = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >> 7)]);
const vector = (items: (number | number[])[]): number[] => [...leb128(items.length), ...items.flat()];
const nameOf = (name: string): number[] => vector([...new TextEncoder().encode(name)]);

function bodyOf(type: string, typeIndex: number): number[] {
  const stackPointer = type.length;
  const helper = (index: number): number[] => [CONST, index, CALL_INDIRECT, index, 0];
  const values = [...type.slice(1)].flatMap((_, index) => [GET, index + 1]);
  return vector([
    ...[...vector([[1, I32]]), ...helper(0), SET, stackPointer],
    ...[BLOCK, NO_RESULT, TRY_TABLE, NO_RESULT, ...vector([[0, 0, 0]])],
    ...[...values, GET, 0, CONST, HELPERS.length, ADD, CALL_INDIRECT, typeIndex, 0, RETURN, END, END],
    ...[GET, stackPointer, ...helper(1), CONST, 1, CONST, 0, ...helper(2)],
    ...(type[0] === "i" ? [CONST, 0, END] : [END]),
  ]);
}

function moduleFor(invokers: string[]): Uint8Array<ArrayBuffer> {
  const called = invokers.map((name) => name.slice("invoke_".length));
  const types = [...FIRST_TYPES, ...called, ...called.map((type) => `${type}i`)];
  const section = (id: number, items: (number | number[])[]): number[] => [id, ...vector(vector(items))];
  const signatures = types.map(([result, ...values]) => [
    ...[FUNCTION, ...vector(values.map(() => I32))],
    ...vector(result === "i" ? [I32] : []),
  ]);
  const exported = [...invokers, "_emscripten_throw_longjmp"].map((name, index) => [...nameOf(name), 0, index]);
  const bodies = called.map((type) => bodyOf(type, types.indexOf(type)));
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(SECTIONS.type, signatures),
    ...section(SECTIONS.import, [[...nameOf("env"), ...nameOf("table"), 1, FUNCREF, 0, 0]]),
    ...section(SECTIONS.function, [...called.map((type) => types.indexOf(`${type}i`)), JUMP_TYPE]),
    ...section(SECTIONS.tag, [[0, JUMP_TYPE]]),
    ...section(SECTIONS.export, exported),
    ...section(SECTIONS.code, [...bodies, vector([0, THROW, 0, END])]),
  ]);
}

export class Suspender {
  private readonly integration = WebAssembly as unknown as PromiseIntegration;
  private execute!: (...values: number[]) => Promise<void>;
  private awaited: Promise<void> | undefined;

  /** Adds its own changes to those of another patch. */
  after(patch: Patch): Patch {
    return (original, imports) => {
      const [wasm, finish] = patch(original, imports);
      const { env } = imports;
      const table = new WebAssembly.Table({ element: "anyfunc", initial: 0 });
      const module = new WebAssembly.Module(moduleFor(Object.keys(env).filter((name) => name.startsWith("invoke_"))));
      Object.assign(env, new WebAssembly.Instance(module, { env: { table } }).exports);
      const flush = env.fd_sync as (descriptor: number) => number;
      env.fd_sync = new this.integration.Suspending((descriptor) => {
        const { awaited } = this;
        this.awaited = undefined;
        return awaited ? awaited.then(() => 0) : flush(descriptor);
      });
      const fillTable = (exports: WebAssembly.Exports): void => {
        finish(exports);
        const own = exports.__indirect_function_table as WebAssembly.Table;
        const copies = Array.from({ length: own.length }, (_, index) => own.get(index));
        for (const entry of [...HELPERS.map((name) => exports[name]), ...copies]) table.grow(1, entry);
        this.execute = this.integration.promising(exports.mp_js_do_exec);
      };
      return [wasm, fillTable];
    };
  }

  /** The next file that Python flushes waits for this. */
  waitFor(promise: Promise<void>): void {
    this.awaited = promise;
  }

  /** As `python.run`, for a source that may wait. */
  async run(python: Interpreter, source: string): Promise<void> {
    const guarded = `failure = None\ntry:\n${source.replace(/^/gm, "    ")}\nexcept BaseException as error:\n    failure = error`;
    const bytes = new TextEncoder().encode(guarded);
    const [text, result] = [python.allocate(bytes.length), python.allocate(12)];
    new Uint8Array(python.memory).set(bytes, text);
    await this.execute(text, bytes.length, result);
    python.run("if failure: raise failure");
  }
}
