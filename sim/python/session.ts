import { excerptOf, GameError, type Problem } from "../core/problem.ts";
import type { Cartridge, Painter, Session, SessionOptions } from "../core/types.ts";
import { hashPixels } from "../engine/index.ts";
import type { Picture } from "../picture/picture.ts";
import { LONGEST_RUN_MS, Stopwatch } from "../runtime/stopwatch.ts";
import { type Interrupt, raise } from "./interrupt.ts";
import { Mailbox, type Reply, type Request, SESSION, type Setup, setupOf } from "./mailbox.ts";

/** How long an interrupted script has to give its traceback. */
const GRACE_MS = 500;
const POLL_MS = 1;
/** If a poll takes longer, this thread was not running, and most likely nor was the script. */
const LONGEST_POLL_MS = 20;
/** The worker is not running the script then, so only a broken one takes this long. */
const LONGEST_ANSWER_MS = 10_000;
const ENDLESS = `This loop does not end: the script ran for ${LONGEST_RUN_MS / 1000} s without a frame. A game's loop must call scene.refresh().`;
/** Not a literal, so that a bundler for the page leaves it alone. */
const NODE_THREADS: string = "node:worker_threads";

/** Nothing tells a session that it is no longer wanted, so its worker ends when it is collected. */
const workers = new FinalizationRegistry((stop: () => void) => stop());

interface ScriptWorker {
  interrupt: Interrupt;
  stop(): void;
}

async function startWorker(address: string, setup: Setup & { memory: SharedArrayBuffer }): Promise<ScriptWorker> {
  if (typeof Worker === "function") {
    const worker = new Worker(address, { type: "module" });
    worker.postMessage(setup);
    const ready = new Promise<MessageEvent>((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    return { interrupt: (await ready).data, stop: () => worker.terminate() };
  }
  const threads: typeof import("node:worker_threads") = await import(NODE_THREADS);
  const worker = new threads.Worker(new URL(address), { execArgv: [] });
  worker.postMessage(setup);
  const interrupt = await new Promise<Interrupt>((resolve, reject) =>
    worker.once("message", resolve).once("error", reject),
  );
  worker.unref();
  return { interrupt, stop: () => void worker.terminate() };
}

/** One run of a Python game, on MicroPython's WebAssembly port over the engine's twin. */
export class ScriptSession implements Session {
  frame = 0;
  finished = false;
  listBytes = 0;
  tone = { frequency: 0, volume: 0 };
  samples: Int16Array = new Int16Array();
  cycles = 0;
  /** Only a worker that emulates the engine counts these. */
  engineCycles = 0;
  private readonly pixels: Uint16Array;
  private rendered = 0;
  private line = "";
  private failure: GameError | undefined;

  private constructor(
    readonly cartridge: Cartridge,
    private readonly options: SessionOptions,
    private readonly mailbox: Mailbox<Request, Reply>,
    private readonly worker: ScriptWorker,
  ) {
    this.pixels = new Uint16Array(cartridge.width * cartridge.height);
    workers.register(this, worker.stop);
  }

  static async start(
    cartridge: Cartridge,
    script: NonNullable<Cartridge["script"]>,
    options: SessionOptions,
  ): Promise<ScriptSession> {
    const { width, height } = cartridge;
    const memory = Mailbox.memoryFor(width, height);
    const worker = await startWorker(script.worker, { ...setupOf({ ...cartridge, script }, options.save), memory });
    return new ScriptSession(cartridge, options, new Mailbox(memory, SESSION), worker);
  }

  step(buttons: number): void {
    if (this.failure) throw this.failure;
    if (this.finished) return;
    const { reply, wasInterrupted } = this.runFrame(buttons);
    const [file] = Object.keys(this.cartridge.sources);
    if (reply?.warning) this.options.onHint?.({ file, line: 1, column: 1 }, reply.warning);
    if (reply?.save) this.options.onSave?.(Uint8Array.from(reply.save));
    if (reply?.fps && !wasInterrupted) {
      this.samples = this.mailbox.samples.slice(0, reply.samples ?? 0);
      [this.cycles, this.engineCycles] = [reply.cycles ?? 0, reply.engineCycles ?? 0];
      this.tone = reply.tone ?? this.tone;
      this.cartridge.fps = reply.fps;
      this.listBytes = reply.listBytes ?? 0;
      this.frame++;
      return;
    }
    if (this.line) this.print("\n");
    this.finished = !wasInterrupted && reply?.finished === true;
    if (this.finished) return;
    this.worker.stop();
    const problem = explain(reply?.traceback ?? "", this.cartridge.sources);
    if (wasInterrupted) problem.message = ENDLESS;
    const notes = [...(problem.notes ?? []), { message: `The game stopped in frame ${this.frame + 1}.` }];
    this.failure = new GameError({ ...problem, notes }, this.frame + 1);
    throw this.failure;
  }

  picture(): Picture {
    if (this.rendered !== this.frame && this.ask({ kind: "picture" })) this.pixels.set(this.mailbox.pixels);
    this.rendered = this.frame;
    const { width, height, colorBits } = this.cartridge;
    return { width, height, colorBits, pixels: this.pixels };
  }

  /** Has the worker paint over these pixels. One that emulates the engine paints only the strips that have changed. */
  paint(pixels: Uint16Array): void {
    this.mailbox.pixels.set(pixels);
    this.engineCycles = this.ask({ kind: "picture" })?.engineCycles ?? this.engineCycles;
    pixels.set(this.mailbox.pixels);
  }

  hash(): number {
    return hashPixels(this.picture().pixels);
  }

  painterAt(x: number, y: number): Painter | undefined {
    return this.ask({ kind: "painter", x, y })?.painter;
  }

  /** Has no reply if even an interrupt did not stop the script. */
  private runFrame(buttons: number): { reply?: Reply; wasInterrupted: boolean } {
    const stopwatch = new Stopwatch();
    let wasInterrupted = false;
    this.mailbox.send({ kind: "step", buttons });
    for (;;) {
      const pollStart = performance.now();
      const reply = this.mailbox.receive(pollStart + POLL_MS);
      stopwatch.skip(Math.max(0, performance.now() - pollStart - LONGEST_POLL_MS));
      this.print(reply?.output ?? "");
      if (reply && !reply.more) return { reply, wasInterrupted };
      if (reply) this.mailbox.send({ kind: "step", buttons });
      const lateMs = stopwatch.ms - LONGEST_RUN_MS;
      if (lateMs > GRACE_MS) return { wasInterrupted: true };
      // A bare `except` may catch it, so it is raised until it lands outside one.
      wasInterrupted = lateMs > 0;
      if (wasInterrupted) raise(this.worker.interrupt);
    }
  }

  private ask(request: Request): Reply | undefined {
    if (this.failure) return undefined;
    this.mailbox.send(request);
    return this.mailbox.receive(performance.now() + LONGEST_ANSWER_MS);
  }

  private print(text: string): void {
    const lines = (this.line + text).split("\n");
    this.line = lines.pop() ?? "";
    for (const line of lines) this.options.onLog?.(line);
  }
}

/** What MicroPython's own words leave unsaid. The port's number for a missing file is 44. */
const ADVICE: [RegExp, string][] = [
  [
    /^ImportError: no module named/,
    "A module goes with a game if it lies beside the script or in lib, and an import or a string for __import__ spells its name. " +
      "docs/python.md lists the modules of CircuitPython that are offered.",
  ],
  [
    /^OSError: 44\b/,
    `There is no such file. A path from "/" reaches the game's files only if a string in its code starts that way.`,
  ],
];

/** Keeps the calls of a traceback that are in the game's own files. */
export function explain(traceback: string, sources: Cartridge["sources"]): Problem {
  const calls = [...traceback.matchAll(/^ {2}File "(.*)", line (\d+).*\n/gm)];
  const last = calls.at(-1);
  const message = last ? traceback.slice(last.index + last[0].length) : traceback;
  const [place, ...callers] = calls
    .map(([, file, line]) => ({ file, line: Number(line), column: 1 }))
    .filter(({ file }) => Object.hasOwn(sources, file))
    .reverse();
  const notes = callers.map(({ file, line }) => ({ message: `  called from ${file}:${line}` }));
  for (const [error, advice] of ADVICE) if (error.test(message)) notes.push({ message: advice });
  return { message, excerpt: place && excerptOf(place, sources[place.file], 0), notes };
}
