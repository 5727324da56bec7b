// picogame's engine module and CircuitPython's, by what their documentation promises.
import { describe, expect, test } from "vitest";
import wavefile from "wavefile";
import { startSession } from "../../sim/session.ts";
import { build, play, START } from "./support.ts";

const ART = `${START}from array import array
COLORS = array("H", range(16))
def art(text, width, **options):
    frames = options.get("frames", 1)
    return pg.Bitmap(bytearray(int(c) for c in text), width, len(text) // width // frames, format=pg.PAL8, palette=COLORS, **options)
`;
const run = async (main, files = {}, ...rest) => play(await build({ "main.py": ART + main, ...files }), ...rest);
const rows = (frame, x, y, width, height) =>
  Array.from({ length: height }, (_, row) =>
    frame.slice((y + row) * 320 + x, (y + row) * 320 + x + width).join(""),
  ).join(" ");

test("sprites and tiles take their eight orientations, from sheets that are not copied", async () => {
  const { frames } = await run(`
wide, square = art("000123000456", 3, frames=2), art("00120034", 2, frames=2)
tiles = scene.add(pg.Tilemap(square, 8, 1))
tiles.move(0, 10)
for n in range(8):
    sprite = scene.add(pg.Sprite(wide, 3 * n, 0, frame=3, flip_x=n & 1, flip_y=n & 2))
    sprite.transpose = n > 3
    tiles.tile(n, 0, 1, flip_x=n & 1, flip_y=n & 2, transpose=n > 3)
scene.refresh()`);
  const sprites = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => rows(frames[0], 3 * n, 0, n > 3 ? 2 : 3, n > 3 ? 3 : 2));
  expect(sprites).toEqual(["123 456", "321 654", "456 123", "654 321", "14 25 36", "36 25 14", "41 52 63", "63 52 41"]);
  expect(rows(frames[0], 0, 10, 16, 2)).toBe("1221344313243142 3443122124134231");
});

test("a tint multiplies, one effect ends another, and boxes touch", async () => {
  const { frames, log } = await run(`
sprite = scene.add(pg.Sprite(pg.Bitmap(array("H", [pg.rgb565(255, 128, 255)] * 15), 5, 3), 10.5, 10))
sprite.dither = 8
sprite.tint = pg.rgb565(128, 255, 0)
sprite.flash = 0
print(sprite.dither, sprite.x, sprite.fx, sprite.tint == pg.rgb565(128, 255, 0))
print([x for x in range(30) if sprite.overlaps((x, 11))], [x for x in range(30) if sprite.near((x, 11), 3)])
other = pg.Sprite(sprite.bitmap, 15, 13)
print(sprite.overlaps(other), sprite.overlaps(other, 1), sprite.overlaps((0, 0, 9, 99)), sprite.near(other, 6))
print(pg.collide(0, 0, 4, 4, 4, 4, 9, 9), pg.collide(0, 0, 4, 4, 5, 0, 9, 9), pg.collide(0, 0, 4, 4, 4, 0))
noise = [pg.fbm2d(x / 50, -3.3, seed=4) for x in range(500)]
print(0 <= min(noise) < 0.4, 0.6 < max(noise) <= 1, max(abs(a - b) for a, b in zip(noise, noise[1:])) < 0.1)
scene.refresh()
pg.invert(scene.display, True)
scene.refresh()`);
  expect(log).toEqual([
    "0 10 10.5 True",
    "[10, 11, 12, 13, 14, 15] [10, 11, 12, 13, 14]",
    "True False False True",
    "True False True",
    "True True True",
  ]);
  expect([frames[0][3210], frames[1][3210], frames[1][0]]).toEqual([0x0084, 0xff7b, 0xffff]);
});

test("rings, bevels, text and particles", async () => {
  const { frames, log } = await run(`import terminalio
canvas = scene.add(pg.Canvas(40, 12))
canvas.ring(3, 3, 3, 2, 1)
canvas.frame3d(10, 0, 4, 3, 1, 2)
canvas.text(20, 0, "g", 1, terminalio.FONT, 2)
glyph = terminalio.FONT.get_glyph(ord("g"))
print(" ".join("".join(str(2 - glyph.bitmap[x, y]) for x in range(6)) for y in range(12)))
print(terminalio.FONT.get_glyph(0x4E00))
sparks = scene.add(pg.Particles(3, size=2, gravity=1))
sparks.emit(100, 100, 2, 0, 3, 7)
sparks.emit(200, 100, 5, 9, 3, 8)
for _ in range(4):
    scene.refresh()
    sparks.tick()`);
  expect([rows(frames[0], 0, 3, 7, 1), rows(frames[0], 10, 0, 4, 3)]).toEqual(["1100011", "1112 1002 2222"]);
  expect(log).toEqual([rows(frames[0], 20, 0, 6, 12), "None"]);
  expect(frames.map((frame) => frame.indexOf(7))).toEqual([32100, 32420, 33060, -1]);
  expect(frames[2].filter((pixel) => pixel === 8)).toHaveLength(4);
});

test("what render draws stays until it is drawn over, even from a buffer that is filled again", async () => {
  const { frames } = await run(`import picogame_clock
scene = picogame_game.setup(background=9, top=1)[0]
clock, pixels = picogame_clock.Clock(30), bytearray(2)
band = pg.Sprite(pg.Bitmap(pixels, 2, 1, format=pg.PAL8, palette=COLORS))
for y in range(3):
    pixels[0], band.y = y + 1, y
    pg.render(scene.display, [band], None, 0, y, 3, y + 1, background=5)
clock.tick()
scene.refresh()
picogame_game.overlay(scene, None, [pg.StripDraw(lambda view, *box: view.clear(7), 1, 0, 1, 2)], None, 1, 0, 3, 3)
clock.tick()
clock.tick()
scene.refresh()`);
  expect(frames.map((frame) => rows(frame, 0, 0, 3, 3))).toEqual([
    "105 205 305",
    "105 999 999",
    "170 970 900",
    "170 999 999",
  ]);
});

test("refresh gives the box of what has changed, and a new bitmap may reuse a buffer", async () => {
  const { log, frames } = await run(`pixels = bytearray(4)
wrap = lambda: pg.Bitmap(pixels, 2, 2, format=pg.PAL8, palette=COLORS)
sprite = scene.add(pg.Sprite(wrap(), 10, 10))
panel = scene.add(pg.StripDraw(lambda *_: None, 50, 60, 30, 30, always_dirty=False))
print(scene.refresh(), scene.refresh())
sprite.x += 5
print(scene.refresh())
panel.invalidate(1, 2, 3, 99)
print(scene.refresh())
pixels[0] = 6
sprite.bitmap = wrap()
print(scene.refresh())`);
  expect(log).toEqual(["[0, 0, 320, 240] None", "[10, 10, 17, 12]", "[51, 62, 54, 90]", "[15, 10, 17, 12]"]);
  expect(frames[4][3215]).toBe(6);
});

test("time is counted in frames, a loop that only waits gets them, and nvm is the save", async () => {
  const game = await build({
    "settings.toml": 'NAME = "Ada" # who\r\nLIVES = 3\r\nWIFI_KEY = "not for the game"\r\n',
    "main.py": `${START}import microcontroller, os, picogame_clock, picogame_input, time
picogame_clock.Clock(25)
steps, buttons = picogame_clock.FixedStep(50), picogame_input.Buttons()
while not buttons.poll(): pass
print(time.monotonic(), steps.step_count(), os.getenv("NAME"), os.getenv("LIVES"), os.getenv("NONE", 1), microcontroller.nvm[3])
microcontroller.nvm[2:4] = b"ab"`,
  });
  let save: Uint8Array;
  const first = await play(game, [0, 0, 16], { onSave: (data) => (save = data) });
  const second = await play(game, [16], { save });
  expect([first.log, second.log]).toEqual([["0.08 4 Ada 3 1 255"], ["0.0 0 Ada 3 1 98"]]);
  expect(Buffer.concat([...game.files.values()]).includes("not for the game")).toBe(false);
});

test("a sprite may have no bitmap, a palette may be any buffer, and a count stays within its tables", async () => {
  const { frames, log } = await run(`colors = bytearray(b"\\1\\0")
dots = [scene.add(pg.Sprite(pg.Bitmap(b"\\0", 1, 1, format=pg.PAL8, palette=colors), x)) for x in range(3)]
scene.add(pg.Sprite(None)).touch()
scene.refresh()
colors[0], dots[2].bitmap = 7, None
dots[0].touch()
print(scene.refresh())
batch = pg.Triangles(array("h", [0] * 12), COLORS)
for count in (-1, 1, 5):
    batch.count = count
    print(batch.count)`);
  expect(frames.map((frame) => rows(frame, 0, 0, 3, 1))).toEqual(["111", "770"]);
  expect(log).toEqual(["[0, 0, 3, 1]", "0", "1", "2"]);
});

test("a scaled sprite keeps its anchor in place, and triangles ignore the view", async () => {
  const { frames } = await run(`dot = scene.add(pg.Sprite(art("5", 1), 12, 2), fixed=True)
dot.anchor, dot.scale = (0.5, 0.5), 4
scene.add(pg.Triangles(array("h", (0, 0, 8, 0, 0, 8)), array("H", [3]))).count = 1
scene.set_view(100, 0)
scene.refresh()`);
  expect([rows(frames[0], 9, 0, 6, 1), rows(frames[0], 12, 3, 1, 2), frames[0][321]]).toEqual(["055550", "5 0", 3]);
});

test("floats print as they do on a board", async () => {
  const { log } = await run(`print(82 / 10, [round(84.351, 2)], f"{-1.25e-5} {1e16} {1e15}", 0.0001, -0.0, 1e99, 3.0)`);
  expect(log).toEqual(["8.2 [84.35] -1.25e-05 1e+16 1000000000000000.0 0.0001 -0.0 inf 3.0"]);
});

test("a build knows its clock's rate, and a loop that sleeps plays at its own", async () => {
  const clocks = ["Clock()", "Clock(fps=RATE)", "Clock(999)"].map((call) => `RATE: int = const(25)\n${call}`);
  const builds = await Promise.all(clocks.map((main) => build({ "main.py": main })));
  expect(builds.map(({ fps }) => fps)).toEqual([30, 25, 240]);

  const main = `${START}import time
for seconds in (3, 0, 0.125, 0.125, 0.125, 0):
    scene.refresh()
    time.sleep(seconds)
scene.refresh()`;
  const session = await startSession(await build({ "main.py": main }), {});
  const rates = Array.from({ length: 7 }, () => {
    session.step(0);
    return session.cartridge.fps;
  });
  expect(rates).toEqual([50, 50, 50, 50, 8, 8, 50]);
});

test.each([
  ["scene.refresh(); time.sleep(0.05)", 50],
  ["time.sleep(0.05)", 50],
  ["scene.refresh(); time.sleep(0.005)", 20],
  ["start = time.monotonic(); scene.refresh(); time.sleep(0.04 - (time.monotonic() - start))", 40],
])("a turn of `%s` takes %i ms", async (turn, ms) => {
  const { log } = await run(`import time
scene.refresh()
for _ in range(5):
    before = time.monotonic_ns()
    ${turn}
print((time.monotonic_ns() - before) // 1000000)`);
  expect(log).toEqual([`${ms}`]);
});

test("a script that ends after render shows what it drew", async () => {
  const { frames } = await run(`pg.render(None, [pg.Sprite(art("12", 2))], None, 0, 0, 3, 1, background=7)`);
  expect(frames.map((frame) => rows(frame, 0, 0, 4, 1))).toEqual(["1270"]);
});

test("a second player has sources of their own, clear hides a held button, and a clock may have no limit", async () => {
  const { log } = await run(
    `import board, picogame_clock, picogame_input as keys, supervisor, time
class Pad:
    def read(self): return keys.NAMES["START"] | keys.UP
one, two, nobody = keys.Buttons(), keys.Buttons(sources=[Pad()]), keys.Buttons(sources=[])
print(one.poll(), two.poll(), nobody.poll(), two.repeat(keys.START), two.repeat(keys.UP | keys.DOWN), two.state, two.prev)
clock = picogame_clock.Clock(0)
one.clear()
print(one.poll(), one.just_pressed(), one.repeat(keys.A), keys.Timer(3).t)
for _ in range(3): scene.refresh()
print(clock.tick(), supervisor.ticks_ms(), time.time(), supervisor.runtime.display is board.DISPLAY)`,
    {},
    new Uint8Array(9).fill(16),
  );
  expect(log).toEqual(["16 4097 0 True True 4097 0", "16 False False 0", "0.02 60 946684800 True"]);
});

test("asyncio's tasks take turns, and their waits are counted in frames", async () => {
  const { log, frames } = await run(`import asyncio, picogame_clock, supervisor
clock, go = picogame_clock.Clock(25), asyncio.Event()
async def draw():
    try:
        while True:
            scene.refresh()
            await clock.tick_async()
    finally:
        print("stopped")
async def wait():
    await go.wait()
    return supervisor.ticks_ms()
async def start():
    await asyncio.sleep(0.2)
    go.set()
async def main():
    print(await asyncio.gather(wait(), start()))
    drawing = asyncio.create_task(draw())
    await asyncio.sleep(0.4)
    drawing.cancel()
    try: await drawing
    except asyncio.CancelledError: return "done"
print(asyncio.run(main()))`);
  expect([log, frames.length]).toEqual([["[200, None]", "stopped", "done"], 15]);
});

test("asyncio has MicroPython's locks, timeouts and loop, and a loop that sleeps keeps its rate", async () => {
  const { log } = await run(`import asyncio, supervisor
loop, lock, flag, pulse = asyncio.get_event_loop(), asyncio.Lock(), asyncio.ThreadSafeFlag(), asyncio.Event()
async def hold(name):
    async with lock:
        await asyncio.sleep_ms(40)
        return name, supervisor.ticks_ms()
async def fail(): raise KeyError("lost")
async def spin():
    while True: await asyncio.sleep(0)
async def woken(): print(await pulse.wait(), await flag.wait(), flag.is_set())
async def main():
    print(await asyncio.gather(hold("a"), hold("b"), fail(), return_exceptions=True), lock.locked())
    try: await asyncio.gather(spin(), fail())
    except KeyError: print("caught")
    try: await asyncio.wait_for(spin(), 0.1)
    except asyncio.TimeoutError: print(supervisor.ticks_ms(), await asyncio.wait_for_ms(hold("c"), 100))
    pulse.set(); pulse.clear(); flag.set()
    start = supervisor.ticks_ms()
    for _ in range(15):
        scene.refresh()
        await asyncio.sleep(1 / 30)
    print(supervisor.ticks_ms() - start, asyncio.current_task() is first)
    loop.create_task(fail())
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    loop.stop()
first = loop.create_task(main())
loop.create_task(woken())
loop.run_forever()`);
  expect(log.filter((line) => !/^( |Traceback)/.test(line))).toEqual([
    "[('a', 40), ('b', 80), KeyError('lost',)] False",
    "caught",
    "180 ('c', 220)",
    "True True False",
    "500 True",
    "Task exception wasn't retrieved",
    "KeyError: lost",
  ]);
});

describe("sound", () => {
  const hzOf = (sounds) => {
    const samples = sounds.flatMap((frame) => [...frame]);
    const rises = samples.filter((value, i) => value > 50 && samples[i - 1] <= 50).length;
    return Math.round((rises * 22050) / samples.length / 20) * 20;
  };

  test("a tune that sleeps between its notes is heard, and a loop may wait for a voice", async () => {
    const { sounds, log } = await run(`import audiocore, audiomixer, audiopwmio, board, synthio, time
mixer, synth = audiomixer.Mixer(), synthio.Synthesizer()
audiopwmio.PWMAudioOut(board.AUDIO).play(mixer)
mixer.play(synth)
for hz in (400, 800):
    synth.release_all_then_press(synthio.Note(hz))
    time.sleep(0.3)
mixer.play(audiocore.RawSample(bytes(800)))
while mixer.voice[0].playing: pass
print(round(time.monotonic() * 10))`);
    expect([hzOf(sounds.slice(3, 13)), hzOf(sounds.slice(18, 28)), log]).toEqual([400, 800, ["7"]]);
  });

  test("notes, samples, WAV files and MIDI tracks play at their pitches, and end", async () => {
    const wav = new wavefile.WaveFile();
    wav.fromScratch(
      1,
      22050,
      "16",
      Int16Array.from({ length: 6000 }, (_, i) => 20000 * Math.sin((i * 2 * Math.PI * 600) / 22050)),
    );
    const { sounds, log } = await run(
      `import audiocore, audiomixer, picogame_audioout, synthio
mixer, synth = audiomixer.Mixer(voice_count=2), synthio.Synthesizer()
picogame_audioout.make_output().play(mixer)
def wait():
    for _ in range(15): scene.refresh()
mixer.voice[1].play(synth)
note = synthio.Note(440, waveform=array("h", range(-30000, 30000, 500)))
synth.press(note); wait()
note.bend = 1; wait()
synth.release(note); wait()
mixer.play(audiocore.RawSample(array("h", [9000] * 10 + [-9000] * 10), sample_rate=8000), loop=True); wait()
mixer.play(audiocore.WaveFile("beep.wav")); wait()
print(mixer.voice[0].playing)
mixer.play(synthio.MidiTrack(b"\\0\\x90\\x39\\x40\\x1e\\x80\\x39\\0\\0\\x90\\x45\\x40\\x1e\\x45\\0", 100)); wait(); wait(); wait()`,
      { "beep.wav": wav.toBuffer() },
      new Uint8Array(130),
    );
    const parts = [0, 1, 2, 3, 4, 5, 6, 7].map((part) => hzOf(sounds.slice(15 * part + 3, 15 * part + 13)));
    expect([parts, log]).toEqual([[440, 880, 0, 400, 600, 220, 440, 0], ["False"]]);
  });
});
