// The rules of a flight: the ship, its lasers and everything that it meets.
import { Button, type fix, type int, justPressed, playTune, pressed, sweep } from "stripline";
import { REACH_LENGTH } from "./canyon.bake";
import { course } from "./course.bake";
import { Kind } from "./kinds";
import { chime } from "./models.bake";

export const FULL_SHIELD = 8;
export const CARRIER_ARMOR = 24;
export const BURST_FRAMES = 32;
/** Within a zone, the scenery repeats after this many reaches. */
export const PATTERN_REACHES = 6;
const LAP = REACH_LENGTH * PATTERN_REACHES;
/** How far ahead things appear. */
const SIGHT = 74;
const SPEED = 0.5;
const LASER_SPEED = 2.5;
const CRUISING_HEIGHT = 3;
const CARRIER_DISTANCE = 26;

export class Thing {
  kind = Kind.None;
  x: fix = 0;
  y: fix = 0;
  z: fix = 0;
  dx: fix = 0;
  dy: fix = 0;
  age = 0;
  /** How many more frames it shows a hit. */
  flash = 0;
}

export const things = Array.from({ length: 14 }, () => new Thing());
export const lasers = Array.from({ length: 4 }, () => ({ flying: false, x: 0 as fix, y: 0 as fix, z: 0 as fix }));
export const player = new Thing();
export const flight = { shield: FULL_SHIELD, score: 0, carrierArmor: CARRIER_ARMOR, carrierMet: false };

let nextOnCourse = 0;
let reload = 0;
/** Taps that came while the gun was reloading. */
let shotsOwed = 0;

const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export function restart(): void {
  for (const thing of things) thing.kind = Kind.None;
  for (const laser of lasers) laser.flying = false;
  player.x = player.z = player.dx = player.dy = 0;
  player.y = CRUISING_HEIGHT;
  player.flash = flight.score = nextOnCourse = reload = shotsOwed = 0;
  flight.shield = FULL_SHIELD;
  flight.carrierArmor = CARRIER_ARMOR;
  flight.carrierMet = false;
}

function spawn(kind: Kind, x: fix, y: fix, z: fix): Thing | undefined {
  for (const thing of things) {
    if (thing.kind !== Kind.None) continue;
    thing.kind = kind;
    thing.x = x;
    thing.y = y;
    thing.z = z;
    thing.age = thing.flash = 0;
    return thing;
  }
  return undefined;
}

function shootAtPlayer(x: fix, y: fix, z: fix): void {
  const shot = spawn(Kind.Plasma, x, y, z);
  if (!shot) return;
  const frames = (z - player.z) / SPEED;
  shot.dx = (player.x - x) / frames;
  shot.dy = (player.y - y) / frames;
}

function explode(thing: Thing, points: int): void {
  thing.kind = Kind.Burst;
  thing.age = 0;
  flight.score += points;
  sweep(260, 50, 220);
}

function hurt(): void {
  if (player.flash > 0 || flight.carrierArmor === 0) return;
  player.flash = 40;
  flight.shield--;
  sweep(180, 60, 300);
}

function hitByLaser(thing: Thing, halfWidth: fix, halfHeight: fix): boolean {
  for (const laser of lasers) {
    if (!laser.flying || Math.abs(laser.z - thing.z) > LASER_SPEED) continue;
    if (Math.abs(laser.x - thing.x) < halfWidth && Math.abs(laser.y - thing.y) < halfHeight) {
      laser.flying = false;
      return true;
    }
  }
  return false;
}

function touches(thing: Thing, halfWidth: fix, halfHeight: fix): boolean {
  if (Math.abs(thing.z - player.z) > 1) return false;
  return Math.abs(thing.x - player.x) < halfWidth && Math.abs(thing.y - player.y) < halfHeight;
}

function moveCarrier(carrier: Thing): void {
  flight.carrierMet = true;
  carrier.z = Math.max(carrier.z, player.z + CARRIER_DISTANCE);
  carrier.x = Math.sin(carrier.age / 50) * 4;
  carrier.y = 5 + Math.sin(carrier.age / 32) * 1.5;
  if (carrier.age % 40 === 0) shootAtPlayer(carrier.x + (carrier.age % 80 ? 4 : -4), carrier.y, carrier.z - 3);
  if (carrier.z < player.z + 40 && hitByLaser(carrier, 2.5, 2)) {
    carrier.flash = 3;
    if (--flight.carrierArmor === 0) explode(carrier, 1000 + flight.shield * 100);
  }
}

function move(thing: Thing): void {
  thing.age++;
  if (thing.flash > 0) thing.flash--;
  switch (thing.kind) {
    case Kind.Drone:
      thing.dx = Math.cos(thing.age / 20) * 0.07;
      thing.x += thing.dx;
      thing.z += SPEED / 4;
      if (thing.age === 130) shootAtPlayer(thing.x, thing.y, thing.z);
      if (hitByLaser(thing, 1.8, 1.5)) explode(thing, 100);
      else if (touches(thing, 1.8, 1)) hurt();
      break;
    case Kind.Spire:
      if (touches(thing, 2, 8)) {
        thing.y = player.y;
        explode(thing, 0);
        hurt();
      }
      break;
    case Kind.Ring:
      if (touches(thing, 2, 2)) {
        thing.kind = Kind.None;
        flight.shield = Math.min(flight.shield + 1, FULL_SHIELD);
        flight.score += 50;
        playTune(chime);
      }
      break;
    case Kind.Carrier:
      moveCarrier(thing);
      break;
    case Kind.Plasma:
      thing.x += thing.dx;
      thing.y += thing.dy;
      if (touches(thing, 1, 0.7)) hurt();
      break;
    case Kind.Burst:
      thing.z += SPEED * 0.8;
      if (thing.age >= BURST_FRAMES) thing.kind = Kind.None;
      break;
  }
  if (thing.z < player.z - 4) thing.kind = Kind.None;
}

function fire(): void {
  for (const laser of lasers) {
    if (laser.flying) continue;
    laser.flying = true;
    laser.x = player.x;
    laser.y = player.y;
    laser.z = player.z;
    reload = 8;
    if (shotsOwed > 0) shotsOwed--;
    sweep(1500, 600, 60, { gain: 0.4 });
    return;
  }
}

/** Left alone, the ship settles to its cruising height, so a board without Down can do without it. */
export function steer(): void {
  const across = (pressed(Button.Right) ? 0.2 : 0) - (pressed(Button.Left) ? 0.2 : 0);
  const climb = pressed(Button.Up) ? 0.14 : pressed(Button.Down) ? -0.14 : (CRUISING_HEIGHT - player.y) / 40;
  player.dx += (across - player.dx) / 8;
  player.dy += (climb - player.dy) / 8;
  player.x = clamp(player.x + player.dx, -6, 6);
  player.y = clamp(player.y + player.dy, 1.2, 7.5);
  if (justPressed(Button.A) && shotsOwed < 2) shotsOwed++;
  if (reload > 0) reload--;
  else if (shotsOwed > 0 || pressed(Button.A)) fire();
}

/** Weaves down the empty canyon, behind the title. */
export function cruise(): void {
  player.z = (player.z + SPEED) % LAP;
  const sway = (player.z / LAP) * 4 * Math.PI;
  player.x = Math.sin(sway) * 2;
  player.dx = Math.cos(sway) * 0.08;
}

export function advance(): void {
  player.z += SPEED;
  if (player.z > 2000) rewind(LAP);
  if (player.flash > 0) player.flash--;
  while (nextOnCourse < course.length && course[nextOnCourse].z < player.z + SIGHT) {
    const { kind, x, y, z } = course[nextOnCourse];
    if (!spawn(kind, x, y, z)) break;
    nextOnCourse++;
  }
  for (const laser of lasers) {
    if (laser.flying) laser.z += LASER_SPEED;
    if (laser.z > player.z + 50) laser.flying = false;
  }
  for (const thing of things) if (thing.kind !== Kind.None) move(thing);
}

/** Moves everything back, so that positions stay small however long the flight lasts. */
function rewind(distance: fix): void {
  player.z -= distance;
  for (const laser of lasers) if (laser.flying) laser.z -= distance;
  for (const thing of things) if (thing.kind !== Kind.None) thing.z -= distance;
}
