/** Several files in one, since littlefs gives each file whole blocks. firmware/shelf/sl_shelf.py reads it. */
import { deflateSync } from "node:zlib";
import { ENGINE, type Files, RESCUE } from "../../emulator/image.ts";
import { encodeSpans, spanFinder } from "./spans.ts";

/** A board allocates the window while it loads a module, and a larger one would leave a larger hole in its heap. */
export const PACK_WINDOW_BITS = 10;
/** The name under which a pack, or one after it, has the file that patches are made from. */
export const BASE = "base";
/** Making a file from a patch is slower than inflating it, so that must save this much. */
const LEAST_GAIN_BYTES = 2048;

/** What is linked from the same parts as the base. */
const ENGINES = [ENGINE, RESCUE];

const deflate = (bytes: Uint8Array): Uint8Array => deflateSync(bytes, { level: 9, windowBits: PACK_WINDOW_BITS });

/** Every game of a shelf is compared with the same base. */
const finders = new WeakMap<Uint8Array, ReturnType<typeof spanFinder>>();

function patchOf(bytes: Uint8Array, base: Uint8Array): Uint8Array {
  const findSpans = finders.get(base) ?? spanFinder(base);
  finders.set(base, findSpans);
  return deflate(encodeSpans(bytes, base, findSpans(bytes)));
}

/**
 * A line of text, and then each file as a zlib stream. A `.z` file is one already, and BASE is left as it is, to be read
 * in any order. Offsets count from the line's end, and `next` is the path of a pack in which to look for what this one
 * lacks. After an offset, `^` marks a patch: the stream has the spans that make the file from BASE. Version 1 has neither.
 *
 *     SLPK2 NEXT NAME:OFFSET NAME:OFFSET^ ...
 */
export function encodePack(files: Files, base?: Uint8Array, next = "-"): Uint8Array {
  const streams: Uint8Array[] = [];
  let [index, offset] = [`SLPK2 ${next} `, 0];
  for (const [name, bytes] of files) {
    const plain = name.endsWith(".z") || name === BASE ? bytes : deflate(bytes);
    const patch = base && ENGINES.includes(name) ? patchOf(bytes, base) : plain;
    const stream = patch.length + LEAST_GAIN_BYTES < plain.length ? patch : plain;
    index += `${name}:${offset}${stream === plain ? "" : "^"} `;
    offset += stream.length;
    streams.push(stream);
  }
  return Buffer.concat([Buffer.from(`${index}\n`), ...streams]);
}
