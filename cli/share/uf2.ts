/** `build --uf2`. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { MODULES, RP2040 } from "../../boards/chips.ts";
import { chipOf, type Profile } from "../../boards/index.ts";
import { OFFICIAL, readFirmware } from "../../device/connect.ts";
import { isTooOld, OLDEST } from "../../device/link/identity.ts";
import { buildUf2 } from "../../device/uf2/image.ts";
import { type MicroPython, readMicroPython } from "../../device/uf2/micropython.ts";
import { chipOfUf2 } from "../../emulator/board/uf2.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { UF2 } from "../../toolchain/desktop/kinds.ts";
import { kilobytes } from "../../toolchain/desktop/messages.ts";
import { Outputs } from "../../toolchain/desktop/outputs.ts";
import type { Parcel } from "../../toolchain/share/parcel.ts";
import type { GameOptions } from "../shared/options.ts";
import { printResult } from "../shared/output.ts";
import { boardFor, parcelsFor } from "./games.ts";
import { fileExtension } from "./out.ts";
import { warnOfBoxes } from "./titles.ts";

export interface Uf2Options extends GameOptions {
  out?: string;
  firmware?: string;
}

export const ERASES = "It replaces everything on that board: its games, its saves and any other files.";
const BACK_UP =
  "The boot loader cannot spare the saves, so run `stripline saves backup FILE` before, and `stripline saves restore FILE` after.";

/** The firmware decides which Pico the board has, as it does for `flash`, unless the board needs a later chip. */
export function microPythonFor(board: Profile, { firmware }: Uf2Options): MicroPython & { profile: Profile } {
  const file = readFirmware(firmware ?? (process.env.STRIPLINE_FIRMWARE || OFFICIAL), chipOf(board));
  const found = readMicroPython(file, chipOf(board) === RP2040 ? chipOfUf2(file) : chipOf(board));
  if (!isTooOld(found.version)) return { ...found, profile: { ...board, module: found.module } };
  throw new UserError(
    `The firmware is MicroPython ${found.version.join(".")}, and Stripline needs ${OLDEST.join(".")} or newer.`,
  );
}

/** The file's contents, and what to say of it. */
export async function makeUf2(parcels: Parcel[], microPython: MicroPython, file: string) {
  const { bytes, usedBytes, limitBytes } = await buildUf2(parcels, microPython);
  if (parcels.length > 1) parcels.forEach(warnOfBoxes);
  const [{ profile }] = parcels;
  const firmware = `MicroPython ${microPython.version.join(".")}`;
  const games = parcels.map(({ name }) => name);
  const lines = [
    `Wrote ${file}, ${kilobytes(bytes.length)}: ${firmware} and ${games.join(", ")}, for ${profile.name} with a ${MODULES[microPython.module].title}.`,
    `Flash: ${kilobytes(usedBytes)} of ${kilobytes(limitBytes)}`,
    `Hold BOOTSEL while you plug the board in, and drag the file onto the ${chipOf(profile).drive} drive.`,
    ERASES,
    BACK_UP,
  ];
  const flash = { flashBytes: usedBytes, flashLimitBytes: limitBytes, replacesFiles: true };
  return {
    bytes,
    lines,
    result: { games, board: profile.name, module: microPython.module, firmware, file, bytes: bytes.length, ...flash },
  };
}

export async function buildUf2File(games: string[], options: Uf2Options): Promise<void> {
  const microPython = microPythonFor(boardFor(games, options), options);
  const outputs = new Outputs(options, []);
  const { out = "build" } = options;
  const isFile = !out || fileExtension(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory() === false;
  const named = isFile ? outputs.claim("--out", out, UF2) : undefined;
  const parcels = await parcelsFor(games, options, microPython.profile);
  outputs.protect(parcels.flatMap(({ watchFiles }) => watchFiles));
  const output = named ?? outputs.claim("--out", join(out, `${games.length > 1 ? "games" : parcels[0].name}.uf2`), UF2);
  const { bytes, lines, result } = await makeUf2(parcels, microPython, output.path);
  output.write(bytes);
  printResult(options, result, lines.join("\n"));
}
