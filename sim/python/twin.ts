/** The engine's twin, taking its arguments straight from MicroPython's memory. */
import {
  type Call,
  camelCase,
  ELEMENTS,
  HANDLE_WORDS,
  isNewHandle,
  isResource,
  type Param,
  twinCalls,
} from "../../bindings/index.ts";
import { Engine, EngineError } from "../engine/index.ts";
import type { Interpreter } from "../micropython/interpreter.ts";
import type { PythonValue } from "../micropython/values.ts";
import { Lines, type Trace } from "./lines.ts";
import type { Reply, Request, Setup } from "./mailbox.ts";
import type { Backend, Post } from "./player.ts";

const CALLS = new Map(twinCalls.map((call) => [call.name, call]));

function refuse(type: "TypeError" | "ValueError", message: string): never {
  throw Object.assign(new Error(message), { type });
}

export class TwinBridge implements Backend {
  private python!: Interpreter;
  private memory: ArrayBufferLike | undefined;
  /** The twin knows a handle by its identity. This has the latest that was made at each address. */
  private readonly handles = new Map<number, Int32Array>();
  /** It knows a sound by its identity too. */
  private readonly sounds = new Map<string, unknown>();

  private readonly engine: Engine;
  private lines: Lines | undefined;
  readonly textBytes: number;

  constructor(private readonly setup: Setup) {
    this.engine = new Engine(setup.width, setup.height);
    this.engine.allowEditsOffScreen();
    this.textBytes = atob(setup.files["sl_engine.mpy"]).length;
  }

  prepare(python: Interpreter): void {
    if (this.setup.sources.length === 0) return;
    this.lines = new Lines(python, this.setup.sources);
    this.engine.tracer = () => this.lines?.trace();
  }

  endFrame(post: Post, hasSound: boolean): Reply {
    const { engine } = this;
    const samples = hasSound ? engine.calls.soundFrame(post.samples) : 0;
    const { frequencyQ4, volume } = engine.sound.pulse;
    return { listBytes: engine.listBytes, samples, tone: { frequency: frequencyQ4 / 16, volume } };
  }

  answer(request: Request, post: Post): Reply {
    if (request.kind === "picture") this.engine.render(post.pixels);
    const found = request.kind === "painter" ? this.engine.painterAt(request.x, request.y) : undefined;
    return { painter: found && { call: camelCase(found.call), source: this.lines?.placeOf(found.tag as Trace) } };
  }

  load(python: Interpreter, _text: number, allocate: (bytes: number, keep: boolean) => number): void {
    this.engine.allocate = (bytes) => allocate(bytes, true) !== 0;
    this.python = python;
  }

  call(name: string, values: PythonValue[]): number | boolean | undefined {
    const call = CALLS.get(name) as Call;
    this.memory ??= this.python.memory;
    if (this.memory !== this.python.memory)
      refuse("ValueError", "one frame has made more garbage than the simulator holds");
    if (values.length > call.params.length || call.params.slice(values.length).some(({ optional }) => !optional)) {
      refuse("TypeError", `${name}: wrong number of arguments`);
    }
    const converted = values.map((value, index) => this.convert(call, call.params[index], value));
    try {
      const result = Reflect.get(this.engine.calls, camelCase(name))(...converted);
      return call.returns === "bool" ? Boolean(result) : call.returns && result;
    } catch (error) {
      if (error instanceof EngineError) refuse("ValueError", error.message);
      throw error;
    }
  }

  private convert(call: Call, param: Param, value: PythonValue): unknown {
    const { name, type, optional } = param;
    if (value === undefined && optional) return undefined;
    const buffer = typeof value === "object" ? value : undefined;
    if (isResource(type) || name === "handle") {
      if (buffer && isNewHandle(call, param)) this.handles.set(buffer.address, new Int32Array(HANDLE_WORDS));
      return (
        this.handles.get(buffer?.address ?? 0) ??
        refuse("TypeError", `${call.name}: ${name} is the wrong kind of object`)
      );
    }
    if (typeof type !== "object" && type !== "string") {
      return buffer || Number.isNaN(value)
        ? refuse("TypeError", `${call.name}: ${name} must be an integer`)
        : Number(value ?? 0);
    }
    const { array, typecode } = ELEMENTS[type === "string" ? "uint8" : type.buffer];
    if (buffer?.typecode !== typecode || (buffer.readOnly && type !== "string" && type.writes)) {
      refuse("TypeError", `${call.name}: ${name} must be an array of typecode '${typecode}'`);
    }
    const view = new array(this.memory as ArrayBuffer, buffer.address, buffer.bytes / array.BYTES_PER_ELEMENT);
    if (name === "sound") {
      const key = `${buffer.address} ${buffer.bytes}`;
      return this.sounds.get(key) ?? this.sounds.set(key, view).get(key);
    }
    return type === "string" ? new TextDecoder().decode(view) : view;
  }
}
