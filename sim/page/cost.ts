import type { Cartridge } from "../core/types.ts";

/** In milliseconds. The wire runs beside the other two. */
export interface FrameCost {
  /** `update`, `draw` and the engine calls that they make. */
  logic: number;
  /** What goes on behind the game: turning the draw list into pixels, and mixing sound. */
  drawing: number;
  wire: number;
}

/** With one core, a board that falls behind drops the drawing of frames, but shows at least this share of them. */
const LEAST_SHOWN = 1 / 4;

/** The time from one shown frame to the next, if every frame cost this. */
export function frameMs({ logic, drawing, wire }: FrameCost, fps: number, cores: number): number {
  const period = 1000 / fps;
  if (cores > 1) {
    // Drawing has all of core 1, and what logic leaves of core 0.
    const update = Math.max(period, logic);
    return Math.max(update, (drawing * update) / (2 * update - logic), wire);
  }
  if (logic + drawing <= period) return Math.max(period, wire);
  const shown = Math.max(LEAST_SHOWN, (period - logic) / drawing);
  return Math.max(logic / shown + drawing, wire);
}

/** The time that the busier core spends on a frame. */
export function busyMs({ logic, drawing }: FrameCost, cores: number): number {
  return Math.max(logic, (logic + drawing) / cores);
}

/** A build in machine code, with its flash image placed. Bytes are in base 64. */
export interface MachineImage {
  flash: string;
  /** The contents of its sl_engine.mpy and sl_places.bin. */
  engine: string;
  places: string;
  /** The number of the game's code in the flash image. */
  item: number;
  memoryBytes: number;
  /** The names of its engine and host calls, by their numbers. */
  calls: string[];
}

export interface Setup {
  cartridge: Cartridge;
  save?: Uint8Array;
  /** The contents of sl_engine.mpy. */
  engine: Uint8Array;
  /** The time that a whole frame spends on the wire. */
  wireMs: number;
  /** Without it, the game is bytecode. */
  machine?: MachineImage;
  /** Sends unchanged strips too, as `bench` does. */
  everyStrip?: boolean;
  /** For a Python game outside the page: the address of emulator/budget/script-worker.ts. */
  scriptWorker?: string;
}

export interface Question {
  /** Given when the run is not the one of the last question, or has gone back. */
  setup?: Omit<Setup, "engine">;
  frame: number;
  buttons: number[];
}

/** The frame may be earlier than the one that was asked for. Undefined if the game failed on the way. */
export type Answer = { frame: number; cost: FrameCost } | undefined;
