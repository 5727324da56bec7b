import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type Chip, chipOf, RP2040 } from "../boards/chips.ts";
import { loadProfile, PROFILE_NAMES, type Profile, parseProfile } from "../boards/index.ts";
import { Emulator } from "../emulator/board/index.ts";
import type { Board } from "../sim/micropython/types.ts";
import { UserError } from "../toolchain/desktop/errors.ts";
import type { BuildFlags } from "../toolchain/options.ts";
import { DEFAULT_BOARD } from "../toolchain/targets.ts";
import { BoardFiles } from "./deploy/files.ts";
import { tidy } from "./deploy/install.ts";
import { readShelf } from "./deploy/manifest.ts";
import { checkFirmware, firmwareName, type Identity, identify } from "./link/identity.ts";
import { Interrupted, noBoard, tidyingUp, unknownProfile } from "./link/problems.ts";
import { Repl } from "./link/repl.ts";
import { attachedPort, openSerial } from "./link/serial.ts";
import type { LinkedTarget, Target } from "./link/target.ts";
import { cached, RELEASES } from "./setup/release.ts";

/** What --firmware calls the release that `setup` has downloaded. */
export const OFFICIAL = "official";
/** Twice what fills the largest flash. */
const MOST_FIRMWARE_BYTES = 64 << 20;

/** For every command that talks to a board. */
export interface LinkOptions {
  port?: string;
  /** Only what was typed: STRIPLINE_FIRMWARE ranks below --port, so it is read where the board is chosen. */
  firmware?: string;
}

export type TargetOptions = LinkOptions & BuildFlags;

export type Connection = Omit<LinkedTarget, "profile">;

/** Runs `use` on the board that the options name, or else on the virtual board. */
export function withTarget<T>(options: TargetOptions, use: (target: Target) => Promise<T>): Promise<T> {
  if (options.port || options.firmware || process.env.STRIPLINE_FIRMWARE) return withLinked(options, use);
  return use({ kind: "the virtual board", profile: loadProfile(options.board ?? DEFAULT_BOARD) });
}

/**
 * Runs `use` on the board that the options name, or else on the one that is attached. `fallback` is its profile if it
 * is told none and remembers none.
 */
export async function withAttached<T>(
  options: TargetOptions,
  use: (target: LinkedTarget) => Promise<T>,
  fallback?: Profile,
): Promise<T> {
  return withLinked(await attachedOrEmulated(options), use, fallback);
}

/** The same for a command that needs only the board's files. `source` names the board. */
export async function withFiles<T>(
  options: LinkOptions,
  use: (files: BoardFiles, source: string) => Promise<T>,
): Promise<T> {
  return withConnection(await attachedOrEmulated(options), undefined, async ({ repl, identity, kind }) => {
    checkFirmware(identity);
    const files = await BoardFiles.open(repl);
    await tidy(files);
    return use(files, kind);
  });
}

/** The options, with the attached board's port if they name no board and one is there. */
export async function attachedOrEmulated<Options extends LinkOptions>(options: Options): Promise<Options> {
  return options.port || options.firmware ? options : { ...options, port: await attachedPort() };
}

async function withLinked<T>(
  options: TargetOptions,
  use: (target: LinkedTarget) => Promise<T>,
  fallback?: Profile,
): Promise<T> {
  const named = options.board === undefined ? undefined : loadProfile(options.board);
  return withConnection(options, named ?? fallback, async (connection) => {
    const module = checkFirmware(connection.identity);
    const profile =
      named ??
      (connection.emulator
        ? (fallback ?? loadProfile(DEFAULT_BOARD))
        : await rememberedProfile(connection.repl, fallback));
    return use({ ...connection, profile: { ...profile, module } });
  });
}

/** Runs `use` on a freshly reset board, whatever its firmware. `wiring` is what an emulated one is built as. */
export async function withConnection<T>(
  options: LinkOptions,
  wiring: Profile | undefined,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const { port, firmware = process.env.STRIPLINE_FIRMWARE } = options;
  if (port && options.firmware) throw new UserError("Give --port for a board or --firmware to emulate one, not both.");
  if (port)
    return withPort(port, (repl, identity) => use({ kind: `${port} (${firmwareName(identity)})`, repl, identity }));
  if (!firmware) throw noBoard({ canEmulate: true });
  const profile = wiring ?? loadProfile(DEFAULT_BOARD);
  const emulator = new Emulator(readFirmware(firmware, chipOf(profile)), profile);
  const repl = new Repl(emulator, `the emulator with ${basename(firmware)}`);
  try {
    await repl.reset();
    const identity = await identify(repl);
    return await use({
      kind: `an emulated ${emulator.chip.name} (${firmwareName(identity)})`,
      repl,
      identity,
      emulator,
    });
  } finally {
    await repl.close();
  }
}

/** Stops a board's program for as long as `use` takes, and then starts it again. */
export function withPort<T>(port: string, use: (repl: Repl, identity: Identity) => Promise<T>): Promise<T> {
  return withSerial(port, (repl) =>
    tidyingUp(
      async () => {
        await repl.reset();
        return use(repl, await identify(repl));
      },
      async () => repl.stopped && repl.restart(),
    ),
  );
}

/** Opens a port without disturbing the board. The first Ctrl-C unwinds `use`, so that it can tidy up. */
export async function withSerial<T>(port: string, use: (repl: Repl) => Promise<T>): Promise<T> {
  const repl = new Repl(await openSerial(port), port);
  const interrupt = (): void => repl.channel.cancel(new Interrupted());
  process.once("SIGINT", interrupt);
  try {
    return await use(repl);
  } finally {
    process.off("SIGINT", interrupt);
    await repl.close();
  }
}

async function rememberedProfile(board: Board, fallback?: Profile): Promise<Profile> {
  const { profile } = await readShelf(await BoardFiles.open(board));
  if (profile) return parseProfile(profile, "The profile that the board remembers");
  if (fallback) return fallback;
  throw unknownProfile(PROFILE_NAMES);
}

export function readFirmware(file: string, chip: Chip): Uint8Array {
  if (file !== OFFICIAL) {
    const stats = statSync(file);
    if (stats.isFile() && stats.size <= MOST_FIRMWARE_BYTES) return readFileSync(file);
    throw new UserError(`${file} is not a UF2 file. Give --firmware one that holds MicroPython.`);
  }
  const bytes = cached(RELEASES[chip.name]);
  if (bytes) return bytes;
  const cure = `stripline setup --download${chip === RP2040 ? "" : ` --chip ${chip.name}`}`;
  throw new UserError(`MicroPython ${RELEASES[chip.name].version} is not here yet. Run \`${cure}\`.`);
}
