import type { Picture } from "./picture/picture.ts";

/** Everything that the simulator needs to play a game. It is plain data, so it can be sent to the page. */
export interface Cartridge {
  name: string;
  width: number;
  height: number;
  fps: number;
  colorBits: 12 | 16;
  /** The compiler's output, with its source map. */
  javascript: string;
  /** The contents of sl_assets.bin. */
  assets: Uint8Array;
}

export interface SessionOptions {
  /** The saved data that the game starts with. */
  save?: Uint8Array;
  /** Takes each `console.log`, without a line end. */
  onLog?(line: string): void;
  /** Takes the saved data whenever the game writes it. */
  onSave?(data: Uint8Array): void;
}

/** One run of a game, from power-on. */
export interface Session {
  readonly cartridge: Cartridge;
  /** How many frames have run. */
  readonly frame: number;
  /** Runs `update` and `draw` once with these buttons held. Throws a GameError if the game fails. */
  step(buttons: number): void;
  /** Renders the last frame. Its pixels are valid until the next step. Frames that nobody asks for cost no rendering. */
  picture(): Picture;
  /** The CRC-32 of the last frame, as `frame_hash` gives it on a board, unsigned. */
  hash(): number;
}

export interface SourceLine {
  file: string;
  line: number;
}

/** The game trapped or threw. */
export class GameError extends Error {
  readonly exitStatus = 1;

  constructor(
    message: string,
    /** The frame that failed, or 0 for start-up. */
    readonly frame: number,
    readonly source?: SourceLine,
  ) {
    super(message);
  }
}
