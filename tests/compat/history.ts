import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { packageRoot } from "../../toolchain/desktop/paths.ts";
import { need, RELEASED } from "../support/needs.ts";

/** A file that the released code made. record.ts says how. */
export const storedPath = (name) => join(import.meta.dirname, "stored", name);
export const stored = (name) => JSON.parse(readFileSync(storedPath(name), "utf8"));

/** Gives the function by which a test gets a folder with a released commit's files, or else is skipped. */
export function useReleased(commit = RELEASED) {
  let folder;
  afterAll(() => folder && rmSync(folder, { recursive: true }));
  return () => {
    need("history");
    if (folder) return folder;
    folder = realpathSync(mkdtempSync(join(tmpdir(), "stripline-")));
    // With an index of its own, git leaves the clone as it is.
    const env = { ...process.env, GIT_INDEX_FILE: join(folder, "index") };
    const git = (...args) => execFileSync("git", args, { cwd: packageRoot, env });
    git("read-tree", commit);
    git("checkout-index", "--all", `--prefix=${folder}/`);
    return folder;
  };
}
