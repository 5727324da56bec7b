// The camera, and all that the player flies past but cannot touch.
import { Camera3D, type Canvas, type fix, HEIGHT, type int, mixColors, rgb565, translucent, WIDTH } from "stripline";
import { REACH_LENGTH, zones } from "./canyon.bake";
import { HAZE, HIGH_SKY, ROSE, SUN } from "./colors";
import { PATTERN_REACHES, player } from "./flight";
import { HUD_ROWS } from "./hud";
import { planet } from "./planet.bake";

const CAMERA_BEHIND = 7;
const VIEW = 96;
/** Props are left out beyond this, where they would be a few pixels in thick fog. */
const PROP_VIEW = 72;
const FOG_START = 22;
const NIGHT_SKY = rgb565(8, 8, 40);
const NIGHT_ROSE = rgb565(40, 40, 112);
const NIGHT_HAZE = rgb565(72, 144, 184);

export const camera = new Camera3D(640);
camera.setLens(
  Math.min(Math.floor(WIDTH * 0.3) + 100, Math.floor(HEIGHT * 0.85)),
  WIDTH >> 1,
  Math.floor(HEIGHT * 0.49),
);
camera.setRange(0.5, VIEW);
camera.setLight(0.8, 0.7, -0.3, 0.42, rgb565(56, 32, 104));

/** `night` goes from 0 to 1 on the way down the canyon. */
function drawSky(canvas: Canvas, night: fix, haze: int): void {
  const rose = mixColors(ROSE, NIGHT_ROSE, night);
  const [high, low] = [Math.floor(HEIGHT * 0.25), Math.floor(HEIGHT * 0.43)];
  canvas.gradient(0, HUD_ROWS, WIDTH, high - HUD_ROWS, { top: mixColors(HIGH_SKY, NIGHT_SKY, night), bottom: rose });
  canvas.gradient(0, high, WIDTH, low - high, { top: rose, bottom: haze });
  canvas.fillRect(0, low, WIDTH, HEIGHT, haze);

  for (let i = 0; i < 6 + night * 30; i++) {
    const star = camera.project(((i * 397) % 1100) - 550, 560 - i * 11, player.z + 1000);
    if (star) canvas.fillRect(star.x, star.y, i % 5 ? 1 : 2, i % 5 ? 1 : 2, SUN);
  }
  const sun = camera.project(60, 190 - night * 150, player.z + 1000);
  if (sun && night < 1) {
    canvas.fillCircle(sun.x, sun.y, 25, translucent(SUN, 0.25 * (1 - night)));
    canvas.fillCircle(sun.x, sun.y, 17, mixColors(SUN, haze, night * night));
  }
}

function zoneOf(reach: int) {
  let zone = zones[0];
  for (const later of zones) if (reach >= later.from) zone = later;
  return zone;
}

function addReach(reach: int, eye: fix): void {
  const zone = zoneOf(reach);
  const [z, step] = [reach * REACH_LENGTH, reach % PATTERN_REACHES];
  const { banks, prop } = zone;
  camera.add(banks[step % banks.length], 0, 0, z);
  camera.add(banks[(step >> 1) % banks.length], 0, 0, z, { yaw: Math.PI });
  if (step % 3 === 2) camera.add(zone.arch, 0, 0, z);
  for (let i = 0; i < 4; i++) {
    const [variety, along] = [(step * 7 + i * 3) % 5, z - 9 + i * 6];
    const grown = Math.min((PROP_VIEW + eye - along) / 12, 1);
    const across = (i & 1 ? 1 : -1) * (8 + (variety & 1));
    if (grown > 0) camera.add(prop, across, 0.6, along, { yaw: variety, scale: grown * (0.9 + variety * 0.12) });
  }
}

/** Points the camera after the ship, and draws the sky and the canyon. */
export function drawScenery(canvas: Canvas): void {
  const [x, y, z] = [player.x * 0.7, player.y * 0.8 + 2.9, player.z - CAMERA_BEHIND];
  camera.aim(x, y, z, { yaw: player.dx * 0.2, pitch: -0.07, roll: player.dx });
  const night = Math.min(Math.max((z - 150) / 330, 0), 1);
  const haze = mixColors(HAZE, NIGHT_HAZE, night);
  camera.setFog(haze, FOG_START);
  drawSky(canvas, night, haze);
  // It keeps its place beside the camera, short of the fog, and so looks far away.
  camera.add(planet, x - 3.4, y + 3.3, z + 12, { yaw: -0.2, pitch: 0.3, roll: -0.35 });
  camera.draw(canvas);
  // A reach that has only just come into view is lost in the fog, and not worth its cost.
  const [nearest, farthest] = [Math.round(Math.max(z, 0) / REACH_LENGTH), Math.floor((z + VIEW) / REACH_LENGTH + 0.2)];
  // The banks stand in the river, so it is drawn first, on its own.
  for (let reach = nearest; reach <= farthest; reach++) camera.add(zoneOf(reach).floor, 0, 0, reach * REACH_LENGTH);
  camera.draw(canvas);
  for (let reach = nearest; reach <= farthest; reach++) addReach(reach, z);
  camera.draw(canvas);
  // What the player must see stands out from the fog.
  camera.setFog(haze, VIEW * 0.7);
}
