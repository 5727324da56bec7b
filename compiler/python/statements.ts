import { completes, isJump, jumpsTo, someStatement } from "../analysis/control.ts";
import { numberOf } from "../analysis/patterns.ts";
import { Usage } from "../analysis/usage.ts";
import { Lines } from "../emit/lines.ts";
import type { Assign, Expression, Func, If, Loop, Position, Statement, Try } from "../ir/index.ts";
import { operandsOf, walkStatements } from "../ir/index.ts";
import { countedLoop, type ItemLoop, type RangeLoop } from "./counted-loops.ts";
import { ExpressionWriter } from "./expressions.ts";
import { type Frame, Jumps, type Target } from "./jumps.ts";
import type { Module } from "./module.ts";
import { Scope } from "./scope.ts";
import { atom, binary, commas, integer, string } from "./syntax.ts";

export function writeFunction(module: Module, func: Func, out: Lines): void {
  const writer = new StatementWriter(module, func);
  const globals = new Set<string>();
  walkStatements(func.body, (statement) => {
    if (statement.kind === "assign" && statement.target.kind === "global")
      globals.add(module.names.of(statement.target.global));
  });
  writer.suite(
    `def ${module.names.of(func)}(${func.params.map((param) => writer.scope.names.of(param)).join(", ")})`,
    func.at,
    () => {
      const names = [...globals];
      while (names.length > 0) writer.lines.add(`global ${names.splice(0, 8).join(", ")}`);
      writer.body(func.body);
    },
  );
  out.append(writer.lines.list);
}

class StatementWriter {
  lines = new Lines();
  readonly scope: Scope;
  private readonly expressions: ExpressionWriter;
  private readonly jumps: Jumps;
  private readonly usage: Usage;
  private at: Position;

  constructor(
    private readonly module: Module,
    func: Func,
  ) {
    this.scope = new Scope(module, func);
    this.expressions = new ExpressionWriter(this.scope);
    this.jumps = new Jumps(this.scope.names, (text) => this.add(text));
    this.usage = new Usage(func.body);
    this.at = func.at;
  }

  suite(head: string, at: Position, write: () => void): void {
    const { lines } = this;
    lines.add(`${head}:`, at);
    const size = lines.list.length;
    lines.indented(() => {
      write();
      if (lines.list.length === size) lines.add("pass", at);
    });
  }

  body(body: readonly Statement[]): void {
    for (let index = 0; index < body.length; index++) {
      const [statement, next] = [body[index] as Statement, body[index + 1]];
      this.start(statement.at);
      const counted = next?.kind === "loop" && countedLoop(this.module, this.usage, statement, next);
      if (counted) this.forLoop(body[++index] as Loop, counted);
      else this.statement(statement);
    }
  }

  private start(at: Position): void {
    this.at = at;
    this.scope.startStatement();
  }

  private add(text: string): void {
    this.lines.add(text, this.at);
  }

  private capture(write: () => void): Lines {
    const outer = this.lines;
    const inner = new Lines();
    this.lines = inner;
    write();
    this.lines = outer;
    return inner;
  }

  private guarded(head: string, at: Position, body: readonly Statement[]): void {
    this.scope.guarded(() => this.suite(head, at, () => this.body(body)));
  }

  private statement(statement: Statement): void {
    const { expressions, scope } = this;
    switch (statement.kind) {
      case "assign":
        this.assign(statement);
        break;
      case "evaluate":
        this.evaluate(statement.value);
        break;
      case "if":
        this.if(statement);
        // What follows a test that can leave may rely on it.
        if (!completes(statement.consequent) || !completes(statement.alternate)) scope.guardRest();
        break;
      case "loop":
        this.whileLoop(statement);
        break;
      case "block":
        this.block({ kind: "break", label: statement.label }, statement.body);
        break;
      case "break":
      case "continue":
        this.jumps.write(statement);
        break;
      case "return":
        this.add(statement.value ? `return ${expressions.value(statement.value).text}` : "return");
        break;
      case "throw":
        this.module.helpers.add("_Uncaught");
        this.add(
          `raise ${scope.callHelper("_thrown", expressions.value(statement.value), expressions.value(statement.message)).text}`,
        );
        break;
      case "try":
        this.try(statement);
        break;
      case "trap":
        // The cure follows the first sentence. The simulator shows it, and a board has no RAM for it.
        this.add(`raise RuntimeError(${string(statement.message.split(". ")[0] as string).text})`);
    }
  }

  private assign({ target, value }: Assign): void {
    const code = this.expressions.value(value);
    const place = this.expressions.target(target).text;
    const [left, operator, right] = code.parts ?? [];
    const isQuiet = operandsOf(target).every((operand) => this.module.effects.of(operand).writes === 0n);
    this.add(left?.text === place && isQuiet ? `${place} ${operator}= ${right?.text}` : `${place} = ${code.text}`);
  }

  /** What was kept only for its traps is left to the simulator. */
  private evaluate(value: Expression): void {
    const hasWork = value.kind === "call" || value.kind === "dispatch" || this.module.effects.of(value).writes !== 0n;
    if (hasWork) this.add(this.expressions.value(value).text);
  }

  private if(statement: If): void {
    const { scope, expressions } = this;
    if (statement.consequent.length === 0) {
      this.guarded(`if ${expressions.test(statement.test, true).text}`, statement.at, statement.alternate);
      return;
    }
    this.guarded(`if ${expressions.test(statement.test).text}`, statement.at, statement.consequent);
    let rest = statement.alternate;
    for (let [next] = rest; next?.kind === "if" && rest.length === 1; [next] = rest) {
      const { test, at, consequent, alternate } = next;
      this.start(at);
      this.guarded(`elif ${scope.guarded(() => expressions.test(test).text)}`, at, consequent);
      rest = alternate;
    }
    if (rest.length > 0) this.guarded("else", statement.at, rest);
  }

  /** Writes a Python loop, and carries on with the jumps that left it on their way further out. */
  private frame(frame: Omit<Frame, "escapes">, write: () => void): void {
    const { at } = this;
    const escapes = new Map<string, Target>();
    this.jumps.frames.push({ ...frame, escapes });
    const loop = this.capture(write);
    this.jumps.frames.pop();
    this.at = at;
    for (const flag of escapes.keys()) this.add(`${flag} = False`);
    this.lines.append(loop.list);
    for (const [flag, target] of escapes) this.suite(`if ${flag}`, at, () => this.jumps.write(target, true));
  }

  private block(breaks: Target, body: readonly Statement[]): void {
    this.frame({ breaks }, () =>
      this.suite("while True", this.at, () => {
        this.body(body);
        if (completes(body)) this.add("break");
      }),
    );
  }

  private loop(loop: Loop, beforeContinue: readonly Statement[], write: () => void): void {
    const { label } = loop;
    const writeContinue = () => {
      this.body(beforeContinue);
      this.add("continue");
    };
    this.start(loop.at);
    this.frame({ breaks: { kind: "break", label }, continues: { label, write: writeContinue } }, () => {
      this.lines.append(this.scope.inLoop(loop, () => this.capture(write).list));
    });
  }

  private whileLoop(loop: Loop): void {
    const { label, test, body, update, at } = loop;
    // A short update is repeated at each `continue`, unless a `try` would then cover it.
    const isShort = update.length <= 2 && !someStatement(update, (s) => isJump(s) || s.kind === "loop");
    const inTry = someStatement(body, (s) => s.kind === "try" && jumpsTo([s], label, "continue"));
    const needsBlock = update.length > 0 && (inTry || !isShort) && jumpsTo(body, label, "continue");
    this.loop(loop, update, () =>
      this.suite(`while ${this.expressions.test(test).text}`, at, () => {
        if (needsBlock) this.block({ kind: "continue", label }, body);
        else this.body(body);
        if (needsBlock || completes(body)) this.body(update);
      }),
    );
  }

  private forLoop(loop: Loop, counted: RangeLoop | ItemLoop): void {
    const { expressions, scope } = this;
    let { body } = loop;
    let head: string;
    if (counted.kind === "range") {
      const { start, bound, past, step } = counted;
      const constant = numberOf(bound);
      const shifted = () =>
        past === 0 ? expressions.value(bound) : binary(expressions.value(bound), past > 0 ? "+" : "-", 1);
      const args = [
        expressions.value(start),
        constant === undefined ? shifted() : integer(constant + past),
        integer(step),
      ];
      const needed = step !== 1 ? args : args.slice(numberOf(start) === 0 ? 1 : 0, 2);
      head = `for ${scope.names.of(counted.counter)} in range(${commas(needed)})`;
    } else {
      const item = counted.item ? scope.names.of(counted.item) : scope.names.fresh("item");
      if (counted.item) body = body.slice(1);
      for (const read of counted.reads) expressions.standIns.set(read, atom(item));
      head = `for ${item} in ${expressions.value(counted.sequence).text}`;
    }
    this.loop(loop, [], () => this.suite(head, loop.at, () => this.body(body)));
  }

  private try({ body, handler, finalizer, at }: Try): void {
    const { names } = this.scope;
    this.guarded("try", at, body);
    if (handler) {
      this.module.helpers.add("_Uncaught");
      const error = names.fresh("error");
      this.scope.guarded(() =>
        this.suite(handler.local ? `except _Uncaught as ${error}` : "except _Uncaught", at, () => {
          if (handler.local) this.lines.add(`${names.of(handler.local)} = ${error}.thrown`, at);
          this.body(handler.body);
        }),
      );
    }
    if (finalizer || !handler) {
      // A finalizer that jumps or throws cancels the jump that it interrupted, so that jump's flag waits elsewhere.
      const flags = [...(this.jumps.frames.at(-1)?.escapes.keys() ?? [])].map((flag) => [
        flag,
        names.fresh(`was_${flag}`),
      ]);
      this.scope.guarded(() =>
        this.suite("finally", at, () => {
          for (const [flag, saved] of flags) this.lines.add(`${saved}, ${flag} = ${flag}, False`, at);
          this.body(finalizer ?? []);
          for (const [flag, saved] of flags) this.lines.add(`${flag} = ${saved}`, at);
        }),
      );
    }
    this.scope.guardRest();
  }
}
