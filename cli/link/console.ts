import type { LineMap } from "../../compiler/python/traceback.ts";
import type { Channel } from "./channel.ts";
import { consoleDecoder } from "./text.ts";
import { explainTracebacks, namesGameLine } from "./tracebacks.ts";

/** Long enough that the rest of a traceback has come. */
const SETTLE_MS = 100;

/** A running game's console, with TypeScript lines in its tracebacks. */
export class GameConsole {
  private readonly decode = consoleDecoder();
  private unfinished = "";

  constructor(
    private readonly channel: Channel,
    /** Called for each traceback through the game. */
    private readonly lineMap: () => Promise<LineMap> | LineMap,
  ) {}

  /** The whole lines that come in this time. */
  async read(ms: number): Promise<string> {
    let text = this.unfinished + this.decode(await this.channel.during(ms));
    const failed = namesGameLine(text.slice(0, text.lastIndexOf("\n") + 1));
    if (failed) text += this.decode(await this.channel.during(SETTLE_MS));
    const end = text.lastIndexOf("\n") + 1;
    this.unfinished = failed ? "" : text.slice(end);
    return failed ? explainTracebacks(text.slice(0, end), await this.lineMap()) : text.slice(0, end);
  }
}
