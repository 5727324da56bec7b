import "../toolchain/desktop/tune-v8.ts";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { asUserError, describeError } from "../toolchain/desktop/errors.ts";
import { note } from "../toolchain/desktop/messages.ts";
import { packageRoot, templateNames } from "../toolchain/desktop/paths.ts";
import {
  frameNumber,
  gameOptions,
  inputOptions,
  jsonOption,
  linkOptions,
  portOption,
  wholeNumber,
} from "./shared/options.ts";

// Each action imports its command when it runs, so that --help loads neither the compiler nor the emulator.

const GAME = "a folder with main.ts, main.py or code.py, one such file, or a bundled game's name";
const manifest = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));

function examples(lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  stripline ${line}`).join("\n")}`;
}

const program = new Command("stripline")
  .description("Write a game in TypeScript, play it here, and flash it to an RP2040 or RP2350 handheld.")
  .version(manifest.version)
  .exitOverride()
  .addHelpText("after", examples(["run highway", "new my-game", "flash my-game --board picopad"]));

function command(name: string, about: string, uses: string[], ...shared: ((command: Command) => void)[]): Command {
  const added = program.command(name).description(about).addHelpText("after", examples(uses));
  for (const addOptions of shared) addOptions(added);
  return added;
}

command("new", "Start a game that runs at once", ["new my-game", "new my-racer --template road"], jsonOption)
  .argument("<dir>", "the folder to create")
  .option("-t, --template <name>", `one of ${templateNames().join(", ")}`, "basic")
  .action(async (dir, options) => (await import("./commands/new.ts")).create(dir, options));

command(
  "run",
  "Play a game in the browser, or without a window",
  ["run highway", "run my-game --headless --frames 300 --input lap.txt --shot end.png --gif lap.gif"],
  gameOptions,
  inputOptions,
)
  .argument("<game>", GAME)
  .option("--no-open", "print the page's address, but open no browser")
  .option("--listen <port>", "the page's port on 127.0.0.1 (default: any free one)", wholeNumber(1, 65535))
  .option("--save <file>", "keep the game's saved data here (default: your data folder; none when headless)")
  .option("--headless", "run without a window, as fast as possible")
  .option("--shot <out.png>", "save the last frame")
  .option("--at <frames>", "save these frames instead, such as 1,50,200, as out-1.png and so on", (list) =>
    list.split(",").map(frameNumber),
  )
  .option("--gif <out.gif>", "save the run as an animation")
  .option("--from <frame>", "start the animation at this frame", frameNumber)
  .option("--wav <out.wav>", "save the run's sound")
  .option("--scale <times>", "enlarge saved pictures", wholeNumber(1, 8))
  .action(async (game, options) => (await import("./commands/run.ts")).run(game, options));

command(
  "build",
  "Write a game's files for the board, one UF2 file or a web page, and report flash and RAM use",
  ["build my-game --out out", "build my-game --uf2 --board picopad", "build one two --web --uf2 --out arcade.zip"],
  gameOptions,
)
  .argument("<game...>", `${GAME}; --uf2 and --web take several`)
  .option("-o, --out <path>", "a folder, or a .uf2, .html or .zip file (default: in build/)")
  .option("--web", "write an HTML page that plays anywhere")
  .option("--uf2", "write one file to drag onto a board; it replaces all of that board's files and saves")
  .option("--firmware <file.uf2>", "the MicroPython to put in it (default: the one that setup downloaded)")
  .option("--ir <pass>", `write the compiler's IR after this pass, or after every one with "all"`)
  .option("--timings", "print how long each phase of the compiler took")
  .action(async (game, options) => (await import("./commands/build.ts")).build(game, options));

command(
  "flash",
  "Put a game on a board and start it",
  ["flash highway --board picopad", "flash my-game --port COM5 --watch", "flash kart --add"],
  gameOptions,
  linkOptions,
)
  .argument("<game>", `${GAME}; or a folder that build wrote`)
  .option("-a, --add", "keep the board's other games, and choose between them in a menu")
  .option("-w, --watch", "flash again whenever a file of the game is saved")
  .option("--replace", "remove the installed game first, if the board cannot hold both")
  .action(async (game, options) => (await import("./commands/flash.ts")).flash(game, options));

command("games", "List the games on a board", ["games"], linkOptions, jsonOption).action(async (options) =>
  (await import("./commands/games.ts")).games(options),
);

command("remove", "Take games off a board, and keep their saves", ["remove highway"], linkOptions, jsonOption)
  .argument("<game...>", "a name that `games` lists")
  .action(async (names, options) => (await import("./commands/games.ts")).remove(names, options));

const saves = command("saves", "Back up a board's saves, or copy one to or from the simulator", [
  "saves backup saves.json",
  "saves restore saves.json",
  "saves pull my-game",
]);

function savesCommand(name: string, about: string): Command {
  const added = saves.command(name, { isDefault: name === "list" }).description(about);
  for (const addOptions of [linkOptions, jsonOption]) addOptions(added);
  return added;
}

savesCommand("list", "List the saves on a board").action(async (options) =>
  (await import("./commands/saves.ts")).list(options),
);
for (const [name, about] of [
  ["backup", "Copy all of a board's saves to a file"],
  ["restore", "Put the saves of a backup on a board"],
] as const) {
  savesCommand(name, about)
    .argument("<file>", "the backup")
    .action(async (file, options) => (await import("./commands/saves.ts"))[name](file, options));
}
for (const [name, about] of [
  ["pull", "Copy a game's save from a board to the simulator"],
  ["push", "Copy a game's save from the simulator to a board"],
] as const) {
  savesCommand(name, about)
    .argument("<game>", GAME)
    .option(
      "--save <file>",
      "use this file in place of the simulator's own; the game may then be one that only the board has",
    )
    .option("--slot <name>", "which of the board's saves, as `saves list` names them (default: this game's)")
    .action(async (game, options) => (await import("./commands/saves.ts"))[name](game, options));
}

command(
  "dump",
  "Save a game's frames as a board draws them",
  ["dump road --frames 100 --out road.dump"],
  gameOptions,
  linkOptions,
  inputOptions,
)
  .argument("<game>", GAME)
  .requiredOption("-o, --out <file>", "the dump to write")
  .action(async (game, options) => (await import("./commands/dump.ts")).dump(game, options));

command(
  "diff",
  "Compare the simulator with a board, pixel by pixel",
  ["diff road --frames 300", "diff my-game --input lap.txt --port /dev/ttyACM0"],
  gameOptions,
  linkOptions,
  inputOptions,
)
  .argument("<game>", GAME)
  .option("--dump <file>", "compare with a saved dump instead of a board")
  .option("-o, --out <file.png>", "where to save the picture of a difference (default: NAME-diff.png)")
  .action(async (game, options) => (await import("./commands/diff.ts")).diff(game, options));

command(
  "bench",
  "Measure a game on a board, or with no game, the engine's kernels",
  ["bench", "bench highway --firmware RPI_PICO.uf2", "bench highway --profile"],
  gameOptions,
  linkOptions,
  inputOptions,
)
  .argument("[game]", GAME)
  .option("--latency <µs>", "what the emulator's second run adds to every interrupt", wholeNumber(0, 2000), 100)
  .option("--profile", "list the functions and draw calls that take the most cycles; this needs no board")
  .action(async (game, options) => (await import("./commands/bench.ts")).bench(game, options));

command(
  "doctor",
  "Test a board, find the profile that suits it, and print a report to paste into a bug",
  ["doctor --board picopad", "doctor --firmware official --shot card.png"],
  linkOptions,
  jsonOption,
)
  .option("-b, --board <name>", "a board's name or profile file (default: the one that the board remembers)")
  .option("-o, --out <file.json>", "where to write the profile that worked, if it is another (default: my-board.json)")
  .option("--shot <out.png>", "with --firmware, save what the emulated screen shows")
  .option("--wired-as <name>", "with --firmware, the board or profile to emulate, if it is not --board")
  .action(async (options) => (await import("./commands/doctor.ts")).doctor(options, manifest.version));

command("devices", "List the attached boards", ["devices", "devices --known"], portOption, jsonOption)
  .option("--known", "list the boards that --board can name instead")
  .action(async (options) => (await import("./commands/devices.ts")).devices(options));

command("monitor", "Show a board's console", ["monitor", "monitor --port COM5 --restart"], portOption)
  .option("-r, --restart", "start the game again first, to see its output from the beginning")
  .action(async (options) => (await import("./commands/monitor.ts")).monitor(options));

command("setup", "Put MicroPython on a board in BOOTSEL mode", ["setup", "setup RPI_PICO_W.uf2 --drive E:"], jsonOption)
  .argument("[file.uf2]", "the firmware to install (default: the official build for the board's chip, downloaded once)")
  .option("--drive <folder>", "the board's RPI-RP2 drive (default: look for it)")
  .option("--erase", "also delete every file on the board")
  .option("--download", "only download, for --firmware official or a later setup")
  .option("--chip <name>", "with --download, RP2040 (the default) or RP2350")
  .option("--url <url>", "download the same file from this address instead")
  .action(async (file, options) => (await import("./commands/setup.ts")).setup(file, options));

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    note(describeError(error));
    process.exitCode = asUserError(error)?.status ?? 2;
  }
}
