import { SILENCE, type Tone } from "../host/sound.ts";

const HARMONICS = 48;
/** A full-volume square wave is harsh, and far louder than a handheld's speaker. */
const LOUDNESS = 0.12;
/** The time constant, in seconds, of the fades that keep a note's ends from clicking. */
const FADE = 0.003;

/** Plays the tones that the board's PWM pin would, through Web Audio. */
export class Speaker {
  private voice?: { context: AudioContext; oscillator: OscillatorNode; gain: GainNode };
  private readonly waves = new Map<number, PeriodicWave>();
  private playing = SILENCE;

  /** Holds a tone until the next call. Browsers allow no sound before the first key press or click. */
  play(tone: Tone): void {
    if (!this.voice && (tone.volume === 0 || navigator.userActivation?.hasBeenActive === false)) return;
    this.voice ??= openVoice();
    const { context, oscillator, gain } = this.voice;
    if (context.state === "suspended") void context.resume();
    if (tone.volume !== this.playing.volume) {
      if (tone.volume > 0) oscillator.setPeriodicWave(this.wave(context, tone.volume));
      gain.gain.setTargetAtTime(tone.volume > 0 ? LOUDNESS : 0, context.currentTime, FADE);
    }
    if (tone.volume > 0) oscillator.frequency.value = tone.frequency;
    this.playing = tone;
  }

  silence(): void {
    this.play(SILENCE);
  }

  /** The Fourier series of a pulse: on the board a quieter tone is a narrower pulse, which also sounds thinner. */
  private wave(context: AudioContext, volume: number): PeriodicWave {
    let wave = this.waves.get(volume);
    if (!wave) {
      const duty = volume / 200;
      const real = Float32Array.from({ length: HARMONICS }, (_, n) =>
        n === 0 ? 0 : (2 * Math.sin(Math.PI * n * duty)) / (Math.PI * n),
      );
      wave = new PeriodicWave(context, { real, disableNormalization: true });
      this.waves.set(volume, wave);
    }
    return wave;
  }
}

function openVoice(): { context: AudioContext; oscillator: OscillatorNode; gain: GainNode } {
  const context = new AudioContext({ latencyHint: "interactive" });
  const oscillator = new OscillatorNode(context);
  const gain = new GainNode(context, { gain: 0 });
  oscillator.connect(gain).connect(context.destination);
  oscillator.start();
  return { context, oscillator, gain };
}
