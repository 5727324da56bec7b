import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { scratch } from "../support/game.ts";
import { COUNTER, counter, countIn, saveOf } from "./counter.ts";
import { eventually, publish, runOn, serve, useChromium } from "./support.ts";

const open = useChromium();
const consoleOf = (page) => page.locator("#console div").allTextContents();

test("saved data outlasts reloads, recordings, stale tabs and other games on the port", async () => {
  const [folder, home] = [counter(), scratch()];
  const [first, page] = await Promise.all([serve(folder, [], home), open()]);
  const { url, saveFile, port } = first;
  const stale = await open({}, page);
  for (const tab of [stale, page]) {
    await tab.goto(url);
    await runOn(tab);
  }
  for (const count of [1, 2, 3]) {
    await page.keyboard.press("z");
    await eventually(() => countIn(saveFile)).toBe(count);
  }

  await stale.keyboard.press("z");
  await stale.waitForSelector("#dispute");
  expect(countIn(saveFile)).toBe(3);
  await stale.click("#use-stored");
  await eventually(() => consoleOf(stale)).toEqual(["loaded 3"]);

  await stale.setInputFiles("#input-file", { name: "lap.txt", mimeType: "text/plain", buffer: Buffer.from("1 a\n1") });
  await eventually(() => consoleOf(stale)).toEqual(["loaded 0", "a"]);
  await runOn(stale);
  await stale.keyboard.press("z");
  await eventually(() => stale.textContent("#status")).toContain("Not saved");
  await stale.close();

  // The replay of this build saves other numbers.
  writeFileSync(join(folder, "main.ts"), COUNTER.replace("count[0]++", "count[0] += 10").replace("loaded", "has"));
  await eventually(() => consoleOf(page)).toEqual(["has 0", "a", "a", "a"]);
  await runOn(page);
  expect(countIn(saveFile)).toBe(3);
  await page.keyboard.press("z");
  await page.click("#replace-stored");
  await eventually(() => countIn(saveFile)).toBe(40);

  await first.stop();
  await eventually(() => page.innerText("#trouble")).toMatch(/^stripline run has stopped/);
  await page.keyboard.press("z");
  await runOn(page, 120);
  expect(await page.innerText("#trouble")).toMatch(/nor saves\.$/);
  const second = await serve(folder, ["--listen", port], home);
  await eventually(() => countIn(saveFile)).toBe(50);
  expect(await page.isVisible("#trouble")).toBe(false);

  await second.stop();
  writeFileSync(join(home, "lap.txt"), "1 b");
  const namesake = await serve(counter(), ["--listen", port, "--input", join(home, "lap.txt")], home);
  await eventually(() => consoleOf(page).catch(String)).toEqual(["loaded 0", "b"]);
  await page.keyboard.press("r");
  await eventually(() => consoleOf(page)).toEqual(["loaded 0"]);
  await page.keyboard.press("z");
  await eventually(() => countIn(namesake.saveFile)).toBe(1);

  // As another server on the same game would.
  writeFileSync(namesake.saveFile, saveOf(77));
  await page.keyboard.press("z");
  await page.waitForSelector("#dispute");
  expect([countIn(saveFile), countIn(namesake.saveFile)]).toEqual([50, 77]);

  const [refusal] = await once(new WebSocket(`ws://127.0.0.1:${port}/events`, { origin: "http://a.test" }), "error");
  expect(refusal.message).toContain("401");
});

/** Chromium at its busiest: storage that is touched before the browser has answered the page is cut off. */
const BUSY_BROWSER = `{
  const [query, storage] = [navigator.locks.query(), Object.getOwnPropertyDescriptor(window, "localStorage")];
  Object.defineProperty(window, "localStorage", { value: { getItem: () => null, setItem() {} }, configurable: true });
  navigator.locks.query = () => query.finally(() => Object.defineProperty(window, "localStorage", storage));
}`;

test("published pages keep their saves apart, find a version 1 save, and ask in a stale tab", async () => {
  const [one, other] = [await publish(counter()), await publish(counter())];
  const page = await open();
  const stale = await open({}, page);
  const log: string[] = [];
  for (const tab of [page, stale]) tab.on("console", (message) => log.push(message.text()));
  const said = async (action: Promise<unknown>) => {
    const before = log.length;
    await action;
    await eventually(() => log.length).toBeGreaterThan(before);
    return log.at(-1);
  };
  await page.goto(new URL(".", one).href);
  await page.evaluate(`localStorage["stripline/my game é"] = "${saveOf(7).toString("base64")}"`);
  expect([await said(page.goto(one)), await said(stale.goto(one))]).toEqual(["loaded 7", "loaded 7"]);
  await said(page.keyboard.press("z"));
  await said(page.keyboard.press("z"));
  await eventually(() => stale.evaluate("Object.values(localStorage)")).toContain(saveOf(9).toString("base64"));
  await said(stale.keyboard.press("z"));
  await stale.waitForSelector("#dispute");
  await page.addInitScript(BUSY_BROWSER);
  expect([await said(page.reload()), await said(page.goto(other))]).toEqual(["loaded 9", "loaded 7"]);
});
