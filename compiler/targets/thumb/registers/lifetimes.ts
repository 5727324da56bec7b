/** Finds where each variable is alive, and makes one variable of a phi and its arguments where they never overlap. */
import type { Selected, Stretch, Variable } from "./steps.ts";

/** How many of some rising numbers are no more than `value`. */
export function countUpTo(numbers: number[], value: number): number {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function isAlive({ spans }: Variable, position: number): boolean {
  return (countUpTo(spans, position) & 1) === 1;
}

export function overlap(a: number[], b: number[]): boolean {
  if (a.length > b.length) return overlap(b, a);
  for (let index = 0; index < a.length; index += 2) {
    const passed = countUpTo(b, a[index]);
    if (passed & 1 || b[passed] < a[index + 1]) return true;
  }
  return false;
}

/** Of two rising lists, such as spans that do not overlap. */
export function union(a: number[], b: number[]): number[] {
  const both = a.concat(b);
  return a.length === 0 || b.length === 0 || a[a.length - 1] <= b[0] ? both : both.sort((x, y) => x - y);
}

export const positionOf = (stretch: Stretch, step: number): number => stretch.start + 2 + 2 * step;

interface Life {
  home: Stretch;
  start: number;
  /** Each block that reads it, with the position after the reading. */
  reads: [Stretch, number][];
}

/** `ends` has a zero for each block, before and after. */
function spansOf({ home, start, reads }: Life, stretches: Stretch[], ends: Int32Array): number[] {
  const entered: Stretch[] = [];
  let last = home.index;
  const reach = (stretch: Stretch, end: number): void => {
    if (ends[stretch.index] === 0 && stretch !== home) entered.push(stretch);
    ends[stretch.index] = Math.max(ends[stretch.index], end);
    last = Math.max(last, stretch.index);
  };
  reach(home, start + 1);
  for (const [stretch, end] of reads) reach(stretch, end);
  for (const { predecessors } of entered) for (const before of predecessors) reach(before, before.end);
  const spans: number[] = [];
  for (let index = home.index; index <= last; index++) {
    if (ends[index] === 0) continue;
    const from = index === home.index ? start : stretches[index].start;
    if (spans[spans.length - 1] === from) spans[spans.length - 1] = ends[index];
    else spans.push(from, ends[index]);
    ends[index] = 0;
  }
  return spans;
}

function findSpans({ params, stretches }: Selected): Variable[] {
  const lives = new Map<Variable, Life>(params.map((each) => [each, { home: stretches[0], start: 0, reads: [] }]));
  for (const home of stretches) {
    for (const { result } of home.phis) lives.set(result, { home, start: home.start, reads: [] });
    for (let index = 0; index < home.steps.length; index++) {
      const [{ uses, result }, position] = [home.steps[index], positionOf(home, index)];
      for (const variable of uses) {
        lives.get(variable)?.reads.push([home, position + 1]);
        variable.uses.push(position);
        if (!home.isCold) variable.hotUses.push(position);
      }
      if (result) lives.set(result, { home, start: position + 1, reads: [] });
    }
  }
  for (const { phis, predecessors } of stretches) {
    for (const { args } of phis) {
      for (const [index, before] of predecessors.entries()) lives.get(args[index])?.reads.push([before, before.end]);
    }
  }
  const ends = new Int32Array(stretches.length);
  for (const [variable, life] of lives) variable.spans = spansOf(life, stretches, ends);
  return [...lives.keys()];
}

function markCalls(variables: Variable[], stretches: Stretch[]): void {
  const [calls, hotCalls]: number[][] = [[], []];
  for (const stretch of stretches) {
    for (const [index, { kind }] of stretch.steps.entries()) {
      if (kind === "call") calls.push(positionOf(stretch, index));
      if (kind === "call" && !stretch.isCold) hotCalls.push(positionOf(stretch, index));
    }
  }
  const crosses = (spans: number[], positions: number[]): boolean =>
    spans.some((from, index) => index % 2 === 0 && positions[countUpTo(positions, from - 1)] + 1 < spans[index + 1]);
  for (const variable of calls.length > 0 ? variables : []) {
    variable.crossesCall = crosses(variable.spans, calls);
    variable.crossesHotCall = variable.crossesCall && crosses(variable.spans, hotCalls);
  }
}

/** Gives the variables that have become part of others. */
function coalesce({ params, stretches }: Selected): Map<Variable, Variable> {
  const merged = new Map<Variable, Variable>();
  const whole = (variable: Variable): Variable => {
    let last = variable;
    for (let next = merged.get(last); next; next = merged.get(last)) last = next;
    if (last !== variable) merged.set(variable, last);
    return last;
  };
  const copies = stretches.flatMap(({ phis, predecessors }) =>
    phis.flatMap(({ result, args }) => args.map((arg, index) => ({ result, arg, from: predecessors[index] }))),
  );
  copies.sort((a, b) => b.from.frequency - a.from.frequency);
  for (const { result, arg } of copies) {
    const [kept, other] = [whole(result), whole(arg)];
    if (kept === other || other.leaf || overlap(kept.spans, other.spans)) continue;
    merged.set(other, kept);
    for (const list of ["spans", "uses", "hotUses"] as const) kept[list] = union(kept[list], other[list]);
    kept.crossesCall ||= other.crossesCall;
    kept.crossesHotCall ||= other.crossesHotCall;
    kept.hint ??= other.hint;
    kept.incoming ??= other.incoming;
  }
  for (const { result, arg, from } of copies) {
    const source = whole(arg);
    if (source === whole(result) || source.leaf) continue;
    source.like = whole(result);
    source.uses = union(source.uses, [from.end - 1]);
    if (!from.isCold) source.hotUses = union(source.hotUses, [from.end - 1]);
  }
  if (merged.size === 0) return merged;
  const rename = (list: Variable[], result?: Variable): Variable | undefined => {
    for (let index = 0; index < list.length; index++) list[index] = whole(list[index]);
    for (const variable of list) variable.like &&= whole(variable.like);
    return result && whole(result);
  };
  rename(params);
  for (const { phis, steps } of stretches) {
    for (const phi of phis) phi.result = rename(phi.args, phi.result) as Variable;
    for (const step of steps) step.result = rename(step.uses, step.result);
  }
  return merged;
}

/** Gives the function's variables. From here on, one may be assigned in several places. */
export function findLifetimes(func: Selected): Variable[] {
  let position = 0;
  for (const stretch of func.stretches) {
    stretch.start = position;
    stretch.end = position = positionOf(stretch, stretch.steps.length + 1);
    for (let loop = stretch.loop; loop; loop = loop.parent) loop.end = position;
  }
  const variables = findSpans(func);
  markCalls(variables, func.stretches);
  const merged = coalesce(func);
  return variables.filter((variable) => !merged.has(variable));
}
