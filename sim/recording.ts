/** The buttons in the order of their bits: Up is 1, Down is 2, and so on. */
export const BUTTON_NAMES = ["up", "down", "left", "right", "a", "b", "x", "y"] as const;
export type ButtonName = (typeof BUTTON_NAMES)[number];

export const MAX_RECORDING_FRAMES = 10_000_000;
const VERSION = 1;

/** Everything that decides a run. No button is held after its last frame. */
export interface Recording {
  /** A button mask for each frame. */
  buttons: Uint8Array;
  /** The saved data that the game starts with. */
  save?: Uint8Array;
}

export class RecordingError extends Error {
  readonly exitStatus = 2;
}

export function buttonBit(name: ButtonName): number {
  return 1 << BUTTON_NAMES.indexOf(name);
}

/** Reads the text format of docs/formats.md. `name` is what errors call the file. */
export function parseRecording(text: string, name = "The recording"): Recording {
  const runs: { start: number; end: number; mask: number }[] = [];
  let frames = 0;
  let save: Uint8Array | undefined;
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const fail = (problem: string): never => {
      throw new RecordingError(`${name}, line ${index + 1}: ${problem}`);
    };
    // \s takes in the byte-order mark and the no-break space.
    const [first, ...rest] =
      line
        .replace(/#.*/s, "")
        .toLowerCase()
        .match(/[^\s,+]+/g) ?? [];
    if (first === undefined) continue;
    if (first === "stripline") checkHeader(rest, fail);
    else if (first === "save") save = save ? fail("there is already a save line.") : parseHex(rest.join(""), fail);
    else {
      if (!/^\d+$/.test(first))
        fail(`expected a number of frames and buttons, such as "50 right a", not ${show(first)}.`);
      const start = frames;
      frames += Number(first);
      if (frames > MAX_RECORDING_FRAMES) fail(`a recording holds at most ${MAX_RECORDING_FRAMES} frames.`);
      runs.push({ start, end: frames, mask: parseButtons(rest, fail) });
    }
  }
  const buttons = new Uint8Array(frames);
  for (const { start, end, mask } of runs) buttons.fill(mask, start, end);
  return save ? { buttons, save } : { buttons };
}

export function formatRecording({ buttons, save }: Recording): string {
  const lines = [`stripline input ${VERSION}`];
  if (save) lines.push(`save ${Array.from(save, (byte) => byte.toString(16).padStart(2, "0")).join("")}`);
  for (let start = 0, end = 0; start < buttons.length; start = end) {
    while (buttons[end] === buttons[start]) end++;
    const held = BUTTON_NAMES.filter((button) => buttons[start] & buttonBit(button));
    lines.push([end - start, ...held].join(" "));
  }
  return `${lines.join("\n")}\n`;
}

type Fail = (problem: string) => never;

function checkHeader([kind, version, ...extra]: string[], fail: Fail): void {
  if (kind !== "input" || !version || extra.length > 0) fail(`a recording starts with "stripline input ${VERSION}".`);
  if (version !== `${VERSION}`) fail(`this is version ${version}, and this Stripline reads ${VERSION}. Update it.`);
}

function parseHex(digits: string, fail: Fail): Uint8Array {
  if (digits.length % 2 || /[^0-9a-f]/.test(digits)) fail("saved data must be pairs of hexadecimal digits.");
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

function parseButtons(words: string[], fail: Fail): number {
  let mask = 0;
  for (const word of words) {
    const button = BUTTON_NAMES.find((known) => known === word);
    if (button) mask |= buttonBit(button);
    else if (word !== "none") fail(`${show(word)} is not a button. The buttons are ${BUTTON_NAMES.join(", ")}.`);
  }
  return mask;
}

function show(word: string): string {
  return /[\0\ufffd]/.test(word) ? "bytes that are not UTF-8 text" : JSON.stringify(word.slice(0, 20));
}
