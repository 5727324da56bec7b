/** Every profile on official firmware, seen from the glass and the pins. */
import { GPIOPinState } from "rp2040js";
import { expect, test } from "vitest";
import { BUTTON_FIELDS, loadProfile, PROFILE_NAMES, parseProfile } from "../../boards/index.ts";
import { Button } from "../../sdk/input/buttons.ts";
import { LARGE } from "../support/large.ts";
import { boardWith, buildPython, buildSource, counting, frameNumbers, playFree, testCard, variant } from "./support.ts";

const { Up, Down, Left, Right, A, B, X, Y } = Button;
const FUNCTION_SPI = 1;

/** What each maker's own driver sends for an upright picture, apart from the profiles. */
const glass = (width, height, madctl, more = {}) => ({
  width,
  height,
  madctl,
  invert: true,
  columnOffset: 0,
  rowOffset: 0,
  ...more,
});
const GLASS = {
  picopad: glass(320, 240, 0x60),
  picosystem: glass(240, 240, 0x04),
  "pico-display-2": glass(320, 240, 0x70),
  "pico-display": glass(240, 135, 0x70, { columnOffset: 40, rowOffset: 53 }),
  "waveshare-lcd-2": glass(320, 240, 0x70),
  "waveshare-lcd-1.3": glass(240, 240, 0x70),
  "waveshare-lcd-1.14": glass(240, 135, 0x70, { columnOffset: 40, rowOffset: 53 }),
  "gamebadge-3": glass(240, 240, 0xa0, { columnOffset: 80 }),
};
const own = (wiring) => parseProfile({ version: 1, sck: 2, mosi: 3, dc: 18, reset: 19, left: 6, a: 7, ...wiring });

test.for([
  // Boards are slow to boot, so one RP2350 stands for both, and half of the RP2040s for the rest.
  ...PROFILE_NAMES.filter((name, i) => LARGE || name === "picopad-2" || (i % 2 === 0 && name !== "thumby-color")).map(
    (name) => {
      const profile = loadProfile(name);
      const wired = [Up, Down, Left, Right, A, B, X, Y].filter((_, bit) => profile[BUTTON_FIELDS[bit]].length > 0);
      return [name, profile, GLASS[name] ?? profile, [...wired, Up | Left | A, 0, 0]];
    },
  ),
  [
    "a GC9107, and buttons that pull high",
    own({ controller: "gc9107", cs: 20, buttonsOn: 1 }),
    glass(128, 128, 0, { invert: false }),
    [Left, A, 0, 0, 0],
  ],
  [
    "an ILI9341 in mode 0",
    own({ controller: "ili9341", cs: 20, spiMode: 0, spiHz: 62_500_000 }),
    glass(320, 240, 0x28, { invert: false }),
    [Left, A, 0, 0, 0],
  ],
  [
    "an ST7789 without CS, upside down",
    own({ controller: "st7789", width: 240, madctl: 0xc4, rowOffset: 80, backlight: 16, backlightOn: 0 }),
    glass(240, 240, 0xc4, { rowOffset: 80 }),
    [Left, A, 0, 0, 0],
  ],
])("%s boots to the simulator's picture, the right way up, with working buttons", async (row, context) => {
  const [, profile, mounting, masks] = row;
  const { emulator, build } = await boardWith(context, () => buildSource(testCard(), profile));
  const buttons = Uint8Array.from(masks);
  const { frames } = playFree(emulator, buttons, mounting);
  expect((await frameNumbers(build, buttons, frames)).slice(0, masks.length - 2)).toEqual(counting(masks.length - 2));
  expect(emulator.panel.controller.setUp).toEqual(expect.arrayContaining(profile.init));
  // MicroPython's SPI claims these as MISO.
  for (const pin of [16, 8]) expect(emulator.machine.gpio[pin].functionSelect).not.toBe(FUNCTION_SPI);
});

test("a profile's panel settings, LEDs, clock drive and piezo reach the wires", async (context) => {
  const profile = variant("picosystem", {
    init: ["51 80", [0xb7, 0x35], "0xBB, 0x19"],
    pinsHigh: [13, 14],
    sckMilliamps: 12,
  });
  const source = "import sl_engine\nsl_engine.set_hum(500, 100)";
  const { emulator } = await boardWith(context, () => buildPython(source, profile));
  playFree(emulator, new Uint8Array(2));
  const { machine, panel } = emulator;
  expect(panel.controller.setUp.slice(0, 3)).toEqual([
    [0x51, 0x80],
    [0xb7, 0x35],
    [0xbb, 0x19],
  ]);
  expect([13, 14, 15].map((pin) => machine.gpio[pin].value === GPIOPinState.High)).toEqual([true, true, false]);
  expect((machine.gpio[profile.sck].padValue >> 4) & 3).toBe(3);
  const edges = [];
  machine.gpio[profile.speaker].addListener((level) => edges.push([level, emulator.ms]));
  emulator.run(7);
  const rise = edges.findIndex(([level]) => level === GPIOPinState.High);
  const [start, end, next] = edges.slice(rise).map(([, ms]) => 1000 * ms);
  expect(next - start).toBeCloseTo(2000, -1);
  expect(end - start).toBeGreaterThan(90);
  expect(end - start).toBeLessThanOrEqual(100);
});
