/**
 * Checks the speaker's pin while a game runs free. Sound keeps its own time there, so the twin is given the game's calls
 * at the frames of sound in which the driver took them, and must then give just what the pin did.
 */
import { beeperCalls, mixerCalls } from "../../bindings/calls/sound.ts";
import { camelCase } from "../../bindings/index.ts";
import { SAMPLE_RATE, TICK_RATE, TICK_SAMPLES } from "../../bindings/sound.ts";
import { CLOCK_HZ } from "../../boards/index.ts";
import type { SpeakerTick } from "../../emulator/board/index.ts";
import { Engine, type EngineCalls } from "../../sim/engine/index.ts";
import { pulseWidth, soundRender, soundStep } from "../../sim/engine/sound.ts";
import type { Build } from "../../toolchain/types.ts";
import type { SoundDifference } from "./compare.ts";

/** PWM has the top ten bits of a sample. */
const [LOST_BITS, MIDDLE] = [6, 512];
/** Of a rate or a pulse's period, and of the part of it that is high. PWM counts in whole cycles of its divider. */
const TOLERANCE = 0.001;

type Calls = Record<string, (...values: unknown[]) => unknown>;

export interface SpeakerSummary {
  seconds: number;
  /** The frames of the game whose calls were taken by another frame of sound than the simulator's. */
  lateFrames: number;
}

export class SpeakerCheck {
  difference: SoundDifference | undefined;
  private readonly twin: Engine;
  private readonly made: { name: string; values: unknown[]; frame: number }[] = [];
  private readonly samples = new Int16Array(TICK_SAMPLES);
  private readonly late = new Set<number>();
  private heard = 0;
  private frame = 0;
  private ticks = 0;
  private hasStopped = false;
  private isOver = false;

  constructor(
    private readonly build: Build,
    private readonly frames: number,
  ) {
    this.twin = new Engine(build.width, build.height);
    this.twin.calls.soundStart(build.fps, build.pulseUs ?? 0);
  }

  /** The simulator's calls, noting those that make sound. */
  tap(calls: EngineCalls, frame: () => number): EngineCalls {
    const tapped = { ...calls } as unknown as Calls;
    for (const name of [...beeperCalls, ...mixerCalls].map((call) => camelCase(call.name))) {
      const own = tapped[name];
      tapped[name] = (...values) => {
        // A game may make its own tunes, and fill the same array with the next.
        const kept = name === "playNotes" ? [(values[0] as Uint16Array).slice()] : values;
        this.made.push({ name, values: kept, frame: frame() });
        return own(...values);
      };
    }
    return tapped as unknown as EngineCalls;
  }

  /** Whether the sound of some of the recording has yet to be heard. */
  get isWaiting(): boolean {
    if (this.difference || this.isOver || this.made.length === 0 || this.build.profile.speaker === null) return false;
    return this.heard < this.made.length || this.frame <= this.frames;
  }

  hear(tick: SpeakerTick): void {
    // The game goes on after its recording, with calls that the simulator has not seen.
    this.isOver ||= tick.heard > this.made.length;
    if (this.difference || this.isOver) return;
    const { sound, calls } = this.twin;
    if (sound.clock <= 0) this.frame++;
    for (; this.heard < tick.heard; this.heard++) {
      const { name, values, frame } = this.made[this.heard];
      (calls as unknown as Calls)[name](...values);
      if (frame !== this.frame) this.late.add(frame);
    }
    soundStep(sound);
    const problem =
      this.checkFlow(tick) ??
      (tick.levels ? this.checkSamples(tick, tick.levels) : this.checkPulse(tick.period, tick.high));
    if (problem) this.difference = { frame: this.frame, problem };
    this.hasStopped = tick.fade === "out";
    this.ticks++;
  }

  finish(): { sound?: SoundDifference; speaker?: SpeakerSummary } {
    if (this.isWaiting)
      return { sound: { frame: this.made[this.heard]?.frame ?? this.frame, problem: "it never reached the pin" } };
    if (this.difference) return { sound: this.difference };
    // A script's calls are made in its worker, out of reach of `tap`, so nothing after its first sound was checked.
    return this.ticks > 0 && !this.build.script
      ? { speaker: { seconds: this.ticks / TICK_RATE, lateFrames: this.late.size } }
      : {};
  }

  private checkFlow({ gap, sampleRate, isEnabled }: SpeakerTick): string | undefined {
    if (!isEnabled) return "the amplifier was not enabled";
    if (Math.abs(sampleRate / SAMPLE_RATE - 1) > TOLERANCE) return `it has ${Math.round(sampleRate)} samples a second`;
    if (gap === 0 || this.hasStopped) return undefined;
    return `there was an underrun, with no samples for ${((1000 * gap) / SAMPLE_RATE).toFixed(1)} ms`;
  }

  private checkPulse(period: number, high: number): string | undefined {
    const { sound } = this.twin;
    if (sound.mixer && !sound.pulseUs) return "the pin gave a plain pulse in place of samples";
    const [hz, width] = [sound.pulse.frequencyQ4 / 16, pulseWidth(sound, sound.pulse) / 65536];
    const isInTune = width === 0 || Math.abs(CLOCK_HZ / period / hz - 1) < TOLERANCE;
    if (isInTune && Math.abs(high / period - width) < TOLERANCE) return undefined;
    const shown = (rate: number, part: number): string => `${rate.toFixed(1)} Hz, ${(100 * part).toFixed(1)}% high`;
    return `the pulse is ${shown(hz, width)} in the simulator, and ${shown(CLOCK_HZ / period, high / period)} on the pin`;
  }

  private checkSamples({ fade }: SpeakerTick, levels: ArrayLike<number>): string | undefined {
    soundRender(this.twin.sound, this.samples);
    for (const [i, sample] of this.samples.entries()) {
      const faded = fade ? (sample * (fade === "in" ? i + 1 : TICK_SAMPLES - 1 - i)) >> 6 : sample;
      const level = this.build.profile.speakerBitClock === null ? (faded >> LOST_BITS) + MIDDLE : faded;
      if (levels[i] !== level) return `a level is ${level} in the simulator and ${levels[i]} on the pin`;
    }
    return undefined;
  }
}
