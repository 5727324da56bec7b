import { builtInGlyph, UNKNOWN_GLYPH } from "../../sim/engine/text.ts";
import { note } from "../../toolchain/desktop/messages.ts";
import type { Parcel } from "../../toolchain/share/parcel.ts";

/** The menu has only the built-in font, and whoever builds a file for a friend may never see it. */
export function warnOfBoxes({ name, title, author = "" }: Parcel): void {
  const lacking = [...new Set(title + author)].filter(
    (letter) => builtInGlyph(letter.codePointAt(0) ?? 0) === UNKNOWN_GLYPH,
  );
  if (lacking.length === 0) return;
  note(`The menu shows ${lacking.join(" ")} as boxes in the title or author of ${name}. It has only Latin letters.`);
}
