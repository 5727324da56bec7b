import type { Setup } from "../../sim/page/cost.ts";
import { ScriptSession } from "../../sim/python/session.ts";
import type { StandIn } from "./stand-in.ts";

/** Where the page's server has script-worker.ts. */
export const ESTIMATING_WORKER = "/estimating-worker.js";

/** A Python game, in a worker that counts its bytecodes and emulates the shipped engine. */
export class ScriptStandIn implements StandIn<{ readonly cycles: number }> {
  readonly painter: StandIn["painter"];

  private constructor(private readonly session: ScriptSession) {
    const paint = (pixels: Uint16Array): void => session.paint(pixels);
    this.painter = { renderRows: paint, showChanges: paint };
  }

  static async start({
    cartridge,
    save,
    engine,
    scriptWorker: worker = ESTIMATING_WORKER,
  }: Setup): Promise<ScriptStandIn> {
    const script = { files: {}, flash: [], ...cartridge.script, worker, engine };
    return new ScriptStandIn(await ScriptSession.start(cartridge, script, { save }));
  }

  get frame(): number {
    return this.session.frame;
  }

  get processor(): { readonly cycles: number } {
    const { session } = this;
    return {
      get cycles() {
        return session.engineCycles;
      },
    };
  }

  skip(buttons: number): void {
    // A script that has ended makes no more frames, and its estimate would wait for them.
    if (this.session.finished) throw new Error("the script has ended");
    this.session.step(buttons);
  }

  play(buttons: number): number {
    this.skip(buttons);
    return this.session.cycles;
  }
}
