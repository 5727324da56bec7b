import { type Jump, type Label, type Statement, walkStatements } from "../ir/index.ts";

export function jumpsTo(body: readonly Statement[], label: Label, kind?: Jump["kind"]): boolean {
  return someStatement(body, (s) => isJump(s) && s.label === label && (kind ?? s.kind) === s.kind);
}

export function isJump(statement: Statement): statement is Jump {
  return statement.kind === "break" || statement.kind === "continue";
}

export function someStatement(body: readonly Statement[], test: (statement: Statement) => boolean): boolean {
  let found = false;
  walkStatements(body, (statement) => {
    found ||= test(statement);
  });
  return found;
}

/** Whether control may reach the end of the statements. */
export function completes(body: readonly Statement[]): boolean {
  const last = body.at(-1);
  switch (last?.kind) {
    case "break":
    case "continue":
    case "return":
    case "throw":
    case "trap":
      return false;
    case "if":
      return completes(last.consequent) || completes(last.alternate);
    case "loop": {
      const endless = last.test.kind === "constant" && last.test.value === true;
      return !endless || jumpsTo([last], last.label, "break");
    }
    default:
      return true;
  }
}
