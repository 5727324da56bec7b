import { type Local, type Statement, walkStatements } from "../ir/index.ts";

type Changes<Fact> = Map<Local, Fact | undefined>;

/** What is known of each local at one point of a function. A branch costs only as much as it changes. */
export class Facts<Fact> {
  private readonly known: Changes<Fact> = new Map();
  private readonly trail: [Local, Fact | undefined][] = [];

  constructor(private readonly join: (a: Fact, b: Fact) => Fact | undefined) {}

  get(local: Local): Fact | undefined {
    return this.known.get(local);
  }

  set(local: Local, fact: Fact | undefined): void {
    this.trail.push([local, this.known.get(local)]);
    this.known.set(local, fact);
  }

  /** Drops what is known of the locals that these statements assign. */
  forget(...bodies: (readonly Statement[])[]): void {
    for (const local of assignedLocals(bodies.flat())) this.set(local, undefined);
  }

  /** Runs `visit`, takes back what it learned, and returns that. */
  aside(visit: () => void): Changes<Fact> {
    const mark = this.trail.length;
    visit();
    const undone = this.trail.splice(mark);
    const changes: Changes<Fact> = new Map(undone.map(([local]) => [local, this.known.get(local)]));
    for (const [local, fact] of undone.reverse()) this.known.set(local, fact);
    return changes;
  }

  /** Visits two branches, each of which says whether control gets through it, and keeps what holds after both. */
  branch(first: () => boolean, second: () => boolean): void {
    const [a, b] = [first, second].flatMap((visit) => {
      let through = false;
      const changes = this.aside(() => {
        through = visit();
      });
      return through ? [changes] : [];
    });
    if (!a) return;
    const after = (changes: Changes<Fact>, local: Local) => (changes.has(local) ? changes : this.known).get(local);
    for (const local of new Set([...a.keys(), ...(b?.keys() ?? [])])) {
      const [x, y] = [after(a, local), b && after(b, local)];
      this.set(local, b ? x && y && this.join(x, y) : x);
    }
  }
}

export function assignedLocals(body: readonly Statement[]): Set<Local> {
  const locals = new Set<Local>();
  walkStatements(body, (statement) => {
    if (statement.kind === "assign" && statement.target.kind === "local") locals.add(statement.target.local);
    if (statement.kind === "try" && statement.handler?.local) locals.add(statement.handler.local);
  });
  return locals;
}
