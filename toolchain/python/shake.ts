/**
 * Leaves out of a library module the functions, classes and methods that nothing names, since bytecode takes RAM. A name
 * counts wherever it stands as a word, so too much may be kept, but nothing that is used is lost.
 */
import { edited, type Line, logicalLines } from "./scan.ts";

const DEFINITION = /^(?:async )?(def|class) (\w+)/;
const PLAIN_DECORATOR = /^@(?:property|staticmethod|classmethod|\w+\.setter)$/;
const OUR_DECORATOR = /^@(?:sl_parts\.)?(?:shortcut|forwards)\(/;
const OUR_IMPORT = /^from (sl_\w+) import \(?([^()*]+)\)?$/;

/** Lines that stay or go together. */
interface Part {
  /** It stays if this is named, and its owner stays. */
  name?: string;
  owner?: Part;
  lines: Line[];
  /** Of one name in `from MODULE import ...`. */
  imported?: { module: string; text: string };
  stays?: boolean;
}

export class Shakable {
  private readonly parts: Part[] = [{ lines: [] }];

  /** Stripline's own modules name nothing in their strings, and import from each other only to offer or use a name. */
  constructor(
    private readonly source: string,
    kind: "game" | "library" | "ours",
    private readonly countsStrings = kind !== "ours",
  ) {
    const lines = logicalLines(source);
    if (kind === "game") this.parts[0].lines = lines;
    else this.divide(lines, this.parts[0], kind === "ours");
  }

  /** Gives the lines that these words newly keep. */
  *keep(isNamed: (word: string) => boolean): Generator<{ line: Line; words: string[] }> {
    for (const part of this.parts) {
      if (part.stays || (part.owner && !part.owner.stays) || (part.name && !isNamed(part.name))) continue;
      part.stays = true;
      if (part.imported) {
        const { module, text } = part.imported;
        yield { line: { ...part.lines[0], code: `import ${module}` }, words: text.split(" ") };
        continue;
      }
      for (const line of part.lines) {
        const strings = this.countsStrings ? line.strings.filter(({ prefix }) => !prefix.includes("b")) : [];
        const text = [line.code.replace(DEFINITION, ""), ...strings.map(({ body }) => body)].join(" ");
        yield { line, words: text.match(/\w+/g) ?? [] };
      }
    }
  }

  /** The source with only what is kept, each line where it was. */
  shaken(): string {
    const replaced = new Map<Line, string>();
    for (const { lines, stays, imported, owner } of this.parts) {
      const [first] = lines;
      if (imported && stays) {
        const before = replaced.get(first);
        replaced.set(first, `${before ? `${before},` : `from ${imported.module} import`} ${imported.text}`);
      } else if (!stays) {
        for (const line of lines) replaced.set(line, replaced.get(line) ?? "");
        if (owner?.stays && !imported) replaced.set(first, `${this.source.substr(first.start, first.indent)}pass`);
      }
    }
    return edited(
      this.source,
      [...replaced].map(([{ start, end }, text]) => ({ start, end, text: (lineEnds) => text + lineEnds })),
    );
  }

  private divide(lines: Line[], owner: Part, isOurs: boolean): void {
    for (let at = 0; at < lines.length; ) {
      let head = at;
      while (lines[head].code[0] === "@" && head + 1 < lines.length) head++;
      let end = head + 1;
      while (lines[end]?.indent > lines[head].indent) end++;
      const { code } = lines[head];
      const [, keyword, name] = DEFINITION.exec(code) ?? [];
      const isPlain = lines
        .slice(at, head)
        .every((line) => PLAIN_DECORATOR.test(line.code) || (isOurs && OUR_DECORATOR.test(line.code)));
      const [, module, names] = (isOurs && !owner.name && OUR_IMPORT.exec(code)) || [];
      if (module) {
        for (const text of names.split(",").flatMap((item) => item.trim() || [])) {
          this.parts.push({ name: text.split(" ").at(-1), owner, lines: [lines[head]], imported: { module, text } });
        }
      } else if (isOurs && code.startsWith("__all__")) this.parts.push({ name: " ", owner, lines: [lines[head]] });
      else if (name && isPlain && !name.startsWith("__")) {
        // MicroPython itself may call the methods of a private class, or of a stream.
        const isDivided = keyword === "class" && name[0] !== "_" && !code.includes("IOBase");
        const part = { name, owner, lines: lines.slice(at, isDivided ? head + 1 : end) };
        this.parts.push(part);
        if (isDivided) this.divide(lines.slice(head + 1, end), part, isOurs);
      } else owner.lines.push(...lines.slice(at, end));
      at = end;
    }
  }
}
