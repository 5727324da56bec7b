// What the camera sees: the sky, the ground and everything that stands on it.
import { Billboards, type Canvas, Flip, Mode7Camera, rgb565, WIDTH } from "stripline";
import { gantry, ground, signs, trees } from "./circuit.bake";
import { type Kart, wrap } from "./kart";
import { arrow, banner, cloud, flames, skyline, treeKinds } from "./scenery.bake";

const HORIZON = 84;
/** The pixels that one unit covers at a depth of 1, on any screen. */
const FOCAL = 240;
/** From here, a kart's picture shows at exactly twice its size. */
const CHASE = FOCAL / 78;
const HIGH_SKY = rgb565(48, 120, 232);
const LOW_SKY = rgb565(200, 232, 248);
const HAZE = rgb565(168, 212, 192);

export const billboards = new Billboards(trees.x.length + signs.length + 8);
for (let i = 0; i < trees.x.length; i++) {
  billboards.add(treeKinds[trees.kind[i]], trees.x[i], trees.y[i], 2.6 + (i % 4) * 0.3);
}
for (const sign of signs) billboards.add(arrow, sign.x, sign.y, 1.2).setFrame(0, sign.turn < 0 ? Flip.X : Flip.None);
billboards.add(banner, gantry.x, gantry.y, 2.9);

const camera = new Mode7Camera({ fov: WIDTH / 2 / FOCAL, horizon: HORIZON, height: 1.55 });
camera.setFog(HAZE, 11, 34);
let heading = 0;

/** Swings the camera round behind a kart, by a share of the way. */
export function chase(kart: Kart, share: number, karts: readonly Kart[]): void {
  heading = wrap(heading + wrap(kart.angle - heading) * share);
  const x = kart.x - Math.cos(heading) * CHASE;
  const y = kart.y - Math.sin(heading) * CHASE;
  camera.moveTo(x, y, heading);
  for (const each of karts) each.show(x, y);
}

function drawSky(canvas: Canvas, tick: number): void {
  canvas.gradient(0, 0, WIDTH, HORIZON, HIGH_SKY, LOW_SKY);
  // Three skylines make a full turn, so the hills pass about as fast as the ground at the horizon.
  const pan = Math.floor((heading / Math.PI + 1) * skyline.width * 1.5);
  for (let i = 0; i < 3; i++) {
    canvas.blit(cloud, ((i * 190 + (tick >> 4) - pan) & (skyline.width - 1)) - cloud.width, 6 + i * 11);
  }
  const left = -(pan % skyline.width);
  canvas.blit(skyline, left, HORIZON - skyline.height);
  canvas.blit(skyline, left + skyline.width, HORIZON - skyline.height);
}

export function drawWorld(canvas: Canvas, player: Kart, tick: number): void {
  drawSky(canvas, tick);
  camera.drawTilemap(canvas, ground);
  camera.drawBillboards(canvas, billboards);
  const place = player.boost > 0 ? camera.project(player.x, player.y) : undefined;
  if (place) {
    const x = place.x - player.steering * 10;
    canvas.blit(flames, x - 8, place.y - 1, (tick >> 1) & 1);
    canvas.blit(flames, x + 8, place.y - 1, ~(tick >> 1) & 1);
  }
}
