import type { Command } from "./command.ts";
import type { Canvas, Resource } from "./resource.ts";

export interface Frame {
  width: number;
  height: number;
  open: boolean;
  finished: boolean;
  commands: Command[];
  /** The bytes that the commands take on the board. */
  used: number;
  shadow?: { canvas: Canvas; command: Command; shapes: Command[] };
  /** What the last finished frame points to. */
  sources: Set<Resource>;
  /** The name of the running call. */
  call: string;
  /** Called for each command that is recorded. Its result is kept as the command's tag. */
  tracer?: () => unknown;
}

/** What is static in the C engine. */
export class EngineState {
  readonly frame: Frame = {
    width: 0,
    height: 0,
    open: false,
    finished: false,
    commands: [],
    used: 0,
    sources: new Set(),
    call: "",
  };
  readonly buttons = { down: 0, wentDown: 0, repeating: 0, untilRepeat: new Uint8Array(8) };
  randomCounter = 0;
}
