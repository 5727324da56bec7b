import { call } from "./types.ts";

const screen = { width: "int", height: "int", strip_rows: "int" } as const;
const out = { buffer: "uint16", writes: true } as const;
const internal = { internal: true, stateful: true } as const;

export const frameCalls = [
  call("engine_size", "The bytes of workspace that a screen needs.", screen, { internal: true, returns: "int" }),
  call(
    "engine_init",
    "Starts the engine. The caller keeps the workspace, which holds the strips and the draw list's first page.",
    { workspace: { buffer: "uint8", writes: true }, ...screen },
    internal,
  ),
  call("begin_frame", "Starts an empty draw list.", {}, internal),
  call("end_frame", "Finishes the draw list, and finds the strips that it changes.", {}, internal),
  call("frame_count", "How many of the game's frames have begun.", {}, { stateful: true, returns: "int" }),
  call("list_used", "The bytes of the draw list in use.", {}, { stateful: true, returns: "int" }),
  call(
    "render_rows",
    "Paints rows of the finished frame into `out`. With `keep`, pixels that nothing paints stay as they are.",
    { out, top: "int", rows: "int", "keep?": "bool" },
    internal,
  ),
  call("show_changes", "Shows the finished frame in `out`, as on a panel: only changed strips.", { out }, internal),
  call(
    "game_run",
    "Resumes a game that is machine code, with the answer to its last request, and gives its next.",
    { memory: { buffer: "uint8", writes: true, atLeast: 255 }, answer: "int" },
    { internal: true, boardOnly: true, returns: "int" },
  ),
  call(
    "close_gaps",
    "Fills the free blocks below the heap's first large gap with garbage. Gives the bytes that it has allocated, " +
      "or 0 if the heap has no such gap.",
    {},
    { internal: true, boardOnly: true, returns: "int" },
  ),
  call("frame_hash", "A 32-bit hash of the finished frame's pixels.", {}, { ...internal, returns: "int" }),
];
