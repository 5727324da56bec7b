/** A worker's side of a Python game: it runs the script, which stops at each frame until the session asks for the next. */
import { BridgedBoard, type BridgedEngine } from "../micropython/bridged.ts";
import type { Interpreter } from "../micropython/interpreter.ts";
import type { Patch } from "../micropython/loader.ts";
import { PythonError } from "../micropython/types.ts";
import { HeapWatch } from "./heap-watch.ts";
import type { Interrupt } from "./interrupt.ts";
import { Mailbox, MOST_OUTPUT, type Reply, type Request, type Setup, WORKER } from "./mailbox.ts";
import { preparePort } from "./port.ts";
import { Suspender } from "./suspender.ts";

export interface Post extends Pick<Mailbox<Reply, Request>, "send" | "receive" | "pixels" | "samples"> {
  /** For a post that cannot block. The script is then suspended until this gives the buttons of its next step. */
  nextStep?(): Promise<number>;
}

/** The engine beneath the script. */
export interface Backend extends BridgedEngine {
  /** Changes the port's code further. */
  patch?(wasm: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer>;
  /** Called once Python can run, before the script does. */
  prepare(python: Interpreter): void;
  endFrame(post: Post, hasSound: boolean, fps: number): Reply;
  answer(request: Exclude<Request, { kind: "step" }>, post: Post): Reply;
}

const DIRECTORY = "/game";
const [FRAME_DEVICE, SAVE_DEVICE, SAVE_FILE] = ["/dev/frame", "/dev/save", "/dev/saved"];
/** Of sl_places.bin, which emulator/image.ts draws. */
const ROW_WORDS = 4;

/** Before each frame, Python gives the device its rate, whether it has sound and how long it slept, and takes the buttons back. */
const runSource = (
  hasSave: boolean,
  suspends: boolean,
): string => `import sl_config, sl_engine, sl_host, sl_lockstep, sys
from array import array
words, frames = array("i", [0, sl_config.HAS_SOUND, 0]), open("${FRAME_DEVICE}", "wb")
saved = ${hasSave ? `open("${SAVE_FILE}", "rb").read()` : "None"}
def report_save():
    global saved
    if sl_host.saved is not saved:
        saved = sl_host.saved
        with open("${SAVE_DEVICE}", "wb") as device:
            device.write(saved)
def next_buttons():
    report_save()
    words[0] = sl_config.FPS
    words[2] = getattr(sys.modules.get("sl_screen"), "slept_ms", 0)
    frames.write(words)
    ${suspends ? "frames.flush()" : ""}
    return words[0]
sl_engine.sound_start(sl_config.FPS, sl_config.PULSE_US)
try:
    sl_lockstep.run("${DIRECTORY}", saved, next_buttons)
finally:
    report_save()`;

const fromBase64 = (text: string): Uint8Array => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** Memory outside the heap stands for flash. */
function placeInFlash(python: Interpreter, items: Uint8Array[]): void {
  const places = new Uint32Array(ROW_WORDS * (items.length + 1));
  for (const [index, bytes] of items.entries()) {
    const address = python.allocate(bytes.length);
    new Uint8Array(python.memory).set(bytes, address);
    places.set([address, bytes.length], ROW_WORDS * (index + 1));
  }
  python.writeFile(`${DIRECTORY}/sl_places.bin`, new Uint8Array(places.buffer));
}

export async function play(
  setup: Setup,
  backend: Backend,
  post: Post,
  onReady: (interrupt: Interrupt) => void,
): Promise<void> {
  const port = preparePort();
  const files = new Map(Object.entries(setup.files).map(([name, text]) => [name, fromBase64(text)]));
  const patch: Patch = (wasm, imports) => port.patch(backend.patch?.(wasm) ?? wasm, imports);
  const suspender = post.nextStep && new Suspender();
  const board = await new BridgedBoard(backend).start(
    files,
    DIRECTORY,
    setup.heapBytes,
    suspender?.after(patch) ?? patch,
  );
  const { python } = board;
  placeInFlash(python, setup.flash.map(fromBase64));
  if (setup.save) python.writeFile(SAVE_FILE, setup.save);
  python.run(`import sys\nsys.path.insert(0, "${DIRECTORY}")`);
  backend.prepare(python);
  const heap = new HeapWatch(board);
  const interrupt = port.findInterrupt();
  let save: number[] | undefined;
  let output = "";
  let started = false;
  let sleptMs = 0;

  /** Gives the buttons of the next step. */
  function serve(): number {
    for (;;) {
      const request = post.receive() as Request;
      if (request.kind === "step") return request.buttons;
      post.send(backend.answer(request, post));
    }
  }

  function onOutput(text: string): void {
    for (output += text; output.length > MOST_OUTPUT; output = output.slice(MOST_OUTPUT)) {
      post.send({ output: output.slice(0, MOST_OUTPUT), more: true });
      post.receive();
    }
  }

  function endStep(reply: Reply, onButtons: (buttons: number) => void = () => {}): void {
    if (started) post.send({ ...reply, output, save });
    else onReady(interrupt);
    port.endFrame();
    [output, save, started] = ["", undefined, true];
    if (post.nextStep) suspender?.waitFor(post.nextStep().then(onButtons));
    else onButtons(serve());
  }

  python.addDevice(SAVE_DEVICE, (address, bytes) => {
    save = [...new Uint8Array(python.memory, address, bytes)];
  });
  python.addDevice(FRAME_DEVICE, (address) => {
    const words = new Int32Array(python.memory, address, 3);
    const [fps, hasSound] = [words[0], started && words[1] > 0];
    // Sleeps take no time here. A loop that sleeps in every turn is given the rate that it would have on a board.
    const pace = Math.min(fps, Math.max(1, Math.round(1000 / Math.min(sleptMs, words[2]))));
    sleptMs = words[2];
    endStep({ fps: pace, warning: heap.warning(), ...backend.endFrame(post, hasSound, fps) }, (buttons) =>
      words.set([buttons]),
    );
  });
  try {
    await board.exec(
      runSource(!!setup.save, !!suspender),
      { onOutput },
      suspender && ((source) => suspender.run(python, source)),
    );
    endStep({ finished: true });
  } catch (error) {
    if (!started) throw error;
    endStep({ traceback: (error instanceof PythonError ? error.message : String(error)).slice(-MOST_OUTPUT / 4) });
  }
}

/** Makes this worker play the script that a ScriptSession sends it, in Node or in a browser. */
export async function serveSession(backendFor: (setup: Setup) => Backend): Promise<void> {
  const start = async (setup: Setup & { memory: SharedArrayBuffer }, onReady: (interrupt: Interrupt) => void) =>
    play(setup, backendFor(setup), new Mailbox(setup.memory, WORKER), onReady);
  if (typeof postMessage === "function") {
    addEventListener("message", ({ data }) => start(data, (interrupt) => postMessage(interrupt)).catch(reportError));
  } else {
    const { parentPort } = await import("node:worker_threads");
    parentPort?.once("message", (setup) => start(setup, (interrupt) => parentPort.postMessage(interrupt)));
  }
}
