import { LIST_BYTES } from "./command.ts";
import { fail } from "./error.ts";
import { checkSources } from "./sources.ts";
import type { EngineState } from "./state.ts";

const STRIP_ENTRY_BYTES = 4;

export function engineSize(width: number, height: number, stripRows: number): number {
  if (width < 2 || width > 512 || width & 1 || height < 1 || height > 512 || stripRows < 1 || stripRows > height) {
    fail("bad screen size");
  }
  return 2 * (LIST_BYTES + width * stripRows * 2 + Math.ceil(height / stripRows) * STRIP_ENTRY_BYTES);
}

export function engineInit(
  { frame }: EngineState,
  workspace: Uint8Array,
  width: number,
  height: number,
  stripRows: number,
): void {
  if (workspace.length < engineSize(width, height, stripRows)) fail("workspace is too short");
  Object.assign(frame, { width, height, open: false, finished: false, commands: [], used: 0, shadow: undefined });
}

export function beginFrame({ frame }: EngineState): void {
  if (frame.shadow) fail("a shadow is still open");
  frame.open = true;
  frame.finished = false;
  frame.commands = [];
  frame.used = 0;
}

export function endFrame({ frame }: EngineState): void {
  if (!frame.open) fail("no frame is open");
  if (frame.shadow) fail("a shadow is still open");
  frame.open = false;
  frame.finished = true;
  checkSources(frame);
}

export function listUsed({ frame }: EngineState): number {
  return frame.used;
}
