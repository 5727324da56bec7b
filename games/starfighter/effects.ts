// Shadows, flames and explosions. Each follows from the age of its thing, so none is stored.
import { type Canvas, type fix, type int, rgb565, translucent } from "stripline";
import { INK, WHITE } from "./colors";
import { BURST_FRAMES } from "./flight";
import { burst, wreckage } from "./models.bake";
import { camera } from "./scenery";

const SHADOW = translucent(INK, 0.35);
/** From hot to cold. */
const FIRE = [WHITE, rgb565(255, 240, 128), rgb565(255, 184, 48), rgb565(248, 104, 32), rgb565(152, 48, 56), INK];
const PIECES = 8;

export function drawShadow(canvas: Canvas, x: fix, z: fix, radius: fix): void {
  const ground = camera.project(x, 0, z);
  if (ground) canvas.fillEllipse(ground.x, ground.y, ground.scale * radius, ground.scale * radius * 0.3, SHADOW);
}

/** A ball of light. One that is about to pass the camera is left out, or it would fill the screen. */
export function drawGlow(canvas: Canvas, x: fix, y: fix, z: fix, radius: fix, paint: int): void {
  const at = camera.project(x, y, z);
  if (at && at.depth > radius * 5) canvas.fillCircle(at.x, at.y, at.scale * radius, paint);
}

/** Paints the fireballs now, and queues the sparks and the wreckage with the other meshes. */
export function explosion(canvas: Canvas, x: fix, y: fix, z: fix, age: int, size: fix): void {
  const life = age / BURST_FRAMES;
  const spread = Math.sqrt(life) * size;
  for (let i = 0; i < PIECES; i++) {
    const [dx, dy] = [Math.cos(i * 2.4) * spread, Math.sin(i * 2.4) * spread];
    // The outer balls are cooler, and are painted first.
    const out = 1 - i / PIECES;
    const color = FIRE[Math.floor((life * 0.65 + out * 0.34) * FIRE.length)];
    drawGlow(canvas, x + dx * out * 1.6, y + dy * out * 1.3 + life, z, size * (0.3 + life * 2) * (1 - life), color);
    const far = 2.5 + (i % 3);
    camera.add(wreckage, x + dx * far, y + dy * far - life * life * 4, z, {
      pitch: i + age / 4,
      roll: age / 3,
      scale: size * (1 - life * life),
    });
  }
  if (life < 0.6) camera.add(burst, x, y, z, { roll: x + life, scale: 1 + spread * 5 });
}
