// A whole lap of Highway in 350 frames, in its heaviest traffic, with its music and engine playing.
import { type Canvas, playMusic } from "stripline";
import { drawDistance, drawSpeed, drawTime } from "../../games/highway/hud";
import { journey } from "../../games/highway/journey";
import { raceMusic } from "../../games/highway/music.bake";
import { player } from "../../games/highway/player";
import { addTraffic, updateTraffic } from "../../games/highway/traffic";
import { drawView } from "../../games/highway/view";
import { updateWeather } from "../../games/highway/weather";

const SEGMENTS_PER_UPDATE = 24;

journey.restart();
player.reset(260);
addTraffic(12, 5);
playMusic(raceMusic);

export function update(): void {
  journey.advance(SEGMENTS_PER_UPDATE);
  updateTraffic(1.3);
  updateWeather();
  player.soundEngine();
}

export function draw(canvas: Canvas): void {
  drawView(canvas);
  drawTime(canvas, 42, false);
  drawDistance(canvas, journey.segments, journey.progress);
  drawSpeed(canvas, 260, 0.6);
}
