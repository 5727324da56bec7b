// What a player who goes wrong is shown, and how they get back.
import { beforeEach, describe, expect, test } from "vitest";
import { rgb565 } from "../../sdk/bake/color.ts";
import { LARGE } from "../support/large.ts";
import { Player, recordingOf } from "./player.ts";

beforeEach(({ skip }) => skip(!LARGE, "make large runs these"));

const countOf = (player, color) => player.session.picture().pixels.filter((pixel) => pixel === color).length;

/** The largest share of the view, from row `top` down, that billboards cover in one frame out of `every`. */
function mostBillboards(player, recording, every, top) {
  const { session } = player;
  const grid = Array.from({ length: 48 }, (_, i) => [20 + (i % 8) * 40, 20 + (i >> 3) * 40]).filter(([, y]) => y > top);
  let most = 0;
  player.play(recording, () => {
    if (session.frame % every !== 0) return;
    const covered = grid.filter(([x, y]) => /billboard/i.test(session.painterAt(x, y)?.call));
    most = Math.max(most, covered.length / grid.length);
  });
  return most;
}

test.each([
  ["arena", "KNOCKED OUT", "Press A to fight again"],
  ["dungeon", "YOU DIED", "Press A to play again"],
  ["starfighter", "SHOT DOWN", "Press A to fly again"],
])("%s is lost by doing nothing, and starts again", async (game, loss, again) => {
  const player = (await Player.start(game)).play("1 a");
  expect(player.reaches(again, "100", 3000)).toBe(true);
  expect(player.sees(loss)).toBe(true);
  expect(player.play("1 a; 50").sees(loss)).toBe(false);
});

describe("kart", () => {
  const racing = async () => (await Player.start("kart")).play("1 a; 150; 60 a");

  test.each([
    ["right", "<<<"],
    ["left", ">>>"],
  ])("points the way back from the %s, and then tows the kart to the road", async (side, chevrons) => {
    const player = (await racing()).play(`20 a ${side}`);
    expect(player.reaches("OFF ROAD", "2 a", 100)).toBe(true);
    expect(player.sees(chevrons)).toBe(true);
    expect(player.reaches("TOWED BACK", "5 a", 100)).toBe(true);
    const warnings = ["TOWED BACK", "OFF ROAD", "WRONG WAY"];
    expect(player.play("60 a").misses(...warnings)).toEqual(warnings);
  });

  test("is finished by a player who never steers", async () => {
    expect((await racing()).reaches("Press A to race again", "500 a", 10000)).toBe(true);
  });

  test("warns a kart that faces the wrong way, even at rest, and turns it round", async () => {
    const player = (await racing()).play("60 b");
    expect(player.reaches("WRONG WAY", "30 b left; 20 a right", 400)).toBe(true);
    expect(player.play("60").sees("WRONG WAY")).toBe(true);
    expect(player.play("130").sees("WRONG WAY")).toBe(false);
  });

  test.each([
    ["a tree on the left", "60 a; 30 a left; 200 b", 10, 0],
    ["a tree on the right", "20 a; 30 a right; 200 b", 10, 0],
    ["the gantry", "100 a", 2, 120],
  ])("keeps %s from filling the view", async (_, recording, every, top) => {
    const most = mostBillboards((await Player.start("kart")).play("1 a; 150"), recording, every, top);
    expect(most).toBeGreaterThan(0.1);
    expect(most).toBeLessThan(0.65);
  });
});

describe("dungeon", () => {
  const GOLD = rgb565(255, 216, 96);
  /** The columns of the arrow's pixels, from the middle of the screen. Its head holds the most of them. */
  function arrow({ session }) {
    const { width, pixels } = session.picture();
    return Array.from(pixels.subarray(0, 40 * width)).flatMap((pixel, i) =>
      pixel === GOLD ? [(i % width) - width / 2] : [],
    );
  }
  const lean = (player) => Math.sign(arrow(player).reduce((sum, x) => sum + x, 0));

  test("points the way for a player who gets no nearer", async () => {
    const player = (await Player.start("dungeon")).play("1 a; 300");
    expect(arrow(player)).toEqual([]);
    // The way lies to the east, and the player starts facing a little north of that.
    expect(lean(player.play("90; 20 left"))).toBe(1);
    expect(lean(player.play("60 right"))).toBe(-1);
  });

  test("keeps a brazier from filling the view", async () => {
    const player = (await Player.start("dungeon")).play("1 a; 22 right");
    const FULL_RED = rgb565(224, 0, 0);
    let most = 0;
    player.play("60 up", () => {
      const { pixels } = player.session.picture();
      most = Math.max(most, pixels.filter((pixel) => (pixel & FULL_RED) === FULL_RED).length / pixels.length);
    });
    expect(most, "the share of the screen that is flame").toBeGreaterThan(0.03);
    expect(most).toBeLessThan(0.2);
  });
});

test.each([
  ["road", "left", "OFF ROAD >>", "right"],
  ["road", "right", "<< OFF ROAD", "left"],
  ["rally", "left", "OFF ROAD >>", "right"],
  ["rally", "right", "<< OFF ROAD", "left"],
])("%s points the way back from the %s", async (game, side, hint, back) => {
  const player = (await Player.start(game)).play("1 a");
  expect(player.reaches(hint, `10 ${side}`, 200)).toBe(true);
  expect(player.play(`25 ${back}`).sees("OFF ROAD")).toBe(false);
});

test("voxel's advice leads back to a balloon that was left behind", async () => {
  const player = (await Player.start("voxel")).play("1 a; 94 a right");
  const advice = { "<< LEFT": "left", "RIGHT >>": "right", CLIMB: "up", DIVE: "down" };
  const popped = () => player.session.tone.volume > 0;
  expect(player.sees("<< LEFT")).toBe(true);
  while (!popped() && player.session.frame < 800) {
    player.play(`6 a ${Object.entries(advice).find(([text]) => player.sees(text))?.[1] ?? ""}`);
  }
  expect(popped()).toBe(true);
});

test("a crash in rally shows as fire, for a while", async () => {
  const player = await Player.start("rally");
  const FIRE = rgb565(255, 144, 32);
  expect(countOf(player.play("1 a; 10"), FIRE)).toBe(0);
  expect(player.reaches("lives 2", "10 a", 1000)).toBe(true);
  expect(player.sees("CRASH!")).toBe(true);
  expect(countOf(player, FIRE)).toBeGreaterThan(300);
  expect(countOf(player.play("45"), FIRE)).toBe(0);
});

describe("starfighter", () => {
  test("shatters a spire that it hits, which leaves the view clear", async () => {
    const SUN = rgb565(255, 248, 208);
    const player = (await Player.start("starfighter")).play("1 a; 150; 20 left; 39");
    const eclipsed = countOf(player, SUN);
    expect(countOf(player.play("6"), SUN)).toBeGreaterThan(Math.max(eclipsed * 2, 800));
  });

  test("has 500 triangles or more in every frame", async () => {
    let triangles = 0;
    let fewest = Number.POSITIVE_INFINITY;
    const tap = (calls) => ({
      ...calls,
      meshDraw(...values) {
        const count = calls.meshDraw(...values);
        triangles += count;
        return count;
      },
    });
    (await Player.start("starfighter", "picopad", { tap })).play(recordingOf("starfighter"), () => {
      fewest = Math.min(fewest, triangles);
      triangles = 0;
    });
    expect(fewest).toBeGreaterThanOrEqual(500);
  });
});
