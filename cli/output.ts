import type { JsonOptions } from "./options.ts";

/** Prints a command's result on standard output, as JSON or for people. */
export function printResult(options: JsonOptions, result: unknown, text: string): void {
  process.stdout.write(`${options.json ? JSON.stringify(result, undefined, 2) : text}\n`);
}

/** Prints progress or a warning on standard error, which keeps standard output for results. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function kilobytes(bytes: number): string {
  return `${Math.ceil(bytes / 1024)} KB`;
}
