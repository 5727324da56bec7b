/** `stripline bench` without a game: the shipped engine's cycles on each bench case of the vectors. */
import { readFileSync } from "node:fs";
import { ArmEngine } from "../../sim/arm/engine.ts";
import { STRIP_ROWS } from "../../sim/engine/index.ts";
import type { JsonOptions } from "../options.ts";
import { printResult } from "../output.ts";
import { engineFile } from "../paths.ts";
import { HEIGHT, type KernelCase, readVectors, stage, WIDTH } from "./case.ts";
import { kernelCases } from "./cases/index.ts";

export interface KernelResult {
  name: string;
  cycles: number;
  picogame: number;
  floor: number;
}

/** `onInstruction` hears of each timed instruction. */
export function measureKernel(
  kernel: KernelCase,
  onInstruction?: (address: number, cycles: number) => void,
): KernelResult {
  const mpy = readFileSync(engineFile);
  const { calls, processor } = new ArmEngine(mpy, WIDTH, HEIGHT, STRIP_ROWS);
  const [vector] = readVectors(kernel).filter((candidate) => candidate.bench);
  const { frame } = stage(calls, kernel, vector);
  const before = processor.cycles;
  processor.runner.onInstruction = onInstruction;
  frame();
  return { name: kernel.name, cycles: processor.cycles - before, picogame: kernel.picogame, floor: kernel.floor };
}

export function benchKernels(options: JsonOptions): void {
  const kernels = kernelCases.map((kernel) => measureKernel(kernel));
  const row = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(22) + cells.map((cell) => cell.toLocaleString("en-US").padStart(11)).join("");
  const lines = [
    "Cortex-M0+ cycles a frame, recording included. The shipped engine, emulated on rp2040js.",
    row("", "Stripline", "picogame", "faster by", "floor"),
    ...kernels.map(({ name, cycles, picogame, floor }) =>
      row(name, cycles, picogame, `${(picogame / cycles).toFixed(1)}x`, floor),
    ),
  ];
  printResult(options, { board: "emulated Cortex-M0+", kernels }, lines.join("\n"));
}
