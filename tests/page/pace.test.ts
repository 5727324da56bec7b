import { expect, test } from "vitest";
import { Pace } from "../../sim/page/pace.ts";

test.each([24, 30, 50, 59.94, 60, 75, 144, 240])("a monitor at %d Hz runs 50 frames a second", (hz) => {
  const pace = new Pace();
  let frames = 0;
  for (let refresh = 0; refresh <= 100 * hz; refresh++) frames += pace.framesDue((refresh * 1000) / hz, 50);
  expect(frames).toBe(5000);
});

test("a monitor at the game's own rate shows every frame once, despite jitter", () => {
  const pace = new Pace();
  const due = Array.from({ length: 500 }, (_, i) => pace.framesDue(i * 20 + 2 * Math.sin(i), 50));
  expect(new Set(due.slice(1))).toEqual(new Set([1]));
});

test("the game does not race to catch up after a hidden tab", () => {
  const pace = new Pace();
  pace.framesDue(0, 50);
  expect(pace.framesDue(60_000, 50)).toBe(5);
});
