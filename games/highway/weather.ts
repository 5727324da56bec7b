// Petals, dust, leaves, rain and fireworks. Each is placed by its number, the time and the distance, so none is stored.
import { type Canvas, WIDTH } from "stripline";
import { journey } from "./journey";
import { bursts } from "./sprites.bake";
import { course, specks } from "./world.bake";

/** The specks fill a box in front of the camera, of this many steps each way, and wrap round inside it. */
const BOX = 256;
const STEPS_PER_SEGMENT = 5;
/** The share of a scene over which its weather sets in, and dies away. */
const ONSET = 0.1;
const BURST_UPDATES = 64;
const BURST_RADIUS = 16;

let age = 0;

export function updateWeather(): void {
  age = (age + 1) % (BOX * 8);
}

/** From 0 at each end of a scene to 1. */
function strength(): number {
  return Math.min(journey.progress, 1 - journey.progress, ONSET) / ONSET;
}

export function drawFireworks(canvas: Canvas): void {
  const count = journey.scene.weather.fireworks * strength();
  for (let i = 0; i < count; i++) {
    const time = age + i * 17;
    const rocket = Math.floor(time / BURST_UPDATES) * 5 + i;
    const life = (time % BURST_UPDATES) / BURST_UPDATES;
    const scale = (Math.sqrt(life) * WIDTH) / 200;
    const y = course.horizon * (0.3 + (rocket % 3) * 0.12 + life * life * 0.06);
    bursts.draw(canvas, i, (rocket * 83) % WIDTH, y + BURST_RADIUS * scale, { scale, opacity: 3 - life * 3 });
  }
}

export function drawWeather(canvas: Canvas): void {
  const { first, kinds, count, fall, flutters } = journey.scene.weather;
  const shown = count * strength();
  const travelled = course.segment * STEPS_PER_SEGMENT + Math.floor(course.fraction * STEPS_PER_SEGMENT);
  for (let i = 0; i < shown; i++) {
    const across = ((i * 97 + age) % BOX) - BOX / 2;
    const down = ((i * i * 53 + age * fall) % BOX) - BOX * 0.7;
    const depth = BOX + 40 - ((i * 157 + travelled) % BOX);
    const scale = (WIDTH * 0.45) / depth;
    const [x, y] = [WIDTH / 2 + across * scale * 1.5, course.horizon + down * scale];
    specks.draw(canvas, first + (i % kinds), x, y, { scale: flutters && (age + i * 3) & 8 ? -scale : scale });
  }
}
