// Steer with Left and Right. A is full throttle and B brakes.
import { Align, Button, type Canvas, HEIGHT, pressed, rgb565, WIDTH } from "stripline";
import { car, course, hills, tree } from "./art.bake";

const CRUISE = 160;
const TOP_SPEED = 240;
const GRASS_SPEED = 70;
const UNITS_PER_METRE = 45;
const TREE_SPACING = 1024;
const CAR_ROW = HEIGHT - 8;
const WHITE = rgb565(255, 255, 255);
const HIGH_SKY = rgb565(56, 128, 224);
const LOW_SKY = rgb565(200, 232, 248);

/** In km/h. */
let speed = 80;
let travelled = 0;
/** -1 is the left edge of the road, and 1 the right. */
let x = 0;
let steering = 0;
let hillsX = 0;

export function update(): void {
  const offRoad = Math.abs(x) > 0.85;
  const wanted = pressed(Button.B) ? 0 : offRoad ? GRASS_SPEED : pressed(Button.A) ? TOP_SPEED : CRUISE;
  speed = wanted > speed ? speed + 1 : Math.max(speed - 3, wanted);

  const pace = speed / TOP_SPEED;
  const curve = course.curveAt(course.distance);
  steering = (pressed(Button.Right) ? 1 : 0) - (pressed(Button.Left) ? 1 : 0);
  x = Math.min(Math.max(x + pace * (steering * 0.04 - curve * pace * 0.025), -1.2), 1.2);
  hillsX = (hillsX + curve * pace * 2 + WIDTH) % WIDTH;

  const step = speed >> 2;
  travelled += step;
  course.advance(step);
  course.grade = Math.sin((course.distance / course.period) * 6 * Math.PI);
  course.pan = x * WIDTH * 0.25;
}

function drawTrees(canvas: Canvas): void {
  for (let i = 4; i >= 0; i--) {
    const row = course.rowOf((i + 1) * TREE_SPACING - (course.distance % TREE_SPACING));
    const half = course.halfOf(row);
    const edges = course.edgesOf(row);
    canvas.blitScaled(tree, edges.left - half * 0.6, row, half / 56);
    canvas.blitScaled(tree, edges.right + half * 0.6, row, half / 56);
  }
}

export function draw(canvas: Canvas): void {
  course.draw(canvas);
  canvas.gradient(0, 0, WIDTH, course.horizon, HIGH_SKY, LOW_SKY);
  canvas.blit(hills, -hillsX, course.horizon - hills.height);
  canvas.blit(hills, WIDTH - hillsX, course.horizon - hills.height);
  drawTrees(canvas);

  const edges = course.edgesOf(CAR_ROW);
  canvas.blit(car, (edges.left + edges.right) / 2 + x * course.halfOf(CAR_ROW), CAR_ROW, steering + 1);

  canvas.number(speed, 44, 8, WHITE, 2, Align.Right);
  canvas.text("km/h", 48, 15, WHITE);
  canvas.number(Math.floor(travelled / UNITS_PER_METRE), WIDTH - 18, 8, WHITE, 2, Align.Right);
  canvas.text("m", WIDTH - 14, 15, WHITE);
}
