import { readFileSync } from "node:fs";
import { CHIPS, type Chip } from "../../boards/chips.ts";
import { chipBehind, chooseDrive, copyToDrive } from "../../device/setup/drive.ts";
import { cached, cachePath, download, RELEASES, type Release } from "../../device/setup/release.ts";
import { sparingFiles } from "../../device/uf2/encode.ts";
import { erasingUf2 } from "../../device/uf2/erase.ts";
import { chipOfUf2, flashFromUf2 } from "../../emulator/board/uf2.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { note } from "../../toolchain/desktop/messages.ts";
import type { JsonOptions } from "../shared/options.ts";
import { printResult } from "../shared/output.ts";

export interface SetupOptions extends JsonOptions {
  drive?: string;
  erase?: boolean;
  download?: boolean;
  url?: string;
  chip?: string;
}

export async function setup(file: string | undefined, options: SetupOptions, releases = RELEASES): Promise<void> {
  if (file && (options.download || options.url)) {
    throw new UserError("With a firmware file there is nothing to download. Leave out one of them.");
  }
  const drive = options.download ? undefined : chooseDrive(options.drive);
  const chip = (drive && chipBehind(drive)) || chipNamed(options.chip);
  const release = releases[chip.name];
  const firmware = file ?? `MicroPython ${release.version}`;
  const path = file ?? cachePath(release);
  if (!drive) {
    await obtain(release, options.url);
    printResult(options, { firmware, file: path }, `${firmware} is in ${path}. Emulate it with --firmware official.`);
    return;
  }
  const uf2 = file ? readFileSync(file) : await obtain(release, options.url);
  if (chipOfUf2(uf2) !== chip) {
    throw new UserError(
      `${firmware} is for the ${chipOfUf2(uf2).name}, and ${drive} is an ${chip.name}. Use MicroPython's ${chip.build} build.`,
    );
  }
  const flash = flashFromUf2(uf2);
  note(`Copying ${firmware} to ${drive}${options.erase ? ", and erasing the board's files" : ""}.`);
  await copyToDrive(drive, options.erase ? erasingUf2(flash, chip) : sparingFiles(uf2, chip));
  printResult(
    options,
    { firmware, file: path, drive, erased: options.erase === true },
    "Done. The board has restarted. Next: stripline doctor --board NAME, or stripline flash GAME --board NAME",
  );
}

function chipNamed(name = "RP2040"): Chip {
  const chip = CHIPS.find((each) => each.name === name.toUpperCase());
  if (!chip) throw new UserError(`--chip must be ${CHIPS.map((each) => each.name).join(" or ")}.`);
  return chip;
}

async function obtain(release: Release, url = release.url): Promise<Uint8Array> {
  const bytes = cached(release);
  if (bytes) return bytes;
  note(`Downloading ${url}`);
  return download({ ...release, url });
}
