/** Chooses how a loop stays open to Ctrl-C. firmware/runtime/traps.h explains the fuel. */
import { calleesOf } from "../analysis/call-graph.ts";
import { someStatement } from "../analysis/control.ts";
import { assignedLocals } from "../analysis/facts.ts";
import { numberOf, operandsIf } from "../analysis/patterns.ts";
import type { Expression, Loop } from "../ir/index.ts";
import type { Module } from "./module.ts";

export type Fueling =
  /** It is sure to end soon, so the loop around it pays. */
  | { kind: "free" }
  /** It is sure to end within a few seconds, and pays for all its turns before the first. */
  | { kind: "ahead"; from: Expression; to: Expression }
  /** An innermost loop counts in a register, and any other in memory. */
  | { kind: "register" | "memory" };

const FREE_TURNS = 512;
const MOST_PREPAID_TURNS = 2 ** 24;

export function fuelingOf(module: Module, loop: Loop): Fueling {
  const inside = [...loop.body, ...loop.update];
  if (calleesOf([loop]).size > 0 || someStatement(inside, ({ kind }) => kind === "loop")) return { kind: "memory" };
  const [rising, falling] = [
    operandsIf(loop.test, "less", "lessOrEqual"),
    operandsIf(loop.test, "greater", "greaterOrEqual"),
  ];
  const [counter, bound] = rising ?? falling ?? [];
  const update = loop.update.at(-1);
  if (counter?.kind !== "local" || counter.type !== "int" || bound?.type !== "int" || update?.kind !== "assign") {
    return { kind: "register" };
  }
  const isCounter = (expression?: Expression) => expression?.kind === "local" && expression.local === counter.local;
  const [before, step] = operandsIf(update.value, rising ? "add" : "subtract") ?? [];
  const assigned = assignedLocals(inside.slice(0, -1));
  const isSteady =
    isCounter(update.target) && isCounter(before) && numberOf(step) === 1 && !assigned.has(counter.local);
  const isFixed =
    bound.kind === "constant" ||
    (bound.kind === "local" && !assigned.has(bound.local)) ||
    (operandsIf(bound, "length")?.[0].kind === "local" &&
      !someStatement(inside, (part) => module.traits.allocates(part)));
  if (!isSteady || !isFixed) return { kind: "register" };
  const [from, to] = rising ? [counter, bound] : [bound, counter];
  const turns = module.rangeOf(to)[1] - module.rangeOf(from)[0];
  if (turns <= FREE_TURNS) return { kind: "free" };
  return turns <= MOST_PREPAID_TURNS ? { kind: "ahead", from, to } : { kind: "register" };
}
