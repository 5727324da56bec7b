/** After a longer gap, such as a hidden tab or a breakpoint, the game carries on instead of catching up. */
const LONGEST_GAP_MS = 100;

/** Turns the monitor's refreshes, at any rate, into the game's frames. */
export class Pace {
  private last: number | undefined;
  private owed = 0;

  /** How many frames are due at this refresh. */
  framesDue(nowMs: number, fps: number): number {
    const elapsed = Math.min(nowMs - (this.last ?? nowMs), Math.max(LONGEST_GAP_MS, 1000 / fps));
    this.last = nowMs;
    this.owed += (elapsed * fps) / 1000;
    // Rounding, rather than flooring, keeps a monitor at the game's own rate clear of the edge where jitter shows.
    const due = Math.max(0, Math.round(this.owed));
    this.owed -= due;
    return due;
  }
}
