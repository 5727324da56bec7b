/** What a game leaves behind on official firmware when it is interrupted, reset or fails. */
import { expect, test } from "vitest";
import { loadProfile } from "../../boards/index.ts";
import { simulate } from "../../device/diff/compare.ts";
import { boardWith, buildPython, buildSource, DRAWS, frameNumbers, playFree, testCard, variant } from "./support.ts";

const OUR_INTERRUPTS = (1 << 0) | (1 << 1) | (1 << 12);
const idle = (count) => new Uint8Array(count);

function expectQuiet({ machine, panel }) {
  const heapVectors = [0, 1, 11, 12].filter((irq) => {
    const vector = machine.readUint32(machine.core.VTOR + (16 + irq) * 4);
    return vector > 0x20008000;
  });
  expect({ dma: machine.transfers.running, spi: panel.spi.busy, heapVectors }).toEqual({
    dma: false,
    spi: false,
    heapVectors: [],
  });
  expect([machine.core.enabledInterrupts & OUR_INTERRUPTS, machine.cores.second]).toEqual([0, "waiting"]);
}

test("Ctrl-C during a transfer leaves no DMA running, and SPI has its rate after a soft reset too", async (context) => {
  const { emulator, build, repl } = await boardWith(context, () => buildSource(testCard()));
  for (const [ms, keys] of [
    [3, "\x03"],
    [11, "\x03\x03"],
    [17, "\x03"],
  ]) {
    const { frames } = playFree(emulator, idle(4));
    expect((await frameNumbers(build, idle(4), frames)).slice(0, 2)).toEqual([1, 2]);
    expect(emulator.panel.spi.hz).toBe(62_500_000);
    emulator.run(ms);
    expect(emulator.machine.transfers.running).toBe(true);
    repl.channel.write(keys);
    expect(await repl.channel.through(">>> ", 200)).toContain("KeyboardInterrupt");
    expectQuiet(emulator);
    // This puts the peripherals' clock back to 48 MHz.
    await repl.exec("import machine\nmachine.freq(125_000_000)");
    await repl.restart();
  }
});

test("more Ctrl-Cs while a game with sound is stopping leave its speaker closed", async (context) => {
  const profile = variant("sprig", { speakerEnable: 2, speakerEnableOn: 1 });
  const source = testCard('import { sweep } from "stripline";\nsweep(300, 900, 1000);');
  const { emulator, repl } = await boardWith(context, () => buildSource(source, profile));
  const { machine } = emulator;
  const sounding = () => [machine.pio[0].machines[0].enabled, machine.gpio[2].outputValue];
  playFree(emulator, idle(3));
  expect(sounding()).toEqual([true, true]);
  for (let i = 0; i < 20; i++) {
    repl.channel.write("\x03");
    emulator.run(1);
  }
  expect(await repl.channel.through(">>> ", 200)).toContain("KeyboardInterrupt");
  expectQuiet(emulator);
  expect(sounding()).toEqual([false, false]);
});

test("USB is served while the game waits for its next update", async (context) => {
  const { emulator, repl } = await boardWith(context, () => buildSource(testCard("export const fps = 2;")));
  playFree(emulator, idle(2));
  emulator.run(50);
  const pressed = emulator.ms;
  repl.channel.write("\x03");
  await repl.channel.through("KeyboardInterrupt", 1000);
  expect(emulator.ms - pressed).toBeLessThan(50);
});

/** Checks that a line of the error screen starts with this text, by having the board's engine write it again. */
async function expectLine({ emulator, repl }, line, text) {
  const columns = text.length * 6 - 1;
  const written = await repl.exec(`import sl_engine as e
from array import array
screen, row = array("i", [0] * 14), array("H", [0] * 320)
e.canvas_init(screen)
e.begin_frame()
e.text(screen, ${JSON.stringify(text)}, 0, 0, 1)
e.end_frame()
for y in range(8):
    e.render_rows(row, y, 1)
    print(*row[:${columns}], sep="")`);
  const { pixels } = emulator.panel.picture();
  const shown = Array.from({ length: 8 }, (_, y) =>
    Array.from({ length: columns }, (_, x) => +(pixels[(33 + 11 * line + y) * 320 + 8 + x] === 0xffff)).join(""),
  );
  expect(written).toContain("1");
  expect(`${shown.join("\n")}\n`).toBe(written);
}

test.for([
  ["thumb", "Uncaught Error: out of road"],
  ["bytecode", "Error: out of road"],
])(
  "as %s, a game that fails in the middle of a shadow shows its error and its TypeScript line",
  async ([target, error], context) => {
    const source = `import type { Canvas } from "stripline";
let count = 0;
export function draw(canvas: Canvas): void {
  canvas.clear(++count);
  canvas.beginShadow();
  if (count === 3) throw new Error("out of road");
  canvas.endShadow(0);
}`;
    const board = await boardWith(context, () => buildSource(source, undefined, target));
    expect(await board.repl.channel.through(">>> ", 5000)).toContain("out of road");
    expectQuiet(board.emulator);
    await expectLine(board, 0, error);
    await expectLine(board, 2, "my game é/main.ts:6");
  },
);

test("a game that fills the heap shows that too, and the board stays usable", async (context) => {
  const source = `chain = None
def update():
    global chain
    while True:
        chain = (chain, bytes(100))`;
  const board = await boardWith(context, () => buildPython(source));
  expect(await board.repl.channel.through(">>> ", 10_000)).toContain("MemoryError");
  expectQuiet(board.emulator);
  await expectLine(board, 0, "MemoryError");
});

const HEAVY = `${DRAWS}colors, sheet = array("i", [0] * 14), array("i", [0] * 14)
table = array("H", range(256))
palette_init(colors, table)
bitmap_init(sheet, bytearray(range(256)), 1, 16, 16, 1, 0, 0, colors)
count = 0
def boxes(most):
    global count
    count += 1
    for i in range(most):
        fill_rect(screen, 20, 0, 280, 240, (count + i) | 8 << 16)
`;

test.for([
  ["a little too slow to draw", "def draw(): boxes(3)", 1],
  ["seconds to draw", "def draw(): boxes(400)", 1],
  [
    "seconds to draw, and waited for by the game",
    "def draw(): blit(screen, sheet, 0, 0); boxes(400)\ndef update(): palette_set(colors, 1, count)",
    2,
  ],
])("Ctrl-C works within a second when a frame is %s", async ([, game, cores], context) => {
  const { emulator, repl } = await boardWith(context, () => buildPython(HEAVY + game, variant("picopad", { cores })));
  playFree(emulator, idle(1));
  const { core, clock } = emulator.machine;
  let inThread = 0;
  for (const end = clock.cycles + 300 * 125_000; clock.cycles < end; emulator.run(0.0937)) inThread += core.IPSR === 0;
  expect(inThread / (300 / 0.0937)).toBeGreaterThan(0.01);
  repl.channel.write("\x03");
  expect(await repl.channel.through(">>> ", 1000)).toContain("KeyboardInterrupt");
  expectQuiet(emulator);
});

test("a small panel shows the whole heading of an error", async (context) => {
  const profile = loadProfile("waveshare-lcd-1.44");
  const heading = ({ pixels }) => Array.from(pixels.subarray(0, 30 * profile.width), (pixel) => +(pixel === 0xffff));
  const writer = `import type { Canvas } from "stripline";
export function update(): void {}
export function draw(canvas: Canvas): void { canvas.text("The game stopped", 8, 8, 0xffff); }`;
  const { emulator, repl } = await boardWith(context, () => buildPython("def update(): 1 / 0", profile));
  await repl.channel.through(">>> ", 5000);
  const [session] = (await simulate(await buildSource(writer, profile), { buttons: idle(1) }).next()).value;
  expect(heading(session.picture())).toContain(1);
  expect(heading(emulator.panel.picture())).toEqual(heading(session.picture()));
});
