/** The page of `build --web`. It holds its game, and keeps saved data in the browser. */
import { openBrowserSaves } from "./browser-saves.ts";
import { byId } from "./dom.ts";
import { type PublishedGame, unpack } from "./messages.ts";
import { Page } from "./page.ts";
import { SaveKeeper } from "./save-keeper.ts";

const { id, pathId, title, ...packed }: PublishedGame = JSON.parse(byId("cartridge").textContent ?? "");

function openSaves(): SaveKeeper {
  try {
    const { store, saved } = openBrowserSaves(localStorage, { name: packed.name, id, pathId, path: location.pathname });
    return new SaveKeeper(store, saved);
  } catch {
    // A sandboxed frame has no storage. The game still plays, and forgets when the page is closed.
    return new SaveKeeper(async (_, to) => to, "");
  }
}

const page = new Page(openSaves(), { onLog: (line) => console.log(line) });
page.title = title;
page.overlay.advice = "Restart to play again.";
await page.play(unpack(packed));
