import { BakeError } from "./error.ts";

/** The text of a user's file, without its byte-order mark. `name` is what the error calls the file. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new BakeError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** For comparing names as people type them: in any case, and with an accent stored with its letter or after it. */
export const folded = (name: string): string => name.normalize().toLowerCase();
