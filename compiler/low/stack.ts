/** Finds how much stack a program can need, given what each function takes. */
import { calleesOf, isFunc } from "./effects.ts";
import type { LowFunc, LowProgram } from "./nodes.ts";

export interface StackNeed {
  /** For calls that nest `depth` deep. */
  bytes: number;
  /** What must be left when a recursive function checks the stack: enough to get to the next check. */
  margin: number;
  depth: number;
  /** The title of the largest function that may nest that deep, if any may. */
  recursive?: string;
}

/** `console.log` describes only the first few levels of a value, so its functions never nest deeper than this. */
const DESCRIBING_DEPTH = 16;
const describes = ({ at }: LowFunc): boolean => at.file.library && at.file.path.endsWith("prelude/inspect.ts");

const checksStack = ({ blocks }: LowFunc): boolean =>
  blocks.some(({ body }) => body.some(({ op }) => op === "stackPointer"));

/** If a recursion `mostDepth` deep would take over `mostBytes`, the depth that it gives is less. */
export function stackNeed(
  { funcs }: LowProgram,
  bytesOf: (func: LowFunc) => number,
  mostDepth: number,
  mostBytes: number,
): StackNeed {
  const callees = new Map(funcs.map((func) => [func, [...calleesOf(func)].filter(isFunc)]));
  const checking = new Set(funcs.filter(checksStack));
  const most = (some: Iterable<LowFunc>, needs: Map<LowFunc, number>) =>
    [...some].reduce((largest, func) => Math.max(largest, needs.get(func) ?? 0), 0);
  const isSame = (a: Map<LowFunc, number>, b: Map<LowFunc, number>) => funcs.every((f) => a.get(f) === b.get(f));
  /** From what each function needs for some depth, what it needs for one more. */
  const deeper = (needs: Map<LowFunc, number>) =>
    new Map(funcs.map((func) => [func, bytesOf(func) + most(callees.get(func) ?? [], needs)]));

  let [toCheck, before] = [deeper(new Map()), new Map<LowFunc, number>()];
  while (checking.size > 0 && !isSame(toCheck, before)) {
    before = toCheck;
    toCheck = deeper(new Map([...toCheck, ...[...checking].map((func) => [func, bytesOf(func)] as const)]));
  }
  const margin = most(checking, toCheck);

  const describing = funcs.filter(describes);
  const beyond = describing.flatMap((func) => callees.get(func) ?? []).filter((func) => !describes(func));
  const describingBytes = DESCRIBING_DEPTH * Math.max(0, ...describing.map(bytesOf));
  const deeperStill = (needs: Map<LowFunc, number>) => {
    const [next, limit] = [deeper(needs), describingBytes + most(beyond, needs)];
    for (const func of describing) next.set(func, Math.min(next.get(func) as number, limit));
    return next;
  };

  // The deepest call may go on to a function that checks an engine call's arguments.
  let needs = deeper(deeper(new Map()));
  let depth = 1;
  for (; depth < mostDepth; depth++) {
    const next = deeperStill(needs);
    if (isSame(next, needs)) return { bytes: most(funcs, needs), margin, depth: mostDepth };
    if (checking.size > 0 && most(funcs, next) > mostBytes) break;
    needs = next;
  }
  const [largest] = [...checking].filter((func) => !describes(func)).sort((a, b) => bytesOf(b) - bytesOf(a));
  return { bytes: most(funcs, needs), margin, depth, recursive: largest?.title };
}
