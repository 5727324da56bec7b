/**
 * Gives MicroPython's WebAssembly port a board's floats. The port works in double precision, and here each result is
 * rounded to single as it is made. For +, -, *, / and square roots, that is exactly what single precision gives.
 */

/**
 * mp_obj_new_float and each inlined copy of it: a call allocates 16 bytes, a local's value is stored at offset 8, and then the
 * type, whose address is in the code. -1 stands for a local's number.
 */
const NEW_FLOAT = [
  0x41, 0x10, 0x10, 0xc3, 0x80, 0x80, 0x80, 0x00, 0x22, -1, 0x20, -1, 0x39, 0x03, 0x08, 0x20, -1, 0x41,
];
const COPIES = 5;
/** A shorter call leaves room for f32.demote_f64, f64.promote_f32 and two nops. */
const newSingle = (object: number, value: number): number[] => [
  0x41,
  0x10,
  0x10,
  0x43,
  0x22,
  object,
  0x20,
  value,
  0xb6,
  0xbb,
  1,
  1,
];
const F64_CONST = 0x44;
/** In a type: the byte that says which of its slots prints, from 1, and the first slot. */
const [PRINT_INDEX, SLOTS] = [9, 20];
/** A module that exports the one function of three integers that it imports, so that a table can hold it. */
const WRAPPER = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 7, 1, 96, 3, 127, 127, 127, 0, 2, 7, 1, 1, 101, 1, 102, 0, 0, 7, 5, 1, 1, 102, 0, 0,
];

const bytesOf = (value: number): number[] => [...new Uint8Array(Float64Array.of(value).buffer)];

export function find(bytes: Uint8Array, wanted: number[]): number {
  for (let at = bytes.indexOf(wanted[0]); at >= 0; at = bytes.indexOf(wanted[0], at + 1)) {
    if (wanted.every((byte, i) => byte < 0 || bytes[at + i] === byte)) return at;
  }
  throw new Error("MicroPython's WebAssembly port is not the version that was expected");
}

/** The number with the fewest digits that rounds to this single. */
function shortest(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const near = Number(value.toPrecision(digits));
    if (Math.fround(near) === value) return near;
  }
  return Number(value.toPrecision(9));
}

/** As Python writes a finite float that is not zero. */
function textOf(value: number): string {
  if (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e16) return value.toExponential().replace(/(?<=e.)\d$/, "0$&");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** Changes the port's code, and gives what must be done to its instance before it runs. */
export function useSingles(wasm: Uint8Array): (exports: WebAssembly.Exports) => void {
  const at = find(wasm, NEW_FLOAT);
  const type = [0, 1, 2].reduce((address, i) => address | ((wasm[at + NEW_FLOAT.length + i] & 0x7f) << (7 * i)), 0);
  for (let copy = 0; copy < COPIES; copy++) {
    const start = find(wasm, NEW_FLOAT);
    wasm.set(newSingle(wasm[start + 9], wasm[start + 11]), start);
  }
  const perDegree = Math.fround(Math.fround(Math.PI) / 180);
  wasm.set(bytesOf(perDegree), find(wasm, [F64_CONST, ...bytesOf(Math.PI / 180)]) + 1);
  for (const constant of [Math.PI, 2 * Math.PI, Math.E]) {
    const object = [...new Uint8Array(Uint32Array.of(type, 0).buffer), ...bytesOf(constant)];
    wasm.set(bytesOf(Math.fround(constant)), find(wasm, object) + 8);
  }

  // A float prints as the shortest text that gives it back. The port's own would be 0.10000000149011612, and it writes
  // even the double 8.2 as 8.199999999999999.
  return (exports) => {
    const table = exports.__indirect_function_table as WebAssembly.Table;
    const memory = (): DataView => new DataView((exports.memory as WebAssembly.Memory).buffer);
    const slot = memory().getUint32(type + SLOTS + 4 * (memory().getUint8(type + PRINT_INDEX) - 1), true);
    const print = table.get(slot);
    const f = (printer: number, float: number, kind: number): void => {
      const value = memory().getFloat64(float + 8, true);
      if (!value || !Number.isFinite(value)) return void print(printer, float, kind);
      // A printer is its data, and a function of that, some text and its length. The float's eight bytes hold each piece.
      const [data, write] = [memory().getUint32(printer, true), table.get(memory().getUint32(printer + 4, true))];
      try {
        for (const piece of textOf(shortest(value)).match(/.{1,8}/g) ?? []) {
          new Uint8Array(memory().buffer).set(new TextEncoder().encode(piece), float + 8);
          write(data, float + 8, piece.length);
        }
      } finally {
        memory().setFloat64(float + 8, value, true);
      }
    };
    table.set(slot, new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(WRAPPER)), { e: { f } }).exports.f);
  };
}

/** The port takes 64 random bits for a float, and a board 32. This module stands in for `random`. */
export const RANDOM_SOURCE = `from urandom import *


def random():
    return getrandbits(23) / 8388608


def uniform(a, b):
    return a + (float(b) - a) * random()
`;
