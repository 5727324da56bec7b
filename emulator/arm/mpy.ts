/** Reads a native `.mpy` as MicroPython's loader does. toolchain/mpy/encode.ts draws the layout. */
import { type Chip, chipWith } from "../../boards/chips.ts";

export interface NativeModule {
  chip: Chip;
  qstrs: string[];
  text: Uint8Array;
  /** `target` is 0 for the text, 6 for the table of names and 8 for MicroPython's function table. */
  relocations: { word: number; target: number }[];
}

/** What a board spends on each of a module's functions: its name, and its entry in the module. */
const NAME_BYTES = 38;

/** The heap that the module takes once it is loaded. */
export const heapBytesOf = ({ text, qstrs }: NativeModule): number => text.length + qstrs.length * NAME_BYTES;

export function readNativeModule(file: Uint8Array): NativeModule {
  let at = 4;
  const take = (count: number): Uint8Array => {
    at += count;
    return file.subarray(at - count, at);
  };
  const uint = (): number => {
    let value = 0;
    do value = value * 128 + (file[at] & 0x7f);
    while (file[at++] & 0x80);
    return value;
  };
  const qstrCount = uint();
  uint();
  const qstrs = Array.from({ length: qstrCount }, () =>
    new TextDecoder().decode(take((uint() >> 1) + 1).subarray(0, -1)),
  );
  const text = take(uint() >> 3);
  uint();
  const relocations: NativeModule["relocations"] = [];
  while (at < file.length - 1) relocations.push({ target: file[at++] >> 1, word: uint() >> 1 });
  return { chip: chipWith(file[2] >> 2) as Chip, qstrs, text, relocations };
}
