import { BakeError } from "./error.ts";

/** Red, green, blue and alpha, each from 0 to 255. */
export type Rgba = readonly [number, number, number, number];

/** `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, `[r, g, b]`, `[r, g, b, a]`, or a number that `rgb565` gave. */
export type Color = string | number | readonly [number, number, number] | Rgba;

export const CLEAR: Rgba = [0, 0, 0, 0];

const swapBytes = (value: number): number => ((value & 255) << 8) | (value >> 8);
const pack = (r: number, g: number, b: number): number =>
  swapBytes(((r & 0xf8) << 8) | ((g & 0xfc) << 3) | ((b & 0xf8) >> 3));
const toByte = (value: number): number => Math.max(0, Math.min(255, Math.round(value)));

function parseHex(text: string): Rgba {
  if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) {
    throw new BakeError(`${JSON.stringify(text)} is not a colour; write it as "#rgb", "#rrggbb" or "#rrggbbaa"`);
  }
  const digits = text.length <= 5 ? text.slice(1).replace(/./g, "$&$&") : text.slice(1);
  const [r, g, b, a = 255] = Buffer.from(digits, "hex");
  return [r, g, b, a];
}

function unpack(wire: number): Rgba {
  if (!Number.isInteger(wire) || wire < 0 || wire > 0xffff) {
    throw new BakeError(`${wire} is not a colour from rgb565(); write a 24-bit colour as "#rrggbb"`);
  }
  const value = swapBytes(wire);
  const [r, g, b] = [value >> 11, (value >> 5) & 63, value & 31];
  return [(r << 3) | (r >> 2), (g << 2) | (g >> 4), (b << 3) | (b >> 2), 255];
}

/** Paints name the same few colours for pixel after pixel. */
const parsed = new Map<string, Rgba>();

/** A colour's four channels. */
export function rgba(color: Color): Rgba {
  if (typeof color === "string") {
    const known = parsed.get(color);
    if (known) return known;
    const channels = parseHex(color);
    parsed.set(color, channels);
    return channels;
  }
  if (typeof color === "number") return unpack(color);
  if (!color || Number.isNaN(color[0] + color[1] + color[2] + (color[3] ?? 0))) {
    throw new BakeError(`${color} is not a colour; write it as "#rrggbb" or [red, green, blue]`);
  }
  return [toByte(color[0]), toByte(color[1]), toByte(color[2]), toByte(color[3] ?? 255)];
}

/** A colour as the game's drawing calls take it. */
export function rgb565(color: Color): number;
export function rgb565(red: number, green: number, blue: number): number;
export function rgb565(first: Color, green?: number, blue = 0): number {
  if (green !== undefined) return pack(Number(first), green, blue);
  const [r, g, b] = rgba(first);
  return pack(r, g, b);
}

/** The colour that lies `amount` (0 to 1) of the way from one to the other. */
export function mix(from: Color, to: Color, amount: number): Rgba {
  const [a, b] = [rgba(from), rgba(to)];
  const channel = (i: number): number => a[i] + (b[i] - a[i]) * amount;
  return rgba([channel(0), channel(1), channel(2), channel(3)]);
}

/** The colour at `position` (0 to 1) along evenly spaced stops. */
export function ramp(stops: readonly Color[], position: number): Rgba {
  const scaled = Math.max(0, Math.min(1, position)) * (stops.length - 1);
  const index = Math.floor(scaled);
  return mix(stops[index], stops[Math.ceil(scaled)], scaled - index);
}

/** Darker for a factor under 1, lighter over it. */
export function shade(color: Color, factor: number): Rgba {
  const [r, g, b, a] = rgba(color);
  return rgba([r * factor, g * factor, b * factor, a]);
}

/** A colour from its hue in degrees, and its saturation and lightness from 0 to 1. */
export function hsl(hue: number, saturation: number, lightness: number): Rgba {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (phase: number): number => {
    const sector = (((phase + hue / 30) % 12) + 12) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return rgba([channel(0), channel(8), channel(4)]);
}
