import gifenc from "gifenc";
import { colorTable, type Picture } from "./picture.ts";

/** A GIF counts hundredths of a second, and many viewers slow down one that is faster than this. */
const MOST_FPS = 30;
const UNCHANGED = 255;
const KEEP_PREVIOUS_FRAME = 1;

/** Builds an animation that loops. A frame stores only the pixels that changed, exactly if they have under 256 colours. */
export class GifWriter {
  private readonly encoder = gifenc.GIFEncoder();
  private readonly stride: number;
  private previous: Uint16Array | undefined;
  private frames = 0;

  constructor(private readonly fps: number) {
    this.stride = Math.ceil(fps / MOST_FPS);
  }

  /** Call this for every frame of the game. It asks for the picture only of those that the animation shows. */
  add(getPicture: () => Picture): void {
    const frame = this.frames++;
    if (frame % this.stride !== 0) return;
    const picture = getPicture();
    const { indices, palette } = indexChanges(picture, this.previous);
    const hundredthsAt = (at: number): number => Math.round((at * 100) / this.fps);
    this.encoder.writeFrame(indices, picture.width, picture.height, {
      palette,
      delay: (hundredthsAt(frame + this.stride) - hundredthsAt(frame)) * 10,
      transparent: this.previous !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_PREVIOUS_FRAME,
    });
    this.previous = picture.pixels.slice();
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.encoder.finish();
    return this.encoder.bytes();
  }
}

function indexChanges({ pixels, colorBits }: Picture, previous?: Uint16Array) {
  const changed = pixels.filter((pixel, i) => pixel !== previous?.[i]);
  const used = [...new Set(changed)];
  const table = colorTable(colorBits);
  const rgbaOf = (values: ArrayLike<number>) => new Uint8Array(Uint32Array.from(values, (v) => table[v]).buffer);

  const exact = used.length <= UNCHANGED;
  const palette = exact ? used.map((pixel) => [...rgbaOf([pixel])]) : gifenc.quantize(rgbaOf(changed), UNCHANGED);
  const entries = exact ? used.map((_, i) => i) : gifenc.applyPalette(rgbaOf(used), palette);
  const entryOf = new Uint8Array(table.length);
  for (const [i, pixel] of used.entries()) entryOf[pixel] = entries[i];
  while (palette.length <= UNCHANGED) palette.push([0, 0, 0]);

  const indices = new Uint8Array(pixels.length);
  for (let i = 0; i < pixels.length; i++) indices[i] = pixels[i] === previous?.[i] ? UNCHANGED : entryOf[pixels[i]];
  return { indices, palette };
}
