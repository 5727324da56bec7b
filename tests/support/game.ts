import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { writeWhole } from "../../cli/files.ts";
import { packageRoot } from "../../cli/paths.ts";

/** An empty folder that lasts until the test ends. */
export function scratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "stripline-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives the game's folder. */
export function writeGame(files: Record<string, string | Uint8Array>, name = "my game é"): string {
  const folder = join(scratch(), name);
  for (const [file, contents] of Object.entries(files)) writeWhole(join(folder, file), contents);
  return folder;
}

/** Starts the command line from source, with no firmware unless `env` gives some. */
export function startStripline(args: string[], env: Record<string, string> = {}): ChildProcessWithoutNullStreams {
  const main = join(packageRoot, "cli", "main.ts");
  return spawn(process.execPath, ["--import", "tsx", main, ...args], {
    cwd: packageRoot,
    env: { ...process.env, ...env },
  });
}

export async function finished(child: ChildProcessWithoutNullStreams) {
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status: status as number, stdout, stderr };
}

export function stripline(args: string[], env?: Record<string, string>) {
  return finished(startStripline(args, env));
}
