import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { build } from "../../cli/commands/build.ts";
import { writeWhole } from "../../toolchain/desktop/files.ts";
import { captureOutput, firmware } from "../link/games.ts";
import { colorAt, downloadFrom, eventually, useChromium } from "../page/support.ts";
import { scratch, writeGame } from "../support/game.ts";
import { counter } from "./support.ts";

const open = useChromium();
const TEXT = `</title></script><b id="x">$& <!-- script --> "é" &amp;`;

test("an arcade plays from its zip file, shows each game's words as text, and offers the UF2 file", async (context) => {
  const about = JSON.stringify({ title: TEXT, author: TEXT, controls: { [TEXT]: TEXT } });
  const games = [
    writeGame({ "main.ts": counter("red", "255, 0, 0"), "about.json": about }, "Index"),
    writeGame({ "main.ts": counter("blue", "0, 0, 255") }, "a #1 100%"),
    writeGame({ "main.py": "pass" }, "_why?"),
  ];
  const folder = scratch();
  const out = join(folder, "site.zip");
  captureOutput();
  await build(games, { web: true, uf2: true, target: "thumb", firmware: firmware(context), out });
  const files = unzipSync(readFileSync(out));
  expect(Object.keys(files)).toEqual(["index.html", "Index-2.html", "a #1 100%.html", "-why-.html", "arcade.uf2"]);
  for (const [name, bytes] of Object.entries(files)) writeWhole(join(folder, name), bytes);

  const page = await open();
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  expect(await page.locator("h2").allTextContents()).toEqual([TEXT, "a #1 100%", "_why?"]);
  expect(await page.$$eval("img", (all) => all.map((img) => img.naturalWidth))).toEqual([320, 320, 320]);
  await page.click("li:nth-child(2) a");
  await eventually(() => colorAt(page, 5, 5)).toEqual([0, 0, 255]);
  await page.click("text=All games");
  await page.click("li:nth-child(1) a");
  await eventually(() => colorAt(page, 5, 5)).toEqual([255, 0, 0]);
  expect([await page.title(), ...(await page.locator("h1, h2, dt, dd").allTextContents())]).toEqual(
    Array(5).fill(TEXT),
  );
  expect([await page.textContent(".author"), await page.locator("#x").count()]).toEqual([`by ${TEXT}`, 0]);
  expect((await downloadFrom(page, ".download")).equals(files["arcade.uf2"])).toBe(true);

  await page.setViewportSize({ width: 390, height: 700 });
  await page.click("#to-about");
  expect((await page.locator(".download").boundingBox()).y).toBeLessThan(700);
});
