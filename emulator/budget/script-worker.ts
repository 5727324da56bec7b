/** Runs a Python game for the page's estimate, as the virtual board does, and counts what each frame costs. */
import type { Interpreter } from "../../sim/micropython/interpreter.ts";
import type { PythonValue } from "../../sim/micropython/values.ts";
import type { Reply, Setup } from "../../sim/python/mailbox.ts";
import { type Backend, type Post, serveSession } from "../../sim/python/player.ts";
import { ArmModule } from "../arm/module.ts";
import { type NativeModule, readNativeModule } from "../arm/mpy.ts";
import { readMeter, startMeter, withMeter } from "./meter.ts";

/** The board's own work in a frame: buttons, pacing, and a share of the collector's. */
const LOOP_CYCLES = 100_000;
/** The mixer's, for each second. */
const SOUND_CYCLES = 3_000_000;

class Estimating implements Backend {
  readonly textBytes: number;
  readonly spareBytes: number;
  readonly patch = withMeter;
  private python!: Interpreter;
  private engine!: ArmModule;
  private panel = 0;
  /** What the Python that stands in for the native module adds to the meter, for a call and for each argument. */
  private bridge = { call: 0, argument: 0, sum: 0 };

  constructor(
    private readonly module: NativeModule,
    private readonly setup: Setup,
  ) {
    this.textBytes = this.spareBytes = module.text.length;
  }

  load(python: Interpreter, address: number, allocate: (bytes: number) => number): void {
    this.python = python;
    this.engine = new ArmModule(this.module, { base: 0, buffer: () => python.memory }, address, allocate);
  }

  prepare(python: Interpreter): void {
    this.panel = python.allocate(2 * this.setup.width * this.setup.height);
    startMeter(python);
    const [plain, call, withTwo] = ["dict()", "frame_count()", "int_pow(1, 1)"].map((expression) => {
      readMeter(python.memory);
      python.run(`from sl_engine import frame_count, int_pow\n${expression}`);
      return readMeter(python.memory);
    });
    this.bridge = { call: call - plain, argument: (withTwo - call) / 2, sum: 0 };
  }

  call(name: string, values: PythonValue[]): number | boolean | undefined {
    this.bridge.sum += this.bridge.call + values.length * this.bridge.argument;
    return this.engine.call(name, values);
  }

  endFrame(_: Post, hasSound: boolean, fps: number): Reply {
    const bytecode = Math.max(0, readMeter(this.python.memory) - this.bridge.sum);
    this.bridge.sum = 0;
    const cycles = LOOP_CYCLES + bytecode + (hasSound ? SOUND_CYCLES / fps : 0);
    return { cycles, engineCycles: this.engine.processor.cycles };
  }

  answer(_: unknown, { pixels }: Post): Reply {
    const panel = new Uint16Array(this.python.memory, this.panel, pixels.length);
    panel.set(pixels);
    this.engine.call("show_changes", [{ address: this.panel, bytes: panel.byteLength, typecode: "H" }]);
    pixels.set(panel);
    return { engineCycles: this.engine.processor.cycles };
  }
}

await serveSession(
  (setup) => new Estimating(readNativeModule((setup as Setup & { engine: Uint8Array }).engine), setup),
);
