import { crc32 } from "node:zlib";
import type { Painter, Session, SessionOptions } from "../../sim/core/types.ts";
import type { Picture } from "../../sim/picture/picture.ts";
import type { Recording } from "../../sim/recording.ts";
import { startSession } from "../../sim/session.ts";
import type { Build } from "../../toolchain/types.ts";
import { progressBar } from "../deploy/progress.ts";
import type { Target } from "../link/target.ts";
import type { Dump } from "./dump-file.ts";
import { type Expected, lockstep } from "./lockstep.ts";
import { sideBySide, type WrongPixels, wrongPixels } from "./picture.ts";
import { BoardFailure } from "./problems.ts";
import { replayTo } from "./replay.ts";

export interface PixelDifference extends WrongPixels {
  frame: number;
  /** The call that painted the first wrong pixel in the simulator. */
  painter?: Painter;
  picture: Picture;
}

export interface ConsoleDifference {
  frame: number;
  /** The first line that differs. Null on the side that printed less. */
  simulator: string | null;
  board: string | null;
}

export interface SoundDifference {
  frame: number;
  /** What is wrong, as the end of a sentence. */
  problem: string;
}

/** The first difference of each kind. Nothing is compared after the first wrong frame. */
export interface Differences {
  pixels?: PixelDifference;
  console?: ConsoleDifference;
  sound?: SoundDifference;
}

/**
 * Plays a recording in the simulator, and yields after each frame with what was printed in it. If a script
 * ends first, `onEnd` takes what it printed last.
 */
export async function* simulate(
  build: Build,
  { buttons, save }: Recording,
  onEnd?: (output: string) => void,
  tap?: SessionOptions["tap"],
): AsyncGenerator<[Session, string]> {
  let output = "";
  const onLog = (line: string): void => {
    output += `${line}\n`;
  };
  const session = await startSession(build, { save, onLog, tap });
  for (const mask of buttons) {
    session.step(mask);
    if (session.finished) return onEnd?.(output);
    yield [session, output];
    output = "";
  }
}

/** The part of a recording that a game plays: all of it, unless a script ends sooner. */
export async function playedPart(build: Build, input: Recording): Promise<Recording> {
  if (!build.script) return input;
  return { ...input, buttons: input.buttons.subarray(0, (await replayTo(build, input, input.buttons.length)).frame) };
}

export async function compareWithBoard(
  target: Target,
  build: Build,
  input: Recording,
  onFrame?: () => void,
): Promise<Differences> {
  const expected: Expected[] = [];
  const outputs: string[] = [];
  let lastWords = "";
  const onEnd = (output: string): void => {
    lastWords = output;
  };
  for await (const [session, output] of simulate(build, input, onEnd)) {
    expected.push({ hash: session.hash(), soundCrc: crc32(session.samples) });
    outputs.push(output);
  }

  const found: Differences = {};
  let wrong: { number: number; pixels: Uint16Array } | undefined;
  let misheard: { number: number; samples: Int16Array } | undefined;
  const progress = progressBar("Comparing");
  try {
    const rest = await lockstep(target, build, input, expected, ({ number, output, pixels, samples }) => {
      if (number === 1) progress.start(input.buttons.length);
      progress.advance(1);
      onFrame?.();
      found.console ??= compareOutput(number, outputs[number - 1] ?? "(the script has ended)", output);
      if (pixels) wrong = { number, pixels: pixels.slice() };
      if (samples) misheard ??= { number, samples };
    });
    // The simulator ends a line that the script has left open.
    if (!wrong) found.console ??= compareOutput(outputs.length + 1, lastWords, rest.replace(/[^\n]$/, "$&\n"));
  } catch (error) {
    // A difference that came earlier is nearer the cause than the failure that it led to.
    if (!(error instanceof BoardFailure && (found.console || misheard))) throw error;
  } finally {
    progress.stop();
  }
  if (wrong) found.pixels = comparePixels(await replayTo(build, input, wrong.number), wrong.pixels);
  if (misheard) found.sound = compareSound(await replayTo(build, input, misheard.number), misheard.samples);
  return found;
}

export async function compareWithDump(dump: Dump, build: Build, input: Recording): Promise<Differences> {
  const found: Differences = {};
  for await (const [session, output] of simulate(build, input)) {
    const frame = dump.frame(session.frame);
    found.console ??= compareOutput(session.frame, output, frame.output);
    if (frame.samples) found.sound ??= compareSound(session, frame.samples);
    found.pixels = comparePixels(session, frame.pixels);
    if (found.pixels) break;
  }
  return found;
}

/** `shown` is the simulator's picture as far as the board's can tell it. */
export function comparePixels(
  session: Session,
  board: Uint16Array,
  shown = session.picture(),
): PixelDifference | undefined {
  const wrong = wrongPixels(shown, board);
  if (!wrong) return undefined;
  const painter = session.painterAt(wrong.first.x, wrong.first.y);
  return { frame: session.frame, ...wrong, painter, picture: sideBySide(shown, board, wrong.first) };
}

/** A game that has no sound gives no samples, which stand for silence. */
function compareSound({ frame, samples }: Session, board: Int16Array): SoundDifference | undefined {
  for (let i = 0; i < Math.max(samples.length, board.length); i++) {
    const [ours, theirs] = [samples[i] ?? 0, board[i] ?? 0];
    if (ours !== theirs)
      return { frame, problem: `sample ${i} is ${ours} in the simulator and ${theirs} on the board` };
  }
  return undefined;
}

function compareOutput(frame: number, simulator: string, board: string): ConsoleDifference | undefined {
  // A serial console adds carriage returns, so none count. Lone surrogates have no UTF-8.
  const [ours, theirs] = [simulator, board].map((text) => Buffer.from(text.replaceAll("\r", "")).toString());
  if (ours === theirs) return undefined;
  const [left, right] = [ours, theirs].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  let line = 0;
  while (left[line] === right[line]) line++;
  const shown = (text?: string): string | null => text?.replace(/\n$/, "") ?? null;
  return { frame, simulator: shown(left[line]), board: shown(right[line]) };
}
