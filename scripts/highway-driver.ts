/** Plays Highway, knowing only what the game hands to the engine. */
import { Button } from "../sdk/input/buttons.ts";
import type { Cartridge, Session, SessionOptions } from "../sim/core/types.ts";
import type { EngineCalls } from "../sim/engine/index.ts";
import { startSession } from "../sim/session.ts";

// As in games/highway/player.ts.
const CAMERA_SHARE = 0.85;
const SEGMENT_SPEED = 216;
const LANES = [-2 / 3, 0, 2 / 3];
/** The movers of games/highway/world.bake.ts that are vehicles. The rest are ground cover. */
const VEHICLE_MOVERS = 10;
const Q16 = 65536;

export class Driver {
  session!: Session;
  /** In segments from the start of the lap. */
  position = 0;
  /** In km/h. */
  speed = 0;
  x = 0;
  curve = 0;
  cars: { ahead: number; x: number }[] = [];
  /** The text on the screen. */
  captions: string[] = [];
  /** The buttons of every frame so far. */
  readonly buttons: number[] = [];
  private lane = 0;

  static async start(cartridge: Cartridge, options: SessionOptions = {}): Promise<Driver> {
    const driver = new Driver();
    driver.session = await startSession(cartridge, { ...options, tap: (calls) => driver.watch(calls) });
    return driver;
  }

  press(buttons: number, frames = 1): void {
    for (let i = 0; i < frames; i++) {
      this.captions = [];
      this.buttons.push(buttons);
      this.session.step(buttons);
    }
  }

  /** From the title to the end of the countdown. */
  startRace(): void {
    this.press(0, 60);
    this.press(Button.A, 151);
  }

  /** Heads for `x` at full throttle, for as long as a quick player takes to react. */
  steerTo(x: number): void {
    const error = x - this.x + this.curve * 0.04;
    this.press(Button.A | (error > 0.11 ? Button.Right : error < -0.11 ? Button.Left : 0), 4);
  }

  /** Keeps to the lane with the most room. */
  race(): void {
    const roomIn = (lane: number): number =>
      Math.min(
        90,
        ...this.cars.filter(({ ahead, x }) => ahead > -2 && Math.abs(x - lane) < 0.3).map((car) => car.ahead),
      );
    const worth = (lane: number): number => {
      const crossed = LANES.filter((other) => other !== this.lane && (other - this.lane) * (lane - other) >= 0);
      if (crossed.some((other) => roomIn(other) < 9)) return -1;
      return roomIn(lane) - Math.abs(lane - this.lane) * 12 + lane * this.curve * 3;
    };
    this.lane = LANES.reduce((best, lane) => (worth(lane) > worth(best) ? lane : best));
    this.steerTo(this.lane);
  }

  private watch(calls: EngineCalls): EngineCalls {
    return {
      ...calls,
      trackProject: (view, segments, lens, segment, fraction, x, horizon) => {
        const [position, lap] = [segment + fraction / Q16, segments.length / 2];
        this.speed = ((position - this.position + lap) % lap) * SEGMENT_SPEED;
        this.position = position;
        this.x = x / Q16 / CAMERA_SHARE;
        this.curve = segments[segment * 2] / 20;
        return calls.trackProject(view, segments, lens, segment, fraction, x, horizon);
      },
      trackObjects: (...values) => {
        const [, , , , , movers, count] = values;
        this.cars = Array.from({ length: count }, (_, i) => ({
          ahead: movers[i * 3] / Q16,
          x: movers[i * 3 + 1] / Q16,
        })).filter((_, i) => movers[i * 3 + 2] >> 1 < VEHICLE_MOVERS);
        calls.trackObjects(...values);
      },
      text: (...values) => {
        this.captions.push(values[1]);
        calls.text(...values);
      },
    };
  }
}
