import type { Program } from "../ir/index.ts";
import { prune } from "./prune.ts";

/** Changes the program in place, and gives it back. */
export function optimize(program: Program): Program {
  prune(program);
  return program;
}
