/** All that `npm test` checks before it runs the tests. */
import { readFileSync } from "node:fs";
import { filesIn } from "./files.ts";
import { has } from "./needs.ts";
import { bin, capture, type Result, script } from "./run.ts";

/** Debian 12's. Another version makes other bytes of the same source, which says nothing about staleness. */
const GCC_VERSION = "12.2.1";
const CLANG_FORMAT_VERSION = "14";

export interface Outcome extends Result {
  /** What was not checked, and how to have it checked. */
  skipped?: string;
}

export type Check = () => Promise<Outcome>;

/** A tool that is missing altogether is named at the end, with the other needs. */
const NOT_RUN: Outcome = { passed: true, output: "" };

function readGenerated(): Map<string, string> {
  const files = filesIn(".", /\.generated\.|^firmware\/(prebuilt|stubs)\/|^sdk\/python\/stubs\//);
  return new Map(files.map((file) => [file, readFileSync(file, "latin1")]));
}

async function buildEngine(): Promise<Outcome> {
  if (!has("arm")) return NOT_RUN;
  const version = (await capture(["arm-none-eabi-gcc", "-dumpversion"])).output.trim();
  // A checkout gives every file one date, so make cannot tell by itself whether to link again.
  if (version === GCC_VERSION) return capture(["make", "-s", "-j2", "-W", "firmware/native/module.ld", "prebuilt"]);
  const cure = `install arm-none-eabi-gcc ${GCC_VERSION}, as in Debian 12 (this is ${version})`;
  return { ...NOT_RUN, skipped: `Whether the prebuilt engine is stale: ${cure}` };
}

/** Makes every committed file that is derived from others, and fails if that changes one. */
export async function regenerate(): Promise<Outcome> {
  const before = readGenerated();
  const steps: Check[] = [
    () => capture(script("generate")),
    async () => (has("python3") ? capture(["python3", "scripts/stubs.py"]) : NOT_RUN),
    buildEngine,
  ];
  let last = NOT_RUN;
  for (const step of steps) if (last.passed) last = await step();
  const after = readGenerated();
  const stale = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
  if (!last.passed || stale.length === 0) return { ...last };
  return { passed: false, output: `These were stale, and are made again now. Commit them:\n${stale.join("\n")}` };
}

async function checkCFormat(): Promise<Outcome> {
  if (!has("clang-format")) return NOT_RUN;
  const result = await capture(["clang-format", "--dry-run", "-Werror", ...filesIn(".", /(?<!\.generated)\.[ch]$/)]);
  const version = /version (\d+)/.exec((await capture(["clang-format", "--version"])).output)?.[1];
  if (result.passed || version === CLANG_FORMAT_VERSION) return result;
  const cure = `install clang-format ${CLANG_FORMAT_VERSION} (this is ${version}, which disagrees)`;
  return { ...NOT_RUN, skipped: `The format of C files: ${cure}` };
}

/** These may run at the same time. */
export const LINTERS: Record<string, Check> = {
  "TypeScript's types": () => capture(bin("tsc", "typescript")),
  "TypeScript's lint and format": () => capture([...bin("biome", "@biomejs/biome"), "ci", "--error-on-warnings"]),
  "Imports between folders": () => capture(script("lint-imports")),
  "Python's types": () => capture(bin("pyright")),
  "Python's lint and format": () => capture(script("lint-python")),
  "C's format": checkCFormat,
};

export const BUILDS: Record<string, Check> = {
  "The package": () => capture([...bin("tsc", "typescript"), "-p", "tsconfig.build.json"]),
  "The engine for this machine": async () => (has("clang") ? capture(["make", "-s", "test-builds"]) : NOT_RUN),
};

/** Runs checks at once, and prints a line for each, with the output of those that fail. */
export function runChecks(checks: Record<string, Check>): Promise<Outcome[]> {
  return Promise.all(
    Object.entries(checks).map(async ([name, check]) => {
      const outcome = await check();
      const ran = outcome !== NOT_RUN && !outcome.skipped;
      console.log(outcome.passed ? `${ran ? "ok     " : "skipped"} ${name}` : `FAILED  ${name}\n${outcome.output}`);
      return outcome;
    }),
  );
}
