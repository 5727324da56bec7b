import { type BakeOptions, type BakeResult, bake } from "../../sdk/bake/run.ts";
import { changeTime } from "../files.ts";

/** A file's time may be coarser than the clock, so one that was saved this recently is not trusted to be baked. */
const DOUBT_MS = 20;

let last: { request: string; times: string; result: BakeResult } | undefined;

/** Baking is most of a large game's build, so the last result serves until one of the files that it read changes. */
export async function bakeIfChanged(paths: readonly string[], options: BakeOptions): Promise<BakeResult> {
  const request = JSON.stringify([paths, options]);
  if (last?.request === request && last.times === last.result.watchFiles.map(changeTime).join()) return last.result;
  const started = Date.now();
  const result = await bake(paths, options);
  const times = result.watchFiles.map(changeTime);
  last = times.every((time) => time < started - DOUBT_MS) ? { request, times: times.join(), result } : undefined;
  return result;
}
