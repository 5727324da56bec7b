import { PNG } from "pngjs";
import { type Picture, toRgba } from "./picture.ts";

export function encodePng(picture: Picture): Uint8Array {
  const png = new PNG({ width: picture.width, height: picture.height });
  png.data.set(toRgba(picture));
  // Flat colours pack best unfiltered and with full matching, neither of which is the library's default.
  return PNG.sync.write(png, { colorType: 2, filterType: 0, deflateStrategy: 0 });
}
