// A flight over a height map, drawn by TypeScript alone. Build it with --native: bytecode is far too slow.
// Left and Right bank, Up climbs, and A is the throttle. Left alone, the glider sinks until it skims the ground.
import { Align, Button, type Canvas, HEIGHT, pressed, rgb565, translucent, WIDTH } from "stripline";
import { haze, SIZE } from "./land.bake";
import { type Camera, drawLand, groundAt, HORIZON } from "./render";

export const fps = 32;

const CLEARANCE = 44;
const CEILING = 330;
const SKY = rgb565(64, 120, 216);
const WHITE = rgb565(255, 255, 255);
const RED = rgb565(232, 56, 48);
const DARK_RED = rgb565(136, 24, 40);

const camera: Camera = { x: 20, y: 30, height: 170, heading: 1.9, roll: 0 };
let speed = 0.25;
let climb = 0;
let bank = 0;

export function update(): void {
  const steering = (pressed(Button.Right) ? 1 : 0) - (pressed(Button.Left) ? 1 : 0);
  bank += (steering - bank) / 12;
  speed += ((pressed(Button.A) ? 0.6 : 0.25) - speed) / 20;
  camera.heading = (camera.heading + bank / 30) % (2 * Math.PI);
  camera.roll = -bank / 4;

  const aheadX = Math.cos(camera.heading);
  const aheadY = Math.sin(camera.heading);
  camera.x = (camera.x + aheadX * speed + SIZE) % SIZE;
  camera.y = (camera.y + aheadY * speed + SIZE) % SIZE;

  const ground = groundAt(camera.x, camera.y);
  const floor = Math.max(ground, groundAt(camera.x + aheadX * 9, camera.y + aheadY * 9)) + CLEARANCE;
  const wanted = camera.height < floor ? (floor - camera.height) / 6 : pressed(Button.Up) ? 1.5 : -0.3;
  climb += (wanted - climb) / 6;
  camera.height = Math.min(Math.max(camera.height + climb, ground + 12), CEILING);
}

function drawGlider(canvas: Canvas): void {
  const x = (WIDTH >> 1) + bank * 12;
  const y = HEIGHT - 64 - Math.min(climb, 3) * 5;
  const wingX = Math.cos(bank / 2) * 34;
  const wingY = Math.sin(bank / 2) * 34;
  canvas.thickLine(x - wingX, y - wingY - 2, x, y + 1, 4, WHITE);
  canvas.thickLine(x + wingX, y + wingY - 2, x, y + 1, 4, WHITE);
  canvas.fillCircle(x - wingX, y - wingY - 2, 2, RED);
  canvas.fillCircle(x + wingX, y + wingY - 2, 2, RED);
  canvas.fillCircle(x, y + 2, 5, RED);
  canvas.thickLine(x - wingX / 3, y + 7 - wingY / 3, x + wingX / 3, y + 7 + wingY / 3, 3, DARK_RED);
  canvas.thickLine(x, y + 7, x + wingY / 3, y + 7 - wingX / 3, 3, WHITE);
}

export function draw(canvas: Canvas): void {
  canvas.clear(haze);
  canvas.gradient(0, 0, WIDTH, HORIZON * 2, SKY, haze);
  drawLand(canvas, camera);
  drawGlider(canvas);
  canvas.fillRect(WIDTH - 74, 6, 68, 15, translucent(0, 0.35));
  canvas.text("height", WIDTH - 70, 10, WHITE);
  canvas.number(camera.height, WIDTH - 9, 10, WHITE, 1, Align.Right);
}
