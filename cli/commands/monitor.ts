import type { LineMap } from "../../compiler/python/traceback.ts";
import { BoardFiles } from "../deploy/files.ts";
import { lineMapOf, readManifest } from "../deploy/manifest.ts";
import { GameConsole } from "../link/console.ts";
import { noBoard, unlessInterrupted } from "../link/problems.ts";
import type { Repl } from "../link/repl.ts";
import { attachedPort } from "../link/serial.ts";
import { withSerial } from "../link/target.ts";
import { note } from "../output.ts";

const POLL_MS = 30;

export interface MonitorOptions {
  port?: string;
  restart?: boolean;
}

export async function monitor(options: MonitorOptions): Promise<void> {
  const port = options.port ?? (await attachedPort());
  if (!port) throw noBoard();
  await withSerial(port, async (repl) => {
    if (options.restart) await repl.restart();
    note(`Listening to ${port}. Press Ctrl-C to leave; the game goes on.`);
    // Asking the board for the lines would stop the game, so that waits until it has failed.
    const game = new GameConsole(repl.channel, () => installedLines(repl));
    for (;;) process.stdout.write(await game.read(POLL_MS));
  }).catch(unlessInterrupted);
}

async function installedLines(repl: Repl): Promise<LineMap> {
  await repl.reset();
  const manifest = await readManifest(await BoardFiles.open(repl));
  await repl.leave();
  return manifest ? lineMapOf(manifest) : new Map();
}
