/** Where a published page keeps its game's saved data. docs/formats.md lists the keys. */
import type { Saved, SaveStore } from "./save-keeper.ts";

type Storage = Pick<typeof localStorage, "getItem" | "setItem">;

// Chromium starts a page's scripts before its main process has recorded the navigation. If a file:// page touches
// localStorage in that gap, it gets an empty one that stores nothing, for good. Locks are answered only after the gap.
await globalThis.navigator?.locks?.query().catch(() => undefined);

function isBase64(text: string | null): text is string {
  return text !== null && /^([\w+/]{4})*([\w+/]{2}[\w+/=]=)?$/.test(text);
}

/** `id` tells games of one name apart, as `pathId` did before the game stated one. `path` is the page's address on its site. */
export function openBrowserSaves(
  storage: Storage,
  { name, id, pathId = id, path }: { name: string; id: string; pathId?: string; path: string },
): { store: SaveStore; saved: Saved } {
  const version1Key = `stripline/${name}`;
  const [key, pathKey] = [id, pathId].map((each) => `stripline/${name}/2/${each}`);
  const addressKey = `stripline/${name}/2/at/${path}`;
  const read = (from = key): Saved => [storage.getItem(from)].find(isBase64) ?? "";

  // A game that was built in another folder has another id, but takes over from the page whose place it has taken.
  const former = storage.getItem(addressKey) ?? (storage.getItem(pathKey) === null ? version1Key : pathKey);
  if (storage.getItem(key) === null) storage.setItem(key, read(former));
  storage.setItem(addressKey, key);
  return {
    saved: read(),
    async store(from, to) {
      if (read() === from) storage.setItem(key, to);
      return read();
    },
  };
}
