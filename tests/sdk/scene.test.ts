import { expect, test } from "vitest";
import { build } from "../../cli/node.ts";
import { writeGame } from "../support/game.ts";

const MAIN = `import { Bitmap, type Canvas, CanvasLayer, Format, OffscreenCanvas, Palette, Scene, SpritePool, StripDraw } from "stripline";
import { Tilemap, TilemapLayer, Triangles } from "stripline";
const dots = new Bitmap(Uint8Array.of(2, 3), Format.Pal8, 1, 1, 2, new Palette(Uint16Array.of(0, 1, 2, 3)));
const scene = new Scene(1, { top: 1 });
scene.add(new TilemapLayer(new Tilemap(dots, 1, 3, Uint8Array.of(1, 1, 0)), 1, 0));
const pool = new SpritePool(scene, dots, 2);
const first = pool.spawn(2.5, 1);
console.log(pool.spawn(3, 2) !== undefined, pool.spawn(0, 0)?.x);
const patch = scene.add(new CanvasLayer(new OffscreenCanvas(1, 1), 4, 1));
patch.canvas.clear(4);
scene.add(new Triangles(Int16Array.of(5, 1, 5, 2, 5, 2), Uint16Array.of(5))).count = 1;
const strip = (view: Canvas, x: number, y: number, width: number, height: number) => {
  console.log(x, y, width, height);
  view.clear(6);
  view.pixel(0, 0, 7);
};
scene.add(new StripDraw(strip, 6, 0, 2, 2), true);
let frame = 0;
export function draw(canvas: Canvas): void {
  if (++frame === 2 && first) {
    scene.setView(1, 0);
    scene.remove(patch);
    pool.free(first);
  }
  scene.draw(canvas);
}`;

test("a scene draws its layers in order, with a view, a band, a fixed layer and a pool", async () => {
  const game = await build(writeGame({ "main.ts": MAIN }));
  const corner = (run) =>
    [0, 1, 2].map((y) =>
      run
        .picture()
        .pixels.subarray(y * 320, y * 320 + 9)
        .join(""),
    );
  const [first, second] = await Promise.all([game.play("1"), game.play("2")]);
  expect(corner(first)).toEqual(["000000760", "132145661", "121215111"]);
  expect(corner(second)).toEqual(["000000760", "311151661", "212151111"]);
  expect(second.log).toEqual(["true undefined", "6 0 2 2", "6 0 2 2"]);
});
