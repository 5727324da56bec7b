/** The files that a board takes for a game in machine code. */
import { moduleOf } from "../boards/chips.ts";
import type { Phases, Program } from "../compiler/ir/index.ts";
import { heapBytesOf, readNativeModule } from "../emulator/arm/mpy.ts";
import { ENGINE, type Files } from "../emulator/image.ts";
import { engineSize, STRIP_ROWS } from "../sim/engine/frame.ts";
import { engineUse, linkedCalls } from "./engine.ts";
import { firmwareFiles } from "./firmware.ts";
import { compileMachine } from "./machine/compile.ts";
import { linkGame } from "./machine/index.ts";
import { starterPython } from "./machine/starter.ts";
import { mpyCross } from "./mpy-cross.ts";
import { tableItems } from "./tables.ts";
import type { Build, CompiledGame } from "./types.ts";

/** What MicroPython keeps for the launcher, the frame loop and the panel's driver, and to work in while it saves. */
const PYTHON_BYTES = 30 * 1024;
/** The runtime's own variables, and a heap that can at least say that it is full. */
const LEAST_REST_BYTES = 2048;

/** All that the smallest heap of any supported firmware has to spare. */
function memoryFor({ width, height, profile }: CompiledGame, files: Files): number {
  const engineBytes =
    heapBytesOf(readNativeModule(files.get(ENGINE) as Uint8Array)) + engineSize(width, height, STRIP_ROWS);
  return (moduleOf(profile).heapBytes - PYTHON_BYTES - engineBytes) & ~15;
}

export async function machineFiles(
  game: CompiledGame & { program: Program },
  target: "thumb" | "c",
  phases?: Phases,
): Promise<Build> {
  const { name, fps, colorBits, profile, program, origins } = game;
  const compiled = await compileMachine(program, target, moduleOf(profile));
  phases?.done(target === "c" ? "emit C, gcc" : "emit Thumb");
  const { low } = compiled;
  const calls = low.calls.map((call) => call.name);
  const engine = engineUse(program, calls);
  engine.hot = [...engine.hot, "game_run"];
  const { item, ...linked } = linkGame(compiled, linkedCalls(engine));
  const baked = low.fixed.flatMap((buffer) => (buffer.baked ? [buffer.baked] : []));
  const codeBytes = linked.hotBytes + linked.stackBytes;
  const tables = tableItems(program, baked, {
    origins,
    heapBytes: moduleOf(profile).heapBytes,
    codeBytes,
    isMachineCode: true,
  });
  const files = await firmwareFiles(profile, { name, fps, colorBits, items: [...tables, item], engine });
  const memoryBytes = memoryFor(game, files);
  const copiedBytes = tables.reduce((sum, { bytes, copied }) => sum + (copied ? bytes.length + 4 : 0), 0);
  const heapBytes = memoryBytes - low.stateBytes - codeBytes - copiedBytes - LEAST_REST_BYTES;
  const machine = { ...linked, memoryBytes, heapBytes, item: tables.length, compiled };
  const python = starterPython(low.calls, tables.length, memoryBytes, memoryBytes - heapBytes);
  files.set("sl_game.mpy", await mpyCross("sl_game.py", python));
  phases?.done("flash image");
  return { ...game, files, python, lineMap: new Map(), machine };
}
