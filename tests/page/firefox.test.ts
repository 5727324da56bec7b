import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, launch } from "puppeteer-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { firefoxPath, has, need } from "../support/needs.ts";
import { COUNTER, counter, countIn } from "./counter.ts";
import { eventually, publish, serve } from "./support.ts";

/** Firefox then reaches nothing but loopback. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};
const COLOR = `[...document.getElementById("screen").getContext("2d").getImageData(5, 5, 1, 1).data.slice(0, 3)]`;

let browser: Browser;
beforeAll(async () => {
  if (!has("firefox")) return;
  browser = await launch({ browser: "firefox", executablePath: firefoxPath(), extraPrefsFirefox: OFFLINE, timeout: 0 });
});
afterAll(() => browser?.close());
beforeEach(() => need("firefox"));

async function open(url: string) {
  const page = await browser.newPage();
  const [log, errors] = [[], []];
  page.on("console", (message) => log.push(message.text())).on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.setViewport({ width: 1366, height: 700 });
  await page.goto(url, { timeout: 0 });
  await eventually(() => page.evaluate(COLOR)).toEqual([0, 0, 255]);
  return { page, log, textOf: (id: string) => page.evaluate(`document.getElementById("${id}").innerText`) };
}

test("the workbench plays, saves, estimates, stops an endless loop and reloads", async () => {
  const folder = counter();
  const { url, saveFile } = await serve(folder);
  const { page, textOf } = await open(url);
  await page.keyboard.press("z");
  await eventually(() => countIn(saveFile)).toBe(1);
  await eventually(() => textOf("budget-logic")).toMatch(/ ms$/);
  writeFileSync(join(folder, "main.ts"), COUNTER.replace("let line", "while (!pressed(Button.Y)) {}\nlet line"));
  await eventually(() => textOf("overlay")).toMatch(/This loop does not end.*main\.ts:7/s);
  writeFileSync(join(folder, "main.ts"), COUNTER.replace("0, 0, 255", "0, 255, 0"));
  await eventually(() => page.evaluate(COLOR)).toEqual([0, 255, 0]);
});

test("a Python game plays, and is stopped at an endless loop", async () => {
  const main = `import picogame as pg, picogame_game, picogame_input
scene = picogame_game.setup(background=pg.rgb565(0, 0, 255))[0]
buttons = picogame_input.Buttons()
while not buttons.poll():
    scene.refresh()
while True: pass`;
  const { page, textOf } = await open((await serve(writeGame({ "main.py": main }))).url);
  await page.keyboard.press("z");
  await eventually(() => textOf("overlay")).toMatch(/This loop does not end.*main\.py:6/s);
});

test("a published page plays from a file, and keeps its saved data", async () => {
  const { page, log } = await open(await publish(counter()));
  await page.keyboard.press("z");
  await eventually(() => log).toContain("a");
  await page.reload();
  await eventually(() => log).toEqual(["loaded 0", "a", "loaded 1"]);
});

test.runIf(LARGE)("a Python game's published page plays from a file", async () => {
  const main = `import picogame as pg, picogame_game, picogame_input
scene, buttons = picogame_game.setup(background=pg.rgb565(0, 0, 255))[0], picogame_input.Buttons()
while not buttons.poll():
    scene.refresh()
print("pressed")`;
  const { page, log } = await open(await publish(writeGame({ "main.py": main })));
  await page.keyboard.down("z");
  await eventually(() => log).toContain("pressed");
});
