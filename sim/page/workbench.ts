/** The page of `stripline run`: a game that follows its sources, with the tools around it. */
import { parseRecording, type Recording, RecordingError } from "../recording.ts";
import { BudgetView } from "./budget-view.ts";
import { saveRecording } from "./captures.ts";
import { byId, onClick, setText } from "./dom.ts";
import { Inspector } from "./inspector.ts";
import { Log } from "./log.ts";
import { type GameMessage, type Message, unpack } from "./messages.ts";
import { Page } from "./page.ts";
import type { Timeline } from "./timeline.ts";

const log = new Log();
const inspector = new Inspector();
const budget = new BudgetView();
const slider = byId<HTMLInputElement>("slider");
const inputFile = byId<HTMLInputElement>("input-file");
const page = new Page({
  onLog: (line, frame) => log.print(line, frame),
  onHint: ({ file, line }, message) => log.warn(`${file}:${line}: ${message}`),
  onSave: (data) => void fetch("save", { method: "PUT", body: data.slice() }).catch(showDisconnected),
});
const { player, overlay } = page;
let firstRun: Recording = { buttons: new Uint8Array() };
let warnings: string[] = [];
let logged: Timeline | undefined;

function showDisconnected(): void {
  page.say("stripline run has stopped, so this page no longer reloads or saves.");
}

/** A new build of the same game plays the same buttons again, so that it comes back to the same moment. */
function load(message: GameMessage): void {
  const cartridge = unpack(message.cartridge);
  const before = player.timeline?.cartridge.name === cartridge.name ? player.timeline : undefined;
  setText("board", `${message.board} · ${cartridge.width}×${cartridge.height} · ${cartridge.fps} fps`);
  if (before) page.say("Reloaded");
  page.start(cartridge, before?.recording ?? firstRun, before ? player.position : 1);
  budget.target = message.target;
  warnings = message.warnings;
}

function receive(message: Message): void {
  if (message.kind === "start") firstRun = parseRecording(message.recording);
  else if (message.kind === "memory") budget.showMemory(message);
  else if (message.kind === "building") {
    player.held = true;
    page.say("Building…");
  } else {
    if (message.kind === "game") load(message);
    player.held = message.kind === "problems";
    overlay.showBuildProblems(message.kind === "problems" ? message.problems : []);
  }
}

async function replay(): Promise<void> {
  const [file] = inputFile.files ?? [];
  const text = await file?.text();
  inputFile.value = "";
  if (!file || !player.timeline) return;
  try {
    player.start(player.timeline.cartridge, parseRecording(text, file.name));
    player.paused = false;
  } catch (error) {
    if (!(error instanceof RecordingError)) throw error;
    page.say(error.message);
    log.warn(error.message);
  }
}

page.onRefresh = (timeline, changed) => {
  const { position } = player;
  slider.max = `${timeline.buttons.length}`;
  slider.value = `${position}`;
  setText("position", `${(position / timeline.cartridge.fps).toFixed(2)} s · frame ${position}`);
  if (timeline !== logged) log.startAgain(warnings);
  logged = timeline;
  log.flush();
  if (changed && timeline.session) inspector.show(timeline.session);
  if (player.target === undefined && !player.held && !timeline.error) budget.follow(timeline);
};

page.screen.canvas.addEventListener("click", (event) => {
  const { session, error } = player.timeline ?? {};
  player.paused = true;
  inspector.choose(page.screen.pixelAt(event));
  if (session && !error) inspector.show(session);
});
onClick("pause", () => inspector.choose(undefined));
onClick("restart", () => inspector.choose(undefined));
onClick("back", () => player.seek(player.position - 1));
onClick("step", () => player.step());
onClick("save-input", () => player.timeline && saveRecording(player.timeline));
onClick("open-input", () => inputFile.click());
inputFile.addEventListener("change", replay);
slider.addEventListener("input", () => player.seek(slider.valueAsNumber));

overlay.advice = "Mend it and save. The game carries on from here.";
const events = new EventSource("events");
events.addEventListener("message", (event) => receive(JSON.parse(event.data)));
events.addEventListener("error", showDisconnected);
