import * as engine from "../raw/engine.generated.ts";
import { type fix, HEIGHT, type int, WIDTH } from "../raw/intrinsics.ts";
import { Bitmap, Format } from "./bitmap.ts";
import { translucent } from "./color.ts";
import type { Font } from "./font.ts";
import { newHandle } from "./handle.ts";
import type { Tilemap } from "./tilemap.ts";

/** Which part of a text lands on its x. */
export enum Align {
  Left = 0,
  Center = 1,
  Right = 2,
}

export interface TextOptions {
  /** A whole number of screen pixels for each pixel of the font. 1 by default. */
  scale?: int;
  /** `Align.Left` by default. */
  align?: Align;
  /** The built-in font by default. */
  font?: Font;
  /** The colour of a border, one pixel of the font wide, around every letter. */
  outline?: int;
}

export interface WrappedTextOptions extends TextOptions {
  /** Starts a new line before any word that would pass this many pixels. */
  width?: number;
}

export interface NumberOptions extends TextOptions {
  /** Pads the number with zeros to this many digits. */
  digits?: int;
}

export interface LineOptions {
  /** In pixels, up to 1,024. The line gets round ends. */
  width: number;
}

export interface CornerOptions {
  /** In pixels, up to half of the shorter side. 4 by default. */
  radius?: number;
}

const CORNER_RADIUS = 4;

export interface FadeOptions {
  /** Covers a share of the pixels, in a pattern. It looks coarser than a blend, and costs far less. */
  dither?: boolean;
}

export interface NineSliceOptions {
  /** How many pixels at each edge of the bitmap keep their size. A third of its shorter side by default. */
  border?: int;
  /** One edge's border, if it differs. */
  left?: int;
  top?: int;
  right?: int;
  bottom?: int;
  frame?: int;
  /** Repeats the sides and the middle, in place of stretching them. */
  repeat?: boolean;
}

export interface GradientColors {
  top: int;
  bottom: int;
}

export interface BlitOptions {
  frame?: int;
  /** See `Flip`, `flash`, `tint`, `shadow`, `fade` and `dither`. */
  style?: int;
}

export interface ScaledBlitOptions extends BlitOptions {
  /** Clockwise, in radians. */
  angle?: fix;
}

function outlineStyle(outline: int | undefined): int {
  return outline === undefined ? 0 : outline | 0x10000;
}

/**
 * Something to draw on. Coordinates that are fractions are floored. A paint is a colour, or `translucent` of one.
 * Each method is one engine call.
 */
export class Canvas {
  /** @internal */
  readonly handle: engine.Handle = newHandle();
  readonly width: int;
  readonly height: int;

  /** Draws on an RGB565 bitmap or, without one, on the screen. */
  constructor(target?: Bitmap) {
    engine.canvasInit(this.handle, target?.handle);
    this.width = target ? target.width : WIDTH;
    this.height = target ? target.height : HEIGHT;
  }

  clear(paint: int): void {
    engine.clear(this.handle, paint);
  }

  pixel(x: number, y: number, paint: int): void {
    engine.fillRect(this.handle, x, y, 1, 1, paint);
  }

  fillRect(x: number, y: number, width: number, height: number, paint: int): void {
    engine.fillRect(this.handle, x, y, width, height, paint);
  }

  rect(x: number, y: number, width: number, height: number, paint: int): void {
    engine.rect(this.handle, x, y, width, height, paint);
  }

  /** Fills a rectangle with round corners. */
  fillRoundRect(x: number, y: number, width: number, height: number, paint: int, options?: CornerOptions): void {
    engine.fillRoundRect(this.handle, x, y, width, height, options?.radius ?? CORNER_RADIUS, paint);
  }

  roundRect(x: number, y: number, width: number, height: number, paint: int, options?: CornerOptions): void {
    engine.roundRect(this.handle, x, y, width, height, options?.radius ?? CORNER_RADIUS, paint);
  }

  /** Fades all that has been drawn toward a colour, by an amount of 0 to 1. */
  fade(color: int, amount: number, options?: FadeOptions): void {
    if (options?.dither) engine.dissolve(this.handle, color, Math.round(Math.min(Math.max(amount, 0), 1) * 16));
    else if (amount > 0) engine.clear(this.handle, translucent(color, amount));
  }

  /** Turns all that has been drawn inside the clip into its negative. */
  invert(): void {
    engine.invert(this.handle);
  }

  /** Paints everything outside a circle. A radius of 0 leaves no hole. */
  iris(x: number, y: number, radius: number, paint: int): void {
    engine.iris(this.handle, x, y, radius, paint);
  }

  /** Fills a rectangle with a dithered blend from one colour down to another. */
  gradient(x: number, y: number, width: number, height: number, colors: GradientColors): void;
  /** @deprecated Use `gradient(x, y, width, height, { top, bottom })`. */
  gradient(x: number, y: number, width: number, height: number, topColor: int, bottomColor: int): void;
  gradient(
    x: number,
    y: number,
    width: number,
    height: number,
    colors: GradientColors | int,
    oldBottom: int = 0,
  ): void {
    const { top, bottom } = typeof colors === "object" ? colors : { top: colors, bottom: oldBottom };
    engine.gradient(this.handle, x, y, width, height, top, bottom);
  }

  /** Draws a line, both ends included. It is one pixel wide unless it is given a `width`. */
  line(x0: number, y0: number, x1: number, y1: number, paint: int, options?: LineOptions): void {
    if (options) engine.thickLine(this.handle, x0, y0, x1, y1, options.width, paint);
    else engine.line(this.handle, x0, y0, x1, y1, paint);
  }

  fillCircle(x: number, y: number, radius: number, paint: int): void {
    engine.fillEllipse(this.handle, x, y, radius, radius, paint);
  }

  circle(x: number, y: number, radius: number, paint: int): void {
    engine.ellipse(this.handle, x, y, radius, radius, paint);
  }

  fillEllipse(x: number, y: number, radiusX: number, radiusY: number, paint: int): void {
    engine.fillEllipse(this.handle, x, y, radiusX, radiusY, paint);
  }

  ellipse(x: number, y: number, radiusX: number, radiusY: number, paint: int): void {
    engine.ellipse(this.handle, x, y, radiusX, radiusY, paint);
  }

  /** Writes text with its top at `y`. A character that the font lacks shows as a box. */
  text(text: string, x: number, y: number, paint: int, options?: WrappedTextOptions): void;
  /** @deprecated Use `text(text, x, y, paint, { scale, align })`. */
  text(text: string, x: number, y: number, paint: int, scale?: int, align?: Align): void;
  text(text: string, x: number, y: number, paint: int, options?: WrappedTextOptions | int, oldAlign?: Align): void {
    const all: WrappedTextOptions = typeof options === "object" ? options : { scale: options, align: oldAlign };
    const { scale = 1, align = Align.Left, font, outline, width } = all;
    if (font === undefined && outline === undefined && width === undefined) {
      engine.text(this.handle, text, x, y, paint, scale, align);
    } else {
      const border = outlineStyle(outline);
      engine.fontText(this.handle, text, x, y, paint, scale, align, border, width, font?.glyphs, font?.atlas?.handle);
    }
  }

  /** Writes a number's whole part. */
  number(value: number, x: number, y: number, paint: int, options?: NumberOptions): void;
  /** @deprecated Use `number(value, x, y, paint, { scale, align, digits })`. */
  number(value: number, x: number, y: number, paint: int, scale?: int, align?: Align, digits?: int): void;
  number(
    value: number,
    x: number,
    y: number,
    paint: int,
    options?: NumberOptions | int,
    oldAlign?: Align,
    oldDigits?: int,
  ): void {
    const all: NumberOptions =
      typeof options === "object" ? options : { scale: options, align: oldAlign, digits: oldDigits };
    const { scale = 1, align = Align.Left, digits = 1, font, outline } = all;
    if (font === undefined && outline === undefined) {
      engine.number(this.handle, value, x, y, paint, scale, align, digits);
    } else {
      const [border, atlas] = [outlineStyle(outline), font?.atlas?.handle];
      engine.fontNumber(this.handle, value, x, y, paint, scale, align, border, 0, font?.glyphs, atlas, digits);
    }
  }

  /** Draws a frame of a bitmap with its anchor at (x, y). `style` is as in `BlitOptions`. */
  blit(bitmap: Bitmap, x: number, y: number, frame: int = 0, style: int = 0): void {
    engine.blit(this.handle, bitmap.handle, x, y, frame, style);
  }

  /** Scales the bitmap, and turns it, about its anchor. */
  blitScaled(bitmap: Bitmap, x: number, y: number, scale: fix, options?: ScaledBlitOptions): void;
  /** @deprecated Use `blitScaled(bitmap, x, y, scale, { angle, frame, style })`. */
  blitScaled(bitmap: Bitmap, x: number, y: number, scale: fix, angle?: fix, frame?: int, style?: int): void;
  blitScaled(
    bitmap: Bitmap,
    x: number,
    y: number,
    scale: fix,
    options?: ScaledBlitOptions | fix,
    oldFrame?: int,
    oldStyle?: int,
  ): void {
    const {
      angle = 0,
      frame = 0,
      style = 0,
    } = typeof options === "object" ? options : { angle: options, frame: oldFrame, style: oldStyle };
    engine.blitScaled(this.handle, bitmap.handle, x, y, scale, angle, frame, style);
  }

  /** Stretches the bitmap over a rectangle. */
  blitBox(bitmap: Bitmap, x: number, y: number, width: number, height: number, options?: BlitOptions): void;
  /** @deprecated Use `blitBox(bitmap, x, y, width, height, { frame, style })`. */
  blitBox(bitmap: Bitmap, x: number, y: number, width: number, height: number, frame?: int, style?: int): void;
  blitBox(
    bitmap: Bitmap,
    x: number,
    y: number,
    width: number,
    height: number,
    options?: BlitOptions | int,
    oldStyle?: int,
  ): void {
    const { frame = 0, style = 0 } = typeof options === "object" ? options : { frame: options, style: oldStyle };
    engine.blitBox(this.handle, bitmap.handle, x, y, width, height, frame, style);
  }

  /** Fits the bitmap to a rectangle as a frame: its corners keep their size, and its sides and middle stretch. */
  nineSlice(bitmap: Bitmap, x: number, y: number, width: number, height: number, options: NineSliceOptions = {}): void {
    const { border = Math.floor(Math.min(bitmap.width, bitmap.height) / 3), frame = 0, repeat = false } = options;
    const { left = border, top = border, right = border, bottom = border } = options;
    engine.nineSlice(this.handle, bitmap.handle, x, y, width, height, left, top, right, bottom, frame, repeat);
  }

  tilemap(map: Tilemap, x: number, y: number): void {
    engine.tilemap(this.handle, map.handle, x, y, 0, map.shown);
  }

  /** From here to `endShadow`, drawing only marks pixels. */
  beginShadow(): void {
    engine.beginShadow(this.handle);
  }

  /** Paints each marked pixel once, however many shapes overlap there. */
  endShadow(paint: int): void {
    engine.endShadow(this.handle, paint);
  }

  /** Confines drawing to a rectangle, until the next `clip` or `unclip`. The origin does not move it. */
  clip(x: number, y: number, width: number, height: number): void {
    engine.clip(this.handle, x, y, width, height);
  }

  unclip(): void {
    engine.clip(this.handle, 0, 0, this.width, this.height);
  }

  /** Moves the (0, 0) of later drawing, by at most 32,767 pixels each way. */
  origin(x: number, y: number): void {
    engine.origin(this.handle, x, y);
  }

  /** The raw road: sky above row 0 of the tables, then road, rumble strips and dashes. `Road` is the easy way. */
  road(ri0: number, tab: Int16Array, rl: Int16Array, rr: Int16Array, d05: int, d07: int, colors: Uint16Array): void {
    engine.road(this.handle, ri0, tab, rl, rr, d05, d07, colors);
  }

  /** The raw Mode 7 floor. `Mode7Camera` is the easy way, and keeps near lines straight. */
  mode7(
    texture: Bitmap,
    horizon: number,
    yOff: number,
    z: fix,
    rx0: fix,
    ry0: fix,
    rsx: fix,
    rsy: fix,
    camX: fix,
    camY: fix,
  ): void {
    engine.mode7(this.handle, texture.handle, horizon, yOff, z, rx0, ry0, rsx, rsy, camX, camY);
  }

  /** Fills n rectangles, such as the runs of a raw `raycast`. `Raycaster` is the easy way. */
  vspans(
    x0s: Uint16Array,
    x1s: Uint16Array,
    tops: Uint16Array,
    bots: Uint16Array,
    colors: Uint16Array,
    n: int,
    xOff: number = 0,
    yOff: number = 0,
  ): void {
    engine.vspans(this.handle, x0s, x1s, tops, bots, colors, n, xOff, yOff);
  }

  /** Paints n triangles in order, edges included. `verts` holds x0, y0, x1, y1, x2, y2 for each. */
  fillTriangles(verts: Int16Array, colors: Uint16Array, n: int, xOff: number = 0, yOff: number = 0): void {
    engine.fillTriangles(this.handle, verts, colors, n, xOff, yOff);
  }

  /** @deprecated Use `line(x0, y0, x1, y1, paint, { width })`. */
  thickLine(x0: number, y0: number, x1: number, y1: number, width: number, paint: int): void {
    engine.thickLine(this.handle, x0, y0, x1, y1, width, paint);
  }
}

/** A canvas with pixels of its own, at 2 bytes each. Drawing on it happens at once, and `bitmap` shows the result. */
export class OffscreenCanvas extends Canvas {
  readonly bitmap: Bitmap;

  constructor(width: int, height: int, transparent: int = -1) {
    const bitmap = new Bitmap(new Uint8Array(width * height * 2), Format.Rgb565, width, height, { transparent });
    super(bitmap);
    this.bitmap = bitmap;
  }
}

/** The canvas that `draw` is given. */
export const screen: Canvas = new Canvas();
