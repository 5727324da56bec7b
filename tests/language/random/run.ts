/**
 * The long run: `npx tsx tests/language/random/run.ts COUNT [FIRST_SEED [TARGETS]]`, where TARGETS is a pattern for
 * their names. A count of 0 prints that seed's program.
 */
import { targets } from "../targets.ts";
import { batchFor, mismatches } from "./compare.ts";
import { randomProgram } from "./program.ts";

const [count = 5000, first = 0] = process.argv.slice(2, 4).map(Number);
const usable = targets.filter(({ name, skip }) => !skip && name.match(process.argv[4] ?? "simulator|virtual"));
const BATCH = batchFor(usable);
let failures = 0;
for (let done = 0; done < count; done += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => first + done + index);
  const found = await mismatches(seeds, usable).catch((error) => [`seeds ${seeds}: ${error.stack}`]);
  for (const line of found) console.log(line);
  failures += found.length;
  if ((done + BATCH) % 100 === 0) console.error(`${done + BATCH} done, ${failures} mismatches`);
}
const where = usable.map(({ name }) => name).join(", ");
console.log(count === 0 ? randomProgram(first).code : `${count} programs in Node, ${where}: ${failures} mismatches`);
process.exitCode = failures > 0 ? 1 : 0;
