import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_RECORDING_FRAMES } from "../../sim/recording.ts";
import type { BuildFlags } from "../../toolchain/options.ts";
import { DEFAULT_BOARD, DEFAULT_TARGET, TARGET_NAMES } from "../../toolchain/targets.ts";

export interface JsonOptions {
  json?: boolean;
}

/** For every command that builds a game. */
export type GameOptions = BuildFlags & JsonOptions;

export interface InputOptions {
  frames?: number;
  /** A recording's file. */
  input?: string;
}

/** A parser for an option that takes a whole number in a range. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export const frameNumber = wholeNumber(1, MAX_RECORDING_FRAMES);

export function jsonOption(command: Command): void {
  command.option("--json", "print the result as JSON");
}

export function gameOptions(command: Command): void {
  command.option("-b, --board <name>", `a board's name or profile file (default: ${DEFAULT_BOARD})`);
  const target = new Option("--target <name>", `what a TypeScript game is compiled to (default: ${DEFAULT_TARGET})`);
  command.addOption(target.choices(TARGET_NAMES));
  command.option("--native", "the same as --target c, which needs arm-none-eabi-gcc");
  jsonOption(command);
}

export function portOption(command: Command): void {
  command.option("-p, --port <port>", "the serial port of a board");
}

export function linkOptions(command: Command): void {
  portOption(command);
  command.option("--firmware <file.uf2>", "emulate a board with this MicroPython (or set STRIPLINE_FIRMWARE)");
}

export function inputOptions(command: Command): void {
  command
    .option("-n, --frames <count>", "how many frames to run (default: the length of the recording)", frameNumber)
    .option("-i, --input <file>", "a recording of the buttons to press");
}
