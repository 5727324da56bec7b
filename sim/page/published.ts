/** The page of `build --web`. It holds its game, and keeps saved data in the browser. */
import { byId } from "./dom.ts";
import { fromBase64, unpack } from "./messages.ts";
import { Page } from "./page.ts";

const cartridge = unpack(JSON.parse(byId("cartridge").textContent ?? ""));
const key = `stripline/${cartridge.name}`;

function ifStorageAllowed<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    // A sandboxed frame has no storage. The game still plays, and forgets.
    return undefined;
  }
}

const page = new Page({
  onLog: (line) => console.log(line),
  onSave: (data) => ifStorageAllowed(() => localStorage.setItem(key, btoa(String.fromCharCode(...data)))),
});
const save = ifStorageAllowed(() => fromBase64(localStorage.getItem(key) ?? ""));
page.overlay.advice = "Press R to start again.";
page.start(cartridge, { buttons: new Uint8Array(), save });
