// Gather every gem on four islands. The pad walks and pushes crates, and A starts the island again.
import {
  Align,
  Button,
  type Canvas,
  Flip,
  HEIGHT,
  IsoView,
  type int,
  justPressed,
  playTune,
  pressed,
  rgb565,
  Scene,
  Sprite,
  StripDraw,
  WIDTH,
} from "stripline";
import { cloud, GEM, HALF, ROBOT_BACK, ROBOT_FRONT, sheet, solved } from "./art.bake";
import { island, items, load, MOVE_FRAMES, robot, slide, spinGems, step } from "./island";
import { levels, SIZE } from "./levels.bake";

const WHITE = rgb565(255, 255, 255);
const INK = rgb565(40, 48, 80);
const HIGH_SKY = rgb565(88, 128, 216);
const LOW_SKY = rgb565(255, 216, 208);
const ARRIVAL_FRAMES = 20;
const CHEER_FRAMES = 50;
const ORIGIN_ROW = ((HEIGHT - SIZE * HALF) >> 1) + 36;

const view = new IsoView(WIDTH >> 1, ORIGIN_ROW, HALF);
const scene = new Scene();
scene.add(new StripDraw((canvas) => canvas.gradient(0, 0, WIDTH, HEIGHT, HIGH_SKY, LOW_SKY), 0, 0, WIDTH, HEIGHT));
const clouds = [new Sprite(cloud, 16, 52), new Sprite(cloud, WIDTH - 70, 76), new Sprite(cloud, 0, 190)];
for (const sprite of clouds) scene.add(sprite);
scene.add(new StripDraw((canvas) => view.draw(canvas, items), 0, 0, WIDTH, HEIGHT));

let clock = 0;
/** Each counts down the frames of an animation. */
let arriving = ARRIVAL_FRAMES;
let moving = 0;
let cheering = 0;
let totalMoves = 0;
let finished = false;
load(0);

function visit(number: int): void {
  load(number);
  arriving = ARRIVAL_FRAMES;
}

function walk(dx: int, dy: int): void {
  items.setFrame(robot.item, dx + dy > 0 ? ROBOT_FRONT : ROBOT_BACK, dx > dy ? Flip.None : Flip.X);
  if (step(dx, dy)) moving = MOVE_FRAMES;
}

function leave(): void {
  totalMoves += island.moves;
  if (island.number + 1 < levels.length) visit(island.number + 1);
  else finished = true;
}

export function update(): void {
  clock = (clock + 1) % 24;
  spinGems(Math.floor(clock / 6));
  for (const sprite of clouds) sprite.x = sprite.x > WIDTH ? -cloud.width : sprite.x + sprite.y / 800;
  if (arriving > 0) {
    arriving--;
    view.setOrigin(WIDTH >> 1, ORIGIN_ROW + (arriving * arriving) / 2);
  } else if (moving > 0) {
    slide(1 - --moving / MOVE_FRAMES);
    if (island.gemsLeft > 0) return;
    cheering = CHEER_FRAMES;
    playTune(solved);
  } else if (cheering > 0) {
    if (--cheering === 0) leave();
  } else if (justPressed(Button.A)) {
    if (finished) totalMoves = 0;
    visit(finished ? 0 : island.number);
    finished = false;
  } else if (!finished) {
    if (pressed(Button.Right)) walk(1, 0);
    else if (pressed(Button.Left)) walk(-1, 0);
    else if (pressed(Button.Down)) walk(0, 1);
    else if (pressed(Button.Up)) walk(0, -1);
  }
}

function drawBanner(canvas: Canvas, title: string, moves: int): void {
  canvas.fillRect(0, HEIGHT - 40, WIDTH, 40, INK);
  canvas.text(title, WIDTH >> 1, HEIGHT - 34, WHITE, 2, Align.Center);
  canvas.number(moves, (WIDTH >> 1) - 12, HEIGHT - 13, LOW_SKY, 1, Align.Right);
  canvas.text("moves", (WIDTH >> 1) - 6, HEIGHT - 13, LOW_SKY);
}

export function draw(canvas: Canvas): void {
  scene.draw(canvas);
  canvas.text("ISLAND", 8, 8, WHITE);
  canvas.number(island.number + 1, 48, 8, WHITE);
  canvas.text("A restarts", 8, 20, LOW_SKY);
  for (let i = 0; i < island.gemsLeft; i++) canvas.blit(sheet, WIDTH - 16 - i * HALF, 32, GEM + 2);
  canvas.text(levels[island.number].hint, WIDTH >> 1, HEIGHT - 10, INK, 1, Align.Center);
  if (cheering > 0) drawBanner(canvas, "SOLVED", island.moves);
  if (finished) drawBanner(canvas, "ALL GEMS FOUND", totalMoves);
}
