import { describe, expect, test } from "vitest";
import { loadProfile, menuChord, PROFILE_NAMES, parseProfile } from "../../boards/index.ts";
import { BoardFiles } from "../../device/deploy/files.ts";
import { tidy } from "../../device/deploy/install.ts";
import { readShelf } from "../../device/deploy/manifest.ts";
import { putGame, removeGames } from "../../device/deploy/shelf.ts";
import { GameConsole } from "../../device/link/console.ts";
import { Picture } from "../../sdk/bake/picture.ts";
import { toPng } from "../../sdk/bake/png.ts";
import { blankBoard } from "../link/board.ts";
import { announcement, contents, freeBlocks, putFiles } from "../link/support.ts";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { counter, flashWith, labelledParcel, parcels } from "./support.ts";

const [UP, DOWN, LEFT, RIGHT, A, CHORD] = [1, 2, 4, 8, 16, 0xf0];

test("every profile has a chord of at least three pins, which can be held together", () => {
  for (const name of PROFILE_NAMES) {
    const profile = loadProfile(name);
    const { pins } = menuChord(profile);
    expect(pins.length, name).toBeGreaterThanOrEqual(3);
    // A pad cannot press Left with Right. A board that has Down as that chord has no pad.
    if (profile.down.length === 1)
      expect(pins, name).not.toEqual(expect.arrayContaining([...profile.left, ...profile.right]));
  }
  expect(menuChord(loadProfile("pico-display-2")).buttons).toBe(0xff);
  expect(menuChord(parseProfile({ version: 1, base: "picopad", x: null, y: null })).pins).toEqual([7, 6, 4]);
});

test("the menu shows, starts and remembers games, which all lead back to it", async () => {
  const board = await blankBoard();
  const { emulator } = board;
  const cover = toPng(new Picture(8, 6).fill("#ff0"));
  // Two of them have one name.
  const games = await parcels(
    [
      writeGame({
        "main.ts": counter("red", "255, 0, 0"),
        "about.json": '{"title": "Á", "picture": "a.png"}',
        "a.png": cover,
      }),
      writeGame({ "main.ts": counter("blue", "0, 0, 255"), "about.json": '{"title": "B"}' }),
    ],
    { target: "thumb" },
  );
  const script = 'import sl_screen\nprint("game python <")\nwhile True:\n try: sl_screen.show()\n except: pass';
  games.push(...(await parcels([writeGame({ "main.py": script }, "c")])));
  let repl = await board.startFrom(await flashWith(games));
  const hold = (buttons: number, ms = 100) => {
    emulator.setButtons(buttons);
    emulator.run(ms);
    emulator.setButtons(0);
    emulator.run(100);
  };
  const colorAt = (x: number, y: number) => emulator.panel.picture().pixels[y * 320 + x] & 0x1ef0;
  const [YELLOW, BLUE, FRAME] = [0x00f0, 0x1e00, 0x08f0];
  /** Waits for the menu, and gives the colour of the picture in it. */
  const shown = () => {
    for (let ms = 0; colorAt(160, 29) !== FRAME; ms += 50) {
      expect(ms).toBeLessThan(6000);
      emulator.run(50);
    }
    emulator.run(100);
    return colorAt(160, 90);
  };

  expect(shown()).toBe(BLUE);
  hold(LEFT);
  expect(shown()).toBe(YELLOW);
  for (const buttons of [UP, LEFT, LEFT, LEFT, LEFT, A]) hold(buttons, 70);
  expect(emulator.panel.brightness).toBeCloseTo(0.25);
  hold(A);
  expect(await announcement(repl)).toBe("red 1");
  emulator.run(100);
  expect(emulator.panel.brightness).toBeCloseTo(0.25);
  hold(CHORD, 1200);
  expect(shown()).toBe(YELLOW);

  hold(RIGHT);
  hold(A);
  expect(await announcement(repl)).toBe("blue 1");
  const output = new GameConsole(repl.channel, () => new Map());
  hold(UP);
  await output.read(1000);
  expect(output.failure).toMatch(/main\.ts:8.*up/s);
  expect(colorAt(2, 2)).toBe(0x0060);
  hold(A, 300);
  expect(shown()).toBe(BLUE);

  // A game that will not stop is reset.
  hold(RIGHT);
  hold(A);
  expect(await announcement(repl)).toBe("python");
  const stuck = emulator.machine;
  hold(CHORD, 1200);
  emulator.run(1500);
  expect(emulator.machine).not.toBe(stuck);
  expect(shown()).toBe(0);
  if (!LARGE) return;

  repl = board.connect();
  hold(LEFT);
  hold(A);
  expect(await announcement(repl)).toBe("blue 2");
  hold(DOWN, 300);
  hold(CHORD, 1200);
  emulator.run(1500);
  expect(shown()).toBe(BLUE);
  emulator.machine.adc.channelValues.fill(1500);
  emulator.run(21_000);
  expect(emulator.panel.brightness).toBeLessThan(0.01);
  expect([colorAt(297, 9) > 0x1000, colorAt(310, 9) > 0x1000]).toEqual([true, false]);
  hold(A);
  expect([shown(), emulator.panel.brightness]).toEqual([BLUE, expect.closeTo(0.25)]);
});

test.runIf(LARGE)("the menu's volume turns down what a game plays", async () => {
  const board = await blankBoard();
  const { emulator } = board;
  const humming = 'import { tone } from "stripline";\ntone(440, 5000);\nexport function update(): void {}';
  const folders = ["a", "b"].map((name) => writeGame({ "main.ts": humming }, name));
  const image = await flashWith(await parcels(folders, { target: "thumb" }));
  const loudnessAfter = async (presses: number[]) => {
    await board.startFrom(image);
    emulator.run(3000);
    let loudness = 0;
    emulator.onSound = ({ levels, high }) => {
      loudness = Math.max(loudness, levels ? Math.max(...levels) - Math.min(...levels) : high);
    };
    for (const buttons of [...presses, A]) {
      emulator.setButtons(buttons);
      emulator.run(70);
      emulator.setButtons(0);
      emulator.run(100);
    }
    emulator.run(2000);
    emulator.onSound = undefined;
    return loudness;
  };
  const full = await loudnessAfter([]);
  expect(full).toBeGreaterThan(100);
  expect((await loudnessAfter([UP, UP, LEFT, LEFT, LEFT, LEFT, A])) / full).toBeCloseTo(0.25, 1);
});

async function add(repl, parcel, options = {}) {
  await repl.reset();
  return putGame(repl, parcel, { add: true, ...options });
}

async function shelfOf(repl) {
  await repl.reset();
  const files = await BoardFiles.open(repl);
  await tidy(files);
  return { files, ...(await readShelf(files)) };
}

/** What each game says when the launcher starts it, with nothing tidied before. */
async function labels(board, image: Uint8Array): Promise<string> {
  const repl = await board.startFrom(image, false);
  const said = [];
  // After a cut rename, littlefs lists a folder wrongly until something tries to write. The launcher does this too.
  await repl.exec('import os\ntry: os.mkdir("/stripline")\nexcept OSError: pass');
  const find =
    'import os\nprint(*{"game" + name.lstrip("readygm") for name in os.listdir("/stripline") if name[:4] in "game ready"})';
  const folders = (await repl.exec(find))
    .trim()
    .split(" ")
    .filter((name) => name !== "game-menu");
  for (const folder of folders.sort()) {
    await repl.reset();
    await repl.exec(`with open("/stripline/next", "w") as file: file.write("/stripline/${folder}")`);
    await repl.restart();
    const text = await repl.channel.through("<", 2000);
    said.push(/game (.*) <$/.exec(text ?? "")?.[1]);
  }
  return [...new Set(said)].filter(Boolean).sort().join("+");
}

describe("changing a shelf", async () => {
  const [one, two, newTwo] = await Promise.all([
    labelledParcel("one"),
    labelledParcel("two"),
    labelledParcel("two", "TWO"),
  ]);

  test.runIf(LARGE)("may be cut anywhere, and gives back all its space", async () => {
    const board = await blankBoard();
    const repl = board.connect();
    await putGame(repl, one);
    const alone = await contents(repl);
    const steps = {
      "^(one )+(one\\+two ?)+$": () => add(repl, two),
      "^(one\\+two )+(TWO\\+one ?)+$": () => add(repl, newTwo),
      "^(TWO\\+one )+(one ?)+$": async () => {
        const { files, ...shelf } = await shelfOf(repl);
        await removeGames(files, shelf, [shelf.games[1]]);
      },
    };
    const cuts = [];
    for (const [pattern, step] of Object.entries(steps)) {
      const torn = [board.image()];
      board.emulator.onFlashWrite = ({ tear }) => void tear(torn[torn.push(board.image()) - 1]);
      await step();
      board.emulator.onFlashWrite = undefined;
      cuts.push({ pattern, torn: [...torn, board.image()] });
    }
    for (const { pattern, torn } of cuts) {
      const outcomes = [];
      for (const image of torn) outcomes.push(await labels(board, image));
      expect(outcomes.join(" ")).toMatch(new RegExp(pattern));
      for (const image of torn.filter((_, index) => index % 7 === 0)) {
        const next = await board.startFrom(image, false);
        await putGame(next, one);
        expect(await contents(next)).toEqual(alone);
      }
    }
  });

  test.runIf(LARGE)(
    "refuses a game that has no room, and --replace makes room only from its own former self",
    async () => {
      const board = await blankBoard();
      const large = (label) => labelledParcel("large", label, 60_000);
      const repl = await board.startFrom(await flashWith([one, await large("old")]), false);
      await repl.exec(
        `with open("/ballast", "wb") as f: f.seek(${4088 * ((await freeBlocks(repl)) - 19)}); f.write("x")`,
        { timeoutMs: 120_000 },
      );
      await expect(add(repl, await labelledParcel("more", "more", 60_000), { replace: true })).rejects.toThrow(
        /one more game.*stripline remove/s,
      );
      await expect(add(repl, await large("new"))).rejects.toThrow(/Add --replace/);
      expect(await labels(board, board.image())).toBe("old+one");
      await add(board.connect(), await large("new"), { replace: true });
      expect(await labels(board, board.image())).toBe("new+one");
    },
  );

  test("keeps saves and what games wrote, and leaves no launcher with the last game", async () => {
    const board = await blankBoard();
    const repl = await board.startFrom(await flashWith([one, two]), false);
    const kept = { [`/stripline/game-${one.id}/best.txt`]: "9", "/stripline/saves/": "", "/stripline/saves/one": "1" };
    await putFiles(repl, { ...kept, [`/stripline/game-${two.id}/stripline.json`]: "{" });
    const { files, ...shelf } = await shelfOf(repl);
    await removeGames(files, shelf, shelf.games);
    const left = Object.entries(await contents(repl)).filter(([, digest]) => digest !== "folder");
    expect(left.map(([path]) => path).sort()).toEqual([
      `/stripline/game-${one.id}/best.txt`,
      `/stripline/game-${two.id}/a.bin`,
      "/stripline/saves/one",
    ]);
  });
});
