/** What stands in a level and is no enemy. The type of each object in Tiled names its look and what it does. */
import { Animator, Body, type Box, overlaps, playSound, Timer } from "stripline";
import { propClips } from "./art.bake";
import { fox, HEARTS } from "./fox";
import { sounds } from "./sounds.bake";
import { stage } from "./stage";
import { sparks } from "./view/effects";

type Place = (typeof stage.level.objects.props)[number];

/** What the props have to tell the rest of the game. */
export const progress: { checkpoint: Box; hint: string; isAtGate: boolean } = {
  checkpoint: stage.level.objects.start[0],
  hint: "",
  isAtGate: false,
};

class Prop extends Body {
  readonly animator: Animator;
  readonly timer = new Timer();

  constructor(private readonly place: Place) {
    super(place.x, place.y, place.width, place.height);
    this.animator = new Animator(propClips[place.type]);
  }

  update(): void {
    const { type, properties } = this.place;
    this.animator.update();
    if (type === "lift") this.ferry(properties.travel);
    else if (type === "crumble") this.crumble();
    else if (!overlaps(fox, this)) return;
    else if (type === "sign") progress.hint = properties.text;
    else if (type === "gate") progress.isAtGate = fox.onGround;
    else if (type === "spring" && fox.speedY >= 0) {
      fox.launch(8.6);
      playSound(sounds.spring);
      this.animator.play(propClips.bounce);
      this.animator.restart();
    } else if (type === "lantern" && this.animator.clip !== propClips.lit) {
      progress.checkpoint = this.place;
      playSound(sounds.cheer);
      this.animator.play(propClips.lit);
      sparks.burst(this.centerX, this.y + 12, 24, { speed: 3, ms: 700 });
    } else if (type === "heart" && fox.hearts < HEARTS) {
      fox.hearts++;
      playSound(sounds.cheer, { pitch: 1.5 });
      sparks.burst(this.centerX, this.centerY, 16);
      this.y = -100;
    }
  }

  private ferry(travel: number): void {
    const x = this.place.x + (travel * (1 - Math.cos(((stage.tick % 300) * Math.PI) / 150))) / 2;
    if (this.holdsFox()) fox.x += x - this.x;
    this.x = x;
  }

  /** Shudders under the fox, falls, and comes back. */
  private crumble(): void {
    if (this.timer.update()) this.y = this.place.y;
    if (this.timer.running && this.timer.progress > 0.2) this.y += (this.timer.progress - 0.2) * 40;
    else if (this.holdsFox() && !this.timer.running) this.timer.start(3000);
  }

  private holdsFox(): boolean {
    const isAbove = fox.x < this.x + this.width && fox.x + fox.width > this.x;
    if (!isAbove || fox.speedY < 0 || fox.bottom < this.y || fox.bottom - fox.speedY > this.y + 2) return false;
    fox.y = this.y - fox.height;
    fox.speedY = 0;
    fox.onGround = true;
    return true;
  }
}

export const props: Prop[] = [];

export function placeProps(): void {
  props.length = 0;
  for (const place of stage.level.objects.props) props.push(new Prop(place));
  progress.checkpoint = stage.level.objects.start[0];
  progress.isAtGate = false;
}
