/** Chooses the calls to inline. Sizes count the nodes of the IR. */
import { calleesFirst, calleesOf, entriesOf, isCall, targetsOf } from "../analysis/call-graph.ts";
import { someStatement } from "../analysis/control.ts";
import { operandsIf, withoutWidening } from "../analysis/patterns.ts";
import { inputsOf, Usage, walkInputs } from "../analysis/usage.ts";
import {
  bodiesOf,
  type DirectCall,
  type Expression,
  type Func,
  type Local,
  type Program,
  type Statement,
  walkExpression,
  walkStatements,
} from "../ir/index.ts";
import type { Costs, Target } from "../targets/shared/target.ts";
import { copyOf } from "./build.ts";
import { expandCall } from "./inline.ts";

/** The largest body that is tried out on constant arguments. */
const MOST_TRIED = 100;

type Heat = keyof Costs["growth"];

export function sizeOf(body: readonly Statement[]): number {
  let size = 0;
  walkStatements(body, () => size++);
  walkInputs(body, (expression) => {
    if (!operandsIf(expression, "widen", "narrow", "toQ16", "fromQ16")) size++;
  });
  return size;
}

function walkCalls(body: readonly Statement[], inLoop: boolean, visit: (call: Expression, inLoop: boolean) => void) {
  for (const statement of body) {
    const repeats = inLoop || statement.kind === "loop";
    const visitCall = (expression: Expression) => isCall(expression) && visit(expression, repeats);
    for (const input of inputsOf(statement)) walkExpression(input, visitCall);
    for (const inner of bodiesOf(statement)) walkCalls(inner, repeats, visit);
  }
}

const isFresh = (value: Expression | undefined): boolean =>
  value?.kind === "new" || (value?.type === "array" && operandsIf(value, "list") !== undefined);

export class InlinePolicy {
  private readonly callCounts = new Map<Func, number>();
  private readonly heat = new Map<Func, Heat>();
  /** The size of each function that has been finished and may be copied. */
  private readonly sizes = new Map<Func, number>();

  constructor(
    private readonly program: Program,
    private readonly target: Target,
    /** The calls that have been tried out, in this round or an earlier one. */
    private readonly tried: Set<Expression>,
    private readonly simplify: (func: Func) => number,
  ) {
    const count = (func: Func, calls: number) => this.callCounts.set(func, (this.callCounts.get(func) ?? 0) + calls);
    const looped: Func[] = [];
    const everyFrame = new Set(calleesFirst(program.exports.values()));
    for (const func of program.funcs) {
      walkCalls(func.body, false, (call, inLoop) => {
        for (const target of targetsOf(call)) {
          count(target, call.kind === "call" ? 1 : Infinity);
          if (inLoop && everyFrame.has(func)) looped.push(target);
        }
      });
    }
    for (const func of entriesOf(program)) count(func, Infinity);
    for (const func of everyFrame) this.heat.set(func, "frame");
    for (const func of calleesFirst(looped)) this.heat.set(func, "loop");
  }

  /** Call it for callees first. A cycle of calls then shrinks to a function that calls itself, which stays. */
  finish(func: Func, size: number): void {
    // A `try` would cost its whole caller a larger frame.
    const hasTry = someStatement(func.body, ({ kind }) => kind === "try");
    if (!calleesOf(func.body).has(func)) this.sizes.set(func, hasTry ? Infinity : size);
  }

  choose(caller: Func, callerSize: number): Set<Expression> {
    const { costs, limits } = this.target;
    const chosen = new Set<Expression>();
    let usage: Usage | undefined;
    const originOf = (local: Local) => {
      usage ??= new Usage(caller.body);
      return usage.onlyWrite(local)?.value;
    };
    const makesObject = (value: Expression) => isFresh(value.kind === "local" ? originOf(value.local) : value);
    let room = caller === this.program.init ? Infinity : limits.functionSize - callerSize;
    const own = this.heat.get(caller) ?? "once";
    walkCalls(caller.body, false, (call, inLoop) => {
      const size = call.kind === "call" ? this.sizes.get(call.func) : undefined;
      if (call.kind !== "call" || size === undefined) return;
      const heat = inLoop ? (own === "once" ? "frame" : "loop") : own;
      const growth = size - 2 * call.args.length - 2;
      const isOnly = this.callCounts.get(call.func) === 1 && (heat !== "frame" || call.func.at.file.library);
      const isWrapped =
        caller.body.length === 1 &&
        !inLoop &&
        room > 0 &&
        this.callCounts.get(call.func) === 1 &&
        inputsOf(caller.body[0]).includes(call);
      const savesObject = heat !== "once" && (call.args.some(makesObject) || returnsObject(call.func));
      const isWorthIt =
        isWrapped ||
        growth <= costs.growth[heat] ||
        (size <= limits.movedSize && (isOnly || savesObject)) ||
        (size <= MOST_TRIED &&
          !this.tried.has(call) &&
          this.growthWithConstants(call, heat === "once") <= costs.growth[heat]);
      // Options that are written in an SDK call are free, however large the caller has grown.
      const needsRoom = !isWrapped && !(savesObject && call.func.at.file.library);
      if (!isWorthIt || (needsRoom && growth > Math.max(room, costs.growth.frame))) return;
      room -= growth;
      chosen.add(call);
    });
    return chosen;
  }

  private growthWithConstants(call: DirectCall, isOnce: boolean): number {
    const { func, type, at } = call;
    const isKnown = (value: Expression) => withoutWidening(value).kind === "constant";
    // In code that runs once, only a call that folds away is worth it.
    if (isOnce ? !call.args.every(isKnown) : !call.args.some(isKnown)) return Infinity;
    this.tried.add(call);
    const trial: Func = { name: func.name, params: func.params, locals: [], result: type, body: [], at };
    const args = call.args.map((value, index): Expression => {
      return isKnown(value) ? copyOf(value) : { kind: "local", local: func.params[index], type: value.type, at };
    });
    const value = expandCall(trial, { ...call, args }, trial.body);
    trial.body.push({ kind: "return", value: type === "undefined" ? undefined : value, at });
    return this.simplify(trial) - 2 * args.filter((value) => !isKnown(value)).length - 2;
  }
}

function returnsObject({ body }: Func): boolean {
  return someStatement(body, (statement) => statement.kind === "return" && isFresh(statement.value));
}
