import { deflateRawSync } from "node:zlib";
import { encodeSpans, type Span, spanFinder } from "../../toolchain/share/spans.ts";

// A file travels as packets, each one deflated by itself. Inflated, a packet is a row of spans, whose layout is in spans.ts.

/** The bytes of a file in one packet. The board holds a few copies of that much, so it cannot be large. */
const PACKET_BYTES = 8192;
const WINDOW_BITS = 13;

export interface Packet {
  data: Buffer;
  /** How much of the file it makes. */
  fileBytes: number;
}

/** The packets from which a board makes `file`, given that it has `old`. */
export function packFile(file: Uint8Array, old: Uint8Array = new Uint8Array()): Packet[] {
  const findSpans = spanFinder(old);
  const encode = (part: Uint8Array, spans: Span[]): Buffer =>
    deflateRawSync(encodeSpans(part, old, spans), { level: 9, windowBits: WINDOW_BITS });
  const packets: Packet[] = [];
  for (let start = 0; start < file.length; start += PACKET_BYTES) {
    const part = file.subarray(start, start + PACKET_BYTES);
    const plain = encode(part, []);
    const patch = old.length > 0 ? encode(part, findSpans(part, start)) : plain;
    packets.push({ data: patch.length < plain.length ? patch : plain, fileBytes: part.length });
  }
  return packets;
}
