import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { UserError } from "./desktop/errors.ts";
import { withRoomForHandlers } from "./mpy/stack.ts";

type Factory = (module: {
  arguments: string[];
  inputFileContents: string;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  callback(status: number, mpy: Uint8Array | undefined, out: string[], err: string[]): void;
}) => Promise<unknown>;

// The package's own compile() hands a file path to fetch, which Node refuses, so this calls what it wraps.
const require = createRequire(import.meta.url);
const BUILD = "@pybricks/mpy-cross-v6/build/mpy-cross-v6";
/** What the package calls the source in its own file system. */
const INPUT_NAME = "module.py";
const LEAKED_EVENTS = ["uncaughtException", "unhandledRejection"];
/** It holds the whole parse tree, for which its default is too small. This is nearly all that its fixed memory allows. */
const HEAP_BYTES = 10_000_000;
let wasm: WebAssembly.Module | undefined;

/** Compiles Python to MicroPython bytecode. `fileName` is what tracebacks show, such as "sl_game.py". */
export function mpyCross(fileName: string, source: string): Promise<Uint8Array> {
  wasm ??= new WebAssembly.Module(readFileSync(require.resolve(`${BUILD}.wasm`)));
  const compiler = wasm;
  const start: Factory = require(`${BUILD}.js`);
  return new Promise((resolve, reject) => {
    withoutNewListeners(() =>
      start({
        arguments: ["-X", `heapsize=${HEAP_BYTES}`, "-s", fileName, INPUT_NAME],
        inputFileContents: source,
        // Awaiting `WebAssembly.instantiate` would also wait for all that V8 is optimising in the background.
        instantiateWasm: (imports, done) => queueMicrotask(() => done(new WebAssembly.Instance(compiler, imports))),
        callback(_status, mpy, _out, err) {
          if (mpy) resolve(withRoomForHandlers(mpy));
          else {
            const traceback = err.join("\n").replace(INPUT_NAME, () => fileName);
            reject(new UserError(`MicroPython cannot compile ${fileName}:\n${traceback}`));
          }
        },
      }).catch(reject),
    );
  });
}

/** Each start of the compiler adds handlers to the process, which would keep its memory alive. */
function withoutNewListeners(action: () => void): void {
  const events: NodeJS.EventEmitter = process;
  const before = new Set(LEAKED_EVENTS.flatMap((event) => events.listeners(event)));
  action();
  for (const event of LEAKED_EVENTS) {
    for (const listener of events.listeners(event)) {
      if (!before.has(listener)) events.off(event, listener as () => void);
    }
  }
}
