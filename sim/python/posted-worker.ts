/**
 * Runs a Python game for a published page. Such a page has none of the headers that sharing memory needs, and a worker
 * that is inside a script's loop can send messages but never hear one. So the script is suspended at each frame.
 *
 * In a browser that cannot do that, the worker can still see at once whether the address of a blob works. It sends nine
 * addresses with each frame. The page revokes one for each button that is down, and then the last, which lets the next
 * frame begin. That needs both to have one origin, which a file's page and its worker do not.
 */
import { frameSamples } from "../../bindings/sound.ts";
import type { Reply, Request, Setup } from "./mailbox.ts";
import { type Post, play } from "./player.ts";
import type { Posted } from "./posted-session.ts";
import { TwinBridge } from "./twin.ts";

const BUTTONS = 8;
/** It looks this often, and more seldom once the page seems to be paused. */
const [POLL_MS, PATIENT_POLLS, IDLE_MS] = [2, 100, 50];

const blob = new Blob();
/** A worker may sleep on memory that it shares with nobody. */
const pillow = new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);

function isRevoked(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

class PagePost implements Post {
  readonly pixels: Uint16Array;
  readonly samples = new Int16Array(frameSamples(1));

  constructor(
    { width, height }: Setup,
    private readonly twin: TwinBridge,
  ) {
    this.pixels = new Uint16Array(width * height);
  }

  send(reply: Reply, addresses: string[] = []): void {
    if (reply.fps) this.twin.answer({ kind: "picture" }, this);
    const { pixels } = this;
    postMessage({ reply, pixels, addresses, samples: this.samples.slice(0, reply.samples ?? 0) } satisfies Posted);
  }

  /** The page needs no time to take in more output. */
  receive(): Request {
    return { kind: "step", buttons: 0 };
  }
}

class SuspendingPost extends PagePost {
  private hasSentAFrame = false;

  override send(reply: Reply): void {
    this.hasSentAFrame ||= !!reply.fps;
    super.send(reply);
  }

  async nextStep(): Promise<number> {
    if (!this.hasSentAFrame) return 0;
    return new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data), { once: true }));
  }
}

class PollingPost extends PagePost {
  /** One for each button, and the last for going on. */
  private addresses: string[] = [];
  private isWaiting = false;

  override send(reply: Reply): void {
    this.isWaiting = !reply.more;
    while (this.addresses.length <= BUTTONS) this.addresses.push(URL.createObjectURL(blob));
    super.send(reply, this.addresses);
  }

  override receive(): Request {
    if (!this.isWaiting) return super.receive();
    for (let polls = 0; !isRevoked(this.addresses[BUTTONS]); polls++) {
      Atomics.wait(pillow, 0, 0, polls < PATIENT_POLLS ? POLL_MS : IDLE_MS);
    }
    this.addresses.pop();
    let buttons = 0;
    for (const [bit, address] of this.addresses.entries()) {
      if (!isRevoked(address)) continue;
      buttons |= 1 << bit;
      this.addresses[bit] = URL.createObjectURL(blob);
    }
    return { kind: "step", buttons };
  }
}

function start({ data }: MessageEvent<Setup & { suspends: boolean }>): void {
  const twin = new TwinBridge(data);
  play(data, twin, new (data.suspends ? SuspendingPost : PollingPost)(data, twin), () => {}).catch(reportError);
}

addEventListener("message", start, { once: true });
