/** The virtual board: a build's bytecode on MicroPython's WebAssembly port, and its engine on an emulated core. */

import { BridgedBoard } from "../sim/micropython/bridged.ts";
import type { Interpreter } from "../sim/micropython/interpreter.ts";
import { ArmModule } from "./arm/module.ts";
import { heapBytesOf, readNativeModule } from "./arm/mpy.ts";
import { bytesAt, ENGINE, type Files, itemsOf, placedFiles } from "./image.ts";

/** Starts a virtual board that has a build's files in `directory`. */
export function virtualBoard(files: Files, directory: string, heapBytes?: number): Promise<BridgedBoard> {
  const engineIn = (some: Files) => readNativeModule(some.get(ENGINE) as Uint8Array);
  if (!files.has(ENGINE)) throw new Error(`a build for the virtual board needs ${ENGINE}`);
  const items = itemsOf(files);
  const addresses: number[] = [];
  let engine: ArmModule;
  let interpreter: Interpreter;
  const flashOf = (index: number) => Buffer.from(interpreter.memory, addresses[index], items[index].bytes.length);
  return new BridgedBoard({
    textBytes: heapBytesOf(engineIn(files)),
    load(python, address, allocate) {
      interpreter = python;
      // Memory outside the heap stands for flash. The engine's item goes first, since only low code is translated.
      for (const [index, item] of [...items.entries()].reverse()) {
        addresses[index] = python.allocate(item.bytes.length);
        flashOf(index).set(bytesAt(item, addresses[index]));
      }
      const placed = placedFiles(files, addresses, 0);
      for (const [name, bytes] of placed)
        if (bytes !== files.get(name)) python.writeFile(`${directory}/${name}`, bytes);
      // At address 0, the engine's pointers are the collector's too, so it keeps alive just what a board's would.
      engine = new ArmModule(engineIn(placed), { base: 0, buffer: () => python.memory }, address, allocate);
    },
    afterRun() {
      const changed = items.find((item, index) => !flashOf(index).equals(bytesAt(item, addresses[index])));
      if (changed) throw new Error(`${changed.name} is in flash, and something has written to it`);
    },
    call: (name, values) => engine.call(name, values),
  }).start(files, directory, heapBytes);
}
