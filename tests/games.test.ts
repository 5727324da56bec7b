// After a deliberate change to a game's pictures, this writes the hashes again:
//     npx vitest run tests/games.test.ts --update
// It leaves the outcomes below alone, so a recording that no longer plays its game still fails.

import { describe, expect, test } from "vitest";
import { formatHash } from "../sim/picture/picture.ts";
import { parseRecording } from "../sim/recording.ts";
import { bundledGames } from "../toolchain/find-game.ts";
import { measureRam } from "../toolchain/memory.ts";
import { built, Player, recordingOf } from "./games/player.ts";
import { LARGE } from "./support/large.ts";

const HASHES = 24;
const SPARE_RAM = 6 * 1024;

/** What each title says of the goal and the controls, how each recording ends, and how to play again. */
const GAMES = {
  arena: {
    title: ["Hold the yard against three waves", "walk", "aim and fire", "roll clear", "Press A"],
    outcome: ["THE YARD IS YOURS"],
    again: "Press A to fight again",
  },
  blocks: {
    title: ["Gather every gem on four islands", "Pad: walk and push   A: restart", "Press A"],
    outcome: ["ALL GEMS FOUND", "86"],
    again: "Press A to play again",
  },
  dungeon: {
    title: ["Find the key, and reach the portal", "Pad: walk and turn   A: throw fire", "Press A to enter"],
    outcome: ["ESCAPED!"],
    again: "Press A to play again",
  },
  forest: {
    title: ["Gather twenty wisps along the path", "Left, Right: lean   A: hurry", "Press A to set out"],
    outcome: ["ALL GATHERED", "16"],
    again: "Press A to walk again",
  },
  highway: {
    title: ["REACH EACH CHECKPOINT IN TIME", "LEFT, RIGHT: STEER", "A: GAS   B: BRAKE   X: PAUSE", "PRESS A"],
    outcome: ["DISTANCE", "NEW RECORD"],
    again: "PRESS A TO DRIVE AGAIN",
  },
  kart: {
    title: ["Beat five rivals over three laps", "Left, Right: steer  A: gas  B: brake", "Press A"],
    outcome: ["YOU WIN!", "66"],
    again: "Press A to race again",
  },
  platformer: {
    title: ["Win back the moon!", "Left, Right: run", "A: jump and spin", "X: pause", "Press A"],
    outcome: ["The moon is back!", "New best!"],
    again: "Press A to replay",
  },
  rally: {
    title: ["Pass all you can. You have 3 lives.", "Left, Right: steer   A: gas", "Press A to start"],
    outcome: ["GAME OVER", "passed 10"],
    again: "Press A to drive again",
  },
  road: {
    title: ["Drive 2 km as fast as you can", "Left, Right: steer  A: gas  B: brake", "Press A to start"],
    outcome: ["FINISH", "31"],
    again: "Press A to drive again",
  },
  starfighter: {
    title: ["Destroy the carrier. Rings mend you.", "Pad: steer   A: fire", "Press A"],
    outcome: ["CANYON CLEAR", "3950"],
    again: "Press A to fly again",
  },
  voxel: {
    title: ["Find and pop five balloons", "Pad: bank, climb and dive  A: faster", "Press A to take off"],
    outcome: ["ALL FIVE!", "10"],
    again: "Press A to fly again",
  },
};

describe.each(bundledGames())("%s", (game) => {
  const { title, outcome, again } = GAMES[game];

  // The larger screen takes the more RAM.
  test("leaves some of the heap free", async () => {
    const { usedBytes, heapBytes } = await measureRam(await built(game, "picopad"));
    expect(heapBytes - usedBytes).toBeGreaterThan(SPARE_RAM);
  });

  test.runIf(LARGE)("can be read and started on the smallest screen", async () => {
    const player = await Player.start(game, "thumby-color");
    const prompt = title.at(-1).slice(0, 7);
    expect(player.play("10").misses(prompt)).toEqual([]);
    expect(player.play("1 a; 1").sees(prompt)).toBe(false);
  });

  describe.each(LARGE || game === "highway" || game === "blocks" ? ["picopad", "picosystem"] : ["picopad"])(
    "on %s",
    (board) => {
      test("opens on a title that waits for one tap of A", async () => {
        const player = await Player.start(game, board);
        expect(player.play("110").misses(...title)).toEqual([]);
        expect(player.play("1 a; 1").sees(title[0])).toBe(false);
      });

      test("plays its recording to the outcome, frame for frame, and then again", async () => {
        expect((await built(game, board)).warnings).toEqual([]);
        const player = await Player.start(game, board);
        const { session } = player;
        const frames = parseRecording(recordingOf(game)).buttons.length;
        let hashes = "";
        player.play(recordingOf(game), () => {
          const sampled = session.frame === 1 || (frames - session.frame) % Math.ceil(frames / HASHES) === 0;
          if (sampled) hashes += `${session.frame} ${formatHash(session.hash())}\n`;
        });
        expect(player.misses(...outcome), "the outcome").toEqual([]);

        // A must work from the first frame of the prompt.
        expect(player.reaches(again, "1", 100)).toBe(true);
        expect(player.play("1 a; 1").misses(again, title[0], outcome[0])).toEqual([again, title[0], outcome[0]]);
        await expect(hashes).toMatchFileSnapshot(`games/hashes/${game}-${board}.txt`);
      });
    },
  );
});
