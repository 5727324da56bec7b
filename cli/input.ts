import { readFileSync } from "node:fs";
import { parseRecording, type Recording } from "../sim/recording.ts";
import { UserError } from "./errors.ts";
import type { InputOptions } from "./options.ts";

/** The run that --input and --frames ask for, with one button mask for each of its frames. */
export function readInput({ input, frames }: InputOptions, defaultFrames?: number): Recording {
  const recording: Recording = input
    ? parseRecording(readFileSync(input, "utf8"), input)
    : { buttons: new Uint8Array() };
  const count = frames ?? (recording.buttons.length || defaultFrames);
  if (!count) throw new UserError("Say how long to run, with --frames N or a recording in --input FILE.");
  const buttons = new Uint8Array(count);
  buttons.set(recording.buttons.subarray(0, count));
  return { ...recording, buttons };
}
