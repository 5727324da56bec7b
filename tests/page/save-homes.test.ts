import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeEach, describe, expect, test } from "vitest";
import { findSaveHome } from "../../cli/page/save-homes.ts";
import { openBrowserSaves } from "../../sim/page/browser-saves.ts";
import { writeWhole } from "../../toolchain/desktop/files.ts";
import { findGame } from "../../toolchain/find-game.ts";
import { scratch, writeGame } from "../support/game.ts";
import { countIn, saveOf } from "./counter.ts";

describe("in the data folder", () => {
  let data: string;
  beforeEach(() => {
    data = scratch();
  });
  const newGame = (name = "pong") => writeGame({ "main.ts": "", "other.ts": "" }, name);
  const homeOf = (game: string) => findSaveHome(findGame(game), data);
  const load = (game: string) => countIn(homeOf(game).file);
  function save(game: string, count: number) {
    const home = homeOf(game);
    home.label();
    writeWhole(home.file, saveOf(count));
  }

  test("games of one name, and games of one folder, each have their own save", () => {
    const [first, second] = [newGame(), newGame()];
    save(first, 1);
    expect([load(second), load(join(first, "other.ts"))]).toEqual([undefined, undefined]);
    save(second, 2);
    cpSync(first, join(scratch(), "pong"), { recursive: true });
    expect([load(first), load(second), load(join(first, "main.ts"))]).toEqual([1, 2, 1]);
  });

  test("a save follows a folder that is renamed, moved to another disk, or made again in its place", () => {
    const [first, moved] = [newGame(), join(scratch(), "tennis")];
    const renamed = join(dirname(first), "tennis");
    save(first, 1);
    renameSync(first, renamed);
    expect(load(renamed)).toBe(1);
    save(renamed, 2);
    cpSync(renamed, moved, { recursive: true });
    rmSync(renamed, { recursive: true });
    expect(load(moved)).toBe(2);
    save(moved, 3);
    renameSync(moved, `${moved}.old`);
    cpSync(`${moved}.old`, moved, { recursive: true });
    expect(load(moved)).toBe(3);
    save(moved, 4);
    expect(load(`${moved}.old`)).toBe(3);
  });

  test("a version 1 save is copied for each game that had it, once, and is left as it was", async () => {
    const [first, second, old] = [newGame("kart"), newGame("kart"), join(data, "saves", "kart.sav")];
    writeWhole(old, saveOf(927));
    expect(load(first)).toBe(927);
    save(first, 1000);
    expect([load(first), load(second), load("kart")]).toEqual([1000, 927, 927]);
    rmSync(homeOf(second).file);
    expect(load(second)).toBeUndefined();
    // A disk's clock ticks more coarsely than the computer's.
    await setTimeout(30);
    expect(load(newGame("kart"))).toBeUndefined();
    expect(readFileSync(old)).toEqual(saveOf(927));
  });

  test("a damaged label loses nothing, and one of a later version is refused", () => {
    const game = newGame();
    save(game, 5);
    const label = homeOf(game).file.replace(/sav$/, "json");
    writeFileSync(label, "{");
    expect(load(game)).toBe(5);
    writeFileSync(label, JSON.stringify({ ...JSON.parse(readFileSync(label, "utf8")), version: 3 }));
    expect(() => load(game)).toThrow("newer Stripline");
  });
});

describe("in a browser's storage", () => {
  const [OLD, NEW] = [927, 1000].map((count) => saveOf(count).toString("base64"));
  function storageWith(entries: Record<string, string>) {
    const storage = { getItem: (key) => entries[key] ?? null, setItem: (key, value) => (entries[key] = value) };
    return (id: string, path: string, pathId?: string) => openBrowserSaves(storage, { name: "pong", id, pathId, path });
  }

  test("a version 1 save is copied for each game, and is left as it was", async () => {
    const entries = { "stripline/pong": OLD };
    const open = storageWith(entries);
    expect(await open("1", "/a.html").store(OLD, NEW)).toBe(NEW);
    expect([open("1", "/a.html").saved, open("2", "/b.html").saved, entries["stripline/pong"]]).toEqual([
      NEW,
      OLD,
      OLD,
    ]);
  });

  test("a save follows a page that is moved, or built again elsewhere", async () => {
    const open = storageWith({});
    await open("1", "/a.html").store("", NEW);
    expect([open("1", "/moved.html").saved, open("2", "/a.html").saved]).toEqual([NEW, NEW]);
  });

  test("a game that states an id keeps its save, even on a host that gives each upload a new address", async () => {
    const open = storageWith({});
    await open("here", "/1/").store("", NEW);
    expect([open("ours", "/2/", "here").saved, open("ours", "/3/", "there").saved]).toEqual([NEW, NEW]);
  });

  test("damaged data counts as none", () => {
    expect(storageWith({ "stripline/pong": "not base 64" })("1", "/").saved).toBe("");
  });
});
