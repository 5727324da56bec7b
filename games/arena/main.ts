// Beat three waves. The pad walks, A aims at the nearest foe and fires, and B rolls through bullets and fists.
import { Align, Button, type Canvas, justPressed, playTune, rgb565, SkeletonView, Tilemap, WIDTH } from "stripline";
import { bullets, FULL_HEALTH, fight, gang, play, player, restart, WAVES } from "./fight";
import { props, YARD_WIDTH } from "./fighter";
import { COLUMNS, cells, dirge, fanfare, paving, ROWS, wall } from "./yard.bake";

const WHITE = rgb565(255, 255, 255);
const INK = rgb565(40, 48, 72);
const SLATE = rgb565(88, 96, 128);
const RED = rgb565(255, 64, 80);
const GOLD = rgb565(255, 208, 64);
const BULLET_ROWS = 21;
const SUNSET_FRAMES = 1500;

const view = new SkeletonView(0.95);
const floor = new Tilemap(paving, COLUMNS, ROWS, cells);
const bodies = [player.body, ...gang.map((foe) => foe.body), ...props];

let daylight = 0;
/** Frames since the fight was won or lost. */
let sinceEnd = 0;
restart();

export function update(): void {
  play();
  // The sun crosses the yard as the fight goes on.
  daylight = Math.min(daylight + 1, SUNSET_FRAMES);
  view.shadowX = (daylight / SUNSET_FRAMES) * 1.6 - 0.8;
  view.shadowY = 0.4;
  if (player.health > 0 && fight.wave < WAVES.length) return;
  if (sinceEnd === 0) playTune(player.health > 0 ? fanfare : dirge);
  if (sinceEnd < 75) {
    sinceEnd++;
  } else if (justPressed(Button.A)) {
    sinceEnd = daylight = 0;
    restart();
  }
}

function drawHud(canvas: Canvas): void {
  const middle = WIDTH >> 1;
  for (let i = 0; i < FULL_HEALTH; i++) canvas.fillRect(6 + i * 12, 5, 10, 8, i < player.health ? RED : SLATE);
  canvas.text("FOES", WIDTH - 46, 5, WHITE);
  canvas.number(fight.standing, WIDTH - 6, 5, GOLD, 1, Align.Right, 2);
  if (sinceEnd > 0) {
    canvas.fillRect(0, 56, WIDTH, 40, INK);
    canvas.text(player.health > 0 ? "THE YARD IS YOURS" : "KNOCKED OUT", middle, 62, GOLD, 2, Align.Center);
    if (sinceEnd === 75) canvas.text("A fights again", middle, 83, WHITE, 1, Align.Center);
    return;
  }
  canvas.text("WAVE", middle - 18, 5, WHITE);
  canvas.number(fight.wave + 1, middle + 12, 5, GOLD);
  if (fight.waiting === WAVES[fight.wave]) {
    canvas.text(fight.wave === 0 ? "A fires, B rolls" : "Here come more", middle, 60, INK, 2, Align.Center);
  }
}

export function draw(canvas: Canvas): void {
  // A narrow screen follows the player.
  canvas.origin(-Math.min(Math.max(Math.floor(player.body.x) - (WIDTH >> 1), 0), YARD_WIDTH - WIDTH), 0);
  canvas.blit(wall, 0, 0);
  canvas.tilemap(floor, 0, wall.height);
  view.drawAll(canvas, bodies);
  for (const bullet of bullets) {
    if (!bullet.flying) continue;
    const y = bullet.y - BULLET_ROWS;
    canvas.thickLine(
      bullet.x - bullet.dx,
      y - bullet.dy,
      bullet.x,
      y,
      bullet.hostile ? 5 : 3,
      bullet.hostile ? RED : WHITE,
    );
  }
  canvas.origin(0, 0);
  drawHud(canvas);
}
