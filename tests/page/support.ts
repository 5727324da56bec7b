import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { colorTable, type Picture } from "../../sim/picture/picture.ts";
import { scratch, startStripline } from "../support/game.ts";

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000, interval: 100 });

/** One browser for the file's tests. Gives the function that opens a page, which fails its test if it throws. */
export function useChromium() {
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  });
  afterAll(() => browser.close());
  return async (options: Parameters<typeof browser.newPage>[0] = {}): Promise<Page> => {
    const page = await browser.newPage({ viewport: { width: 1366, height: 700 }, ...options });
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    return page;
  };
}

/** Runs `stripline run` until the test ends. */
export async function serve(...args: string[]): Promise<{ url: string; saveFile: string }> {
  const child = startStripline(["run", ...args, "--no-open", "--json"], { HOME: scratch(), XDG_DATA_HOME: "" });
  const closed = once(child, "close");
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  onTestFinished(async () => {
    child.kill();
    await closed;
    expect(complaints).not.toContain("has a bug");
  });
  const [output] = await Promise.race([once(child.stdout, "data"), closed]);
  if (typeof output === "number") throw new Error(complaints);
  return JSON.parse(String(output));
}

export const frameOf = async (page: Page): Promise<number> => Number(await page.inputValue("#slider"));

export async function pause(page: Page): Promise<number> {
  await page.keyboard.press("Space");
  await page.waitForSelector('#pause[aria-pressed="true"]');
  return frameOf(page);
}

/** Whether the canvas holds exactly this picture. */
export async function shows(page: Page, { pixels, colorBits }: Picture): Promise<boolean> {
  const sum = await page.$eval("canvas#screen", (canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).reduce((hash, word) => (Math.imul(hash, 31) + word) | 0, 0);
  });
  const table = colorTable(colorBits);
  return sum === pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + table[pixel]) | 0, 0);
}

export function colorAt(page: Page, x: number, y: number): Promise<number[]> {
  return page.$eval(
    "canvas#screen",
    (canvas: HTMLCanvasElement, at) => [
      ...canvas
        .getContext("2d")
        .getImageData(...at, 1, 1)
        .data.subarray(0, 3),
    ],
    [x, y] as [number, number],
  );
}

export async function downloadFrom(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path());
}
