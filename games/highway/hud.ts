import { Align, type Canvas, type Cutouts, drawCard, HEIGHT, rgb565, tint, translucent, WIDTH } from "stripline";
import { banners, bigDigits, smallDigits } from "./sprites.bake";

export enum Banner {
  Logo,
  Go,
  ExtraTime,
  GameOver,
}

export const WHITE = rgb565(255, 255, 255);
export const YELLOW = rgb565(255, 232, 72);
const RED = rgb565(255, 32, 48);
const INK = rgb565(32, 16, 64);
const PLATE = translucent(INK, 0.75);
/** Keeps the figures clear of the scenery behind them. */
const DIAL = translucent(INK, 0.5);
const ALARM = tint(RED, 0.7);
const MIDDLE = WIDTH >> 1;
const BAR_WIDTH = 68;
/** The countdown stands under the starting gantry. */
const STARTER_ROW = (HEIGHT >> 1) + (HEIGHT < 200 ? 16 : 44);
/** The handhelds of 128 to 135 rows get a plainer layout. */
export const SMALL = HEIGHT < 200;
const CARD = { background: PLATE, color: WHITE, highlight: YELLOW };

/** Writes from the last digit, which stands on (x, y), leftward. */
function drawDigits(canvas: Canvas, font: Cutouts, pitch: number, value: number, x: number, y: number, glow = 0): void {
  let rest = value;
  let column = x;
  do {
    font.draw(canvas, rest % 10, column, y, { tint: glow });
    rest = Math.floor(rest / 10);
    column -= pitch;
  } while (rest > 0);
}

function drawLabel(canvas: Canvas, text: string, x: number, y: number, color: number, align: Align): void {
  canvas.text(text, x + 1, y + 1, INK, { align });
  canvas.text(text, x, y, color, { align });
}

export function drawBanner(canvas: Canvas, banner: Banner, y: number): void {
  banners.draw(canvas, banner, MIDDLE, y);
}

export function drawCountdown(canvas: Canvas, count: number): void {
  if (count > 0) bigDigits.draw(canvas, count, MIDDLE, STARTER_ROW, { scale: SMALL ? 1 : 2 });
  else drawBanner(canvas, Banner.Go, STARTER_ROW);
}

export function drawHint(canvas: Canvas, text: string, y: number): void {
  const half = text.length * 3 + 6;
  canvas.fillRect(MIDDLE - half, y - 4, half * 2, 15, INK);
  canvas.text(text, MIDDLE, y, WHITE, { align: Align.Center });
}

export function drawInstructions(canvas: Canvas, y: number): void {
  canvas.fillRect(MIDDLE - 102, y - 5, 204, 41, INK);
  canvas.text("REACH EACH CHECKPOINT IN TIME", MIDDLE, y, YELLOW, { align: Align.Center });
  canvas.text("LEFT, RIGHT: STEER", MIDDLE, y + 13, WHITE, { align: Align.Center });
  canvas.text("A: GAS   B: BRAKE   X: PAUSE", MIDDLE, y + 24, WHITE, { align: Align.Center });
}

/** A line of text on a dark plate. */
export function drawCaption(canvas: Canvas, text: string, y: number, color: number): void {
  const scale = SMALL ? 1 : 2;
  const half = text.length * 3 * scale + 8;
  canvas.fillRect(MIDDLE - half, y - 4, half * 2, 6 + 8 * scale, PLATE);
  canvas.text(text, MIDDLE + 1, y, color, { scale, align: Align.Center });
}

export function drawRecord(canvas: Canvas, label: string, metres: number, y: number): void {
  canvas.fillRect(MIDDLE - 76, y - 4, 152, 24, PLATE);
  canvas.text(label, MIDDLE - 68, y + 5, YELLOW);
  drawDigits(canvas, smallDigits, 10, metres, MIDDLE + 52, y + 18);
  canvas.text("m", MIDDLE + 62, y + 8, WHITE);
}

export function drawTime(canvas: Canvas, seconds: number, alarm: boolean): void {
  drawLabel(canvas, "TIME", MIDDLE + 2, 4, YELLOW, Align.Center);
  drawDigits(canvas, bigDigits, 16, seconds, seconds < 10 ? MIDDLE : MIDDLE + 8, 39, alarm ? ALARM : 0);
}

/** The distance so far, over a bar that fills on the way to the next checkpoint. */
export function drawDistance(canvas: Canvas, metres: number, progress: number): void {
  canvas.fillRect(0, 5, 80, 28, DIAL);
  drawDigits(canvas, smallDigits, 10, metres, 58, 23);
  drawLabel(canvas, "m", 68, 13, YELLOW, Align.Left);
  drawBar(canvas, 7, progress, YELLOW);
}

export function drawSpeed(canvas: Canvas, speed: number, share: number): void {
  canvas.fillRect(WIDTH - 80, 5, 80, 28, DIAL);
  drawDigits(canvas, smallDigits, 10, speed, WIDTH - 41, 23);
  drawLabel(canvas, "km/h", WIDTH - 31, 13, YELLOW, Align.Left);
  drawBar(canvas, WIDTH - 7 - BAR_WIDTH, share, RED);
}

function drawBar(canvas: Canvas, x: number, share: number, color: number): void {
  canvas.fillRect(x - 1, 25, BAR_WIDTH + 2, 5, INK);
  canvas.fillRect(x, 26, share * BAR_WIDTH, 3, color);
}

export function drawSmallTitle(canvas: Canvas, best: number, prompt: boolean): void {
  drawBanner(canvas, Banner.Logo, 34);
  const controls = "LEFT, RIGHT: STEER\nA: GAS  B: BRAKE\nX: PAUSE";
  drawCard(canvas, best > 0 ? `BEAT ${best} m` : "REACH EACH CHECKPOINT", controls, prompt ? "PRESS A" : " ", CARD);
}

export function drawSmallResult(canvas: Canvas, metres: number, best: number, prompt: boolean): void {
  const record = metres < best ? `BEST ${best} m` : "NEW RECORD";
  drawBanner(canvas, Banner.GameOver, 56);
  drawCard(canvas, `${metres} m`, record, prompt ? "PRESS A" : " ", CARD);
}

/** The time in the middle, between the distance and the speed, and the way to the checkpoint along the top. */
export function drawSmallDashboard(
  canvas: Canvas,
  seconds: number,
  metres: number,
  speed: number,
  progress: number,
): void {
  canvas.fillRect(0, 0, WIDTH, 2, INK);
  canvas.fillRect(0, 0, progress * WIDTH, 2, YELLOW);
  drawDigits(canvas, smallDigits, 10, seconds, seconds < 10 ? MIDDLE : MIDDLE + 5, 21, seconds < 10 ? ALARM : 0);
  canvas.text(`${metres}m`, 2, 6, WHITE, { outline: INK });
  canvas.text(`${speed}km/h`, WIDTH - 2, 6, WHITE, { align: Align.Right, outline: INK });
}
