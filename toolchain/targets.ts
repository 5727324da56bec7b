import { UserError } from "./desktop/errors.ts";

/** The board wherever none is named, except on a physical board, which remembers its own. */
export const DEFAULT_BOARD = "picopad";

/** What a TypeScript game can be compiled to. */
export const TARGET_NAMES = ["thumb", "bytecode", "c"] as const;
export type TargetName = (typeof TARGET_NAMES)[number];
export const DEFAULT_TARGET: TargetName = "thumb";

export function targetOf({ target, native }: { target?: TargetName; native?: boolean }): TargetName {
  if (target !== undefined && !TARGET_NAMES.includes(target)) {
    throw new UserError(`There is no target named "${target}". It is one of: ${TARGET_NAMES.join(", ")}.`);
  }
  if (native && (target ?? "c") !== "c")
    throw new UserError(`--native means --target c, so leave it out for ${target}.`);
  return target ?? (native ? "c" : DEFAULT_TARGET);
}
