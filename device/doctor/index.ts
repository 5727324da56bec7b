/** `stripline doctor`: each test in turn, whatever becomes of the ones before. */
import { MODULES, type ModuleName } from "../../boards/chips.ts";
import { loadProfile, PROFILE_NAMES, type Profile, parseProfile } from "../../boards/index.ts";
import { PythonError } from "../../sim/micropython/types.ts";
import { describeError } from "../../toolchain/desktop/errors.ts";
import { DEFAULT_BOARD } from "../../toolchain/targets.ts";
import type { Connection } from "../connect.ts";
import type { Shelf } from "../deploy/manifest.ts";
import { checkFirmware, firmwareName } from "../link/identity.ts";
import { Interrupted, unknownProfile } from "../link/problems.ts";
import { checkButtons } from "./buttons.ts";
import { testCard } from "./cards.ts";
import { checkCores } from "./cores.ts";
import { checkEngine } from "./engine.ts";
import { checkKernels } from "./kernels.ts";
import { checkPicture } from "./picture.ts";
import { type Probe, withProbe } from "./probe.ts";
import { shortestFields } from "./profile-file.ts";
import type { Finding, Part, Repair, Report } from "./report.ts";
import { checkSpeaker } from "./speaker.ts";
import { checkChip, checkFlash, checkHeap } from "./system.ts";
import type { User } from "./user.ts";
import { checkWire, describeWire } from "./wire.ts";

/** How long the test card stays when nobody is asked about it. */
const CARD_MS = 3000;

export interface Examination {
  connection: Connection;
  /** The one that was named, if any. */
  profile?: Profile;
  user?: User;
  onPart?(part: Part): void;
  /** Told whenever the picture test has put something on the panel. */
  onShown?(): void;
}

/** Fills in the report. This throws only on Ctrl-C, or when the board is lost. */
export async function examine(report: Report, examination: Examination): Promise<void> {
  const { connection } = examination;
  const { repl, identity } = connection;
  const failed = (error: unknown): Finding => ({
    status: "failed",
    text: error instanceof PythonError ? `The board raised ${lastLine(error.message)}` : describeError(error),
    traceback: error instanceof PythonError ? error.message : undefined,
  });
  const run: Run = async (part, check) => {
    examination.onPart?.(part);
    try {
      report.parts[part] = await check();
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      report.parts[part] = failed(error);
      await repl.reset();
    }
  };
  const skipRest = (text: string): void => {
    for (const finding of Object.values(report.parts)) if (finding.status === "skipped") finding.text = text;
  };

  report.board = connection.kind;
  let module: ModuleName;
  try {
    module = checkFirmware(identity);
  } catch (error) {
    report.parts.firmware = { ...failed(error), firmware: firmwareName(identity), machine: identity.machine };
    return skipRest("It needs other firmware.");
  }
  await run("firmware", () => checkChip(repl, identity));
  await run("heap", () => checkHeap(repl, module));
  let profile = examination.profile;
  let from = "as named";
  await run("flash", async () => {
    const { finding, shelf } = await checkFlash(repl);
    if (!profile && shelf.profile) [profile, from] = [remembered(shelf), "as the board remembers"];
    return finding;
  });
  profile ??= await askForBoard(examination.user);
  profile &&= { ...profile, module };
  if (profile) report.profile = { name: profile.name, from, fields: shortestFields(profile) };

  let arrived = false;
  // The engine is the same for every profile, so any will do to send it.
  await withProbe({ ...connection, profile: profile ?? { ...loadProfile(DEFAULT_BOARD), module } }, async (probe) => {
    arrived = true;
    await run("engine", () => checkEngine(probe));
    await run("kernels", () => checkKernels(probe, MODULES[module].chip));
    if (profile) return checkHardware(report, examination, probe, profile, run);
    skipRest("It needs a profile.");
    report.parts.wire.text = unknownProfile(PROFILE_NAMES).message;
  }).catch((error) => {
    if (arrived || error instanceof Interrupted) throw error;
    report.parts.engine = failed(error);
    skipRest("The engine could not be sent.");
  });
}

type Run = (part: Part, check: () => Promise<Finding>) => Promise<void>;

async function checkHardware(
  report: Report,
  { connection: { emulator }, user, onShown }: Examination,
  probe: Probe,
  start: Profile,
  run: Run,
): Promise<void> {
  let profile = start;
  const adopt = (repair: Repair): Finding => {
    if (repair.profile) {
      profile = repair.profile;
      report.found = { fields: shortestFields(profile) };
    }
    return repair.finding;
  };
  const show = (...shown: Parameters<Probe["show"]>): Promise<void> => probe.show(...shown).then(onShown);

  await run("cores", () => checkCores(probe, start));
  await run("wire", () => checkWire(probe, start));
  if (user) await run("picture", async () => adopt(await checkPicture({ show, user }, start)));
  if (describeWire(profile) !== describeWire(start)) {
    const first = report.parts.wire;
    await run("wire", async () => {
      const second = await checkWire(probe, profile);
      const status = first.status === "ok" ? second.status : first.status;
      return { ...second, status, text: `${first.text}\n${second.text}`, first };
    });
  }
  await run("buttons", async () => adopt(await checkButtons(probe, profile, user, emulator)));
  // The emulator makes no sound.
  await run("speaker", () => checkSpeaker(probe, profile, emulator ? undefined : user));
  if (user) return;
  // This comes last, so that a board without a game goes on showing the card.
  await run("picture", async () => {
    await show(profile, testCard);
    await probe.pause(CARD_MS);
    return { status: "unasked", text: "The test card was sent. At a terminal, doctor asks how it looks." };
  });
}

function remembered({ profile }: Shelf): Profile {
  return parseProfile(profile, "The profile that the board remembers");
}

async function askForBoard(user?: User): Promise<Profile | undefined> {
  const name = await user?.ask("Which board is this?", [...PROFILE_NAMES, "other"]);
  return name && name !== "other" ? loadProfile(name) : undefined;
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n") + 1);
}
