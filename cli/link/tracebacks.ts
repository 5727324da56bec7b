import type { LineMap } from "../../compiler/python/traceback.ts";

const GAME_FRAME = /File "(?:[^"\n]*\/)?sl_game\.py", line (\d+)/g;

/** Puts the TypeScript file and line in place of the generated Python's, wherever a traceback names that. */
export function explainTracebacks(text: string, lineMap: LineMap): string {
  return text.replace(GAME_FRAME, (frame, number) => {
    const source = lineMap.get(Number(number));
    return source ? `${source.file}:${source.line}` : frame;
  });
}

export function namesGameLine(text: string): boolean {
  return text.search(GAME_FRAME) >= 0;
}

/** The first traceback in a console's text, without the greeting of the prompt that follows it. */
export function findTraceback(text: string): string | undefined {
  return /^Traceback \(most recent call last\):\n(?: .*\n)*.+/m.exec(text)?.[0];
}
