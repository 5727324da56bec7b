/** Gives the fuzzer valid scripts to start from. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeScenario } from "../scenario.ts";
import { encodeScript } from "../script.ts";

const [directory] = process.argv.slice(2);
mkdirSync(directory, { recursive: true });
for (let seed = 0; seed < 400; seed++) {
  const scenario = makeScenario(seed, { width: 32, height: 24, frames: 2, callsPerFrame: 6 });
  writeFileSync(join(directory, `seed-${seed}`), encodeScript(scenario));
}
