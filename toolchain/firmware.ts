/** Everything in a game's directory on the board that is not the game's code: the engine, the frame loop and the image. */
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { HANDLE_WORDS } from "../bindings/index.ts";
import { type Chip, chipOf } from "../boards/chips.ts";
import {
  BUTTON_FIELDS,
  buttonRules,
  type Profile,
  realSpiHz,
  spiBlock,
  startUpCommands,
  teDelayUs,
  wireMs,
} from "../boards/index.ts";
import { ENGINE, encodeImage, IMAGE, type Item, RESCUE } from "../emulator/image.ts";
import { STRIP_ROWS } from "../sim/engine/frame.ts";
import { packageRoot } from "./desktop/paths.ts";
import { type EngineUse, linkEngine, linkRescue, soundOf, WHOLE_ENGINE } from "./engine.ts";
import { SAVES } from "./layout.ts";
import { LINK_SCRIPTS, linkScript } from "./link-scripts.ts";
import { mpyCross } from "./mpy-cross.ts";

/** For each core that draws strips. A ground keeps its fogged palette there. */
export function panelStackBytes(calls: readonly string[]): number {
  return calls.includes("mode7") || calls.includes("ground") ? 1408 : 1152;
}

/** What the wire's interrupt, or the speaker's, leaves on core 0's. */
const EXCEPTION_FRAME_BYTES = 40;
/** As in firmware/native/panel.c. */
const WIRE_STACK_BYTES = 192;

/** As in firmware/native/speaker.c. */
const [ONE_PULSE, PWM_SAMPLES, I2S, FULL_VOLUME] = [0, 1, 2, 256];

export interface FirmwareOptions {
  /** The game's, which its saves are kept under. */
  name: string;
  fps: number;
  colorBits: 12 | 16;
  engine?: EngineUse;
  /** The game is a script, which may write files of its own. */
  writesFiles?: boolean;
  /** What the game keeps in the flash image. It knows them by their numbers here. */
  items?: Item[];
}

type Value = number | string | null | Uint8Array | Value[];
type Settings = Record<string, Value>;

function literal(value: Value): string {
  if (Array.isArray(value)) return `(${value.map((item) => `${literal(item)},`).join("")})`;
  if (value instanceof Uint8Array) return `b"${Buffer.from(value).toString("hex").replace(/../g, "\\x$&")}"`;
  return value === null ? "None" : JSON.stringify(value);
}

export function moduleOf(name: string, settings: Settings): Promise<Uint8Array> {
  const lines = Object.entries(settings).map(([key, value]) => `${key} = ${literal(value)}\n`);
  return mpyCross(name, lines.join(""));
}

/** In the order in which sl_speaker.py unpacks it. */
function speakerOf(profile: Profile, mixes: boolean): Value {
  const { speaker, speakerPulseUs, speakerBitClock, speakerWordClock, speakerEnable, speakerEnableOn } = profile;
  const output = speakerBitClock !== null ? I2S : mixes && !speakerPulseUs ? PWM_SAMPLES : ONE_PULSE;
  return [output, speaker, speakerBitClock, speakerWordClock, speakerEnable, speakerEnableOn];
}

function config(profile: Profile, { name, fps, engine = WHOLE_ENGINE }: FirmwareOptions): Settings {
  const sound = profile.speaker === null ? undefined : soundOf(engine);
  const drawingStack = panelStackBytes([...engine.hot, ...engine.cold]);
  return {
    DIRECTORY: "",
    SAVE_PATH: `${SAVES}/${name}`,
    FPS: fps,
    WIDTH: profile.width,
    HEIGHT: profile.height,
    STRIP_ROWS,
    HANDLE_WORDS,
    STACK_BYTES: profile.cores * (drawingStack + 2 * EXCEPTION_FRAME_BYTES) + WIRE_STACK_BYTES,
    HAS_SOUND: +!!soundOf(engine),
    SPEAKER: sound ? speakerOf(profile, sound === "mixer") : null,
    PULSE_US: profile.speakerPulseUs ?? 0,
    VOLUME: FULL_VOLUME,
    BUTTONS: buttonRules(profile),
  };
}

/** What only sl_panel.py reads. Every name costs heap for good, so it is in the order in which that unpacks it. */
function wiring(profile: Profile, { colorBits, writesFiles }: FirmwareOptions): Settings {
  const { spiMode, sck, sckMilliamps, mosi, cs, dc, reset, te, waitForTe, backlight, backlightOn, speakerEnable } =
    profile;
  // An amplifier is off until a game has sound. A pin that nothing drives is pulled low.
  const pinsHigh = [...profile.pinsHigh, ...(speakerEnable === null || profile.speakerEnableOn ? [] : [speakerEnable])];
  const buttonPins = [...new Set(BUTTON_FIELDS.flatMap((field) => profile[field]))];
  const stripUs = Math.floor((1000 * wireMs(profile, colorBits) * STRIP_ROWS) / profile.height);
  const commands = startUpCommands(profile, colorBits).map((command) => Uint8Array.from(command));
  return {
    CHIP: chipOf(profile).pinRegisters,
    SPI: [spiBlock(sck), Math.ceil(realSpiHz(profile)), spiMode, sck, mosi, sckMilliamps],
    PINS: [cs, dc, reset, waitForTe ? te : null, backlight, backlightOn, pinsHigh, buttonPins, profile.buttonsOn],
    PANEL: [colorBits, profile.rowOffset, teDelayUs(profile, colorBits) ?? 0, commands, profile.cores, stripUs],
    WRITES_FILES: writesFiles ? 1 : 0,
  };
}

async function fixedFiles(chip: Chip): Promise<[string, Uint8Array][]> {
  const files: [string, Uint8Array][] = [[RESCUE, linkRescue(chip)]];
  for (const name of LINK_SCRIPTS) files.push([name, linkScript(name)]);
  for (const folder of ["python", "chips"].map((name) => join(packageRoot, "firmware", name))) {
    for (const file of readdirSync(folder).filter((name) => name.endsWith(".py"))) {
      files.push([`${parse(file).name}.mpy`, await mpyCross(file, readFileSync(join(folder, file), "utf8"))]);
    }
  }
  return files;
}

const fixed: Partial<Record<Chip["name"], ReturnType<typeof fixedFiles>>> = {};

/** The files that are the same in every build for a chip. */
export function runtimeFiles(chip: Chip): Promise<[string, Uint8Array][]> {
  const files = fixed[chip.name] ?? fixedFiles(chip);
  fixed[chip.name] = files;
  return files;
}

export async function firmwareFiles(profile: Profile, options: FirmwareOptions): Promise<Map<string, Uint8Array>> {
  const chip = chipOf(profile);
  const engine = linkEngine(options.engine ?? WHOLE_ENGINE, chip);
  return new Map(await runtimeFiles(chip))
    .set(ENGINE, engine.module)
    .set(IMAGE, encodeImage([...(options.items ?? []), engine.item]))
    .set("sl_config.mpy", await moduleOf("sl_config.py", config(profile, options)))
    .set("sl_wiring.mpy", await moduleOf("sl_wiring.py", wiring(profile, options)));
}
