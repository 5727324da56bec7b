import { soundCalls } from "../../bindings/calls/sound.ts";
import { type Call, camelCase, isKeptByResource, isResource, twinCalls } from "../../bindings/index.ts";
import { type EngineCalls, STRIP_ROWS } from "../../sim/engine/index.ts";
import { ArmEngine } from "../arm/engine.ts";

type Calls = Record<string, (...values: unknown[]) => unknown>;
type TypedArray = Uint8Array;

/** Whether later calls depend on this one having been made: it is sound, or sets up or changes a resource. */
function isLasting(call: Call): boolean {
  const { name, params, returns } = call;
  if (name === "clip" || name === "origin" || soundCalls.includes(call)) return true;
  const [first] = params;
  return first?.name === "handle" || (isResource(first?.type) && first.type !== "canvas" && !returns);
}

/**
 * The shipped ARM engine, following a game that runs on the twin. Emulating it is slow, so outside the frames that are
 * measured it gets only the calls that keep its resources in step.
 */
export class ShadowEngine {
  readonly arm: ArmEngine;
  /** Told of each call before it is passed on, and of nothing after it. */
  onCall?: (call?: Call) => void;
  /** What the last frame's sound took to mix. */
  soundCycles = 0;
  private awake = false;
  /** Pixels, colours and cells, which the twin may have written in the meantime. */
  private readonly kept = new Set<TypedArray>();

  constructor(mpy: Uint8Array, width: number, height: number) {
    this.arm = new ArmEngine(mpy, width, height, STRIP_ROWS);
  }

  /** Passes on every call that is made during `action`. */
  during(action: () => void): void {
    this.awake = true;
    try {
      action();
    } finally {
      this.awake = false;
    }
  }

  /** The twin's calls, each of which the ARM engine sees first. */
  tap(twin: EngineCalls): EngineCalls {
    const tapped = { ...twin } as unknown as Calls;
    for (const call of twinCalls.filter(({ pure, params }) => !pure || params.some(isBuffer))) {
      const name = camelCase(call.name);
      const [own, lasting] = [tapped[name], isLasting(call)];
      tapped[name] = (...values) => {
        if (this.awake || lasting) this.pass(call, values);
        return own(...values);
      };
    }
    return tapped as unknown as EngineCalls;
  }

  private pass(call: Call, values: unknown[]): void {
    const arrays = values.filter((value, i) => value && isBuffer(call.params[i])) as TypedArray[];
    for (const [i, param] of call.params.entries())
      if (values[i] && isBuffer(param) && isKeptByResource(call, param)) this.kept.add(values[i] as TypedArray);
    if (call.name === "begin_frame") for (const array of this.kept) this.arm.refresh(array);
    // The twin must find what the call writes as it was.
    const before = arrays.map((array) => array.slice());
    const start = this.arm.processor.cycles;
    this.onCall?.(call);
    (this.arm.calls as unknown as Calls)[camelCase(call.name)](...values);
    this.onCall?.();
    if (call.name === "sound_frame") this.soundCycles = this.arm.processor.cycles - start;
    for (const [i, array] of arrays.entries()) array.set(before[i]);
  }
}

function isBuffer({ type }: Call["params"][number]): boolean {
  return typeof type === "object";
}
