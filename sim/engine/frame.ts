import { fail } from "./error.ts";
import { BIN_BYTES, binsClear, FIRST_PAGE_BYTES, listRestart, PAGE_HEADER_BYTES } from "./list.ts";
import { checkSources } from "./sources.ts";
import type { EngineState } from "./state.ts";

export const STRIP_ROWS = 8;

export function engineSize(width: number, height: number, stripRows: number): number {
  if (width < 2 || width > 512 || width & 1 || height < 1 || height > 512 || stripRows < 1 || stripRows > height) {
    fail("bad screen size");
  }
  return PAGE_HEADER_BYTES + 2 * (FIRST_PAGE_BYTES + Math.ceil(height / stripRows) * BIN_BYTES + width * stripRows * 2);
}

export function engineInit(
  { frame }: EngineState,
  workspace: Uint8Array,
  width: number,
  height: number,
  stripRows: number,
): void {
  if (workspace.length < engineSize(width, height, stripRows)) fail("workspace is too short");
  Object.assign(frame, {
    width,
    height,
    stripRows,
    open: false,
    finished: false,
    count: 0,
    commands: [],
    used: 0,
    shadow: undefined,
  });
  frame.pages = [{ bytes: FIRST_PAGE_BYTES, pass: 0 }];
}

export function beginFrame({ frame }: EngineState): void {
  if (frame.shadow) fail("a shadow is still open");
  frame.open = true;
  frame.finished = false;
  frame.commands = [];
  listRestart(frame);
  frame.bins = binsClear(Math.ceil(frame.height / frame.stripRows));
}

export function endFrame({ frame }: EngineState): void {
  if (!frame.open) fail("no frame is open");
  if (frame.shadow) fail("a shadow is still open");
  frame.open = false;
  frame.finished = true;
  checkSources(frame);
}

export function frameCount({ frame }: EngineState): number {
  return frame.count;
}

export function listUsed({ frame }: EngineState): number {
  return frame.used;
}
