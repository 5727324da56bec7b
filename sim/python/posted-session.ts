import { GameError } from "../core/problem.ts";
import type { Cartridge, Session, SessionOptions } from "../core/types.ts";
import { hashPixels } from "../engine/index.ts";
import type { Picture } from "../picture/picture.ts";
import { type Reply, setupOf } from "./mailbox.ts";
import { explain } from "./session.ts";

/** What posted-worker.ts sends, which also says what the addresses are for. */
export interface Posted {
  reply: Reply;
  pixels: Uint16Array;
  samples: Int16Array;
  addresses: string[];
}

/** A worker that is further behind than this many steps loses time. */
const MOST_WAITING = 2;

const NEEDS_A_SERVER =
  "This browser plays a Python game only from a web server. Use a current Chrome, Edge or Firefox, or put this file on any site.";

/** A published page has one run at a time. */
let running: Worker | undefined;

/** A Python game on a published page. A step cannot wait for its frame there, so it shows the latest that has come. */
export class PostedSession implements Session {
  frame = 0;
  finished = false;
  samples: Int16Array = new Int16Array();
  readonly tone = { frequency: 0, volume: 0 };
  readonly cycles = 0;
  readonly listBytes = 0;
  private pixels: Uint16Array;
  /** The buttons of the steps that the worker has not had yet. */
  private readonly steps: number[] = [];
  private readonly sounds: Int16Array[] = [];
  /** Set while the worker waits for a step. */
  private addresses: string[] | undefined;
  private readonly suspends = "Suspending" in WebAssembly;
  /** The page hears of these only in a step. */
  private output = "";
  private hasEnded = false;
  private traceback: string | undefined;

  constructor(
    readonly cartridge: Cartridge,
    code: string,
    private readonly options: SessionOptions,
  ) {
    this.pixels = new Uint16Array(cartridge.width * cartridge.height);
    // There, the page and its worker do not count as one origin, and cannot see each other's addresses.
    if (!this.suspends && (origin === "null" || location.protocol === "file:")) this.traceback = NEEDS_A_SERVER;
    running?.terminate();
    running = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    if (this.traceback === undefined) running.onmessage = ({ data }) => this.take(data);
    running.onerror = ({ message }) => (this.traceback = message);
    running.postMessage({ ...setupOf(cartridge, options.save), suspends: this.suspends });
  }

  step(buttons: number): void {
    const lines = this.output.split("\n");
    this.output = lines.pop() ?? "";
    for (const line of lines) this.options.onLog?.(line);
    this.finished = this.hasEnded;
    if (this.traceback !== undefined) throw new GameError(explain(this.traceback, {}), this.frame + 1);
    // A tap is kept even when its step is not.
    this.steps.push(buttons | (this.steps.length < MOST_WAITING ? 0 : (this.steps.pop() ?? 0)));
    this.samples = this.sounds.shift() ?? new Int16Array();
    this.frame++;
    this.goOn();
  }

  picture(): Picture {
    const { width, height, colorBits } = this.cartridge;
    return { width, height, colorBits, pixels: this.pixels };
  }

  hash(): number {
    return hashPixels(this.pixels);
  }

  painterAt(): undefined {}

  private take({ reply, pixels, samples, addresses }: Posted): void {
    this.output += reply.output ?? "";
    if (reply.save) this.options.onSave?.(Uint8Array.from(reply.save));
    [this.pixels, this.traceback, this.hasEnded] = [pixels, reply.traceback, reply.finished === true];
    if (reply.finished || reply.traceback !== undefined) running?.terminate();
    if (!reply.fps) return;
    this.cartridge.fps = reply.fps;
    this.sounds.push(samples);
    this.addresses = addresses;
    this.goOn();
  }

  private goOn(): void {
    if (!this.addresses || this.steps.length === 0) return;
    const buttons = this.steps.shift() as number;
    if (this.suspends) running?.postMessage(buttons);
    const revoked = buttons | (1 << (this.addresses.length - 1));
    for (const [bit, address] of this.addresses.entries()) if (revoked & (1 << bit)) URL.revokeObjectURL(address);
    this.addresses = undefined;
  }
}
