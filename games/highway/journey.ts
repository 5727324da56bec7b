// Which scene the player is in, with its sky and ground cover.
import { type Canvas, HEIGHT, mixColors, tint, WIDTH } from "stripline";
import { COVER_PERIOD, COVER_STEPS, course, scenes } from "./world.bake";

/** For the last 300 metres of a scene, its sky turns into the next one's. */
const BLEND_SEGMENTS = 250;
const TALLEST_SKYLINE = 80;
const PIXELS_PER_TURN = 0.45;
const START_SEGMENT = 26;
/** The bottom of the screen shows the ground this many segments behind the player. */
const COVER_BEHIND = 1;

const wrap = (value: number, period: number): number => ((value % period) + period) % period;

/** Shows the ground cover of a scene that starts so many segments ahead. Each piece stands on its next repeat. */
function showCover(cover: Int8Array, start: number): void {
  for (let i = 0; i < cover.length; i += 3) {
    const ahead = wrap(start + cover[i] + COVER_BEHIND, COVER_PERIOD) - COVER_BEHIND;
    if (ahead < start || ahead >= start + course.endOf(0)) continue;
    course.show(cover[i + 1], ahead - course.fraction, cover[i + 2] / COVER_STEPS);
  }
}

class Journey {
  scene = scenes[0];
  /** Whole segments since the start. */
  segments = 0;
  private index = 0;
  private next = scenes[1];
  /** From 0 to 1 as the next scene takes over. */
  private blend = 0;
  /** The share of this scene that lies behind. */
  progress = 0;

  restart(): void {
    course.segment = START_SEGMENT;
    course.fraction = 0;
    this.segments = 0;
    this.enter(0);
    this.scene.heavens.reset();
    this.scene.skyline.reset();
    this.advance(0);
  }

  /** Moves along the road, and says whether that passed a checkpoint. */
  advance(distance: number): boolean {
    const before = course.segment;
    this.segments += course.advance(distance);
    const passed = course.segment >= course.endOf(this.index) || course.segment < before;
    if (passed) this.enter((this.index + 1) % scenes.length);

    const left = course.endOf(this.index) - course.segment;
    this.progress = 1 - left / course.endOf(0);
    this.blend = Math.max(1 - left / BLEND_SEGMENTS, 0);
    const turn = course.curve * distance * PIXELS_PER_TURN;
    this.scene.heavens.scroll(turn);
    this.scene.skyline.scroll(turn);
    if (this.blend > 0) {
      this.next.heavens.scroll(turn);
      this.next.skyline.scroll(turn);
    }
    return passed;
  }

  drawSky(canvas: Canvas): void {
    const { scene, next, blend } = this;
    const horizon = course.horizon;
    const zenith = blend > 0 ? mixColors(scene.zenith, next.zenith, blend) : scene.zenith;
    const sky = blend > 0 ? mixColors(scene.sky, next.sky, blend) : scene.sky;
    const fog = blend > 0 ? mixColors(scene.fog, next.fog, blend) : scene.fog;
    const middle = Math.floor(horizon * 0.55);
    canvas.gradient(0, 0, WIDTH, middle, { top: zenith, bottom: sky });
    canvas.gradient(0, middle, WIDTH, horizon - middle, { top: sky, bottom: fog });

    // A tint has 16 steps.
    const gone = Math.floor(blend * 16) / 16;
    // One sun has faded away before the next appears.
    const faded = 1 - Math.abs(1 - Math.floor(blend * 32) / 16);
    (gone < 0.5 ? scene : next).heavens.draw(canvas, horizon, { tint: tint(sky, faded), opacity: 2 - faded * 2 });
    if (blend > 0) {
      next.skyline.draw(canvas, horizon + (1 - blend) * (1 - blend) * TALLEST_SKYLINE, { tint: tint(fog, 1 - gone) });
    }
    scene.skyline.draw(canvas, horizon + blend * blend * TALLEST_SKYLINE, { tint: tint(fog, gone) });
    // Beyond a crest, or down a hill, there is only fog.
    canvas.fillRect(0, horizon, WIDTH, HEIGHT - horizon, fog);
    course.fogColor = fog;
  }

  /** The cover is shown only near the player, so it costs much less than as many of the track's own objects. */
  showGround(): void {
    const left = course.endOf(this.index) - course.segment;
    showCover(this.scene.cover, left - course.endOf(0));
    if (left < COVER_PERIOD) showCover(this.next.cover, left);
  }

  private enter(index: number): void {
    this.index = index;
    this.scene = scenes[index];
    this.next = scenes[(index + 1) % scenes.length];
    this.next.heavens.reset();
    this.next.skyline.reset();
  }
}

export const journey = new Journey();
