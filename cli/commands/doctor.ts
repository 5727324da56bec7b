import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadProfile } from "../../boards/index.ts";
import { attachedOrEmulated, type LinkOptions, withConnection } from "../../device/connect.ts";
import { examine } from "../../device/doctor/index.ts";
import { Report } from "../../device/doctor/report.ts";
import { encodePng } from "../../sim/picture/png.ts";
import { UserError } from "../../toolchain/desktop/errors.ts";
import { type FileKind, PNG } from "../../toolchain/desktop/kinds.ts";
import { note } from "../../toolchain/desktop/messages.ts";
import { type Output, Outputs } from "../../toolchain/desktop/outputs.ts";
import { DEFAULT_BOARD } from "../../toolchain/targets.ts";
import type { JsonOptions } from "../shared/options.ts";
import { printResult } from "../shared/output.ts";
import { userAtTerminal } from "../shared/terminal.ts";

export interface DoctorOptions extends LinkOptions, JsonOptions {
  board?: string;
  out?: string;
  shot?: string;
  wiredAs?: string;
}

const PROFILE: FileKind = {
  noun: "a board's profile",
  extension: ".json",
  holds: (start) => [/"version"\s*:/i, /"(base|controller)"\s*:/i].every((field) => field.test(start.toString())),
};

export async function doctor(options: DoctorOptions, version: string, user = userAtTerminal()): Promise<void> {
  const link = await attachedOrEmulated(options);
  if (link.port && (options.shot || options.wiredAs)) {
    throw new UserError(`${options.shot ? "--shot" : "--wired-as"} is for an emulated board. Give --firmware.`);
  }
  const named = options.board ?? (link.port ? undefined : DEFAULT_BOARD);
  const profile = named === undefined ? undefined : loadProfile(named);
  const wiring = options.wiredAs === undefined ? profile : loadProfile(options.wiredAs);
  const outputs = new Outputs(options, []);
  const out = outputs.claim("--out", options.out ?? unusedName(), PROFILE);
  // Someone who is asked about an emulated screen has to see it.
  const folder = user && !link.port && !options.shot ? mkdtempSync(join(tmpdir(), "stripline-")) : undefined;
  const shotPath = folder ? join(folder, "screen.png") : options.shot;
  const shot = shotPath === undefined ? undefined : outputs.claim("--shot", shotPath, PNG);

  const report = new Report(version);
  try {
    await withConnection(link, wiring, (connection) => {
      const { emulator } = connection;
      if (user && shot) note(`The emulated screen is ${shot.path}. Open it again at each question.`);
      return examine(report, {
        connection,
        profile,
        user,
        onPart: (part) => user && note(`Testing the ${part}.`),
        onShown: () => emulator && shot?.write(encodePng(emulator.panel.picture())),
      });
    });
  } finally {
    if (folder) rmSync(folder, { recursive: true });
    if (report.board) finish(report, out, options);
  }
  process.exitCode = report.exitStatus;
}

/** The report has the profile in it too, so it is printed even if that cannot be written. */
function finish(report: Report, out: Output, options: JsonOptions): void {
  try {
    if (!report.found) return;
    out.write(`${JSON.stringify(report.found.fields, undefined, 2)}\n`);
    report.found.file = out.path;
  } finally {
    printResult(options, report, report.toString());
  }
}

function unusedName(): string {
  for (let number = 1; ; number++) {
    const name = `my-board${number > 1 ? `-${number}` : ""}.json`;
    if (!existsSync(name)) return name;
  }
}
