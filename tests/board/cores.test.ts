/** Drawing on both cores, on official firmware. */

import { expect, test } from "vitest";
import { buildGame } from "../../toolchain/index.ts";
import { writeGame } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { Random } from "../support/random.ts";
import { boardWith, buildPython, counting, DRAWS, fpsOf, frameNumbers, playFree, variant } from "./support.ts";

const idle = (count) => new Uint8Array(count);
const inMachineCode = (source, changes = {}) =>
  buildGame(writeGame({ "main.ts": source }), { profile: variant("picopad", changes), target: "thumb" });
const script = (source) => buildGame(writeGame({ "main.py": source }), { profile: variant("picopad", {}) });

/** Notes the buffers that DMA sends from. */
function watchStrips({ machine }) {
  const buffers = new Set();
  for (const channel of machine.transfers.channels) {
    const { start } = channel;
    channel.start = () => {
      buffers.add(channel.read);
      start.call(channel);
    };
  }
  return buffers;
}

/** Counts the times that core 0 is asked to draw a strip. */
function watchHelp({ machine }) {
  const [TIMER, INTF] = [0x40054, 0x3c];
  const [timer, strips] = [machine.peripherals[TIMER], { helped: 0 }];
  const { writeUint32 } = timer;
  timer.writeUint32 = (offset, value) => {
    if (offset === INTF && value & 1) strips.helped++;
    writeUint32.call(timer, offset, value);
  };
  return strips;
}

/** Every strip has a shadow, whose scratch space the cores must not share. The heap grows, and takes the spares back. */
const CROWDED = `import { type Canvas, HEIGHT, rgb565, translucent, WIDTH } from "stripline";
const kept: Int32Array[] = [];
let frame = 0;
export function update(): void {
  frame++;
  if (frame > 3 && frame < 13) kept.push(new Int32Array(4200).fill(frame));
}
export function draw(canvas: Canvas): void {
  canvas.gradient(0, 0, WIDTH, HEIGHT, rgb565(250, 20, frame * 8), rgb565(5, 130, 255));
  for (let i = 0; i < 3; i++) canvas.fillRect(0, i, WIDTH, HEIGHT, translucent(frame << i, 0.2));
  canvas.beginShadow();
  canvas.fillEllipse(40 + frame * 2, HEIGHT >> 1, 50, HEIGHT >> 1, 0);
  canvas.endShadow(0);
  let sum = 0;
  for (const block of kept) for (let i = 0; i < block.length; i += 500) sum += block[i];
  canvas.number(sum, 4, 4, rgb565(255, 255, 255));
}`;

test("the frames are the same however the cores interleave, and while the heap takes the queue's memory", async (context) => {
  const small = { width: 128, height: 64 };
  const { emulator, build } = await boardWith(context, () => inMachineCode(CROWDED, small));
  for (let seed = 1; seed <= Number(process.env.STRIPLINE_SEEDS ?? 3); seed++) {
    const random = new Random(seed);
    emulator.powerOn();
    emulator.machine.cores.random = () => random.int(0, 9999) / 10_000;
    const strips = watchHelp(emulator);
    const { frames } = playFree(emulator, idle(14));
    expect(strips.helped).toBeGreaterThan(5);
    expect(await frameNumbers(build, idle(14), frames), `seed ${seed}`).toEqual(counting(frames.length));
    expect(frames.length).toBeGreaterThan(12);
  }
});

/** Sixteen strips take twice as long to draw as to send. */
const UNEVEN = `import { type Canvas, rgb565, translucent, WIDTH } from "stripline";
let frame = 0;
export function update(): void { frame++; }
export function draw(canvas: Canvas): void {
  canvas.clear(frame * 1021);
  for (let i = 0; i < 6; i++) canvas.fillRect(i, 96, WIDTH, 128, translucent(rgb565(255, 40 * i, 0), 0.3));
}`;

test("a deep queue and core 0's help keep the wire busy through slow strips, which stall it on one core", async (context) => {
  const play = async (cores) => {
    const { emulator, build } = await boardWith(context, () => inMachineCode(UNEVEN, { cores }));
    const buffers = watchStrips(emulator);
    const { frames } = playFree(emulator, idle(8));
    expect(await frameNumbers(build, idle(8), frames)).not.toContain(0);
    const [last, { second, secondCycles }] = [frames.at(-1), emulator.machine.cores];
    return {
      wireMs: (last.endNanos - last.startNanos) / 1e6,
      fps: fpsOf(frames.slice(2)),
      buffers,
      second,
      secondCycles,
    };
  };
  const [one, two] = [await play(1), await play(2)];
  expect([one.second, one.secondCycles, two.second]).toEqual(["waiting", 0, "launched"]);
  expect(one.wireMs).toBeGreaterThan(20);
  expect([two.wireMs, two.fps]).toEqual([expect.closeTo(19.66, 1), expect.closeTo(50, 0)]);
  expect(two.buffers.size).toBeGreaterThanOrEqual(12);
});

/** A frame takes longer to draw than an update may, so core 1 is in the middle of a strip when the next one saves. */
const SLOW = "for i in range(12): fill_rect(screen, 0, 0, 320, 240, (count + i) | 8 << 16)";

test("core 1 is parked for a save, and the emulator fails if it is not", async (context) => {
  const source = `${DRAWS}import sl_host
count = 0
def update():
    global count
    count += 1
    if count == 4:
        print("unparked")
        sl_host.park = bool
    sl_host.write_save(1, array("i", [count]))
def draw():
    ${SLOW}`;
  const { emulator, repl } = await boardWith(context, () => buildPython(source));
  let writes = 0;
  emulator.onFlashWrite = () => void writes++;
  await repl.channel.through("unparked", 5000);
  expect(writes).toBeGreaterThan(2);
  expect(() => emulator.run(1000)).toThrow("wrote its flash while core 1 was not parked");
});

test("an interrupt that holds core 0 up as core 1 starts is not taken for silence", async (context) => {
  const { emulator, repl } = await boardWith(context, () => buildPython(`${DRAWS}print(panel_cores(), "cores.")`));
  const { cores, clock } = emulator.machine;
  const { send, mailboxes } = cores;
  // The last answer comes just after core 0 has looked for it, and then 2 ms pass.
  cores.send = (word) => {
    send.call(cores, word);
    if (cores.second !== "launched") return;
    mailboxes.status = () => {
      delete mailboxes.status;
      clock.cycles += 250_000;
      return 0;
    };
  };
  context.onTestFinished(() => void delete cores.send);
  expect(await repl.channel.through("cores.", 5000)).toContain("2 cores.");
});

const LOGGER = `import picogame as pg
import picogame_game
from sl_engine import panel_cores
scene, _, _ = picogame_game.setup()
boxes = [pg.Sprite(pg.Bitmap(bytearray([9 * i + 1] * 128), 8, 8), 0, 0) for i in range(8)]
for box in boxes:
    box.scale = 20
    scene.add(box)
for count in range(4):
    boxes[0].x = count
    scene.refresh()
    with open("log.txt", "a") as file:
        file.write("%d" % count)
print("wrote", open("log.txt").read(), "on", panel_cores(), "cores.")
`;

test.runIf(LARGE)("core 1 is parked for a script's own files, and given back at its end", async (context) => {
  const { emulator, repl } = await boardWith(context, () => script(LOGGER));
  expect(await repl.channel.through(">>> ", 8000)).toContain("wrote 0123 on 2 cores.");
  expect(emulator.machine.cores.second).toBe("waiting");

  emulator.powerOn();
  emulator.machine.cores.second = "dead";
  expect(await repl.channel.through("cores.", 8000)).toContain("wrote 01230123 on 1 cores.");
  await repl.channel.through(">>> ", 1000);

  emulator.machine.cores.second = "waiting";
  const thread =
    "import _thread\ndef work(count=[0]):\n  while True: count[0] += 1\n_thread.start_new_thread(work, ())";
  await repl.exec(`with open("/boot.py", "w") as file: file.write(${JSON.stringify(thread)})`);
  emulator.powerOn();
  expect(await repl.channel.through("cores.", 8000)).toContain("wrote 012301230123 on 1 cores.");
  expect(emulator.machine.cores.second).toBe("launched");
});

test("a script that uses _thread has core 1 to itself", async (context) => {
  const source = `import _thread, time
done = []
_thread.start_new_thread(done.append, (1,))
time.sleep(0.01)
print("threads:", len(done))
${LOGGER}`;
  const { repl } = await boardWith(context, () => script(source));
  expect(await repl.channel.through("cores.", 8000)).toMatch(/threads: 1\s+wrote 0123 on 1 cores/);
});
