import { buttonsAsRead } from "../../boards/index.ts";
import type { Emulator } from "../../emulator/board/index.ts";
import { type EngineCalls, hashPixels } from "../../sim/engine/index.ts";
import type { Picture } from "../../sim/picture/picture.ts";
import type { Recording } from "../../sim/recording.ts";
import { SAVES } from "../../toolchain/layout.ts";
import type { Build } from "../../toolchain/types.ts";
import { BoardFiles } from "../deploy/files.ts";
import { GameConsole } from "../link/console.ts";
import { Repl } from "../link/repl.ts";
import { comparePixels, type PixelDifference, type SoundDifference, simulate } from "./compare.ts";
import { BoardFailure, stalled } from "./problems.ts";
import { SpeakerCheck, type SpeakerSummary } from "./speaker.ts";

const POLL_MS = 20;
/** Longer than start-up, and than a frame on the slowest wire. */
const STALL_MS = 5000;
/** The top four bits of each channel, in wire order. */
const TWELVE_BITS = 0x9ef7;

export interface PanelComparison {
  /** How many pictures were right. A slow panel shows fewer than there are frames, and so does a still game. */
  panelFrames: number;
  pixels?: PixelDifference;
  sound?: SoundDifference;
  /** Absent if the game made no sound or is a script, or the board has no speaker. */
  speaker?: SpeakerSummary;
}

/**
 * Switches the board off and on, which starts the installed game, with the recording on its pins. Each picture that reaches the panel
 * must be one of the simulator's frames: a later one than the last picture, and one whose update has begun. The speaker is checked meanwhile.
 * `slowestMs` is the longest that a frame took in lockstep.
 */
export async function comparePanel(
  emulator: Emulator,
  kind: string,
  build: Build,
  recording: Recording,
  slowestMs = 0,
): Promise<PanelComparison> {
  const input = { ...recording, buttons: recording.buttons.map((mask) => buttonsAsRead(build.profile, mask)) };
  const hashes: number[] = [];
  const speaker = new SpeakerCheck(build, input.buttons.length);
  const tap = (calls: EngineCalls): EngineCalls => speaker.tap(calls, () => hashes.length + 1);
  for await (const [session] of simulate(build, input, undefined, tap))
    hashes.push(hashPixels(onGlass(session.picture()).pixels));
  const repl = new Repl(emulator, kind);
  if (input.save) {
    await repl.reset();
    const files = await BoardFiles.open(repl);
    await files.makeFolder(SAVES);
    await files.write(`${SAVES}/${build.name}`, input.save);
  }

  let [updates, shown, panelFrames, lastUpdateMs] = [0, 0, 0, 0];
  let wrong: { pixels: Uint16Array; latest: number } | undefined;
  const finished = (): boolean => wrong !== undefined || (updates > hashes.length && panelFrames > 0);
  emulator.onButtonsRead = () => {
    // The panel starts black, so a first frame that is black too makes no traffic.
    if (updates === 0 && hashPixels(onGlass(emulator.panel.picture()).pixels) === hashes[0]) shown = panelFrames = 1;
    emulator.setButtons(recording.buttons[updates++] ?? 0);
    if (updates <= hashes.length) lastUpdateMs = emulator.ms;
  };
  emulator.onSound = (tick) => speaker.hear(tick);
  emulator.panel.onFrame = () => {
    if (finished()) return;
    const { pixels } = onGlass(emulator.panel.picture());
    const frame = hashes.indexOf(hashPixels(pixels), Math.min(shown, updates - 1)) + 1;
    if (frame === 0 || frame > updates) wrong = { pixels, latest: updates };
    else [shown, panelFrames] = [frame, panelFrames + 1];
  };

  // Drawing takes its share of a slow frame's time here, as it did not in lockstep.
  const stallMs = STALL_MS + 2 * Math.ceil(slowestMs);
  emulator.powerOn();
  const output = new GameConsole(repl.channel, () => build.lineMap);
  while (!finished() && !speaker.difference) {
    await output.read(POLL_MS);
    const { failure } = output;
    if (failure && updates <= hashes.length) throw new BoardFailure(updates, `${kind}, running free`, failure);
    if (emulator.ms - lastUpdateMs > stallMs) throw stalled(kind, updates, stallMs);
  }
  if (wrong) return { panelFrames, pixels: await nearest(build, input, wrong.pixels, shown + 1, wrong.latest) };
  // Sound follows its update by up to a frame, and a save may hold it up.
  for (let ms = 0; speaker.isWaiting && ms < stallMs; ms += POLL_MS) await output.read(POLL_MS);
  const heard = speaker.finish();
  if (heard.sound) return { panelFrames, ...heard };
  const recent = hashes.slice(-Math.ceil((build.fps * STALL_MS) / 1000));
  if (!recent.includes(hashes[shown - 1])) throw stalled(kind, shown, STALL_MS);
  return { panelFrames, ...heard };
}

/** The difference from whichever of these frames the picture is most like. */
async function nearest(build: Build, input: Recording, pixels: Uint16Array, first: number, last: number) {
  let best: PixelDifference | undefined;
  for await (const [session] of simulate(build, input)) {
    if (session.frame < Math.min(first, last, input.buttons.length)) continue;
    const found = comparePixels(session, pixels, onGlass(session.picture()));
    if (found && found.count < (best?.count ?? Number.POSITIVE_INFINITY)) best = found;
    if (session.frame >= last) break;
  }
  return best;
}

function onGlass(picture: Picture): Picture {
  return picture.colorBits === 12
    ? { ...picture, pixels: picture.pixels.map((pixel) => pixel & TWELVE_BITS) }
    : picture;
}
