import type { Canvas } from "stripline";
import { journey } from "./journey";
import { player } from "./player";
import { showTraffic } from "./traffic";
import { drawFireworks, drawWeather } from "./weather";
import { course } from "./world.bake";

/** All that lies behind the dashboard, from far to near. */
export function drawView(canvas: Canvas): void {
  journey.drawSky(canvas);
  drawFireworks(canvas);
  journey.showGround();
  showTraffic();
  course.draw(canvas);
  player.draw(canvas);
  drawWeather(canvas);
}
