import type { Position } from "../ir/index.ts";

/** A position, then each inlined call that led there. */
export function callsTo(at: Position): Position[] {
  return at.inlinedAt ? [at, ...callsTo(at.inlinedAt)] : [at];
}

/** The innermost position that is the game's own, as opposed to the SDK's, or else the outermost. */
export function ownPosition(at: Position): Position {
  return at.file.library && at.inlinedAt ? ownPosition(at.inlinedAt) : at;
}
