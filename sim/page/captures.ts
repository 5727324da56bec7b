/** The files that the page saves. */
import { GifWriter } from "../picture/gif.ts";
import { formatRecording } from "../recording.ts";
import { download } from "./dom.ts";
import { Timeline } from "./timeline.ts";

const GIF_SECONDS = 6;
const SLICE_MS = 20;

export function saveScreenshot({ cartridge, frame }: Timeline, canvas: HTMLCanvasElement): void {
  canvas.toBlob((png) => png && download(`${cartridge.name}-${frame}.png`, png));
}

/** Ends at the frame on show or, if the game failed, with the frame that did it. */
export function saveRecording({ cartridge, recording, frame, error }: Timeline): void {
  const buttons = recording.buttons.subarray(0, error?.frame ?? frame);
  download(`${cartridge.name}-input.txt`, formatRecording({ ...recording, buttons }));
}

/** Plays the last few seconds again on a timeline of its own, while the game goes on. */
export async function saveGif(shown: Timeline, onProgress: (part: number) => void): Promise<void> {
  const { cartridge, recording, frame: last } = shown;
  const timeline = new Timeline(cartridge, recording);
  const gif = new GifWriter(cartridge.fps);
  const first = Math.max(1, last - GIF_SECONDS * cartridge.fps + 1);
  let sliceStart = performance.now();
  for (let frame = first; frame <= last; ) {
    const arrived = await timeline.seek(frame, SLICE_MS);
    const { session } = timeline;
    if (arrived && session) gif.add(() => session.picture());
    if (arrived) frame++;
    if (performance.now() - sliceStart < SLICE_MS) continue;
    onProgress((frame - first) / (last + 1 - first));
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = performance.now();
  }
  if (last > 0) download(`${cartridge.name}-${last}.gif`, gif.finish());
}
