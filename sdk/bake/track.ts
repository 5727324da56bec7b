import type { Track } from "../index.ts";
import { type Color, rgb565 } from "./color.ts";
import { context, screen } from "./context.ts";
import { type Cutout, cutoutSheet } from "./cutouts.ts";
import { BakeError, checkWhole } from "./error.ts";
import { instance } from "./instance.ts";
import { checkFields, checkOptions } from "./options.ts";

/** A length of road. Along the road, and upward, the unit is one segment. */
export interface Piece {
  length: number;
  /** From -6 (a hairpin to the left) to 6. It builds up over the first third, and dies away over the last. */
  curve?: number;
  /** How much higher its end is than its start. */
  hill?: number;
}

/** A picture that can stand by the road or move on it. Across the road, the unit is half of the road's width. */
export interface Prop extends Cutout {
  /** How wide the whole picture is. */
  width: number;
  /** The share of that width, around the foot, that can be hit: 0.1 for a trunk, 0.85 for a rock. 0 by default. */
  solid?: number;
}

export interface Placement {
  prop: Prop;
  /** Segments from the start of the stretch. */
  at: number;
  /** -1 is the left edge of the road, and 1 the right. */
  x: number;
  mirrored?: boolean;
}

/** One colour, or two that alternate in stripes. */
export type Stripes = Color | readonly [Color, Color];

/** The ground, from the outside in. Widths are added on each side of the road. */
export interface Surface {
  land: Stripes;
  /** The land on the left, if it differs: a sea, say. */
  leftLand?: Stripes;
  verge?: Stripes;
  vergeWidth?: number;
  shoulder?: Stripes;
  shoulderWidth?: number;
  road: Stripes;
  /** The dashes between lanes. */
  line?: Color;
  lanes?: number;
}

export interface Stretch {
  surface: Surface;
  pieces: readonly Piece[];
  objects?: readonly Placement[];
}

export interface TrackOptions {
  /** The last one leads back to the first. */
  stretches: readonly Stretch[];
  /** What `Track.show` can put on the road, by index. */
  movers?: readonly Prop[];
  /** How many segments can be seen. 220 by default. */
  view?: number;
  /** How thick the fog is: 0 for none, 5 by default. Or its share, 0 to 1, at each share of the view. */
  fog?: number | ((distance: number) => number);
  /** Half of the road's width in pixels, where the player is. Five eighths of the screen's width by default. */
  halfWidth?: number;
  /** The row that the player is on, when the horizon is half-way down the screen. */
  playerRow?: number;
}

/** The engine's stripes are three segments long, and a whole number of pairs must fit in a lap. */
const STRIPE_PAIR = 6;
const CURVE_UNIT = 20;
const RISE_UNIT = 128;
const FOCAL_PIXELS = 120;
const CAMERA_BEHIND = 6;

const SURFACE_FIELDS = [
  "land",
  "leftLand",
  "verge",
  "vergeWidth",
  "shoulder",
  "shoulderWidth",
  "road",
  "line",
  "lanes",
] as const;

const ease = (t: number): number => (1 - Math.cos(Math.PI * Math.min(1, t))) / 2;

/** A value as a whole number of `unit`ths that fits an int16. */
function scaled(what: string, value: number, unit: number): number {
  const most = 32767 / unit;
  if (!(Math.abs(value) <= most)) throw new BakeError(`${what} must lie within ±${most.toPrecision(3)}, not ${value}`);
  return Math.round(value * unit);
}

/** Each segment's curve and rise. Rises are differences of rounded heights, so that their errors do not add up. */
function segmentsOf(piece: Piece): number[] {
  checkFields("A piece", piece, ["length", "curve", "hill"]);
  const { length, curve = 0, hill = 0 } = piece;
  checkWhole("A piece's length", length, 1, 32000);
  if (!(Math.abs(curve) <= 6)) throw new BakeError(`A piece's curve must be from -6 to 6, not ${curve}`);
  if (!(Math.abs(hill) <= 0.6 * length)) {
    throw new BakeError(`A hill of ${hill} is too steep for a piece of ${length} segments; the most is 0.6 a segment`);
  }
  const height = (i: number): number => Math.round(hill * ease(i / length) * RISE_UNIT);
  return Array.from({ length }, (_, i) => [
    Math.round(curve * CURVE_UNIT * ease((3 * Math.min(i + 0.5, length - i - 0.5)) / length)),
    height(i + 1) - height(i),
  ]).flat();
}

function surfaceRow(surface: Surface, end: number): number[] {
  checkFields("A surface", surface, SURFACE_FIELDS);
  const { land, leftLand = land, verge = land, shoulder = verge, road, line, lanes = 1 } = surface;
  const { vergeWidth = 0, shoulderWidth = surface.shoulder === undefined ? 0 : 0.15 } = surface;
  checkWhole("The number of lanes", lanes, 1, 8);
  if (!(vergeWidth >= 0 && shoulderWidth >= 0)) throw new BakeError("A verge or shoulder cannot have a negative width");
  const stripe = (part: Stripes, i: number): number =>
    rgb565(typeof part === "object" && part.length === 2 ? part[i] : part);
  const colors = (i: number): number[] =>
    [leftLand, land, verge, shoulder, road, i === 0 ? (line ?? road) : road].map((part) => stripe(part, i));
  const widths = [shoulderWidth + vergeWidth, shoulderWidth].map((width) => scaled("A verge's width", 1 + width, 256));
  return [end, ...widths, lanes, ...colors(0), ...colors(1)];
}

function fogTable(fog: NonNullable<TrackOptions["fog"]>, view: number): Uint8Array {
  const share = typeof fog === "number" ? (distance: number) => 1 - Math.exp(-distance * distance * fog) : fog;
  return Uint8Array.from({ length: view }, (_, i) => Math.max(0, Math.min(15, Math.floor(share(i / view) * 16))));
}

/** A road of segments, with curves, hills and scenery. It is a loop, and needs neither to close nor to end level. */
export function track(options: TrackOptions): Track {
  checkOptions("track()", options, ["stretches", "movers", "view", "fog", "halfWidth", "playerRow"]);
  const { stretches, movers = [], view = 220, fog = 5 } = options;
  const { halfWidth = (screen.width * 5) / 8, playerRow = screen.height - 10 } = options;
  checkWhole("The number of stretches", stretches.length, 1, 16);
  checkWhole("view", view, 16, 512);
  const props = [...movers];
  const objects: number[][] = [];
  const surfaces: number[] = [];
  let segments: number[] = [];
  for (const stretch of stretches) {
    checkFields("A stretch", stretch, ["surface", "pieces", "objects"]);
    const { surface, pieces, objects: placements = [] } = stretch;
    const start = segments.length / 2;
    segments = segments.concat(pieces.flatMap(segmentsOf));
    surfaces.push(...surfaceRow(surface, segments.length / 2));
    for (const placement of placements) {
      checkFields("An object", placement, ["prop", "at", "x", "mirrored"]);
      const { prop, at, x, mirrored } = placement;
      checkWhole("An object's place in its stretch", Math.floor(at), 0, segments.length / 2 - start - 1);
      if (!props.includes(prop)) props.push(prop);
      objects.push([
        start + Math.floor(at),
        scaled("An object's x", x, 256),
        props.indexOf(prop) * 2 + (mirrored ? 1 : 0),
      ]);
    }
  }
  while (segments.length % (2 * STRIPE_PAIR) !== 0) segments.push(0, 0);
  checkWhole("A track's length, which must be more than can be seen,", segments.length / 2, view + 1, 32766);
  surfaces[surfaces.length - 16] = segments.length / 2;
  // The engine draws from the end of the table, so on one segment the object nearest the road comes out on top.
  objects.sort((a, b) => a[0] - b[0] || Math.abs(a[1]) - Math.abs(b[1]));

  for (const prop of props) checkFields("A prop", prop, ["picture", "width", "foot", "solid"]);
  const looksLike = (prop: Prop) => (other: Prop) => other.picture === prop.picture && other.foot === prop.foot;
  const looks = props.filter((prop, i) => props.findIndex(looksLike(prop)) === i);
  const propRows = props.flatMap(({ picture, width, solid = 0 }, i) => [
    looks.findIndex(looksLike(props[i])),
    scaled("A prop's width over its picture's", width / picture.width, 65536),
    scaled("A prop's solid width", (width * solid) / 2, 256),
  ]);
  const toWorld = (what: string, pixels: number): number => scaled(what, (pixels * CAMERA_BEHIND) / FOCAL_PIXELS, 256);
  const height = toWorld("playerRow", playerRow - screen.height / 2);
  const lens = [screen.width >> 1, FOCAL_PIXELS, toWorld("halfWidth", halfWidth), height, CAMERA_BEHIND];
  const segmentTable = Int8Array.from(segments);
  // A frame reads only those in view, and in order, so a copy in RAM would gain nothing.
  context.memories.set(segmentTable, "flash");
  return instance<Track>(
    "Track",
    segmentTable,
    Uint16Array.from(surfaces),
    Int16Array.from(objects.flat()),
    Int16Array.from(propRows),
    cutoutSheet(looks, true),
    fogTable(fog, view),
    Int16Array.from(lens),
  );
}
