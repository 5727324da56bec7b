// Reach each checkpoint before the time runs out. Left and Right steer, A accelerates, B brakes and X pauses.
import {
  Button,
  type Canvas,
  HEIGHT,
  justPressed,
  loadSave,
  loopSound,
  pauseMusic,
  playMusic,
  playSound,
  playTune,
  pressed,
  randomSeed,
  resumeMusic,
  stopMusic,
  stopSound,
  writeSave,
} from "stripline";
import {
  Banner,
  drawBanner,
  drawCaption,
  drawCountdown,
  drawDistance,
  drawHint,
  drawInstructions,
  drawRecord,
  drawSmallDashboard,
  drawSmallResult,
  drawSmallTitle,
  drawSpeed,
  drawTime,
  SMALL,
  WHITE,
  YELLOW,
} from "./hud";
import { journey } from "./journey";
import { gameOverMusic, raceMusic, recordMusic, titleMusic } from "./music.bake";
import { FIRST_TOP_SPEED, player, SEGMENT_SPEED } from "./player";
import { beep, checkpointTune, engine } from "./sounds.bake";
import { addTraffic, clearTraffic, updateTraffic } from "./traffic";
import { drawView } from "./view";
import { updateWeather } from "./weather";
import { course } from "./world.bake";

export const fps = 50;

const START_SECONDS = 42;
/** What each checkpoint adds. The last holds from then on, and is not quite enough. */
const EXTRA_SECONDS = [31, 30, 29, 28, 28, 27, 26, 25, 23, 20, 17];
const LAST_TOP_SPEED = 420;
const SAVE_VERSION = 1;

enum Phase {
  Title,
  Countdown,
  Race,
  GameOver,
}

let phase = Phase.Title;
/** Updates since the phase began. */
let age = 0;
let updatesLeft = 0;
let checkpoints = 0;
/** When the last checkpoint was passed, on the clock of `age`. */
let checkpointAge = 0;
let newRecord = false;
let paused = false;
/** The longest drive, in metres. */
const best = new Int32Array(1);

loadSave(SAVE_VERSION, best);
course.boost = 1.6;
journey.restart();
journey.advance(30);
player.reset(170);
playMusic(titleMusic);

function enter(next: Phase): void {
  phase = next;
  age = 0;
}

function metres(): number {
  return Math.floor((journey.segments * 6) / 5);
}

function startCountdown(): void {
  // The moment of the key press is the only chance there is.
  randomSeed(age);
  enter(Phase.Countdown);
  stopMusic({ fadeMs: 800 });
  journey.restart();
  player.reset(0);
  clearTraffic();
  updatesLeft = START_SECONDS * fps;
  checkpoints = 0;
}

function countDown(): void {
  loopSound(engine, { pitch: pressed(Button.A) ? 2.4 : 1 });
  if (age === 3 * fps) {
    playSound(beep, { pitch: 2 });
    playMusic(raceMusic);
    addTraffic(8, 120);
    enter(Phase.Race);
  } else if (age % fps === 1) {
    playSound(beep);
  }
}

function passCheckpoint(): void {
  const extra = EXTRA_SECONDS[Math.min(checkpoints, EXTRA_SECONDS.length - 1)];
  updatesLeft = Math.min(updatesLeft + extra * fps, 99 * fps);
  checkpoints++;
  checkpointAge = age;
  player.topSpeed = Math.min(FIRST_TOP_SPEED + checkpoints * 20, LAST_TOP_SPEED);
  addTraffic(1);
  playTune(checkpointTune);
}

function endRace(): void {
  enter(Phase.GameOver);
  newRecord = metres() > best[0];
  stopSound();
  if (newRecord) {
    best[0] = metres();
    writeSave(SAVE_VERSION, best);
  }
  playMusic(newRecord ? recordMusic : gameOverMusic, { loop: false });
}

/** Out of time, the car still rolls, and may yet reach the checkpoint. */
function race(): void {
  player.drive(journey.scene.limit, updatesLeft > 0);
  player.soundEngine();
  const distance = player.speed / SEGMENT_SPEED;
  if (journey.advance(distance)) passCheckpoint();
  updateTraffic(distance);
  if (updatesLeft > 0) {
    updatesLeft--;
    if (updatesLeft <= 5 * fps && updatesLeft % fps === 0) playSound(beep, { pitch: 3, gain: 0.7 });
  } else if (player.speed === 0) {
    endRace();
  }
}

export function update(): void {
  if ((phase === Phase.Countdown || phase === Phase.Race) && justPressed(Button.X | Button.Y)) {
    paused = !paused;
    stopSound();
    if (paused) pauseMusic();
    else resumeMusic();
  }
  if (paused) return;
  age++;
  switch (phase) {
    case Phase.Title:
      player.cruise();
      journey.advance(player.speed / SEGMENT_SPEED);
      if (justPressed(Button.A)) startCountdown();
      break;
    case Phase.Countdown:
      countDown();
      break;
    case Phase.Race:
      race();
      break;
    case Phase.GameOver:
      if (age > fps && justPressed(Button.A)) startCountdown();
      break;
  }
  player.aimCamera();
  updateWeather();
}

function drawDashboard(canvas: Canvas): void {
  const seconds = Math.floor((updatesLeft + fps - 1) / fps);
  if (SMALL) {
    drawSmallDashboard(canvas, seconds, metres(), Math.floor(player.speed), journey.progress);
    return;
  }
  drawTime(canvas, seconds, updatesLeft < 10 * fps && updatesLeft % fps < fps / 2);
  drawDistance(canvas, metres(), journey.progress);
  drawSpeed(canvas, Math.floor(player.speed), player.speed / LAST_TOP_SPEED);
}

export function draw(canvas: Canvas): void {
  drawView(canvas);
  if (phase !== Phase.Title) drawDashboard(canvas);

  const high = SMALL ? 50 : Math.floor(HEIGHT * 0.33);
  switch (phase) {
    case Phase.Title:
      if (SMALL) {
        drawSmallTitle(canvas, best[0], age % fps < 35);
        break;
      }
      drawBanner(canvas, Banner.Logo, high - 8);
      if (best[0] > 0) drawRecord(canvas, "BEST", best[0], high + 4);
      if (age % fps < 35) drawCaption(canvas, "PRESS A", high + 36, WHITE);
      drawInstructions(canvas, high + 62);
      break;
    case Phase.Countdown:
      if (!paused) drawCountdown(canvas, 3 - Math.floor(age / fps));
      break;
    case Phase.Race:
      if (paused) break;
      if (age < fps) drawCountdown(canvas, 0);
      else if (updatesLeft === 0) drawCaption(canvas, "TIME UP", high + 28, YELLOW);
      if (checkpoints > 0 && age < checkpointAge + 2 * fps) {
        if (age & 12) drawBanner(canvas, Banner.ExtraTime, high - 8);
        drawCaption(canvas, journey.scene.name, high, WHITE);
      }
      break;
    case Phase.GameOver:
      if (SMALL) {
        drawSmallResult(canvas, metres(), best[0], age >= fps);
        break;
      }
      drawBanner(canvas, Banner.GameOver, high + 4);
      drawRecord(canvas, "DISTANCE", metres(), high + 16);
      if (newRecord) drawCaption(canvas, "NEW RECORD", high + 44, age & 8 ? YELLOW : WHITE);
      else drawRecord(canvas, "BEST", best[0], high + 44);
      if (age >= fps) drawHint(canvas, "PRESS A TO DRIVE AGAIN", high + 74);
      break;
  }
  if (paused) {
    drawCaption(canvas, "PAUSE", high + 28, YELLOW);
    drawHint(canvas, "PRESS X TO GO ON", high + 56);
  }
}
