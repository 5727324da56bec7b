/** What the speaker gives out for one frame: a pulse wave, high for `volume / 2` percent of each period. */
export interface Tone {
  frequency: number;
  volume: number;
}

export const SILENCE: Tone = { frequency: 0, volume: 0 };

const NOTE_SIZE = 4;

/** The one-voice sequencer, which `firmware/python/sl_host.py` matches step for step. */
export class Sound {
  private notes: Uint16Array = new Uint16Array(0);
  private index = 0;
  /** Time into the current note in milliseconds times `fps`, so that a frame is a whole 1,000 at any rate. */
  private elapsed = 0;
  private hum = SILENCE;

  constructor(private readonly fps: number) {}

  readonly calls = {
    playNotes: (notes: Uint16Array): void => {
      this.notes = notes;
      this.index = 0;
      this.elapsed = 0;
    },
    setHum: (frequency: number, volume: number): void => {
      this.hum = { frequency, volume };
    },
  };

  /** Moves on by one frame, and gives that frame's tone. */
  step(): Tone {
    const { frequency, volume } = this.stepNotes() ?? this.hum;
    if (volume <= 0 || frequency < 20 || frequency > 20000) return SILENCE;
    return { frequency, volume: Math.min(volume, 100) };
  }

  private stepNotes(): Tone | undefined {
    for (; this.index + NOTE_SIZE <= this.notes.length; this.index += NOTE_SIZE) {
      const [first, last, ms, volume] = this.notes.subarray(this.index, this.index + NOTE_SIZE);
      if (this.elapsed < ms * this.fps) {
        const frequency = first + Math.floor(((last - first) * Math.floor(this.elapsed / this.fps)) / ms);
        this.elapsed += 1000;
        return { frequency, volume };
      }
      this.elapsed -= ms * this.fps;
    }
    return undefined;
  }
}
