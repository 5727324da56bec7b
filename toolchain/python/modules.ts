/** Finds the modules of a Python game: its own, those of picogame's library, and ours. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeText } from "../../sdk/bake/text.ts";
import { UserError } from "../desktop/errors.ts";
import { sdkDir } from "../desktop/paths.ts";
import { shownPath } from "../desktop/shown-path.ts";
import { withQuickLabels } from "./labels.ts";
import { importsOf, type Line, patternOf, stringsInSums } from "./scan.ts";
import { Shakable } from "./shake.ts";

export const OFFERED = join(sdkDir, "python");
export const MOST_FILE_BYTES = 1 << 20;
export const SCRIPT = "sl_script";
/** These touch the hardware, so a game's copy of one cannot work here. */
const ALWAYS_OURS = /^(sl_.*|picogame(_game|_input|_clock|_audioout)?)$/;
/** picogame's repository has one `lib` for all its games. */
const LIBRARY_FOLDERS = ["../lib/", "../../lib/"];
const LIBRARY = "https://github.com/MakerClassCZ/picogame-libs";
/** With these, a script can reach a name that it never spells. */
const MAKES_UP_NAMES = /\b(?:dir|eval|exec)\(|\b(?:get|has|set)attr\([^,]+,(?! ?"" ?[,)])/;
/** One of these calls may have a name from an f-string. */
const TAKES_NAME = /\b(?:get|has|set)attr\(/;
/** The simulator's MicroPython comes with these, and a board's does not. */
const NOT_ON_A_BOARD = new RegExp(
  "^(abc|base64|copy|datetime|fnmatch|functools|gzip|hmac|html|inspect|itertools|js|locale|logging|operator|pathlib|" +
    "stat|string|tarfile|types|unittest|uu|zlib|os\\.path|collections\\.defaultdict)$",
);
/** Our `asyncio` lacks these, so a game that names one is left with MicroPython's own. */
const OF_A_BOARDS_ASYNCIO = /^(Stream(Reader|Writer)|open_connection|start_server|[a-z]+_exception_handler)$/;

export interface Module {
  /** What tracebacks show. For one that is not ours, that is its path from the game's folder. */
  file: string;
  source: string;
  kind: "game" | "library" | "ours";
  isPackage: boolean;
  parts: Shakable;
  /** The lines that stay, other than definitions that nothing names. */
  lines: Line[];
}

const makesUpNames = ({ code, strings }: Line): boolean =>
  MAKES_UP_NAMES.test(code) || (TAKES_NAME.test(code) && strings.some(({ prefix }) => prefix.includes("f")));

const parentOf = (name: string): string => name.replace(/\.?[^.]+$/, "");

export function readSmall(path: string): Buffer {
  if (statSync(path).size > MOST_FILE_BYTES) throw new UserError(`${path} is over 1 MB, too much for a board.`);
  return readFileSync(path);
}

export function readSource(path: string, name = path): string {
  const text = decodeText(readSmall(path), name);
  if (text.includes("\0")) throw new UserError(`${name} holds a zero byte, so it is not UTF-8 text. Save it as UTF-8.`);
  return text.replace(/\r\n?/g, "\n");
}

export class Modules {
  /** By the name that imports each. */
  readonly all = new Map<string, Module>();
  /** Every word of the code that stays. */
  readonly words = new Set<string>();
  /** Every name that it imports, found or not. */
  readonly imported = new Set<string>();
  readonly warnings: string[] = [];
  /** The game's files that were read, or that would be if they were there. */
  readonly paths: string[] = [];
  /** Whether any name at all may be used. */
  usesAnyName = false;
  private readonly folder: string;
  /** Where the game's own modules are looked for. */
  private readonly searched = ["", "lib/"];

  /** `generated` gives the source of one of our modules that is in no file. */
  constructor(
    private readonly entry: string,
    private readonly generated: (name: string) => string | undefined,
  ) {
    this.folder = dirname(entry);
    this.addOwn(SCRIPT, basename(entry));
  }

  add(name: string, file: string, source: string, kind: Module["kind"] = "ours"): void {
    const isPackage = name !== SCRIPT && basename(file) === "__init__.py";
    const built = name === "picogame_font" && kind === "library" ? withQuickLabels(source) : source;
    this.all.set(name, { file, source, kind, isPackage, parts: new Shakable(built, kind), lines: [] });
  }

  /** Follows names and imports until nothing more is reached. */
  settle(): void {
    for (let before = -1, count = 0; count > before; ) {
      before = count;
      for (const [name, module] of this.all) {
        for (const { line, words } of module.parts.keep((word) => this.usesAnyName || this.words.has(word))) {
          count++;
          module.lines.push(line);
          for (const word of words) this.words.add(word);
          if (module.kind === "game" && makesUpNames(line)) this.usesAnyName = true;
          const home = module.isPackage ? name : parentOf(name);
          if (module.kind === "game") this.noteSearchPath(line);
          for (const wanted of importsOf(line, home)) this.find(wanted, module);
          if (module.kind === "game" && /\bos\.path\./.test(line.code)) this.find("os.path", module);
          if (module.kind === "ours" && line.code.includes("__import__(")) {
            for (const { body } of line.strings) if (body.startsWith("sl_")) this.find(body, module);
          }
        }
      }
      if (count === before) count += this.findNamed();
    }
    const beyondOurs = [...this.words].find((word) => OF_A_BOARDS_ASYNCIO.test(word));
    if (beyondOurs && this.all.get("asyncio")?.kind === "ours") {
      this.all.delete("asyncio");
      this.warnings.push(`${beyondOurs} needs a board's own asyncio, so this game's tasks run only on a board.`);
    }
  }

  /** The code of the game's own modules. */
  get ownLines(): Line[] {
    return [...this.all.values()].flatMap(({ kind, lines }) => (kind === "game" ? lines : []));
  }

  /** The strings in that code. */
  get strings(): string[] {
    return this.ownLines.flatMap(({ strings }) =>
      strings.flatMap(({ prefix, body }) => (prefix.includes("b") ? [] : body)),
    );
  }

  /** A folder of the game's that a line adds to `sys.path` is searched too. */
  private noteSearchPath({ code, strings }: Line): void {
    if (!/\bsys\.path\b/.test(code)) return;
    for (const { body } of strings) {
      const [, path] = /^(?:\.|%s|\{[^{}]*\})?\/?(\w[^.]*?)\/?$/.exec(body) ?? [];
      if (path) this.searched.push(`${path}/`);
    }
  }

  /** In a game that calls `__import__`, any string may name a module, or be the start of its name. Gives how many were new. */
  private findNamed(): number {
    const calls = this.ownLines.filter(({ code }) => code.includes("__import__("));
    if (calls.length === 0) return 0;
    const before = this.all.size;
    const starts = [
      ...calls.flatMap(stringsInSums).flatMap(({ body, leads }) => (leads ? body : [])),
      ...this.strings.filter((text) => /[a-z][._]$/i.test(text)),
    ].map((text) => `${text}%s`);
    for (const text of new Set([...this.strings, ...starts])) {
      if (!/^[a-z_][\w.%{}:]*$/i.test(text)) continue;
      const pattern = new RegExp(`^${patternOf(text)}$`);
      const home = /^(?:\w+\.)*/.exec(text)?.[0] ?? "";
      const files = (/[%{]/.test(text) ? this.searched : [])
        .map((searched) => join(this.folder, searched, home.replaceAll(".", "/")))
        .filter((folder) => existsSync(folder) && statSync(folder).isDirectory())
        .flatMap((folder) => readdirSync(folder).filter((file) => file.endsWith(".py")));
      for (const name of [text, ...files.map((file) => home + file.slice(0, -3))]) {
        const isEntry = join(this.folder, `${name}.py`) === this.entry;
        if (/^[\w.]+$/.test(name) && pattern.test(name) && !isEntry) this.find(name);
      }
    }
    return this.all.size - before;
  }

  /** A module that is found nowhere is left to MicroPython, which may have it. */
  private find(name: string, importer?: Module): void {
    this.imported.add(name);
    if (this.all.has(name) || !/^[\p{L}\w]+(\.[\p{L}\w]+)*$/u.test(name)) return;
    const parent = parentOf(name);
    if (parent) this.find(parent, importer);
    const path = name.replaceAll(".", "/");
    const isHelper = !parent && name.startsWith("picogame_");
    const isOwn = !ALWAYS_OURS.test(name) && (importer?.kind !== "ours" || isHelper);
    const own = (isOwn ? [...this.searched, ...(isHelper ? LIBRARY_FOLDERS : [])] : [])
      .flatMap((folder) => [`${folder}${path}/__init__.py`, `${folder}${path}.py`])
      .find((file) => existsSync(join(this.folder, file)));
    const ours = ["", "circuitpython"].map((folder) => join(OFFERED, folder, `${name}.py`)).find(existsSync);
    const source = own ? undefined : ours ? readSource(ours) : this.generated(name);
    if (own) this.addOwn(name, own, isHelper ? "library" : "game");
    else if (source) this.add(name, `${name}.py`, source);
    else if (isHelper) this.addMissing(name, importer);
    else if (importer && NOT_ON_A_BOARD.test(name)) {
      const warning = `${importer.file}: ${name} works in the simulator, but a board's MicroPython does not have it.`;
      if (!this.warnings.includes(warning)) this.warnings.push(warning);
    }
  }

  private addOwn(name: string, file: string, kind: Module["kind"] = "game"): void {
    const path = join(this.folder, file);
    this.paths.push(path);
    this.add(name, file, readSource(path, shownPath({ path, library: false }, this.folder)), kind);
  }

  /** A script may catch the error, and do without. */
  private addMissing(name: string, importer?: Module): void {
    const places = ["", "lib"].map((folder) => join(this.folder, folder, name));
    const compiled = places.some((place) => existsSync(`${place}.mpy`))
      ? " CircuitPython's .mpy file is of no use here."
      : "";
    const message = `${name} is not offered by Stripline. Copy ${name}.py from ${LIBRARY} to the game's folder, or to lib in it.${compiled}`;
    this.paths.push(...places.map((place) => `${place}.py`));
    if (importer?.kind === "game") this.warnings.push(`${importer.file}: ${message}`);
    this.add(name, `${name}.py`, `raise ImportError(${JSON.stringify(message)})`);
  }
}
