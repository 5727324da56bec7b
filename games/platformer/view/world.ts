import { type Canvas, dither, easeInOut, easeOut, Flip, flash, HEIGHT, lerp, translucent, WIDTH } from "stripline";
import { feather, foeArt, foxArt, moon, owlArt, propFrames } from "../art.bake";
import { type Foe, foes, Moth } from "../foes";
import { fox } from "../fox";
import { banner, opening, owl, Phase, phase, shutting } from "../game";
import { Move, type Owl } from "../owl";
import { props } from "../props";
import { camera, freeze, stage } from "../stage";
import { effects } from "./effects";
import { INK, WHITE } from "./style";

const HORIZON = (HEIGHT * 3) >> 2;

function drawFoe(canvas: Canvas, foe: Foe): void {
  const { frame } = foe.animator;
  const facing = foe.facing < 0 ? Flip.X : 0;
  if (!foe.isBeaten) canvas.blit(foeArt.bitmap, foe.centerX, foe.bottom + 1, frame, facing);
  else if (!(foe instanceof Moth)) canvas.blit(foeArt.bitmap, foe.centerX, foe.y, frame, facing | Flip.Y);
  else if (foe.away.running && foe.away.progress > 0.75)
    canvas.blit(foeArt.bitmap, foe.centerX, foe.bottom + 1, frame, dither(0.5));
}

function drawOwl(canvas: Canvas, boss: Owl): void {
  const floor = stage.level.objects.start[0];
  const isAiming = boss.move === Move.Aim || boss.move === Move.Dive;
  canvas.fillEllipse(boss.centerX, floor.y + floor.height + 2, isAiming ? 22 : 14, 2, translucent(INK, 0.7));
  const style = boss.move === Move.Flee && stage.tick & 4 ? flash(WHITE) : 0;
  canvas.blit(owlArt.bitmap, boss.centerX, boss.bottom + 1, boss.animator.frame, style);
  for (const each of boss.feathers) if (each.y < stage.level.height) canvas.blit(feather, each.centerX, each.centerY);
}

function drawFox(canvas: Canvas): void {
  const blinks = fox.shielded.running && !freeze.running && !shutting.running && (stage.tick & 6) === 0;
  if (fox.hearts === 0 || blinks) return;
  canvas.blit(foxArt.bitmap, fox.centerX, fox.bottom, fox.animator.frame, fox.facing < 0 ? Flip.X : 0);
}

export function drawWorld(canvas: Canvas): void {
  const { level } = stage;
  canvas.gradient(0, 0, WIDTH, HORIZON, { top: level.properties.zenith, bottom: level.properties.horizon });
  canvas.fillRect(0, HORIZON, WIDTH, HEIGHT - HORIZON, level.properties.horizon);
  level.groups.backdrop.draw(canvas, -camera.x, -camera.y);
  if (phase === Phase.Won) canvas.blit(moon, WIDTH / 2, lerp(HEIGHT + 28, HEIGHT / 6, easeOut(banner.progress)));
  level.draw(canvas, -camera.x, -camera.y, { from: level.layers.scenery });

  canvas.origin(-camera.x, -camera.y);
  for (const prop of props) {
    const shudder = prop.timer.running ? (stage.tick & 2) - 1 : 0;
    if (camera.sees(prop, 24)) canvas.blit(propFrames[prop.animator.frame], prop.centerX + shudder, prop.bottom);
  }
  for (const foe of foes) if (camera.sees(foe, 8)) drawFoe(canvas, foe);
  if (owl) drawOwl(canvas, owl);
  drawFox(canvas);
  for (const effect of effects) effect.draw(canvas);
  const iris = shutting.running ? 1 - shutting.progress : opening.progress;
  if (iris < 1) canvas.iris(fox.centerX, fox.centerY, easeInOut(iris) * (WIDTH + 40), INK);
  canvas.origin(0, 0);
}
