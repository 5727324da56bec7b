import { BUTTON_NAMES, type ButtonName, buttonBit } from "../recording.ts";
import { all } from "./dom.ts";

/** For each button: its keys, as `keyOf` names them, and its index on a gamepad with the standard layout. */
const BINDINGS: Record<ButtonName, { keys: string[]; gamepad: number }> = {
  up: { keys: ["arrowup"], gamepad: 12 },
  down: { keys: ["arrowdown"], gamepad: 13 },
  left: { keys: ["arrowleft"], gamepad: 14 },
  right: { keys: ["arrowright"], gamepad: 15 },
  a: { keys: ["z", "a", "enter"], gamepad: 0 },
  b: { keys: ["x", "b"], gamepad: 1 },
  x: { keys: ["c"], gamepad: 2 },
  y: { keys: ["v"], gamepad: 3 },
};
const STICK_THRESHOLD = 0.5;

/** The key's label in lower case or, on a keyboard without Latin letters, that of the key in the same place. */
export function keyOf(event: KeyboardEvent): string {
  return (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
}

/** Whether a key press is meant for the page, rather than for the browser or the control that has the focus. */
export function isForPage(event: KeyboardEvent): boolean {
  const onSlider = event.target instanceof HTMLInputElement && event.key.startsWith("Arrow");
  const onButton = document.activeElement?.matches("button, summary") && [" ", "Enter"].includes(event.key);
  return !(event.ctrlKey || event.metaKey || event.altKey || onSlider || onButton);
}

/** The board's buttons, from the keyboard, any gamepad and the pads on the page. */
export class Controls {
  private keys = 0;
  private readonly touches = new Map<number, number>();
  /** Presses since the last poll, so that a tap shorter than a frame still counts. */
  private taps = 0;
  private readonly pads = all("[data-button]");

  constructor() {
    addEventListener("keydown", (event) => {
      const bit = isForPage(event) ? bitOfKey(event) : 0;
      if (bit) event.preventDefault();
      this.keys |= bit;
      this.taps |= bit;
    });
    addEventListener("keyup", (event) => {
      this.keys &= ~bitOfKey(event);
    });
    addEventListener("blur", () => {
      this.keys = 0;
    });
    for (const group of all(".pad")) {
      group.addEventListener("pointerdown", (event) => this.touch(event));
      group.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    addEventListener("pointermove", (event) => this.touches.has(event.pointerId) && this.touch(event));
    for (const end of ["pointerup", "pointercancel"] as const) {
      addEventListener(end, (event) => this.touches.delete(event.pointerId));
    }
  }

  /** The mask of the buttons for one frame. */
  poll(): number {
    let mask = this.keys | this.taps | gamepadMask();
    for (const bit of this.touches.values()) mask |= bit;
    this.taps = 0;
    return mask;
  }

  /** Lights the pads of the buttons that the game sees. */
  show(mask: number): void {
    for (const pad of this.pads) pad.classList.toggle("held", (mask & bitOfPad(pad)) !== 0);
  }

  /** A thumb may slide from one pad to the next without lifting. */
  private touch(event: PointerEvent): void {
    const pad = document.elementFromPoint(event.clientX, event.clientY)?.closest<HTMLElement>("[data-button]");
    const bit = pad ? bitOfPad(pad) : 0;
    this.touches.set(event.pointerId, bit);
    this.taps |= bit;
  }
}

function maskOf(isHeld: (button: ButtonName) => boolean): number {
  return BUTTON_NAMES.filter(isHeld).reduce((mask, button) => mask | buttonBit(button), 0);
}

function bitOfKey(event: KeyboardEvent): number {
  return maskOf((button) => BINDINGS[button].keys.includes(keyOf(event)));
}

function bitOfPad(pad: HTMLElement): number {
  return buttonBit(pad.dataset.button as ButtonName);
}

function gamepadMask(): number {
  let mask = 0;
  for (const gamepad of gamepads()) {
    if (!gamepad) continue;
    const [x = 0, y = 0] = gamepad.axes;
    const tilt: Partial<Record<ButtonName, number>> = { up: -y, down: y, left: -x, right: x };
    mask |= maskOf(
      (button) => gamepad.buttons[BINDINGS[button].gamepad]?.pressed || (tilt[button] ?? 0) > STICK_THRESHOLD,
    );
  }
  return mask;
}

function gamepads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // A page that embeds the game may forbid gamepads.
    return [];
  }
}
