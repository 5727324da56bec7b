import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { type BakeOptions, type BakeResult, bake } from "../../sdk/bake/run.ts";
import { readIfThere } from "../files.ts";

let last: { fingerprint: string; result: BakeResult } | undefined;

/** Baking is most of a large game's build, so the last result serves until one of the files that it read changes. */
export async function bakeIfChanged(paths: readonly string[], options: BakeOptions): Promise<BakeResult> {
  const fingerprintOf = ({ watchFiles }: BakeResult): string => {
    const hash = createHash("sha256").update(JSON.stringify([paths, options]));
    for (const file of watchFiles) hash.update(`\0${file}\0`).update(readIfThere(file) ?? "missing");
    return hash.digest("hex");
  };
  if (last && last.fingerprint === fingerprintOf(last.result)) return last.result;
  const started = Date.now();
  const result = await bake(paths, options);
  // A file that was saved during the bake may have been read before that.
  const isSettled = result.watchFiles.every(
    (file) => (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0) < started,
  );
  last = isSettled ? { fingerprint: fingerprintOf(result), result } : undefined;
  return result;
}
