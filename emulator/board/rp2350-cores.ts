/** The two Cortex-M33s of rp2350js, in step instruction by instruction, with what that emulator gets wrong mended. */
import type { CortexM33Core, RP2350 } from "rp2350js";
import type { HostFunction } from "../arm/chip.ts";
import type { CycleClock } from "../arm/clock.ts";
import { serveGpioCoprocessor } from "./rp2350-gpio.ts";
import { runRounding } from "./rp2350-rounding.ts";

const ROM_BYTES = 0x8000;
const FPCCR_LSPEN = 1 << 30;
/** Enough to wake, find nothing to do, and sleep again. */
const PARKING_CYCLES = 1000;
/** While core 0 sleeps, its time follows core 1's in steps of this. */
const IDLE_CYCLES = 32;

export interface CoresHost {
  clock: CycleClock;
  latencyCycles: number;
  fault(what: string): never;
}

export class Cores {
  sleptCycles = 0;
  secondCycles = 0;
  /** Functions of the boot ROM that the host serves, by address. */
  readonly served = new Map<number, HostFunction>();
  /** What the running instruction has waited for, beyond its own cycles. */
  stall = 0;
  private readonly pair: CortexM33Core[];
  /** Each core's interrupt lines that are high. */
  private readonly lines = [new Set<number>(), new Set<number>()];
  private secondAt = 0;
  private held = false;

  constructor(
    private readonly chip: RP2350,
    private readonly host: CoresHost,
  ) {
    this.pair = [chip.armCore0, chip.armCore1];
    for (const core of this.pair) {
      this.mendExceptions(core);
      serveGpioCoprocessor(chip, core);
    }
  }

  get pc(): number {
    return this.pair[this.chip.currentCore].PC;
  }

  setLine(irq: number, level: boolean, index: number): void {
    const lines = this.lines[index];
    if (level === lines.has(irq)) return;
    if (level) lines.add(irq);
    else lines.delete(irq);
    const core = this.pair[index];
    const { waiting } = core;
    // rp2350js would enter the handler of a sleeping core at once, in the middle of the other's instruction.
    core.waiting = false;
    core.setInterrupt(irq, level);
    core.waiting = waiting;
  }

  /** The power-on state machine's FRCE_OFF bit for core 1. */
  holdInReset(held: boolean): void {
    if (held === this.held) return;
    this.held = held;
    const [, second] = this.pair;
    const state = second.ppb();
    Object.assign(state, { vtor: 0, pendingSystick: false }).nvicEnabled.fill(0);
    second.reset();
    second.waiting = held;
  }

  /** The flash is about to leave execute-in-place mode. */
  expectParked(): void {
    const [, second] = this.pair;
    if (this.chip.currentCore === 1) return;
    this.runSecond(this.host.clock.cycles + PARKING_CYCLES);
    if (!second.waiting) this.host.fault("wrote its flash while core 1 was not parked");
  }

  /** Until the clock says to stop. */
  run(): void {
    const { clock } = this.host;
    const [first, second] = this.pair;
    while (clock.cycles < clock.stopAt) {
      if (!this.isAsleep(first)) {
        const cycles = this.step(first);
        clock.cycles += cycles;
      } else {
        const slept = this.held || this.isAsleep(second) ? clock.stopAt - clock.cycles : IDLE_CYCLES;
        this.sleptCycles += slept;
        clock.cycles += slept;
      }
      if (this.held || this.isAsleep(second)) this.secondAt = clock.cycles;
      else this.runSecond(clock.cycles);
    }
  }

  private runSecond(until: number): void {
    const [, second] = this.pair;
    const start = this.secondAt;
    this.chip.currentCore = 1;
    while (this.secondAt < until && !this.held && !this.isAsleep(second)) this.secondAt += this.step(second);
    this.chip.currentCore = 0;
    this.secondCycles += this.secondAt - start;
  }

  /** An interrupt that is enabled wakes a core, even if it is masked. */
  private isAsleep(core: CortexM33Core): boolean {
    if (core.waiting && core.interruptsUpdated) {
      core.waiting = core.interruptsUpdated = false;
      core.waiting = !this.hasInterrupt(core);
      core.interruptsUpdated = !core.waiting;
    }
    return core.waiting;
  }

  private hasInterrupt(core: CortexM33Core): boolean {
    const { nvicPending, nvicEnabled, pendingSystick, pendingPendSV } = core.ppb();
    return pendingSystick || pendingPendSV || nvicPending.some((pending, bank) => pending & nvicEnabled[bank]);
  }

  private step(core: CortexM33Core): number {
    const { r } = core.regs;
    const served = r[15] < ROM_BYTES && this.served.get(r[15]);
    if (served) {
      r[0] = served(r[0], r[1], r[2], r[3]);
      r[15] = r[14] & ~1;
      return 1;
    }
    if (runRounding(core, this.chip.flash16)) return 1;
    this.stall = 0;
    const cycles = core.executeInstruction();
    if (core.waiting) core.interruptsUpdated = true;
    return cycles + this.stall;
  }

  private mendExceptions(core: CortexM33Core): void {
    const { regs } = core;
    const floats = regs.s;
    const words = new Uint32Array(floats.buffer);
    // It stacks the values of the float registers as integers, so it is given their bits.
    const withBits = (act: () => void): void => {
      Object.assign(regs, { s: words });
      act();
      Object.assign(regs, { s: floats });
    };
    const [enter, leave] = [core.exceptionEntry.bind(core), core.exceptionReturn.bind(core)];
    core.exceptionEntry = (exception) => {
      if (exception >= 3 && exception <= 7) this.host.fault(`took fault ${exception}`);
      // Its lazy stacking cannot nest.
      core.ppb().fpccr &= ~FPCCR_LSPEN;
      this.stall += this.host.latencyCycles;
      withBits(() => enter(exception));
    };
    core.exceptionReturn = (code) => {
      withBits(() => leave(code));
      for (const irq of this.lines[core.coreIndex]) core.setInterrupt(irq, true);
    };
  }
}
