import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Estimator } from "../../emulator/budget/estimator.ts";
import { frameMs } from "../../sim/page/cost.ts";
import { bareImage } from "../../toolchain/bare-image.ts";
import { engineFile } from "../../toolchain/desktop/paths.ts";
import { buildFor } from "../../toolchain/index.ts";
import { writeGame } from "../support/game.ts";

const MAIN = `import { Button, type Canvas, pressed } from "stripline";
let x = 0;
let sum = 0;
export function update(): void {
  if (pressed(Button.Right)) x++;
  if (pressed(Button.A)) for (let i = 0; i < 1000; i++) sum = (sum + i) & 255;
}
export function draw(canvas: Canvas): void {
  canvas.clear(31);
  canvas.fillRect(x, 8, 10, 24, 1 + (sum >> 8));
}`;
const [RIGHT, A] = [8, 16];

// A turn of the loop takes a board 600 to 1,200 cycles as bytecode, and 5 to 12 as machine code.
test.each([
  ["bytecode", 4.8, 9.6],
  ["thumb", 0.04, 0.096],
])(
  "the estimate for %s follows the strips that change and the code that runs, at any frame",
  async (target, least, most) => {
    const cartridge = await buildFor(writeGame({ "main.ts": MAIN }), { target });
    const machine = bareImage(cartridge);
    const estimator = await Estimator.start({ cartridge, machine, engine: readFileSync(engineFile), wireMs: 30 });
    const buttons = [...Array(99).fill(RIGHT), 0, RIGHT, A];
    const [first, still, moving, busy] = [1, 100, 101, 102].map((frame) => estimator.measure(frame, buttons));
    expect([first, still, moving].map(({ wire }) => wire)).toEqual([30, 0, 3]);
    expect(moving.drawing).toBeGreaterThan(still.drawing);
    expect(first.drawing).toBeGreaterThan(4 * moving.drawing);
    expect(busy.logic - still.logic).toBeGreaterThan(least);
    expect(busy.logic - still.logic).toBeLessThan(most);
  },
);

test.each([
  ["with time to spare", { logic: 5, drawing: 10, wire: 19 }, [20, 20]],
  ["behind a slow wire", { logic: 5, drawing: 10, wire: 39 }, [39, 39]],
  ["with time to draw every other frame", { logic: 10, drawing: 20, wire: 19 }, [40, 20]],
  ["with too much to draw for both cores", { logic: 10, drawing: 45, wire: 19 }, [85, 30]],
  ["too slow for its own rate", { logic: 30, drawing: 4, wire: 19 }, [124, 30]],
])("the frame time of a game %s, on one core and on two", (_, cost, ms) => {
  expect([1, 2].map((cores) => frameMs(cost, 50, cores))).toEqual(ms);
});
