/** Makes MicroPython's WebAssembly port add up what its bytecodes would cost a board. */
import { find } from "../../sim/micropython/floats.ts";
import type { Interpreter } from "../../sim/micropython/interpreter.ts";

const DEVICE = "/dev/shortcuts";
/**
 * The bottom of the port's stack, which it never reaches: the sum, the address of the bytecode that is native code on
 * a board, and then a byte of cost for each opcode.
 */
const [SUM, NATIVE, COSTS] = [16, 20, 32];
/** There is room for 64 KB of that bytecode, and it counts an eighth. */
const [NATIVE_BITS, NATIVE_SHIFT] = [16, 3];
/** More than any of those functions has. */
const FUNCTION_BYTES = 512;
const UNIT_CYCLES = 16;
/** Where the interpreter's loop fetches an opcode through local 10, and goes on to its table of jumps. */
const DISPATCH = [0x20, 0x0a, 0x2d, 0x00, 0x00, 0x22, 0x2d, 0x41, 0x70, 0x6a, 0x0e];
/** (local 10 - memory[NATIVE] >>> NATIVE_BITS == 0) * NATIVE_SHIFT */
const SHIFT = [0x20, 0x0a, 0x41, 0, 0x28, 2, NATIVE, 0x6b, 0x41, NATIVE_BITS, 0x76, 0x45, 0x41, NATIVE_SHIFT, 0x6c];
/** memory[SUM] += memory[COSTS + opcode] >>> SHIFT */
const COUNT = [
  ...[0x41, 0, 0x41, 0, 0x28, 2, SUM, 0x20, 0x0a, 0x2d, 0, 0, 0x2d, 0, COSTS],
  ...[...SHIFT, 0x76, 0x6a, 0x36, 2, SUM],
];
const CODE_SECTION = 10;

/** First opcode, last opcode and cycles, with a usual share of misses of the flash cache. Later rows win. */
const OPCODE_CYCLES = [
  [0x00, 0xff, 90],
  // Loading a name, a global or an attribute; a method; storing them.
  [0x11, 0x13, 350],
  [0x14, 0x15, 900],
  [0x16, 0x18, 600],
  // Building tuples, lists, maps, sets and slices, and unpacking them.
  [0x2a, 0x31, 900],
  // Calls.
  [0x34, 0x37, 1800],
  // Iterating, and subscripts.
  [0x4b, 0x4b, 300],
  [0x55, 0x56, 500],
  // Arithmetic, some of which is on floats.
  [0xd0, 0xff, 330],
];

export function withMeter(wasm: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const place = find(wasm, DISPATCH);
  const result = new Uint8Array([...wasm.subarray(0, place), ...COUNT, ...wasm.subarray(place)]);
  let at = 8;
  /** Reads a size, and lets it grow if it spans the place. None of these two is close to needing another byte. */
  function size(): number {
    const start = at;
    let value = 0;
    do value |= (wasm[at] & 0x7f) << (7 * (at - start));
    while (wasm[at++] & 0x80);
    if (at <= place && place < at + value) {
      for (let i = start; i < at; i++)
        result[i] = (wasm[i] & 0x80) | (((value + COUNT.length) >> (7 * (i - start))) & 0x7f);
    }
    return value;
  }
  for (let isCode = false; !isCode; ) {
    isCode = wasm[at++] === CODE_SECTION;
    const bytes = size();
    if (!isCode) at += bytes;
  }
  while (wasm[at++] & 0x80);
  while (at < place) at = size() + at;
  return result;
}

/** A function that has a native shortcut gets a copy of its bytecode, in memory that the meter knows. */
export function startMeter(python: Interpreter): void {
  for (const [first, last, cycles] of OPCODE_CYCLES) {
    new Uint8Array(python.memory).fill(Math.round(cycles / UNIT_CYCLES), COSTS + first, COSTS + last + 1);
  }
  let free = python.allocate(1 << NATIVE_BITS);
  new Uint32Array(python.memory)[NATIVE / 4] = free;
  python.addDevice(DEVICE, (address) => {
    const words = new Uint32Array(python.memory);
    // sim/python/lines.ts draws the layout of a function.
    const field = words[address / 4] / 4 + 3;
    new Uint8Array(python.memory).copyWithin(free, words[field], words[field] + FUNCTION_BYTES);
    words[field] = free;
    free += FUNCTION_BYTES;
  });
  python.run(`import sl_parts\nfrom array import array
def mark(name, function, *needs, write=open("${DEVICE}", "wb").write):
    write(array("I", [id(function)]))
    return function
sl_parts.make_shortcut = mark`);
}

/** The cycles since the last reading. */
export function readMeter(memory: ArrayBufferLike): number {
  const sum = new Uint32Array(memory, SUM, 1);
  const [units] = sum;
  sum[0] = 0;
  return units * UNIT_CYCLES;
}
