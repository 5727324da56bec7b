// Fly down the canyon and destroy the carrier at its end. The pad steers and A fires. Rings mend the shield.
import {
  Align,
  Button,
  Camera3D,
  type Canvas,
  HEIGHT,
  type int,
  justPressed,
  playTune,
  rgb565,
  translucent,
  WIDTH,
} from "stripline";
import {
  advance,
  CARRIER_ARMOR,
  FULL_SHIELD,
  flight,
  lasers,
  player,
  restart,
  SIGHT,
  steer,
  type Thing,
  things,
} from "./flight";
import { Kind } from "./kinds";
import * as models from "./models.bake";

const WHITE = rgb565(255, 255, 255);
const INK = rgb565(40, 24, 64);
const HIGH_SKY = rgb565(56, 48, 128);
const ROSE = rgb565(232, 112, 136);
const HAZE = rgb565(255, 200, 152);
const SUN = rgb565(255, 248, 208);
const GREEN = rgb565(80, 255, 144);
const RED = rgb565(255, 64, 88);
const HIT = translucent(WHITE, 0.7);
const DAMAGE = translucent(RED, 0.6);
const SHADOW = translucent(INK, 0.35);
const CAMERA_BEHIND = 7;
const HUD_ROWS = 16;
const BAR_WIDTH = 48;

const camera = new Camera3D(300);
camera.setLens(Math.floor(WIDTH * 0.3) + 100, WIDTH >> 1, Math.floor(HEIGHT * 0.48));
camera.setRange(0.5, SIGHT);
camera.setFog(HAZE, 28);
camera.setLight(0.8, 0.7, -0.1, 0.3, rgb565(56, 32, 104));

/** Frames since the flight was won or lost. */
let sinceEnd = 0;
restart();

export function update(): void {
  const over = flight.shield === 0 || flight.carrierArmor === 0;
  if (flight.shield > 0) advance();
  if (!over) {
    steer();
    return;
  }
  if (sinceEnd < 100 && ++sinceEnd === 25) playTune(flight.shield > 0 ? models.victory : models.defeat);
  player.dx *= 0.9;
  player.dy *= 0.9;
  if (sinceEnd === 100 && justPressed(Button.A)) {
    sinceEnd = 0;
    restart();
  }
}

function drawCanyon(canvas: Canvas): void {
  const horizon = HEIGHT >> 1;
  canvas.gradient(0, HUD_ROWS, WIDTH, 60 - HUD_ROWS, HIGH_SKY, ROSE);
  canvas.gradient(0, 60, WIDTH, horizon - 80, ROSE, HAZE);
  canvas.fillRect(0, horizon - 20, WIDTH, HEIGHT, HAZE);
  const sun = camera.project(60, 190, player.z + 1000);
  if (sun) {
    canvas.fillCircle(sun.x, sun.y, 24, translucent(SUN, 0.25));
    canvas.fillCircle(sun.x, sun.y, 17, SUN);
  }
  const nearest = Math.round((player.z - CAMERA_BEHIND) / models.REACH_LENGTH);
  for (let i = nearest; i < nearest + 5; i++) {
    camera.add(models.reaches[i % models.reaches.length], 0, 0, i * models.REACH_LENGTH);
  }
  camera.draw(canvas);
}

function addThing({ kind, x, y, z, dx, age, flash }: Thing): void {
  switch (kind) {
    case Kind.Drone:
      camera.add(models.drone, x, y, z, 0, 0.3, dx * 8, 1.3);
      break;
    case Kind.Spire:
      camera.add(models.spire, x, y, z, x);
      break;
    case Kind.Ring:
      camera.add(models.ringOfRepair, x, y, z, 0, 0, age / 24);
      break;
    case Kind.Carrier:
      camera.add(models.carrier, x, y, z, x / 10, 0.15, Math.cos(age / 50) / 4, 1, flash > 0 ? HIT : 0);
      break;
    case Kind.Plasma:
      camera.add(models.plasma, x, y, z, 0, 0, age / 3);
      break;
    case Kind.Burst:
      camera.add(models.burst, x, y, z, 0, 0, x + age / 20, (flight.carrierArmor > 0 ? 0.2 : 0.7) * (age + 5));
      break;
  }
}

function drawShip(canvas: Canvas): void {
  const { x, y, z, dx, dy } = player;
  if (flight.shield === 0) {
    if (sinceEnd < 25) camera.add(models.burst, x, y, z, 0, 0, sinceEnd / 20, 1 + sinceEnd / 6);
    return;
  }
  const ground = camera.project(x, 0, z + 3);
  if (ground) canvas.fillEllipse(ground.x, ground.y, ground.scale * 1.2, ground.scale * 0.35, SHADOW);
  camera.add(models.ship, x, y, z, dx * 1.5, dy * 2.5 + 0.1, dx * 4, 1, player.flash & 4 ? DAMAGE : 0);
}

function drawBar(canvas: Canvas, x: int, label: string, part: int, whole: int, color: int): void {
  canvas.text(label, x, 4, HAZE);
  canvas.fillRect(x + 44, 5, BAR_WIDTH, 5, HIGH_SKY);
  canvas.fillRect(x + 44, 5, (BAR_WIDTH * part) / whole, 5, color);
}

function drawBanner(canvas: Canvas, title: string, hint: string): void {
  canvas.fillRect(0, HEIGHT - 40, WIDTH, 40, INK);
  canvas.text(title, WIDTH >> 1, HEIGHT - 34, WHITE, 2, Align.Center);
  canvas.text(hint, WIDTH >> 1, HEIGHT - 13, HAZE, 1, Align.Center);
}

function drawHud(canvas: Canvas): void {
  canvas.fillRect(0, 0, WIDTH, HUD_ROWS, INK);
  drawBar(canvas, 6, "SHIELD", flight.shield, FULL_SHIELD, flight.shield > 2 ? GREEN : RED);
  canvas.number(flight.score, WIDTH - 6, 4, WHITE, 1, Align.Right, 4);
  if (sinceEnd >= 25) {
    drawBanner(canvas, flight.shield > 0 ? "CANYON CLEAR" : "SHOT DOWN", sinceEnd === 100 ? "A flies again" : "");
  } else if (flight.carrierMet) {
    drawBar(canvas, (WIDTH >> 1) - 14, "CARRIER", flight.carrierArmor, CARRIER_ARMOR, RED);
  } else if (player.z < 50) {
    drawBanner(canvas, "STARFIGHTER", "Destroy the carrier. A fires.");
  }
}

export function draw(canvas: Canvas): void {
  camera.aim(player.x * 0.7, player.y * 0.8 + 2.9, player.z - CAMERA_BEHIND, player.dx * 0.2, -0.07, player.dx);
  drawCanyon(canvas);
  drawShip(canvas);
  for (const thing of things) if (thing.kind !== Kind.None) addThing(thing);
  for (const laser of lasers) if (laser.flying) camera.add(models.laser, laser.x, laser.y, laser.z);
  camera.draw(canvas);
  const sight = camera.project(player.x, player.y, player.z + 26);
  if (sight && sinceEnd === 0) canvas.rect(sight.x - 5, sight.y - 5, 11, 11, GREEN);
  drawHud(canvas);
}
