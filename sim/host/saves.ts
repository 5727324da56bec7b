import { MAX_SAVED_VALUES } from "../../bindings/calls/host.ts";

// A save, little-endian, the same on the board and on the desktop:
//
//   0       4         6        8              12
//   "SLSV"  format=1  count    game version   count values
//           uint16    uint16   int32          int32 each
const MAGIC = 0x56534c53;
const FORMAT = 1;
const HEADER_BYTES = 12;
export const MOST_SAVE_BYTES = HEADER_BYTES + 4 * MAX_SAVED_VALUES;

export function isSave(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_BYTES && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === MAGIC;
}

function encode(version: number, values: Int32Array): Uint8Array {
  if (values.length > MAX_SAVED_VALUES) {
    throw new RangeError(`A save holds at most ${MAX_SAVED_VALUES} values, and this one has ${values.length}.`);
  }
  const view = new DataView(new ArrayBuffer(HEADER_BYTES + 4 * values.length));
  view.setUint32(0, MAGIC, true);
  view.setUint16(4, FORMAT, true);
  view.setUint16(6, values.length, true);
  view.setInt32(8, version, true);
  for (const [i, value] of values.entries()) view.setInt32(HEADER_BYTES + 4 * i, value, true);
  return new Uint8Array(view.buffer);
}

/** A game's saved data. Where the bytes are kept is up to the caller. */
export class Saves {
  constructor(
    public bytes?: Uint8Array,
    private readonly onWrite?: (bytes: Uint8Array) => void,
  ) {}

  readonly calls = {
    loadSave: (version: number, values: Int32Array): boolean => {
      const expected = encode(version, values);
      const saved = this.bytes;
      if (saved?.length !== expected.length) return false;
      if (expected.subarray(0, HEADER_BYTES).some((byte, i) => byte !== saved[i])) return false;
      const view = new DataView(saved.buffer, saved.byteOffset, saved.length);
      for (const i of values.keys()) values[i] = view.getInt32(HEADER_BYTES + 4 * i, true);
      return true;
    },
    writeSave: (version: number, values: Int32Array): void => {
      this.bytes = encode(version, values);
      this.onWrite?.(this.bytes);
    },
  };
}
