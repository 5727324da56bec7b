/** A game's entry points. */
import type ts from "#typescript";
import { Bit } from "../infer/flow.ts";
import { objectShapes } from "../infer/shape.ts";
import * as problems from "../problems.ts";
import { topFunctionOf } from "../source/syntax.ts";
import { callValue } from "./closures.ts";
import { invoke, readSdk } from "./invoke.ts";
import type { Entry, Unit } from "./unit.ts";
import { readDeclared } from "./variables.ts";

const MAX_FPS = 240;

export function gameEntries(unit: Unit): Entry[] {
  const { names, sources } = unit;
  return ["update", "draw"].map((name) => {
    const node = names.exported(sources.entry, name);
    const task = unit.task(sources.entry, name, name, node ?? sources.entry, (body) => {
      if (!node) return;
      const args = name === "draw" && sources.sdkModule("canvas") ? [readSdk(body, "canvas", "screen")] : [];
      const func = topFunctionOf(node);
      if (func) return body.discard(invoke(body, { node: func }, args));
      const value = readDeclared(body, node);
      if (!value.flow.has(Bit.object) || !objectShapes(value.flow).every((shape) => shape.isFunction))
        body.refuse(problems.badEntry(name));
      body.discard(callValue(body, value, args));
    });
    return { name, task, args: [] };
  });
}

/** The game's `export const fps`, or what is wrong with it. */
export function frameRate({
  names,
  sources,
  constants,
}: Unit): number | undefined | (problems.Problem & { node: ts.Node }) {
  const node = names.exported(sources.entry, "fps");
  if (!node) return undefined;
  const value = constants.ofDeclaration(node)?.value;
  return Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MAX_FPS
    ? Number(value)
    : { ...problems.badFps(), node };
}
