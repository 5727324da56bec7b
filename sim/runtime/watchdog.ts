/**
 * Stops a call into a game that does not return. It counts work, which gives the same verdict on every computer. No
 * count can price every operation, such as drawing on a large off-screen canvas, so a clock stands behind it.
 */
import { LONGEST_RUN_MS, Stopwatch } from "./stopwatch.ts";

/** Work is in a board's cycles. This is five minutes of bytecode there, and about a second in the simulator. */
const MOST_WORK = 300 * 125e6;
/** An engine call is cheap on a board next to bytecode, and costly here. */
const CALL_WORK = 6000;
/** This ends a loop that keeps what it allocates before it has filled the computer's memory. */
const BYTE_WORK = 60;
/** Smaller arrays are paid for by their bytecode. */
const LARGE_LENGTH = 64;

/** The most loop turns and calls between two looks at the clock. */
const LONGEST_STRIDE = 512;
const SLOW_STRIDE_MS = 10;
/** A stride that takes longer, outside the engine, was held up by a debugger or a sleeping computer. */
const PAUSE_MS = 400;

export class Watchdog {
  /** The compiled game adds the cost of its bytecode to this. */
  readonly meter = { cycles: 0 };
  /** Half of the allowance is gone. */
  isSuspicious = false;
  /** Work that is not bytecode. */
  private extra = 0;
  private stride = 0;
  private untilLook = 0;
  private lastLookMs = 0;
  private engineMs = 0;
  private runningMs = 0;
  /** Started only in a long call, since it is slow to read. */
  private stopwatch: Stopwatch | undefined;

  start(): void {
    this.meter.cycles = this.extra = this.engineMs = this.runningMs = 0;
    this.stride = this.untilLook = 1;
    this.isSuspicious = false;
    this.stopwatch = undefined;
    this.lastLookMs = performance.now();
  }

  /** Call this at each turn of a loop and at each call. */
  hasRunOut(): boolean {
    return --this.untilLook <= 0 && this.look();
  }

  /** Counts an engine call that takes about the same time whatever its arguments. */
  called(): void {
    this.extra += CALL_WORK;
  }

  /** Counts an engine call that may take any time. */
  timed<T>(call: () => T): T {
    const start = performance.now();
    const result = call();
    this.engineMs += performance.now() - start;
    if (this.engineMs > SLOW_STRIDE_MS) this.untilLook = 0;
    this.called();
    return result;
  }

  allocated(value: unknown): void {
    const { length = 0 } = value as { length?: number };
    if (length < LARGE_LENGTH) return;
    // A view of part of an array takes no memory.
    const isWhole = ArrayBuffer.isView(value) && value.byteLength === value.buffer.byteLength;
    this.extra += BYTE_WORK * (isWhole ? value.byteLength : Array.isArray(value) ? 8 * length : 0);
    if (this.extra > MOST_WORK) this.untilLook = 0;
  }

  private look(): boolean {
    const now = performance.now();
    const strideMs = now - this.lastLookMs;
    this.runningMs += strideMs - this.engineMs > PAUSE_MS ? this.engineMs : strideMs;
    this.lastLookMs = now;
    this.engineMs = 0;
    this.untilLook = this.stride = strideMs > SLOW_STRIDE_MS ? 1 : Math.min(2 * this.stride, LONGEST_STRIDE);

    // Nothing tells how much of the time before the stopwatch was spent asleep, so little of it counts.
    if (this.runningMs > SLOW_STRIDE_MS) this.stopwatch ??= new Stopwatch(Math.min(this.runningMs, PAUSE_MS));
    const ms = this.runningMs > LONGEST_RUN_MS / 2 ? Math.min(this.runningMs, this.stopwatch?.ms ?? 0) : 0;
    const spent = Math.max((this.meter.cycles + this.extra) / MOST_WORK, ms / LONGEST_RUN_MS);
    this.isSuspicious = spent > 0.5;
    return spent > 1;
  }
}
