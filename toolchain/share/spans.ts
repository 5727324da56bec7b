/**
 * A file as its differences from an old one. Spans need only resemble the old file: one new name renumbers operands all
 * through an .mpy, and linking changes every call, which leaves few exact matches but an XOR that is nearly all zeros.
 */

const HEADER_BYTES = 6;
const MOST_SPAN_BYTES = 0xffff;
const LITERAL = -1;

const KEY_BYTES = 5;
const PLACES_PER_KEY = 8;
/** A match must gain this many bytes to pay for its header. Falling this far behind its best ends it. */
const WORTHWHILE = 12;
/** How far from the previous match to look for the next, for operands that grew or shrank. */
const DRIFTS = [0, 1, -1, 2, -2];

/** Bytes of the file from `start`, which resemble those of the old file from `offset`. */
export interface Span {
  start: number;
  size: number;
  offset: number;
}

/**
 * A row of these, which make up the whole file. With offset -1 the bytes are the file's own. Otherwise they are XORed
 * with the old file from that offset.
 *
 *     | u16 size | i32 offset | size bytes |
 */
export function encodeSpans(file: Uint8Array, old: Uint8Array, spans: readonly Span[]): Buffer {
  const pieces: Uint8Array[] = [];
  let covered = 0;
  const addUpTo = (end: number, offset: number): void => {
    for (const start = covered; covered < end; ) {
      const bytes = file.subarray(covered, Math.min(end, covered + MOST_SPAN_BYTES));
      const from = offset === LITERAL ? LITERAL : offset + covered - start;
      const header = Buffer.alloc(HEADER_BYTES);
      header.writeUInt16LE(bytes.length);
      header.writeInt32LE(from, 2);
      pieces.push(header, from === LITERAL ? bytes : bytes.map((byte, i) => byte ^ old[from + i]));
      covered += bytes.length;
    }
  };
  for (const { start, size, offset } of spans) {
    addUpTo(start, LITERAL);
    addUpTo(start + size, offset);
  }
  addUpTo(file.length, LITERAL);
  return Buffer.concat(pieces);
}

/** Gives what finds a file's spans. `shift` is the first guess at how much further into `old` the same bytes are. */
export function spanFinder(old: Uint8Array): (file: Uint8Array, shift?: number) => Span[] {
  const places = indexPlaces(old);
  return (file, shift = 0) => {
    const spans: Span[] = [];
    for (let at = 0; at + KEY_BYTES <= file.length; ) {
      const offsets = [...DRIFTS.map((drift) => at + shift + drift), ...(places.get(keyAt(file, at)) ?? [])];
      const best = offsets
        .map((offset) => resemblance(file, at, old, offset))
        .reduce((a, b) => (b.gain > a.gain ? b : a));
      if (best.gain < WORTHWHILE) {
        at++;
        continue;
      }
      spans.push({ start: at, size: best.size, offset: best.offset });
      shift = best.offset - at;
      at += best.size;
    }
    return spans;
  };
}

function keyAt(bytes: Uint8Array, at: number): number {
  let key = 0;
  for (let i = 0; i < KEY_BYTES; i++) key = Math.imul(key, 257) + bytes[at + i];
  return key >> 1;
}

function indexPlaces(old: Uint8Array): Map<number, number[]> {
  const places = new Map<number, number[]>();
  for (let at = 0; at + KEY_BYTES <= old.length; at++) {
    const key = keyAt(old, at);
    const known = places.get(key);
    if (!known) places.set(key, [at]);
    else if (known.length < PLACES_PER_KEY) known.push(at);
  }
  return places;
}

/** The length at which equal bytes outnumber unequal ones by most, and that margin. */
function resemblance(file: Uint8Array, at: number, old: Uint8Array, offset: number) {
  const limit = offset < 0 ? 0 : Math.min(file.length - at, old.length - offset);
  let gain = 0;
  let size = 0;
  for (let i = 0, score = 0; i < limit && score > gain - WORTHWHILE; i++) {
    score += file[at + i] === old[offset + i] ? 1 : -1;
    if (score > gain) {
      gain = score;
      size = i + 1;
    }
  }
  return { offset, size, gain };
}
