/** Carries constants and copies forward through a function, and folds what that makes known. */
import { completes } from "../analysis/control.ts";
import { Facts } from "../analysis/facts.ts";
import { isConstant, isInert, isLocal, isSame, operandsIf, withoutWidening } from "../analysis/patterns.ts";
import { inputsOf, Usage } from "../analysis/usage.ts";
import {
  type Expression,
  type Func,
  type Local,
  type Loop,
  operandsOf,
  type Statement,
  someExpression,
} from "../ir/index.ts";
import { copyOf, deeply, replaceAll, rewriteInputs, rewriteOperands } from "./build.ts";
import { fold } from "./fold.ts";
import type { Knowledge } from "./knowledge.ts";

/** What each local equals. Setting a local also ends what was known of its copies. */
class Values extends Facts<Expression> {
  private readonly copies = new Map<Local, Set<Local>>();

  constructor() {
    super((a, b) => (isSame(a, b) ? a : undefined));
  }

  override set(local: Local, value: Expression | undefined): void {
    for (const copy of this.copies.get(local) ?? []) {
      const known = this.get(copy);
      if (known && isLocal(withoutWidening(known), local)) super.set(copy, undefined);
    }
    const source = value && withoutWidening(value);
    if (source?.kind === "local")
      this.copies.set(source.local, (this.copies.get(source.local) ?? new Set()).add(local));
    super.set(local, value);
  }
}

/** The length in the test of a loop that uses its counter for nothing but one element a turn. */
function lengthVisitedBy({ test, body }: Loop): Expression | undefined {
  const [counter, length] = operandsIf(test, "less") ?? [];
  const [sequence] = (length && operandsIf(length, "length")) || [];
  if (counter?.kind !== "local" || !sequence || body.length === 0) return undefined;
  const isElement = (read: Expression) => {
    const [from, index] = operandsIf(read, "element") ?? [];
    return from !== undefined && isSame(from, sequence) && isLocal(index, counter.local);
  };
  const readsElement = inputsOf(body[0]).some((input) => someExpression(input, isElement));
  return readsElement && new Usage(body).reads(counter.local) === 1 ? length : undefined;
}

export function propagate(func: Func, knowledge: Knowledge): void {
  const usage = new Usage(func.body);
  const values = new Values();
  const originOf = (value: Expression) =>
    value.kind === "local" && !func.params.includes(value.local) ? usage.onlyWrite(value.local)?.value : undefined;
  const simplify = deeply((expression) => {
    const known = expression.kind === "local" && values.get(expression.local);
    return known ? copyOf(known, expression.at) : fold(knowledge.resolve(expression, func, originOf));
  });

  const makesNoTurn = ({ test }: Loop) => operandsOf(test).every(isInert) && isConstant(simplify(copyOf(test)), false);

  function visitList(list: Statement[], isTop = false): boolean {
    const out: Statement[] = [];
    const add = (statements: Statement[]): void => {
      for (const statement of statements) {
        if (statement.kind === "loop" && makesNoTurn(statement)) continue;
        if (statement.kind === "loop") values.forget([statement]);
        // A loop over the elements is quicker than one that counts up to a constant.
        const length = statement.kind === "loop" && lengthVisitedBy(statement);
        if (length) rewriteOperands(length, simplify);
        else rewriteInputs(statement, simplify);
        if (statement.kind === "if" && statement.test.kind === "constant") {
          add(statement.test.value ? statement.consequent : statement.alternate);
        } else if (completes(out)) {
          visit(statement, isTop);
          out.push(statement);
        }
      }
    };
    add(list);
    replaceAll(list, out);
    return completes(out);
  }

  function visit(statement: Statement, isTop: boolean): void {
    const apart = (body: Statement[]) => {
      values.aside(() => visitList(body));
      values.forget(body);
    };
    switch (statement.kind) {
      case "assign": {
        const { target, value } = statement;
        if (target.kind === "global" && isTop) knowledge.learn(target.global, statement);
        if (target.kind !== "local") break;
        const isCopy =
          (isInert(value) || knowledge.isStable(value, func)) && !isLocal(withoutWidening(value), target.local);
        values.set(target.local, isCopy ? copyOf(value) : undefined);
        break;
      }
      case "if":
        values.branch(
          () => visitList(statement.consequent),
          () => visitList(statement.alternate),
        );
        break;
      case "loop":
        apart(statement.body);
        apart(statement.update);
        break;
      case "block":
        apart(statement.body);
        break;
      case "try":
        apart(statement.body);
        if (statement.handler?.local) values.set(statement.handler.local, undefined);
        apart(statement.handler?.body ?? []);
        apart(statement.finalizer ?? []);
    }
  }

  const isInit = func === knowledge.program.init;
  if (isInit) knowledge.restart();
  visitList(func.body, isInit);
}
