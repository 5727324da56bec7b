/** Doctor on emulated firmware, with panels and buttons that are not as it has been told. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { BUTTON_FIELDS, loadProfile } from "../../boards/index.ts";
import { doctor } from "../../cli/commands/doctor.ts";
import { checkButtons } from "../../device/doctor/buttons.ts";
import { checkCores } from "../../device/doctor/cores.ts";
import { checkEngine } from "../../device/doctor/engine.ts";
import { examine } from "../../device/doctor/index.ts";
import { checkPicture } from "../../device/doctor/picture.ts";
import { withProbe } from "../../device/doctor/probe.ts";
import { Report } from "../../device/doctor/report.ts";
import { checkWire } from "../../device/doctor/wire.ts";
import { identify } from "../../device/link/identity.ts";
import { Interrupted } from "../../device/link/problems.ts";
import { Repl } from "../../device/link/repl.ts";
import { Panel } from "../../emulator/board/panel.ts";
import { Spi } from "../../emulator/board/spi.ts";
import { boardWith, buildSource, variant, wiredBoard } from "../board/support.ts";
import { captureOutput, firmware } from "../link/games.ts";
import { contents, putFiles } from "../link/support.ts";
import { scratch } from "../support/game.ts";
import { LARGE } from "../support/large.ts";
import { viewer } from "./viewer.ts";

const GAME = `import type { Canvas } from "stripline";
export function update(): void {}
export function draw(canvas: Canvas): void {}
`;

let flash: Uint8Array | undefined;

/** A board that is wired as `truth` says. It has a game for the Picopad, so the engine need not be sent. */
async function board(context, truth) {
  if (!flash) {
    const { emulator, repl } = await boardWith(context, () => buildSource(GAME));
    await putFiles(repl, { "/notes.txt": "mine", "/stripline/saves/": "", "/stripline/saves/doctor": "a save" });
    await repl.exec('os.rename("main.py", "launcher")');
    flash = emulator.flash.slice(0, 2 << 20);
  }
  const emulator = wiredBoard(context, truth, flash);
  const repl = new Repl(emulator, "the emulator");
  await repl.reset();
  return { emulator, repl, connection: { kind: "a test board", repl, identity: await identify(repl) } };
}

/** Someone who holds the board, and presses what they are asked to unless it is `dead`. */
function holder(emulator, dead = undefined) {
  return {
    ...viewer(() => emulator.panel.picture()),
    async request(text, done) {
      const button = /Press (\w+)/.exec(text)[1].toLowerCase();
      if (button === dead) return;
      emulator.setButtons(1 << BUTTON_FIELDS.indexOf(button as "a"));
      emulator.after(200, () => emulator.setButtons(0));
      await new Promise((resolve) => done.addEventListener("abort", resolve));
    },
  };
}

const PANELS = [
  ["mirrored, in mode 0 only", "picopad", { madctl: 0x20, spiMode: 0 }, { spiModes: [0] }],
  ["turned and offset", "picosystem", { madctl: 0xa4, columnOffset: 80 }, {}],
  ["a negative, with red for blue", "waveshare-lcd-2", { madctl: 0x78, invert: false }, {}],
  ["slow and upside down", "pico-display-2", { madctl: 0xb0, spiHz: 31_250_000 }, { mostHz: 40e6 }],
] as const;

test.for(PANELS.slice(LARGE ? 0 : 3))(
  "the profile is found of a panel that is %s",
  async ([, base, changes, limits], context) => {
    const [profile, truth] = [loadProfile(base), variant(base, { ...changes, name: base })];
    const { emulator, connection } = await board(context, truth);
    emulator.panel.limits = limits as object;
    await withProbe({ ...connection, profile }, async (probe) => {
      const viewing = { show: (shown, drawing) => probe.show(shown, drawing), user: holder(emulator) };
      expect((await checkPicture(viewing, profile)).profile).toEqual(truth);
    });
  },
);

test("a gap on the wire, a wrong hash, a dead button and a dead core each show", async (context) => {
  const profile = loadProfile("pico-display-2");
  const { emulator, repl, connection } = await board(context, profile);
  await withProbe({ ...connection, profile }, async (probe) => {
    vi.spyOn(Spi.prototype, "frameNanos", "get").mockImplementation(function () {
      return ((this.frameBits + 0.5) * 1e9) / this.hz;
    });
    const wire = await checkWire(probe, profile);
    expect([wire.status, wire.clocks]).toEqual(["note", expect.closeTo(16.5, 1)]);

    const { finding } = await checkButtons(probe, profile, holder(emulator, "left"));
    expect(finding).toMatchObject({ status: "failed", text: "Left (GPIO 13) does not respond." });
    emulator.setButtons(1);
    expect((await checkButtons(probe, profile)).finding.text).toBe("Up (GPIO 12) is down without being pressed.");

    emulator.machine.cores.second = "dead";
    expect(await checkCores(probe, profile)).toMatchObject({ status: "note", two: { cores: 1, right: true } });
    emulator.machine.cores.second = "waiting";

    await repl.exec("import sl_engine as e\ne.fix_sin=e.fix_cos\ne.ellipse=e.fill_ellipse");
    const engine = await checkEngine(probe);
    expect(engine.status).toBe("wrong");
    expect([...new Set((engine.differences as { call }[]).map(({ call }) => call))]).toEqual([
      "the frame of lines",
      "fix_sin",
    ]);
    await repl.exec("e.text=lambda *_:0");
    expect((await checkCores(probe, profile)).status).toBe("wrong");
  });
});

test.runIf(LARGE)(
  "a blank board that is not as named gets a whole report, and a file with its profile",
  async (context) => {
    const [uf2, folder] = [firmware(context), scratch()];
    const truth = { version: 1, base: "picopad", madctl: "0xa0", a: 6, b: 7, x: 10 };
    const [wiredAs, out] = [join(folder, "true.json"), join(folder, "my board.json")];
    writeFileSync(wiredAs, JSON.stringify(truth));
    const [output, connect] = [captureOutput(), vi.spyOn(Panel.prototype, "connect")];
    const user = viewer(
      () => (connect.mock.contexts[0] as Panel).picture(),
      (question) => (/Keep the buttons/.test(question) ? "yes" : undefined),
    );
    await doctor({ firmware: uf2, wiredAs, out, json: true }, "1.2.3", user);

    const { stdout, status } = output.take();
    const { parts, board: named } = JSON.parse(stdout);
    const statuses = Object.entries(parts).map(([part, { status }]: [string, { status }]) => `${part} ${status}`);
    expect(statuses.join(", ")).toBe(
      "firmware ok, heap ok, flash ok, engine ok, kernels ok, cores ok, wire ok, picture fixed, buttons fixed, speaker unasked",
    );
    expect([status, named]).toEqual([0, expect.stringContaining("an emulated RP2040")]);
    expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(truth);
  },
);

test.runIf(LARGE)(
  "a part that fails says why and the next goes on, and Ctrl-C leaves the report so far and a tidy board",
  async (context) => {
    const profile = loadProfile("picopad");
    const { repl, connection } = await board(context, profile);
    const before = await contents(repl);
    await repl.reset();
    const exec = repl.exec.bind(repl);
    vi.spyOn(repl, "exec").mockImplementation((source, options) =>
      exec(/start_engine/.test(source) ? "bytearray(1 << 20)" : source, options),
    );
    const user = { ask: () => Promise.reject(new Interrupted()), request: async () => {} };
    const report = new Report("1.2.3");
    await expect(examine(report, { connection, user })).rejects.toThrow(Interrupted);
    expect(report.profile).toMatchObject({ name: "picopad", from: "as the board remembers" });
    expect(report.toString()).toMatch(
      /kernels +failed +The board raised MemoryError.*\ncores +ok.*\nwire +ok[\s\S]*\npicture +skipped/,
    );
    expect([report.exitStatus, await contents(repl)]).toEqual([2, before]);
  },
);

test("firmware that cannot run the engine is named, with the cure", async () => {
  const identity = {
    name: "micropython",
    version: [1, 27, 0],
    machine: "Pico 2 with RP2350",
    platform: "rp2",
    mpy: 0x2f06,
    freeRam: 0,
  };
  const report = new Report("1.2.3");
  await examine(report, { connection: { kind: "COM5", identity, repl: undefined } });
  expect(report.toString()).toMatch(/on COM5[\s\S]*firmware +failed .*RISC-V.*Pico 2 with RP2350/);
  expect(report.exitStatus).toBe(2);
});

test("--out is refused before any test if it would replace something else", async () => {
  await expect(doctor({ firmware: "none.uf2", out: "package.json" }, "1.2.3")).rejects.toThrow(/not a board's profile/);
});
