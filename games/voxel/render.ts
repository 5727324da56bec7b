// Draws the land column by column, from near to far, so that each pixel is painted once.
import { Bitmap, type Canvas, Format, HEIGHT, WIDTH } from "stripline";
import { bands, colors, FOG_STEPS, HEIGHT_STEPS, heights, LIGHT_STEPS, lights, PEAK, SIZE } from "./land.bake";

export interface Camera {
  x: number;
  y: number;
  /** In the units of `heights`. */
  height: number;
  heading: number;
  /** How many rows the horizon drops across each column. */
  roll: number;
}

const COLUMNS = WIDTH >> 1;
const ROWS = HEIGHT >> 1;
export const HORIZON = 36;
const FOCAL_LENGTH = 100;
const SAMPLES = 112;
const FIRST_STRIDE = 0.25;
const STRIDE_GROWTH = 1 / 64;
const NEAR = 3;
const MASK = SIZE - 1;

/** For each sample of a ray: rows for each unit of height, and fog in 256ths of a step. */
const scales: number[] = [];
const fogs = new Int16Array(SAMPLES);
for (let i = 0, distance = NEAR; i < SAMPLES; i++) {
  distance += FIRST_STRIDE + (i + 1) * STRIDE_GROWTH;
  scales.push(FOCAL_LENGTH / HEIGHT_STEPS / distance);
  fogs[i] = Math.floor((Math.max(i - 32, 0) * (FOG_STEPS - 1) * 256) / (SAMPLES - 33));
}

const DITHER = new Uint8Array([32, 160, 224, 96]);

// One picture is on its way to the panel while the other is drawn.
const pictures = [0, 1].map(() => new Bitmap(new Uint8Array(COLUMNS * ROWS), Format.Pal8, COLUMNS, ROWS, 1, colors, 0));
let turn = 0;

/** A map's value between its cells. */
function sample(map: Uint8Array, x: number, y: number): number {
  const left = Math.floor(x) & MASK;
  const right = (left + 1) & MASK;
  const near = (Math.floor(y) & MASK) * SIZE;
  const far = (near + SIZE) & (SIZE * SIZE - 1);
  const across = x - Math.floor(x);
  const a = map[near + left] + (map[near + right] - map[near + left]) * across;
  const b = map[far + left] + (map[far + right] - map[far + left]) * across;
  return a + (b - a) * (y - Math.floor(y));
}

export function groundAt(x: number, y: number): number {
  return sample(heights, x, y);
}

function drawColumn(pixels: Uint8Array, column: number, camera: Camera, rayX: number, rayY: number): void {
  const horizon = HORIZON + camera.roll * (column - (COLUMNS >> 1));
  const eye = camera.height;
  let x = camera.x + rayX * NEAR;
  let y = camera.y + rayY * NEAR;
  let strideX = rayX * FIRST_STRIDE;
  let strideY = rayY * FIRST_STRIDE;
  let top = ROWS;
  let height = sample(heights, x, y);
  for (let i = 0; i < SAMPLES; i++) {
    strideX += rayX * STRIDE_GROWTH;
    strideY += rayY * STRIDE_GROWTH;
    x += strideX;
    y += strideY;
    let level = height;
    height = sample(heights, x, y);
    const row = Math.max(Math.floor(horizon + (eye - height) * scales[i]), 0);
    if (row >= top) continue;
    // Climbing from the last sample to this one keeps the shore and the snow line smooth on steep slopes.
    const rise = (height - level) / (top - row);
    const light = Math.floor(sample(lights, x, y)) * (LIGHT_STEPS - 1);
    while (top > row) {
      top--;
      level += rise;
      const band = bands[Math.floor(level) & PEAK];
      const dither = DITHER[(column & 1) + (top & 1) * 2];
      pixels[top * COLUMNS + column] = band + ((light + dither) >> 8) * FOG_STEPS + ((fogs[i] + dither) >> 8);
    }
  }
  for (let row = 0; row < top; row++) pixels[row * COLUMNS + column] = 0;
}

export function drawLand(canvas: Canvas, camera: Camera): void {
  const picture = pictures[turn];
  turn = 1 - turn;
  picture.touch();
  const aheadX = Math.cos(camera.heading);
  const aheadY = Math.sin(camera.heading);
  for (let column = 0; column < COLUMNS; column++) {
    const aside = (column - (COLUMNS >> 1)) / FOCAL_LENGTH;
    drawColumn(picture.pixels, column, camera, aheadX - aheadY * aside, aheadY + aheadX * aside);
  }
  canvas.blitScaled(picture, 0, 0, 2);
}
