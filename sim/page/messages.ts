/** What the page is told by `stripline run`, or finds inside itself after `build --web`. All of it is JSON. */

import type { Budgets } from "../core/budget.ts";
import type { Problem } from "../core/problem.ts";
import type { Cartridge } from "../core/types.ts";
import type { MachineImage } from "./cost.ts";
import type { Saved } from "./save-keeper.ts";

/** Bytes travel as base 64. */
export type PackedCartridge = Omit<Cartridge, "assets"> & { assets: string };

/** `id` tells it from other games of its name. */
export type PublishedGame = PackedCartridge & { id: string; pathId: string; title: string };

export interface GameMessage {
  kind: "game";
  cartridge: PackedCartridge;
  board: string;
  target: { wireMs: number; cores: number; isMachineCode?: boolean };
  warnings: string[];
}

/** The first message of a connection. */
export interface StartMessage {
  kind: "start";
  /** The same for servers of the same game, save file and --input. */
  run: string;
  /** The text of the recording from --input. */
  input?: string;
}

/** Follows each game. */
export type MemoryMessage = { kind: "memory" } & Budgets;

/** The only thing that a page says. It is a call of a SaveStore, which a "saved" message answers. */
export interface SaveRequest {
  from: Saved;
  to: Saved;
}

export type Message =
  | StartMessage
  /** A game or its problems follow. It comes again, with what is running, while baking takes long. */
  | { kind: "building"; baking?: Problem }
  | { kind: "problems"; problems: Problem[] }
  | GameMessage
  /** The optimised build of the last game, if that was a draft. */
  | { kind: "finished"; cartridge: PackedCartridge }
  /** Follows that, if the game is for a target of machine code. */
  | { kind: "machine"; image: MachineImage }
  | MemoryMessage
  | ({ kind: "saved" } & ({ saved: Saved } | { problem: string }));

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array = new Uint8Array()): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function unpack(cartridge: PackedCartridge): Cartridge {
  return { ...cartridge, assets: fromBase64(cartridge.assets) };
}
