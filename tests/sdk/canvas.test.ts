import { expect, test } from "vitest";
import { build } from "../../cli/node.ts";
import { writeGame } from "../support/game.ts";

test("invert gives the negative of what was drawn before it, inside the clip", async () => {
  const main = `import type { Canvas } from "stripline";
    export function draw(canvas: Canvas): void {
      canvas.clear(0x1234);
      canvas.clip(1, 0, 2, 1);
      canvas.invert();
      canvas.pixel(2, 0, 7);
    }`;
  const run = await (await build(writeGame({ "main.ts": main }))).start();
  run.step();
  expect([0, 1, 2, 3].map((x) => run.pixel(x, 0))).toEqual([0x1234, 0xedcb, 7, 0x1234]);
});
