/** Reads as much of Python's syntax as a build needs: strings, comments, logical lines and imports. */

const STRING_OR_COMMENT =
  /#.*|(?:\b([rRbBuUfF]{1,2}))?("""|''')((?:\\[\s\S]|[^\\])*?)\2|(?:\b([rRbBuUfF]{1,2}))?(["'])((?:\\[\s\S]|[^\\\n])*?)\5/g;
/** In `masked`, these stand for the characters of a string, and for a line end within a logical line. */
const [IN_STRING, JOINED] = ["\x01", "\r"];

export interface Literal {
  start: number;
  end: number;
  /** In lower case, such as "rb". */
  prefix: string;
  /** Between its quotes, as it is written. */
  body: string;
}

export interface Line {
  start: number;
  end: number;
  indent: number;
  /** Without its comments, and with `""` for each string. */
  code: string;
  /** A string that stands alone is documentation, and is not among these. */
  strings: Literal[];
}

export function logicalLines(source: string): Line[] {
  const literals: Literal[] = [];
  let depth = 0;
  const masked = source
    .replace(STRING_OR_COMMENT, (text, longPrefix, _long, longBody, prefix, _short, body, start: number) => {
      if (text[0] === "#") return " ".repeat(text.length);
      const end = start + text.length;
      literals.push({ start, end, prefix: (longPrefix ?? prefix ?? "").toLowerCase(), body: longBody ?? body });
      return IN_STRING.repeat(text.length);
    })
    .replace(/[([{]|[)\]}]|\\?\n/g, (mark) => {
      if (mark.endsWith("\n")) return mark.length === 2 ? ` ${JOINED}` : depth > 0 ? JOINED : mark;
      depth += "([{".includes(mark) ? 1 : -1;
      return mark;
    });
  let next = 0;
  return [...masked.matchAll(/(?<=^|\n)([ \t]*)(\S[^\n]*)/g)].map((found) => {
    const [start, end, first] = [found.index, found.index + found[0].length, next];
    while (literals[next]?.start < end) next++;
    const code = found[2]
      .replace(new RegExp(`${IN_STRING}+`, "g"), '""')
      .replace(/\s+/g, " ")
      .trim();
    return { start, end, indent: found[1].length, code, strings: code === '""' ? [] : literals.slice(first, next) };
  });
}

/** Groups a line's strings. Those with nothing between them are one. */
export function runsOf(source: string, strings: Literal[]): Literal[][] {
  const runs: Literal[][] = [];
  for (const [index, literal] of strings.entries()) {
    const isJoined = index > 0 && !source.slice(strings[index - 1].end, literal.start).replace(/#.*|[\s\\]/g, "");
    if (isJoined) runs[runs.length - 1].push(literal);
    else runs.push([literal]);
  }
  return runs;
}

/** The strings of a line, each with whether `+` puts something before it, and after it. */
export function stringsInSums({ code, strings }: Line): { body: string; follows: boolean; leads: boolean }[] {
  const gaps = code.split('""');
  return strings.map(({ body }, at) => ({
    body,
    follows: /\+ ?$/.test(gaps[at] ?? ""),
    leads: /^ ?\+/.test(gaps[at + 1] ?? ""),
  }));
}

/** Puts `text` in place of a part of a source, and keeps the number of every later line. */
export interface Edit {
  start: number;
  end: number;
  text: (lineEnds: string) => string;
}

export function edited(source: string, edits: Edit[]): string {
  let at = 0;
  const pieces = edits
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, text }) => {
      const piece = source.slice(at, start) + text(source.slice(start, end).replace(/[^\n]+/g, ""));
      at = end;
      return piece;
    });
  return pieces.join("") + source.slice(at);
}

/** The modules that a line may import, by their full names. `home` is the package of the module that has the line. */
export function importsOf({ code }: Line, home: string): string[] {
  const statements = code.matchAll(/(?:^|[:;] ?)(?:from ?(\.*) ?([\w.\u0080-\uffff]*) )?import\b([^;]+)/g);
  return [...statements].flatMap(([, dots, from, list]) => {
    const names = list.split(",").flatMap((item) => /[\w.\u0080-\uffff]+/.exec(item)?.[0] ?? []);
    if (from === undefined) return names;
    const above = dots ? home.split(".").slice(0, home.split(".").length - dots.length + 1) : [];
    const base = [...above, from].filter(Boolean).join(".");
    return [base, ...names.map((name) => `${base}.${name}`)];
  });
}

/** Matches the end of any text that a string may give, once its `%d` and `{}` fields are filled. */
export function patternOf(text: string): string {
  const parts = text.split(/%(?:\(\w+\))?[-+0 #]*\d*[a-z]|\{[^{}]*\}/);
  return parts.map((part) => part.replace(/[^\w/]/g, "\\$&")).join(".*");
}
