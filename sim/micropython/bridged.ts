/** MicroPython's WebAssembly port with a board's heap, and an engine behind the module sl_engine. */

import { twinCalls } from "../../bindings/index.ts";
import { MODULES } from "../../boards/chips.ts";
import { ANSWERS, bridgeSource, DEVICE, MESSAGE_FILE, REQUESTS } from "./bridge.ts";
import { RANDOM_SOURCE } from "./floats.ts";
import { Interpreter } from "./interpreter.ts";
import type { Patch } from "./loader.ts";
import { readList, type Types } from "./objects.ts";
import { type Board, type ExecOptions, PythonError } from "./types.ts";
import type { PythonValue } from "./values.ts";

/** What a board spends and lockstep here does not: the launcher and the panel driver. */
const RESERVED_BYTES = 7_500;
/** A native module that only a board loads, and only for a Python game. */
export const SHORTCUTS = "sl_shortcuts.mpy";
/** The heap that its objects and names take, beside its code. */
const SHORTCUT_OBJECT_BYTES = 1_000;
const NAMES = [...twinCalls.map((call) => call.name), "game_run"];

export interface BridgedEngine {
  /** The heap that its code takes. */
  readonly textBytes: number;
  /** How much of that a board would not spend. */
  readonly spareBytes?: number;
  /** `allocate` gives a block of the heap for the draw list, or 0. Unless it is to `keep` that, the collector may free it. */
  load(python: Interpreter, textAddress: number, allocate: (bytes: number, keep?: boolean) => number): void;
  /** Told after each program. */
  afterRun?(): void;
  /** Throws an error whose `type` is "TypeError" or "ValueError" if the call fails. */
  call(name: string, values: PythonValue[]): number | boolean | undefined;
}

export class BridgedBoard implements Board {
  readonly kind = "the virtual board";
  python!: Interpreter;
  /** The heap that the draw list has grown into. */
  listBytes = 0;
  /** Takes the place of a plain collection. */
  collect?: () => void;
  private block = 0;
  private types!: Types;
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private onOutput?: (text: string) => void;

  constructor(private readonly engine: BridgedEngine) {}

  async start(
    files: Map<string, Uint8Array>,
    directory: string,
    heapBytes = MODULES.pico.heapBytes,
    patch?: Patch,
  ): Promise<this> {
    this.python = await Interpreter.start(
      (bytes) => this.onOutput?.(this.decoder.decode(bytes, { stream: true })),
      patch,
    );
    for (const [name, bytes] of files) this.python.writeFile(`${directory}/${name}`, bytes);
    this.python.addDevice(DEVICE, (address) => this.serve(address >> 2));
    const shortcuts = files.get(SHORTCUTS);
    const reserved = RESERVED_BYTES + (shortcuts ? shortcuts.length + SHORTCUT_OBJECT_BYTES : 0);
    this.python.writeFile(
      "/lib/sl_engine.py",
      bridgeSource(NAMES, this.engine.textBytes, heapBytes - reserved + (this.engine.spareBytes ?? 0)),
    );
    this.python.writeFile("/lib/random.py", RANDOM_SOURCE);
    this.python.run("import random, sl_engine\ndel random");
    return this;
  }

  /** A game that holds more than a board's heap raises MemoryError at its next frame, or at the end. */
  async exec(source: string, { onOutput }: ExecOptions = {}, run?: (source: string) => Promise<void>): Promise<string> {
    let output = "";
    this.onOutput = onOutput ?? ((text) => (output += text));
    try {
      if (run) await run(source);
      else this.python.run(source);
      this.python.run("__import__('sl_engine')._check_heap()");
    } catch (error) {
      if ((error as Error).name !== "PythonError") throw error;
      const traceback = (error as Error).message.replace(/^ +File "\/lib\/sl_engine.py".*\n/gm, "");
      throw new PythonError(traceback.trimEnd());
    }
    this.engine.afterRun?.();
    return output;
  }

  /** What a board with MicroPython 1.24.1 would have left after a collection. Negative if the game does not fit. */
  async freeHeap(): Promise<number> {
    return this.freeHeapNow();
  }

  /** Likewise, for a device that Python is writing to. */
  freeHeapNow(): number {
    const { onOutput } = this;
    let output = "";
    this.onOutput = (text) => (output += text);
    this.python.run("print(__import__('sl_engine')._free_heap())");
    this.onOutput = onOutput;
    return Number(output);
  }

  async close(): Promise<void> {}

  private serve(at: number): void {
    const { python } = this;
    const words = new Int32Array(python.memory);
    const [kind, value] = [words[at], words[at + 1]];
    let answer = [ANSWERS.undefined];
    if (kind === REQUESTS.types) {
      const [int, bytes, bytearray, array, memoryview] = words.subarray(at + 1, at + 6);
      this.types = { int, bytes, bytearray, array, memoryview };
    } else if (kind === REQUESTS.load) {
      this.engine.load(python, value, (bytes, keep) => this.allocate(bytes, keep));
    } else if (kind === REQUESTS.block) {
      this.block = value;
    } else if (kind === REQUESTS.collect) (this.collect ?? (() => python.collect()))();
    else answer = this.call(NAMES[kind], readList(words, value, this.types));
    new Int32Array(python.memory).set(answer, at);
  }

  private allocate(bytes: number, keep = false): number {
    this.block = 0;
    this.python.run(`__import__('sl_engine')._allocate(${bytes}, ${Number(keep)})`);
    if (this.block) this.listBytes += bytes;
    return this.block;
  }

  private call(name: string, values: PythonValue[]): number[] {
    try {
      const result = this.engine.call(name, values);
      return typeof result === "number" ? [ANSWERS.int, result] : [ANSWERS[`${result}`]];
    } catch (error) {
      if (!(error instanceof Error && "type" in error)) throw error;
      this.python.writeFile(MESSAGE_FILE, error.message);
      return [error.type === "TypeError" ? ANSWERS.TypeError : ANSWERS.ValueError];
    }
  }
}
