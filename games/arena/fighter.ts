import { type Figure, type fix, type int, rgb565, Skeleton, translucent } from "stripline";
import { aim, bounce, fall, hero, punch, recoil, roll, walk } from "./people.bake";
import { bench, palm } from "./yard.bake";

export const YARD_WIDTH = 320;
export const YARD_TOP = 44;
export const YARD_BOTTOM = 234;

const PROP_RADIUS = 12;
const HIT = translucent(rgb565(255, 255, 255), 0.8);

export const props = [new Skeleton(palm, 64, 92), new Skeleton(palm, 256, 196), new Skeleton(bench, 244, 84)];

export enum Action {
  None,
  Punch,
  Roll,
  Fall,
}

/** How many frames each action lasts. */
const ACTION_FRAMES = [0, 30, 22, 20];

export class Fighter {
  readonly body = new Skeleton(hero);
  health: int = 0;
  action = Action.None;
  /** Frames since the action began. */
  elapsed: int = 0;
  reload: int = 0;
  flash: int = 0;
  aiming = false;
  private walking = false;
  private stride: fix = 0;
  /** How much of each layer shows. They ease, so that poses blend. */
  private walkWeight: fix = 0;
  private aimWeight: fix = 0;
  kick: fix = 0;

  enter(figure: Figure, x: fix, y: fix, health: int): void {
    const body = this.body;
    body.figure = figure;
    body.x = x;
    body.y = y;
    body.visible = true;
    this.health = health;
    this.flash = 0;
    this.aiming = false;
    this.begin(Action.None);
  }

  begin(action: Action): void {
    this.action = action;
    this.elapsed = 0;
  }

  /** Turns part of the way, by the shorter side. */
  turnToward(angle: fix): void {
    const turn = ((angle - this.body.angle + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
    this.body.angle = ((this.body.angle + turn / 3 + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
  }

  move(heading: fix, distance: fix): void {
    const body = this.body;
    body.x = Math.min(Math.max(body.x + Math.cos(heading) * distance, 8), YARD_WIDTH - 8);
    body.y = Math.min(Math.max(body.y + Math.sin(heading) * distance, YARD_TOP), YARD_BOTTOM);
    for (const prop of props) this.avoid(prop);
    this.stride = (this.stride + distance / 44) % 1;
    this.walking = true;
  }

  /** Steps out of another body, if it is in one. */
  avoid(other: Skeleton): void {
    const body = this.body;
    const dx = body.x - other.x;
    const dy = body.y - other.y;
    if (Math.abs(dx) >= PROP_RADIUS || Math.abs(dy) >= PROP_RADIUS) return;
    const distance = Math.max(Math.hypot(dx, dy), 1);
    const push = Math.max(PROP_RADIUS - distance, 0) / distance;
    body.x += dx * push;
    body.y += dy * push;
  }

  hurt(flashFrames: int): void {
    this.flash = flashFrames;
    if (--this.health === 0) this.begin(Action.Fall);
  }

  /** Lays this frame's animations over each other. */
  animate(): void {
    const body = this.body;
    this.walkWeight += ((this.walking ? 1 : 0) - this.walkWeight) / 4;
    this.aimWeight += ((this.aiming ? 1 : 0) - this.aimWeight) / 3;
    this.kick *= 0.75;
    this.walking = false;
    if (this.reload > 0) this.reload--;
    if (this.flash > 0) this.flash--;
    body.tint = this.flash & 2 ? HIT : 0;

    body.reset();
    body.play(walk, this.stride, this.walkWeight);
    body.play(aim, 0, this.aimWeight);
    body.play(recoil, 0, this.kick);
    body.play(bounce, this.stride, this.walkWeight);
    if (this.action === Action.None) return;

    const time = Math.min(++this.elapsed, ACTION_FRAMES[this.action]) / ACTION_FRAMES[this.action];
    const weight = Math.min(time * 6, (1 - time) * 6, 1);
    if (this.action === Action.Fall) body.play(fall, time);
    else body.play(this.action === Action.Roll ? roll : punch, time, weight);
    if (time === 1 && this.action !== Action.Fall) this.action = Action.None;
  }
}
