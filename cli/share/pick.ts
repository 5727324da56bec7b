/** How commands name the games on a board. */

import { existsSync } from "node:fs";
import type { Shelved } from "../../device/deploy/manifest.ts";
import { folded } from "../../sdk/bake/text.ts";
import { suggest, UserError } from "../../toolchain/desktop/errors.ts";
import { findGame } from "../../toolchain/find-game.ts";
import { readAbout } from "../../toolchain/share/about.ts";
import { isSameGame, saveName } from "../../toolchain/share/identity.ts";
import { isBuildFolder, readParcel } from "../../toolchain/share/parcel.ts";

const fullName = ({ game, id }: Shelved): string => saveName({ name: game, id });

/** The shortest name that picks it out. */
export function nameAmong(all: Shelved[], shelved: Shelved): string {
  return all.some((other) => other !== shelved && other.game === shelved.game) ? fullName(shelved) : shelved.game;
}

/** By a name that `games` prints, by its title, or by the folder that it was flashed from. */
export function pick(all: Shelved[], typed: string): Shelved {
  const ways: ((game: Shelved) => boolean)[] = [
    (game) => folded(fullName(game)) === folded(typed) && !!game.id,
    (game) => game.game === typed,
    (game) => folded(game.game) === folded(typed),
    (game) => folded(game.title ?? "") === folded(typed),
    ({ game, id }) =>
      existsSync(typed) &&
      isSameGame({ name: game, id }, isBuildFolder(typed) ? readParcel(typed) : readAbout(findGame(typed))),
  ];
  for (const way of ways) {
    const found = all.filter(way);
    if (found.length === 1) return found[0];
    if (found.length > 1) throw new UserError(`Say which ${typed}: ${found.map(fullName).join(" or ")}.`);
  }
  const names = all.map((game) => nameAmong(all, game));
  throw new UserError(
    `The board has no game called ${typed}. ${all.length > 0 ? suggest(typed, names, "games") : "It has none."}`,
  );
}
