/** The engine's twin. Each file here has the name, the functions and the order of its file in engine-c/src. */
import { camelCase, twinCalls } from "../../bindings/index.ts";
import type { EngineCalls, Twin } from "./calls.generated.ts";
import * as modules from "./calls.ts";
import { boxAt, run, surfaceOver } from "./command.ts";
import { type AnyCall, dispatcher } from "./dispatch.ts";
import { STRIP_ROWS } from "./frame.ts";
import type { SoundState } from "./sound-state.ts";
import { EngineState } from "./state.ts";

export type { EngineCalls } from "./calls.generated.ts";
export { EngineError } from "./error.ts";
export { STRIP_ROWS } from "./frame.ts";
export { hashPixels } from "./replay.ts";

/** About what an empty game leaves free on a board. */
export const MOST_LIST_BYTES = 180 * 1024;

export interface Painter {
  /** The call's name in the bindings table. */
  call: string;
  /** What the tracer returned during that call. */
  tag: unknown;
}

const twin: Twin = modules;

export class Engine {
  readonly calls: EngineCalls;
  /** The heap that the draw list has grown into on a board. It never shrinks. */
  listBytes = 0;
  /** Says whether a board would give the list another block. */
  allocate = (bytes: number): boolean => this.listBytes + bytes <= MOST_LIST_BYTES;
  readonly #state = new EngineState();

  /** Starts the engine on a screen of this size. */
  constructor(
    readonly width: number,
    readonly height: number,
    stripRows = Math.min(STRIP_ROWS, height),
  ) {
    const entries = twinCalls.map((call) => {
      const name = camelCase(call.name) as keyof Twin;
      return [name, dispatcher(this.#state, call, twin[name] as AnyCall)];
    });
    this.calls = Object.fromEntries(entries);
    this.#state.frame.allocate = (bytes) => {
      const granted = this.allocate(bytes);
      if (granted) this.listBytes += bytes;
      return granted;
    };
    this.calls.engineInit(new Uint8Array(this.calls.engineSize(width, height, stripRows)), width, height, stripRows);
  }

  get sound(): SoundState {
    return this.#state.sound;
  }

  /** Called during each call that records something. `painterAt` gives its result back. */
  set tracer(tracer: (() => unknown) | undefined) {
    this.#state.frame.tracer = tracer;
  }

  /** Called during a call that works, but is unlikely to show what the game meant. */
  set warn(warn: (message: string) => void) {
    this.#state.frame.warn = warn;
  }

  /** Lets a game write, with no `touch`, to an array that only the last frame showed. A Python game cannot tell beforehand. */
  allowEditsOffScreen(): void {
    this.#state.frame.allowsEditsOffScreen = true;
  }

  /** The finished frame's pixels. */
  render(out: Uint16Array = new Uint16Array(this.width * this.height)): Uint16Array {
    this.calls.renderRows(out, 0, this.height);
    return out;
  }

  /** The last call of the finished frame to paint a pixel. */
  painterAt(x: number, y: number): Painter | undefined {
    const probe = surfaceOver(new Uint16Array(1), boxAt(x, y, 1, 1));
    // Whatever its colour, a command that paints the pixel changes black or white.
    const command = this.#state.frame.commands.findLast((candidate) =>
      [0, 0xffff].some((background) => {
        probe.pixels[0] = background;
        run(candidate, probe);
        return probe.pixels[0] !== background;
      }),
    );
    return command && { call: command.call, tag: command.tag };
  }
}
