import { describe, expect, test } from "vitest";
import { tune } from "../../sdk/bake/index.ts";
import { Sound } from "../../sim/host/sound.ts";
import { Random } from "../support/random.ts";
import { runWithHost } from "./python.ts";

const pitches = (sound, frames) => Array.from({ length: frames }, () => sound.step().frequency);

function playing(notes, fps = 50) {
  const sound = new Sound(fps);
  sound.calls.playNotes(Uint16Array.from(notes));
  return sound;
}

describe("the sequencer", () => {
  test("holds a tone for its length, and slides a sweep", () => {
    expect(pitches(playing([440, 440, 60, 100]), 4)).toEqual([440, 440, 440, 0]);
    expect(pitches(playing([500, 100, 80, 100]), 5)).toEqual([500, 400, 300, 200, 0]);
  });

  test.each([24, 30, 50, 60])("keeps a tune's tempo at %i frames a second", (fps) => {
    const sound = playing(tune("C4 D4 ".repeat(50), { beat: 70 }), fps);
    expect(pitches(sound, 8 * fps).indexOf(0)).toBe(7 * fps);
  });

  test("hums under everything but a note or a rest", () => {
    const sound = playing(tune("A4 - A5", { beat: 20 }));
    sound.calls.setHum(80, 30);
    expect(pitches(sound, 5)).toEqual([440, 0, 880, 80, 80]);
    sound.calls.playNotes(tune("A3", { beat: 20 }));
    expect(pitches(sound, 2)).toEqual([220, 80]);
  });

  test("sets the board's PWM to the same tone in every frame", () => {
    const random = new Random(1);
    const pitch = () => random.pick([0, 19, 20, 20000, 20001, 65535, random.int(30, 3000), random.int(30, 3000)]);
    const note = () => [pitch(), pitch(), random.int(0, 120), random.int(0, 120)];
    const frames = Array.from({ length: 600 }, () => ({
      notes: random.chance(0.1) ? Array.from({ length: random.int(0, 4) }, note).flat() : null,
      hum: random.chance(0.1) ? [pitch(), random.int(-5, 120)] : null,
    }));
    const sound = new Sound(30);
    const expected = frames.map(({ notes, hum }) => {
      if (notes) sound.calls.playNotes(Uint16Array.from(notes));
      if (hum) sound.calls.setHum(...hum);
      const { frequency, volume } = sound.step();
      return [frequency, Math.floor((volume * 32768) / 100)];
    });
    const script = `
class machine:
    Pin = int
    class PWM:
        def __init__(self, pin, freq, duty_u16):
            global pwm
            pwm, self.hz, self.duty = self, freq, duty_u16
        def freq(self, hz): self.hz = hz
        def duty_u16(self, duty): self.duty = duty
sys.modules["machine"] = machine
host.start(15, 30, None)
for frame in given:
    if frame["notes"] is not None: host.play_notes(array("H", frame["notes"]))
    if frame["hum"]: host.set_hum(*frame["hum"])
    host.step_sound()
    show([pwm.hz if pwm.duty else 0, pwm.duty])
`;
    expect(expected.filter(([frequency]) => frequency > 0).length).toBeGreaterThan(200);
    expect(runWithHost(script, frames)).toEqual(expected);
  });
});

describe("tune", () => {
  test("reads pitches, accidentals, slides, rests and lengths", () => {
    expect([...tune(" a4\r\nC#5:2 Db5>A3:.5 -", { beat: 20, volume: 60 })]).toEqual(
      [
        [440, 440, 20, 60],
        [554, 554, 40, 60],
        [554, 220, 10, 60],
        [0, 0, 20, 0],
      ].flat(),
    );
  });

  test("parts two notes of one pitch without changing the tempo", () => {
    expect(pitches(playing(tune("A4 A4", { beat: 60 })), 7)).toEqual([440, 440, 0, 440, 440, 440, 0]);
  });

  test("names the word that it cannot play", () => {
    expect(() => tune("C4 H4")).toThrow('"H4" is not a note');
    expect(() => tune("C4:1000")).toThrow('"C4:1000" lasts 120000 ms');
    expect(() => tune("C4", { volume: 101 })).toThrow("from 0 to 100");
  });
});
