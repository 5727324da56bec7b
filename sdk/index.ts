/** What a game imports as "stripline". */

export { Billboard, Billboards } from "./billboards.ts";
export { Bitmap, Format } from "./bitmap.ts";
export { Button } from "./buttons.ts";
export { Camera3D, type Mesh } from "./camera3d.ts";
export { Align, Canvas, OffscreenCanvas, screen } from "./canvas.ts";
export { mixColors, rgb565, translucent } from "./color.ts";
export { Cutouts, Parallax } from "./cutouts.ts";
export {
  justPressed,
  loadSave,
  pressed,
  project,
  randomFix,
  randomInt,
  randomSeed,
  raycast,
  repeated,
  roadEdges,
  writeSave,
} from "./engine.generated.ts";
export { AssetGroups } from "./groups.ts";
export { type fix, fromQ16, HEIGHT, type int, toQ16, WIDTH } from "./intrinsics.ts";
export { IsoItems, IsoView } from "./iso.ts";
export { type Area, CanvasLayer, Layer, Sprite, StripDraw, TilemapLayer, Triangles } from "./layers.ts";
export { LevelCamera, type SpritePlace } from "./level-camera.ts";
export { Mode7Camera, type Mode7Options } from "./mode7.ts";
export { Palette } from "./palette.ts";
export { Raycaster, type RaycasterOptions } from "./raycaster.ts";
export { Road } from "./road.ts";
export { type Bands, Scene, SpritePool } from "./scene.ts";
export { type Animation, type Figure, Skeleton, SkeletonView } from "./skeleton.ts";
export { hum, playTune, stopSound, sweep, type Tune, tone } from "./sound.ts";
export { dither, Flip, fade, flash, shadow, tint } from "./style.ts";
export { Tilemap } from "./tilemap.ts";
export { Track } from "./track.ts";
