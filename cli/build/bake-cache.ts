import { statSync } from "node:fs";
import { type BakeOptions, type BakeResult, bake } from "../../sdk/bake/run.ts";

/** A file's time may be coarser than the clock, so one that was saved this recently is not trusted to be baked. */
const DOUBT_MS = 20;

let last: { request: string; times: string; result: BakeResult } | undefined;

/** When each file that was read last changed, or infinity if it is gone. */
function changeTimes({ watchFiles }: BakeResult): number[] {
  return watchFiles.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Number.POSITIVE_INFINITY);
}

/** Baking is most of a large game's build, so the last result serves until one of the files that it read changes. */
export async function bakeIfChanged(paths: readonly string[], options: BakeOptions): Promise<BakeResult> {
  const request = JSON.stringify([paths, options]);
  if (last?.request === request && last.times === changeTimes(last.result).join()) return last.result;
  const started = Date.now();
  const result = await bake(paths, options);
  const times = changeTimes(result);
  last = times.every((time) => time < started - DOUBT_MS) ? { request, times: times.join(), result } : undefined;
  return result;
}
