/** A frame as the engine draws it: RGB565 with the bytes swapped, which is their order on the wire. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint16Array;
  /** What the panel shows of each pixel. With 12, only the top four bits of each channel reach it. */
  colorBits?: 12 | 16;
}

const tables = new Map<number, Uint32Array>();

/** What a panel shows for each of the 65,536 pixel values, as RGBA bytes in a little-endian word. */
export function colorTable(colorBits: 12 | 16 = 16): Uint32Array {
  let table = tables.get(colorBits);
  if (!table) {
    table = new Uint32Array(0x10000).map((_, pixel) => shownColor(pixel, colorBits));
    tables.set(colorBits, table);
  }
  return table;
}

function shownColor(pixel: number, colorBits: 12 | 16): number {
  const rgb = ((pixel & 0xff) << 8) | (pixel >> 8);
  const widen = (value: number, bits: number): number =>
    colorBits === 12 ? (value >> (bits - 4)) * 17 : (value << (8 - bits)) | (value >> (2 * bits - 8));
  return widen(rgb >> 11, 5) | (widen((rgb >> 5) & 63, 6) << 8) | (widen(rgb & 31, 5) << 16) | 0xff000000;
}

/** The picture as RGBA bytes, written to `out` if that is given. */
export function toRgba(
  { pixels, colorBits }: Picture,
  out = new Uint8ClampedArray(pixels.length * 4),
): Uint8ClampedArray<ArrayBuffer> {
  const table = colorTable(colorBits);
  const words = new Uint32Array(out.buffer, out.byteOffset, pixels.length);
  for (let i = 0; i < pixels.length; i++) words[i] = table[pixels[i]];
  return out;
}

/** The picture with each pixel repeated `scale` times each way. */
export function enlarge(picture: Picture, scale: number): Picture {
  if (scale === 1) return picture;
  const width = picture.width * scale;
  const height = picture.height * scale;
  const pixels = new Uint16Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = Math.floor(y / scale) * picture.width;
    for (let x = 0; x < width; x++) pixels[y * width + x] = picture.pixels[row + Math.floor(x / scale)];
  }
  return { ...picture, width, height, pixels };
}

/** A frame's hash as eight hexadecimal digits. */
export function formatHash(hash: number): string {
  return (hash >>> 0).toString(16).padStart(8, "0");
}
