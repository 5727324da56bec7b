import type { Profile } from "../../boards/index.ts";
import type { LinkOptions } from "../../device/connect.ts";
import { withAttached } from "../../device/connect.ts";
import { tooLittleRam } from "../../device/deploy/problems.ts";
import { progressBar } from "../../device/deploy/progress.ts";
import { putGame } from "../../device/deploy/shelf.ts";
import { BoardFailure } from "../../device/diff/problems.ts";
import { GameConsole } from "../../device/link/console.ts";
import { Interrupted, LinkError, unlessInterrupted } from "../../device/link/problems.ts";
import type { LinkedTarget } from "../../device/link/target.ts";
import type { BakeControls, Baking } from "../../toolchain/bake/progress.ts";
import { asUserError } from "../../toolchain/desktop/errors.ts";
import { kilobytes, note, plural } from "../../toolchain/desktop/messages.ts";
import { findGame } from "../../toolchain/find-game.ts";
import { buildFor } from "../../toolchain/index.ts";
import { measureRam } from "../../toolchain/memory.ts";
import { readAbout } from "../../toolchain/share/about.ts";
import { checkNotRebuilt, isBuildFolder, type Parcel, parcelOf, readParcel } from "../../toolchain/share/parcel.ts";
import { type Rebuild, type Watcher, watchGame } from "../../toolchain/watch.ts";
import { warnOfBoxes } from "../share/titles.ts";
import type { GameOptions } from "../shared/options.ts";
import { printResult } from "../shared/output.ts";

/** How long a game is watched for a failure at start-up. The panel's own start takes a third of it. */
const START_MS = 1500;
const POLL_MS = 30;
/** In use at a bare prompt. A game's figure counts it, and a board's free RAM does not. */
const IDLE_BYTES = 5000;
/** What the board's side of a flash needs, however small the game is. */
const FLASHING_BYTES = 48 * 1024;

export interface FlashOptions extends GameOptions, LinkOptions {
  watch?: boolean;
  replace?: boolean;
  add?: boolean;
}

export async function flash(game: string, options: FlashOptions): Promise<void> {
  const builtFor = isBuildFolder(game) ? readParcel(game).profile : undefined;
  if (builtFor) checkNotRebuilt(game, options);
  const use = async (target: LinkedTarget): Promise<void> => {
    const build = (controls: BakeControls): Promise<Parcel> => buildToFit(game, { ...options, ...controls }, target);
    if (options.watch) return flashOnChange(game, build, target, options).catch(unlessInterrupted);
    const built = await target.repl.channel.meanwhile((signal) => build({ signal }));
    const report = await putOn(target, built, options);
    const output = new GameConsole(target.repl.channel, () => built.lineMap);
    await output.read(START_MS);
    if (output.failure) throw new BoardFailure(0, target.kind, output.failure);
    report();
  };
  return withAttached(options, use, builtFor);
}

async function buildToFit(game: string, options: FlashOptions, { profile, identity }: LinkedTarget): Promise<Parcel> {
  const parcel = isBuildFolder(game) ? readParcel(game, profile) : await buildParcel(game, options, profile);
  const needed = Math.max(parcel.ramBytes - IDLE_BYTES, FLASHING_BYTES);
  if (needed > identity.freeRam) throw tooLittleRam(parcel.name, needed, identity.freeRam);
  return parcel;
}

async function buildParcel(game: string, options: FlashOptions, profile: Profile): Promise<Parcel> {
  const about = readAbout(findGame(game));
  const build = await buildFor(game, options, profile);
  return parcelOf(build, about, (await measureRam(build)).usedBytes);
}

/** Installs a build and starts it. Gives the function that prints the result. */
async function putOn({ repl, kind }: LinkedTarget, build: Parcel, options: FlashOptions): Promise<() => void> {
  const sentBefore = repl.channel.bytesSent;
  if (!repl.stopped) await repl.reset();
  const { changed, keptMain, removed, games, before } = await putGame(repl, build, {
    progress: progressBar("Flashing"),
    replace: options.replace,
    add: options.add,
  });
  const gone = removed.map(({ game }) => game);
  if (gone.length > 0 && before.games.length > 1)
    note(`This replaced ${gone.join(", ")}, whose saves stay. To keep a board's games, add --add.`);
  const formerBoard = before.profile?.name ?? build.profile.name;
  if (games > 1 && formerBoard !== build.profile.name) {
    note(
      `The board's other games are still built for ${formerBoard}. Add them again to have them for ${build.profile.name}.`,
    );
  }
  if (options.add) warnOfBoxes(build);
  if (keptMain) note(`The board had a main.py of its own. It is now ${keptMain}.`);
  await repl.restart();
  const bytesSent = repl.channel.bytesSent - sentBefore;
  const what = changed.length > 0 ? `${plural(changed.length, "file")} changed` : "nothing changed";
  return () =>
    printResult(
      options,
      { game: build.name, board: build.profile.name, source: kind, changed, bytesSent, keptMain, games, removed: gone },
      `Started ${build.name} on ${kind}: ${what}, ${kilobytes(bytesSent)} sent.${games > 1 ? ` It has ${games} games.` : ""}`,
    );
}

/** Shows the game's console, and flashes each new build, until the board goes away. */
async function flashOnChange(
  game: string,
  build: (controls: BakeControls) => Promise<Parcel>,
  target: LinkedTarget,
  options: FlashOptions,
): Promise<never> {
  const { repl } = target;
  let next: Parcel | undefined;
  let running: Parcel | undefined;
  const rebuild: Rebuild = async (signal, follow) => {
    const onBaking = ({ message, watchFiles }: Baking): void => {
      follow(watchFiles);
      note(message);
    };
    next = await build({ signal, onBaking });
    return next.watchFiles;
  };
  let watcher: Watcher | undefined;
  const output = new GameConsole(repl.channel, () => running?.lineMap ?? new Map());
  try {
    // Nothing reads the channel until the first build is over, and Ctrl-C must stop that too.
    await repl.channel.meanwhile(async (stop) => {
      watcher = await watchGame(
        game,
        (saved, follow) => rebuild(AbortSignal.any([stop, saved]), follow),
        (error) => stop.aborted || reportAndGoOn(error),
      );
    });
    note("Watching for changes. Press Ctrl-C to leave; the game goes on.");
    for (;;) {
      const built = next;
      next = undefined;
      if (built) {
        const report = await putOn(target, built, options).catch(reportAndGoOn);
        if (report) running = built;
        report?.();
      }
      if (repl.stopped) await repl.restart();
      process[options.json ? "stderr" : "stdout"].write(await output.read(POLL_MS));
    }
  } finally {
    await watcher?.close();
  }
}

/** A mistake in the game, or a game too big, is for the next save to mend. */
function reportAndGoOn(error: unknown): undefined {
  const known = asUserError(error);
  if (!known || known instanceof LinkError || known instanceof Interrupted) throw error;
  note(known.message);
  return undefined;
}
