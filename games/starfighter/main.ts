// Fly down the canyon and destroy the carrier at its end. The pad steers and A fires. Rings mend the shield.
import { Button, type Canvas, justPressed, playTune, rgb565, translucent } from "stripline";
import { spire } from "./canyon.bake";
import { GREEN, RED, WHITE } from "./colors";
import { drawGlow, drawShadow, explosion } from "./effects";
import { advance, BURST_FRAMES, cruise, flight, lasers, player, restart, steer, type Thing, things } from "./flight";
import { drawBanner, drawHud, drawTitle } from "./hud";
import { Kind } from "./kinds";
import * as models from "./models.bake";
import { camera, drawScenery } from "./scenery";

const HIT = translucent(WHITE, 0.7);
const DAMAGE = translucent(RED, 0.6);
const PLASMA_GLOW = translucent(rgb565(255, 64, 192), 0.4);
const EXHAUST = translucent(rgb565(96, 224, 255), 0.35);
/** The ship flies nose up, to show its wings. */
const SHIP_PITCH = 0.16;
const ENGINE_X = 0.47;
/** New things grow to their size over this many frames. */
const ARRIVAL_FRAMES = 16;
/** The result stays this long, so that a player who is still firing sees it. */
const RESULT_FRAMES = 100;

let started = false;
/** Frames since the flight was won or lost. */
let sinceEnd = 0;
restart();

function start(): void {
  started = true;
  sinceEnd = 0;
  restart();
}

export function update(): void {
  if (started) fly();
  else if (justPressed(Button.A)) start();
  else cruise();
}

function fly(): void {
  const over = flight.shield === 0 || flight.carrierArmor === 0;
  if (flight.shield > 0) advance();
  if (!over) {
    steer();
    return;
  }
  if (sinceEnd < RESULT_FRAMES && ++sinceEnd === 25) playTune(flight.shield > 0 ? models.victory : models.defeat);
  player.dx *= 0.9;
  player.dy *= 0.9;
  if (sinceEnd === RESULT_FRAMES && justPressed(Button.A)) start();
}

function drawThing(canvas: Canvas, { kind, x, y, z, dx, age, flash }: Thing): void {
  // Between the camera and the ship, anything solid would hide it.
  if (z < player.z - 1 && Math.abs(x - player.x) < 3 && kind !== Kind.Burst) return;
  const scale = Math.min(age / ARRIVAL_FRAMES, 1);
  switch (kind) {
    case Kind.Drone:
      drawShadow(canvas, x, z, 1.4 * scale);
      camera.add(models.drone, x, y, z, { pitch: 0.2, roll: dx * 8, scale: 1.2 * scale });
      break;
    case Kind.Spire:
      camera.add(spire, x, y, z, { yaw: x, scale });
      break;
    case Kind.Ring:
      camera.add(models.ringOfRepair, x, y, z, { roll: age / 24, scale });
      break;
    case Kind.Carrier:
      drawShadow(canvas, x, z, 5 * scale);
      camera.add(models.carrier, x, y, z, {
        yaw: x / 10,
        pitch: 0.15,
        roll: Math.cos(age / 50) / 4,
        scale,
        tint: flash > 0 ? HIT : 0,
      });
      break;
    case Kind.Plasma:
      drawGlow(canvas, x, y, z, 0.8, PLASMA_GLOW);
      camera.add(models.plasma, x, y, z, { roll: age / 3 });
      break;
    case Kind.Burst:
      explosion(canvas, x, y, z, age, flight.carrierArmor > 0 ? 1.2 : 3.6);
      break;
  }
}

function drawShip(canvas: Canvas): void {
  const { x, y, z, dx, dy } = player;
  if (flight.shield === 0) {
    if (sinceEnd < BURST_FRAMES) explosion(canvas, x, y, z, sinceEnd, 1);
    return;
  }
  drawShadow(canvas, x, z + 3, 1.4);
  camera.add(models.ship, x, y, z, {
    yaw: dx * 1.5,
    pitch: dy * 2.5 + SHIP_PITCH,
    roll: dx * 4,
    scale: 0.9,
    tint: player.flash & 4 ? DAMAGE : 0,
  });
}

/** A flickering flame behind each of the ship's engines. */
function drawExhaust(canvas: Canvas): void {
  const { x, y, z, dx, dy } = player;
  const flicker = (z % 1.5) / 20;
  for (let side = -1; side <= 1; side += 2) {
    for (let i = 0; i < 3; i++) {
      const behind = 1 + i * 0.3;
      const across = side * ENGINE_X * Math.cos(dx * 4) - dx * 1.5 * behind;
      const up = -side * ENGINE_X * Math.sin(dx * 4) - (dy * 2.5 + SHIP_PITCH) * behind;
      drawGlow(canvas, x + across, y + up, z - behind, 0.27 - i * 0.07 + flicker, EXHAUST);
    }
  }
}

function drawStatus(canvas: Canvas): void {
  const sight = camera.project(player.x, player.y, player.z + 26);
  if (sight && sinceEnd === 0) canvas.rect(sight.x - 5, sight.y - 5, 11, 11, GREEN);
  drawHud(canvas);
  if (sinceEnd < 25) return;
  const hint = sinceEnd === RESULT_FRAMES ? "Press A to fly again" : "";
  drawBanner(canvas, flight.shield > 0 ? "CANYON CLEAR" : "SHOT DOWN", hint);
}

export function draw(canvas: Canvas): void {
  drawScenery(canvas);
  drawShip(canvas);
  for (const thing of things) if (thing.kind !== Kind.None) drawThing(canvas, thing);
  for (const laser of lasers) if (laser.flying) camera.add(models.laser, laser.x, laser.y, laser.z);
  camera.draw(canvas);
  if (flight.shield > 0) drawExhaust(canvas);
  if (started) drawStatus(canvas);
  else drawTitle(canvas);
}
