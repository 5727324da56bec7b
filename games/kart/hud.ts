import { Align, type Canvas, HEIGHT, type int, rgb565, translucent, WIDTH } from "stripline";
import { minimap } from "./circuit.bake";
import type { Kart } from "./kart";
import { LAPS, MAP_SCALE } from "./rules";

export const WHITE = rgb565(255, 255, 255);
export const GOLD = rgb565(255, 216, 40);
const INK = rgb565(24, 32, 72);
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];
const MAP_X = WIDTH - minimap.width - 4;
const MAP_Y = HEIGHT - minimap.height - 4;

/** Centred text with a drop shadow. */
export function shout(canvas: Canvas, text: string, y: int, color: int, scale: int): void {
  const offset = (scale + 1) >> 1;
  canvas.text(text, WIDTH / 2 + offset, y + offset, INK, scale, Align.Center);
  canvas.text(text, WIDTH / 2, y, color, scale, Align.Center);
}

/** Writes a number of updates as seconds and hundredths, ending at x. */
function drawTime(canvas: Canvas, updates: int, x: int, y: int, scale: int): void {
  canvas.number(Math.floor(updates / 50), x - 16 * scale, y, WHITE, scale, Align.Right);
  canvas.text(".", x - 17 * scale, y, WHITE, scale);
  canvas.number((updates % 50) * 2, x, y, WHITE, scale, Align.Right, 2);
}

export function drawRaceHud(canvas: Canvas, karts: readonly Kart[], place: int, lap: int, time: int): void {
  canvas.text("LAP", 6, 13, WHITE);
  canvas.number(lap, 27, 6, WHITE, 2);
  canvas.text("/", 39, 13, WHITE);
  canvas.number(LAPS, 45, 13, WHITE);
  drawTime(canvas, time, WIDTH - 4, 6, 2);
  canvas.text(PLACES[place], 8, HEIGHT - 27, INK, 3);
  canvas.text(PLACES[place], 6, HEIGHT - 29, place === 0 ? GOLD : WHITE, 3);

  canvas.blit(minimap, MAP_X, MAP_Y);
  for (let i = karts.length - 1; i >= 0; i--) {
    const { x, y, color } = karts[i];
    canvas.fillRect(MAP_X - 2 + x * MAP_SCALE, MAP_Y - 2 + y * MAP_SCALE, 4, 4, color);
  }
}

export function drawResults(canvas: Canvas, place: int, time: int, record: int): void {
  const left = (WIDTH >> 1) - 90;
  canvas.fillRect(left, 24, 180, 104, translucent(INK, 0.75));
  shout(canvas, place === 0 ? "YOU WIN!" : PLACES[place], 32, GOLD, 3);
  canvas.text("TIME", left + 12, 66, GOLD, 2);
  drawTime(canvas, time, left + 170, 66, 2);
  canvas.text("BEST", left + 12, 88, GOLD, 2);
  drawTime(canvas, record, left + 170, 88, 2);
  shout(canvas, "A: race again", 113, WHITE, 1);
}
