/** Links the engine for one game: what it calls in each frame goes to RAM, the rest to flash, and the unused nowhere. */
import { readFileSync } from "node:fs";
import { beeperCalls, mixerCalls, soundCalls, speakerCalls } from "../bindings/calls/sound.ts";
import { type Call, nativeCalls } from "../bindings/index.ts";
import { type Chip, RP2040 } from "../boards/chips.ts";
import { calleesFirst } from "../compiler/analysis/call-graph.ts";
import { type Func, type Program, walkExpressions } from "../compiler/ir/index.ts";
import { ENGINE, type Item } from "../emulator/image.ts";
import { prebuiltFile } from "./desktop/paths.ts";
import { encodeMpy, textOffset } from "./mpy/encode.ts";
import { decodeParts, type Part } from "./mpy/parts.ts";
import { linkSplit, reachedFrom, type Split } from "./mpy/split.ts";

/** The calls that a game makes, by their names in the bindings. */
export interface EngineUse {
  /** May be made in any frame. */
  hot: readonly string[];
  /** Made only at start-up, or too seldom to deserve RAM. */
  cold: readonly string[];
}

export const CALL_NAMES = nativeCalls.map(({ name }) => name);
const namesOf = (calls: readonly Call[]): string[] => calls.map(({ name }) => name);
export const SOUND_CALLS = namesOf(soundCalls);
/** What firmware/python calls, whatever the game does. */
const FRAME_LOOP = ["begin_frame", "end_frame", "set_buttons", "panel_show", "panel_buttons", "close_gaps"];
/** Internal calls that are linked only for a game that makes them. */
const ON_DEMAND = [...SOUND_CALLS, "panel_offer"];
const PLATFORM = [
  ...nativeCalls.flatMap(({ name, internal }) => (internal && !ON_DEMAND.includes(name) ? name : [])),
  "canvas_init",
  "clear",
  "text",
];
/** Where the processor enters the engine, other than through a call's row. */
const ENTRIES = ["sl_dispatch", "sl_strips_interrupt", "sl_strips_work", "sl_wire_interrupt"];
const SOUND_ENTRIES = {
  beeper: ["sl_speaker_interrupt"],
  mixer: ["sl_speaker_interrupt", "sl_mixer_step", "sl_mixer_render", "sl_effect_play", "sl_song_play"],
};
/** sl_function of firmware/native/dispatch.h. */
const ROW_BYTES = 12;

/** For a game whose calls are not known. */
export const WHOLE_ENGINE: EngineUse = { hot: CALL_NAMES, cold: [] };

/** What a game's sound needs: nothing, the one pulse voice, or the whole mixer. */
export function soundOf({ hot, cold }: EngineUse): "beeper" | "mixer" | undefined {
  const makesAny = (calls: Call[]): boolean => calls.some(({ name }) => hot.includes(name) || cold.includes(name));
  return makesAny(mixerCalls) ? "mixer" : makesAny(beeperCalls) ? "beeper" : undefined;
}

function callsIn(funcs: readonly Func[]): Set<string> {
  const names = new Set<string>();
  for (const { body } of funcs) walkExpressions(body, (node) => node.kind === "engine" && names.add(node.call.name));
  return names;
}

/** Sorts the `calls` of a program's compiled code by whether `roots` reach them. Arithmetic is always hot. */
export function engineUse(
  program: Program,
  calls: string[],
  roots: Iterable<Func> = program.exports.values(),
): EngineUse {
  const [named, inFrames] = [callsIn(program.funcs), callsIn(calleesFirst(roots))];
  return { hot: calls.filter((name) => inFrames.has(name) || !named.has(name)), cold: calls };
}

/** The module's interned names, in the order of QSTR_* in firmware/native/dispatch.h. */
export function engineQstrs(calls: readonly string[]): string[] {
  return ["sl_engine", "TypeError", "ValueError", ...calls];
}

const shipped = new Map<Chip, Part[]>();

/** The engine's parts, with a table of only these calls. */
function partsFor(chip: Chip, calls: readonly string[]): Part[] {
  const parts = shipped.get(chip) ?? decodeParts(readFileSync(prebuiltFile(chip, "sl_engine.parts"), "utf8"));
  shipped.set(chip, parts);
  return parts.map((part) => {
    if (part.name === "sl_function_count")
      return { ...part, bytes: new Uint8Array(Uint32Array.of(calls.length).buffer) };
    if (part.name !== "sl_functions") return part;
    const links = part.links.flatMap((link) => {
      const row = calls.indexOf(CALL_NAMES[Math.floor(link.at / ROW_BYTES)]);
      return row < 0 ? [] : { ...link, at: row * ROW_BYTES + (link.at % ROW_BYTES) };
    });
    return { ...part, bytes: new Uint8Array(calls.length * ROW_BYTES), links };
  });
}

const named = (parts: Part[], name: string): Part => parts.find((part) => part.name === name) as Part;

function inOrder(...names: Iterable<string>[]): string[] {
  const wanted = new Set(names.flatMap((some) => [...some]));
  return CALL_NAMES.filter((name) => wanted.has(name));
}

function moduleOf({ architecture }: Chip, { ram, relocations }: Split, calls: string[]): Uint8Array {
  return encodeMpy({ architecture, text: ram, relocations }, engineQstrs(calls));
}

/** The rows of a game's engine. */
export function linkedCalls({ hot, cold }: EngineUse): string[] {
  return inOrder(hot, cold, PLATFORM, soundOf({ hot, cold }) ? namesOf(speakerCalls) : []);
}

/** sl_engine.mpy, and the item of the flash image that it points into. */
export function linkEngine(use: EngineUse, chip = RP2040): { module: Uint8Array; item: Item } {
  const [{ hot }, calls, sound] = [use, linkedCalls(use), soundOf(use)];
  // Making a resource is rare even where a frame can do it.
  const hotCalls = inOrder(hot, FRAME_LOOP).filter((name) => !name.endsWith("_init"));
  const parts = partsFor(chip, calls);
  const table = named(parts, "sl_functions");
  const hotRows = table.links.filter(({ at }) => hotCalls.includes(calls[Math.floor(at / ROW_BYTES)]));
  const entries = [...ENTRIES, ...(sound ? SOUND_ENTRIES[sound] : [])];
  const roots = [...hotRows.map(({ to }) => parts[to as number]), ...entries.map((name) => named(parts, name))];
  // Strings and the names of arguments are read only to report an error. A glyph of the font is one line of the cache.
  const mayBeHot = (part: Part): boolean =>
    part !== table && part.kind !== "strings" && !["sl_argument_names", "FONT"].includes(part.name);
  const hotParts = reachedFrom(parts, roots, mayBeHot);
  const split = linkSplit(parts, named(parts, "sl_import"), (part) => hotParts.has(part));
  const start = textOffset(split.ram.length, engineQstrs(calls));
  const pointersIn = { [ENGINE]: split.flashPointers.ram.map((at) => start + at) };
  const item = { name: "the engine", bytes: split.flash, pointers: split.flashPointers.flash, pointersIn };
  return { module: moduleOf(chip, split, calls), item };
}

/** An engine that needs nothing in flash, and can just start the panel and show a message. */
export function linkRescue(chip: Chip): Uint8Array {
  const calls = inOrder(PLATFORM);
  const parts = partsFor(chip, calls);
  return moduleOf(
    chip,
    linkSplit(parts, named(parts, "sl_import"), () => true),
    calls,
  );
}
