import { loadProfile } from "../../firmware/profiles/index.ts";
import { DEFAULT_BOARD, type GameOptions } from "../options.ts";
import type { BuildOptions } from "./types.ts";

export function buildOptions({ board = DEFAULT_BOARD, native }: GameOptions): BuildOptions {
  return { profile: loadProfile(board), native };
}
