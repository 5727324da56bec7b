import { type Local, type Statement, walkStatements } from "../ir/index.ts";

type Changes<Fact> = Map<Local, Fact | undefined>;

interface Step<Fact> {
  local: Local;
  before: Fact | undefined;
}

/** What is known of each local at one point of a function. A branch costs only as much as it changes. */
export class Facts<Fact> {
  private readonly known: Changes<Fact> = new Map();
  private readonly trail: Step<Fact>[] = [];

  constructor(private readonly join: (a: Fact, b: Fact) => Fact | undefined) {}

  get(local: Local): Fact | undefined {
    return this.known.get(local);
  }

  set(local: Local, fact: Fact | undefined): void {
    this.trail.push({ local, before: this.known.get(local) });
    this.known.set(local, fact);
  }

  /** Drops what is known of the locals that these statements assign. */
  forget(body: readonly Statement[]): void {
    walkAssigned(body, (local) => this.set(local, undefined));
  }

  /** Runs `visit`, takes back what it learned, and returns that. */
  aside(visit: () => void): Changes<Fact> {
    const { known, trail } = this;
    const mark = trail.length;
    visit();
    const changes: Changes<Fact> = new Map();
    for (let index = mark; index < trail.length; index++)
      changes.set(trail[index].local, known.get(trail[index].local));
    while (trail.length > mark) {
      const { local, before } = trail.pop() as Step<Fact>;
      known.set(local, before);
    }
    return changes;
  }

  /** Visits two branches, each of which says whether control gets through it, and keeps what holds after both. */
  branch(first: () => boolean, second: () => boolean): void {
    const a = this.through(first);
    const b = this.through(second);
    if (!a || !b) {
      (a ?? b)?.forEach((fact, local) => {
        this.set(local, fact);
      });
      return;
    }
    const after = (changes: Changes<Fact>, local: Local) => (changes.has(local) ? changes : this.known).get(local);
    const keep = (local: Local): void => {
      const x = after(a, local);
      const y = after(b, local);
      this.set(local, x && y && this.join(x, y));
    };
    for (const local of a.keys()) keep(local);
    for (const local of b.keys()) if (!a.has(local)) keep(local);
  }

  /** What a branch changes, if control gets through it. */
  private through(visit: () => boolean): Changes<Fact> | undefined {
    let completes = false;
    const changes = this.aside(() => {
      completes = visit();
    });
    return completes ? changes : undefined;
  }
}

function walkAssigned(body: readonly Statement[], visit: (local: Local) => void): void {
  walkStatements(body, (statement) => {
    if (statement.kind === "assign" && statement.target.kind === "local") visit(statement.target.local);
    else if (statement.kind === "try" && statement.handler?.local) visit(statement.handler.local);
  });
}

export function assignedLocals(body: readonly Statement[]): Set<Local> {
  const locals = new Set<Local>();
  walkAssigned(body, (local) => locals.add(local));
  return locals;
}
