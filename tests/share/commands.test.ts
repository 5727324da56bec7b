import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadProfile } from "../../boards/index.ts";
import { build } from "../../cli/commands/build.ts";
import { flash } from "../../cli/commands/flash.ts";
import { games, remove } from "../../cli/commands/games.ts";
import * as saves from "../../cli/commands/saves.ts";
import { encodeBackup, readBackup } from "../../cli/share/backup.ts";
import { linkableName } from "../../cli/share/out.ts";
import { nameAmong, pick } from "../../cli/share/pick.ts";
import { warnOfBoxes } from "../../cli/share/titles.ts";
import { BoardFiles } from "../../device/deploy/files.ts";
import { assignSaves, readSaves, writeSave } from "../../device/deploy/saves.ts";
import { putGame } from "../../device/deploy/shelf.ts";
import { Picture } from "../../sdk/bake/picture.ts";
import { toPng } from "../../sdk/bake/png.ts";
import { writeWhole } from "../../toolchain/desktop/files.ts";
import { findGame } from "../../toolchain/find-game.ts";
import { readAbout } from "../../toolchain/share/about.ts";
import { isSameGame, saveName } from "../../toolchain/share/identity.ts";
import { readParcel } from "../../toolchain/share/parcel.ts";
import { blankBoard } from "../link/board.ts";
import { captureOutput } from "../link/games.ts";
import { contents, putFiles } from "../link/support.ts";
import { scratch, writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { servePort } from "../support/terminal.ts";
import { labelledParcel } from "./support.ts";

const saveOf = (runs: number) =>
  Buffer.concat([Buffer.from("SLSV\x01\0\x01\0\x01\0\0\0"), Buffer.from([runs, 0, 0, 0])]);

test.runIf(LARGE)(
  "a built folder is flashed without its source, and its save goes to a backup, the simulator and back",
  async () => {
    const home = scratch();
    vi.stubEnv("XDG_DATA_HOME", home);
    vi.stubEnv("HOME", home);
    const board = await blankBoard();
    const terminal = await servePort(board.emulator);
    onTestFinished(terminal.close);
    const [options, output] = [{ port: terminal.path, json: true }, captureOutput()];
    const said = () => JSON.parse(output.take().stdout);
    const game = writeGame({ "main.ts": "", "about.json": '{"title": "Red", "author": "Me"}' });
    const [out, backup, file] = ["out", "backup.json", "one.sav"].map((name) => join(home, name));
    await build([game], { out, board: "picosystem" });
    renameSync(join(game, "main.ts"), join(game, "away"));
    output.take();

    await flash(out, options);
    expect(said()).toMatchObject({ game: "my game é", board: "picosystem" });
    renameSync(join(game, "away"), join(game, "main.ts"));
    await games(options);
    expect(said().games).toMatchObject([{ name: "my game é", title: "Red", author: "Me" }]);
    writeFileSync(file, saveOf(5));
    await saves.push(game, { ...options, save: file });
    await saves.backup(backup, options);
    output.take();
    const [[slot, stored]] = readBackup(backup);
    expect(stored).toEqual(saveOf(5));

    for (const typed of [out, "Red"]) {
      rmSync(file);
      await saves.pull(typed, { ...options, save: file });
      expect(readFileSync(file)).toEqual(saveOf(5));
    }
    expect(() => saves.pull(out, options)).toThrow(/Add --save FILE/);

    await remove(["RED"], options);
    writeFileSync(file, saveOf(77));
    output.take();
    await saves.push(game, { ...options, save: file });
    expect(readBackup(said().replaced).has(slot)).toBe(true);
    await saves.pull(game, options);
    const simulators = said().file;
    expect(readFileSync(simulators)).toEqual(saveOf(77));
    await saves.restore(backup, options);
    output.take();
    await saves.pull(game, options);
    expect([readFileSync(said().replaced), readFileSync(simulators)]).toEqual([saveOf(77), stored]);

    await expect(remove(["red"], options)).rejects.toThrow(/no game called red. It has none/);
    expect(() => saves.restore(file, options)).toThrow(/not a backup/);
    expect(() => saves.backup(join(game, "about.json"), options)).toThrow(/not a backup of saves, so it is left/);
    const text = readFileSync(backup, "utf8");
    writeFileSync(backup, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    expect(readBackup(backup).get(slot)).toEqual(stored);
    for (const damaged of [text.slice(0, -20), text.replace("my game", "../main.py/")]) {
      writeFileSync(backup, damaged);
      expect(() => readBackup(backup)).toThrow(/damaged/);
    }
    const damaged = readFileSync(backup);
    await saves.backup(backup, options);
    expect(readFileSync(/is now in (.*)\.$/m.exec(output.take().stderr)[1])).toEqual(damaged);
  },
);

test("a folder for another screen, wiring or chip is refused, and so is one that is not whole", async () => {
  captureOutput();
  const out = join(scratch(), "out");
  await build([writeGame({ "main.ts": "" })], { out });
  const readFor = (board: string) => () => readParcel(out, loadProfile(board));
  expect(readFor("picosystem")).toThrow(/320x240 ST7789, and picosystem has a 240x240.*--board picosystem/);
  expect(readFor("waveshare-lcd-2")).toThrow(/differs in .*sck/);
  const own = { ...loadProfile("picopad"), name: "mine", battery: 26 };
  expect(readParcel(out, own).profile).toEqual(own);
  await expect(build(["road"], { out: `${out}.zip` })).rejects.toThrow(/add --web/);
  await expect(flash(out, { watch: true })).rejects.toThrow(/--watch needs the game's source/);
  writeFileSync(join(out, "sl_build.json"), `\ufeff${readFileSync(join(out, "sl_build.json"))}\r\n`);
  expect(readParcel(out, own).profile).toEqual(own);
  writeFileSync(join(out, "sl_game.mpy"), "M\x06");
  expect(readFor("picopad")).toThrow(/sl_game.mpy that has changed/);
  const label = join(out, "sl_build.json");
  writeFileSync(label, readFileSync(label, "utf8").replace('"RP2040"', '"RP2350"'));
  expect(readFor("picopad")).toThrow(/built for the RP2350, and this picopad has the RP2040/);
  rmSync(label);
  await expect(flash(out, {})).rejects.toThrow(/Build it again/);
});

test("a game is itself after a move or a new checkout, and its namesake is another", () => {
  const root = scratch();
  const named = (parent: string) => readAbout(findGame(join(root, parent, "game")));
  writeWhole(join(root, "a/game/main.ts"), "");
  const first = named("a");
  cpSync(join(root, "a"), join(root, "copy"), { recursive: true });
  renameSync(join(root, "a"), join(root, "moved"));
  cpSync(join(root, "copy"), join(root, "a"), { recursive: true });
  expect(["moved", "a", "copy"].map((parent) => isSameGame(first, named(parent)))).toEqual([true, true, false]);
  for (const parent of ["a", "copy"]) writeFileSync(join(root, parent, "game/about.json"), '{"id": "ours"}');
  expect(named("a").id).toBe(named("copy").id);
});

test.runIf(LARGE)(
  "a game keeps its place and its save when it states an id, and its save when its folder is renamed",
  async () => {
    const root = scratch();
    writeWhole(join(root, "one/main.ts"), "");
    const repl = (await blankBoard()).connect();
    const files = await labelledParcel("one");
    const put = async (folder: string) => {
      const about = readAbout(findGame(join(root, folder)));
      const { removed } = await putGame(repl, { ...files, ...about });
      return { slot: saveName(about), removed, saves: await readSaves(await BoardFiles.open(repl)) };
    };
    const first = await put("one");
    await writeSave(await BoardFiles.open(repl), first.slot, saveOf(3));
    renameSync(join(root, "one"), join(root, "two"));
    const renamed = await put("two");
    expect(renamed.saves).toEqual(new Map([first, renamed].map(({ slot }) => [slot, saveOf(3)])));

    await writeSave(await BoardFiles.open(repl), renamed.slot, saveOf(4));
    writeFileSync(join(root, "two/about.json"), '{"id": "ours"}');
    const stated = await put("two");
    expect([stated.removed, stated.saves.get(stated.slot), stated.saves.size]).toEqual([[], saveOf(4), 2]);
  },
);

test("a restored save follows a game through any number of builds, and a doubt is told", () => {
  const [first, second, third] = ["1", "2", "3"].map((digit) => ({ name: "é", id: digit.repeat(12) }));
  const only = (game, runs: number) => new Map([[saveName(game), saveOf(runs)]]);
  const { saves } = assignSaves(only({ ...first, name: "e\u0301" }, 1), [second]);
  expect(saves).toEqual(only(second, 1));
  expect(assignSaves(saves, [third])).toEqual({ saves: only(third, 1), doubts: new Map() });
  const both = new Map([...only(first, 1), ...only(second, 2)]);
  expect(assignSaves(both, [third])).toEqual({ saves: both, doubts: new Map([[third, [...both.keys()]]]) });
  expect(assignSaves(both, [first, second, third])).toEqual({ saves: both, doubts: new Map() });
});

test("a backup is read whatever the order of its fields", () => {
  const [file, all] = [join(scratch(), "saves.json"), new Map([["long", Buffer.alloc(1000)]])];
  const fields = Object.entries(JSON.parse(encodeBackup(all)));
  writeFileSync(file, JSON.stringify(Object.fromEntries(fields.reverse())));
  expect(readBackup(file)).toEqual(all);
});

test.each([
  ['a "b": c\\d?', "a -b-- c-d-"],
  [".draft_1", "-draft_1"],
  ["Aux", "Aux-"],
  ["conga e\u0301", "conga é"],
])("a page for %s is called %s, which any disk or host keeps", (name, expected) => {
  expect(linkableName(name)).toBe(expected);
});

test("every name that the list of games prints picks out its game", () => {
  const all = ["Pong", "pong", "é", "é"].map((game, index) => ({ game, id: `${index}`.repeat(12) }));
  expect(all.map((game) => pick(all, nameAmong(all, game).normalize("NFD")))).toEqual(all);
  expect(() => pick(all, "PONG")).toThrow(/Say which PONG/);
});

test("about.json and its picture are found however they are spelt, and the menu gets letters that it can draw", () => {
  const game = writeGame({
    "main.ts": "",
    "About.JSON": JSON.stringify({ title: "E\u0301lan", author: "Юю", picture: "é.png" }),
    "E\u0301.PNG": toPng(new Picture(3, 2)),
  });
  const about = readAbout(findGame(game));
  expect([about.title, about.picture.width]).toEqual(["Élan", 3]);
  const output = captureOutput();
  warnOfBoxes(about);
  expect(output.take().stderr).toMatch(/^The menu shows Ю ю as boxes/);
});

test("a save follows its game to a new id, and one from before ids is copied", async () => {
  const repl = (await blankBoard()).connect();
  await putFiles(repl, { "/stripline/": "", "/stripline/saves/": "", "/stripline/saves/one": "old" });
  const game = await labelledParcel("one");
  const savesAfter = async (id: string) => {
    await putGame(repl, { ...game, id });
    const found = Object.entries(await contents(repl)).filter(([path]) => path.startsWith("/stripline/saves/"));
    return Object.fromEntries(found.map(([path, digest]) => [path.slice(17), digest]));
  };
  const { one, ...first } = await savesAfter("aaaaaa111111");
  expect(first).toEqual({ "one~aaaaaa111111": one });
  await putFiles(repl, { "/stripline/saves/one~aaaaaa111111": "played" });
  const moved = await savesAfter("bbbbbb111111");
  expect(moved).toEqual({ one, "one~bbbbbb111111": expect.not.stringMatching(one) });
  expect(await savesAfter("cccccc222222")).toEqual({ ...moved, "one~cccccc222222": one });
});

test.for([
  ['\ufeff{\r\n // mine\r\n Title: " Star\\n Run ",\r\n}\r\n', undefined],
  ['{"titel": "x"}', /no field "titel". Did you mean title\?/],
  ['{"title": 5}', /"title" must be text/],
  [`{"title": "${"x".repeat(81)}"}`, /at most 80/],
  ['{"controls": [1]}', /"controls" must be text, or pairs/],
  ['{\n"title" "x"}', /about.json:2: this is not valid JSON/],
  ['{"picture": "no.png"}', /there is no file/],
  ['{"picture": "main.ts"}', /main.ts: this is not a PNG file/],
])("about.json: %j", ([text, problem]) => {
  const read = () => readAbout(findGame(writeGame({ "main.ts": "", "about.json": text })));
  if (problem) expect(read).toThrow(problem);
  else expect(read().title).toBe("Star Run");
});
