import { byId, textElement } from "./dom.ts";

const MOST_LINES = 200;

/** The console card. Lines wait for the next refresh, since a game may print thousands between two. */
export class Log {
  private readonly list = byId("console");
  private waiting: { text: string; frame?: number }[] = [];

  print(text: string, frame: number): void {
    if (this.waiting.push({ text, frame }) > 2 * MOST_LINES) this.waiting.splice(0, MOST_LINES);
  }

  warn(text: string): void {
    this.waiting.push({ text });
  }

  /** Drops the lines of the run before, and puts the build's warnings ahead of what the new run has printed. */
  startAgain(warnings: string[]): void {
    this.waiting.unshift(...warnings.map((text) => ({ text })));
    this.list.replaceChildren();
  }

  flush(): void {
    if (this.waiting.length === 0) return;
    const { list } = this;
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 4;
    for (const { text, frame } of this.waiting.splice(0)) {
      const line = list.appendChild(textElement("div", text, frame === undefined ? "warning" : ""));
      if (frame !== undefined) line.dataset.frame = `${frame}`;
    }
    while (list.childElementCount > MOST_LINES) list.firstElementChild?.remove();
    if (atEnd) list.scrollTop = list.scrollHeight;
  }
}
