// What a scene is made of at build time, and the tools for laying one out.
import {
  type Color,
  type ParallaxLayer,
  Picture,
  type Piece,
  type Placement,
  type Prop,
  type Surface,
  seededRandom,
} from "stripline/bake";
import { chevrons, gantry } from "../art/structures";

export interface ScenePlan {
  name: string;
  /** From overhead down to the horizon. The last is also the colour of the fog. */
  sky: [Color, Color, Color];
  /** The sun, the moon and clouds, which fade when the scene changes. */
  heavens: ParallaxLayer[];
  /** What stands on the horizon, and sinks below it when the scene changes. */
  skyline: ParallaxLayer[];
  /** How far from the middle of the road the car can get. */
  limit: number;
  surface: Surface;
  pieces: Piece[];
  objects: Placement[];
  /** Flowers, posts and shadows, which are too small to see from afar. They repeat every `COVER_LENGTH` segments. */
  cover: Placement[];
  weather: Weather;
}

/** What hangs in the air. */
export interface Weather {
  /** Each speck is one of these. */
  pictures: Picture[];
  count: number;
  /** How far a speck falls in an update, in 256ths of the way to the ground. */
  fall: number;
  flutters?: boolean;
  /** How many are in the sky at once. */
  fireworks?: number;
}

/** Two kilometres, in segments. */
export const SCENE_LENGTH = 1668;
export const COVER_LENGTH = 63;
/** The segments that are left bare on each side of a checkpoint. */
const MARGIN = 12;

/** Adds the straight that ends at the next checkpoint. */
export function route(...pieces: [length: number, curve: number, hill?: number][]): Piece[] {
  const rest = pieces.reduce((left, [length]) => left - length, SCENE_LENGTH);
  return [...pieces.map(([length, curve, hill]) => ({ length, curve, hill })), { length: rest }];
}

/** Evenly spaced. Pictures are drawn for the right of the road, so those on the left are mirrored to face it. */
export function row(prop: Prop, x: number, every: number, from = MARGIN, to = SCENE_LENGTH - MARGIN): Placement[] {
  const count = Math.ceil((to - from) / every);
  return Array.from({ length: count }, (_, i) => ({ prop, at: from + i * every, x, mirrored: x < 0 }));
}

export function avenue(prop: Prop, x: number, every: number, from?: number, to?: number): Placement[] {
  return [...row(prop, -x, every, from, to), ...row(prop, x, every, from, to)];
}

/** About one in `every` segments, anywhere between two distances from the middle of the road. */
export function scatter(props: Prop[], near: number, far: number, every: number, seed: number): Placement[] {
  const random = seededRandom(seed);
  return Array.from({ length: Math.floor((SCENE_LENGTH - 2 * MARGIN) / every) }, (_, i) => ({
    prop: props[Math.floor(random() * props.length)],
    at: MARGIN + (i + random()) * every,
    x: near + (far - near) * random() ** 1.5,
  }));
}

/** Those of the placements that lie in a part of the scene. */
export function between(from: number, to: number, ...groups: Placement[][]): Placement[] {
  return groups.flat().filter(({ at }) => at >= from && at < to);
}

/** One repeat of a scene's `cover`, cut from rows and scatterings. It is never mirrored, and cannot be hit. */
export function groundCover(...groups: Placement[][]): Placement[] {
  return between(MARGIN, MARGIN + COVER_LENGTH, ...groups);
}

/** The same picture at another size, which takes no more flash. */
export function sized(prop: Prop, factor: number): Prop {
  return { ...prop, width: prop.width * factor };
}

/** Stands a prop on a patch of shade, which is `share` of its width. */
export function shadowed(prop: Prop, color: Color, share = 0.9): Prop {
  const { picture, foot = picture.width / 2 } = prop;
  const { width, height } = picture;
  const [half, depth] = [(width * share) / 2, Math.max(2, (width * share) / 16)];
  const shade = new Picture(width, height + Math.round(depth));
  shade.fillEllipse(Math.min(foot, width - half), height - 0.5, half, depth, color);
  return { ...prop, picture: shade.blit(picture, 0, 0) };
}

const NOTHING = new Picture(4, 1);

/** Something that spans the road. Only its legs, which are `x` from the middle, can be hit. */
export function gate(prop: Prop, at: number, x: number, legWidth: number): Placement[] {
  const leg: Prop = { picture: NOTHING, width: legWidth, solid: 1 };
  return [{ prop, at, x: 0 }, ...avenue(leg, x, 1, at, at + 1)];
}

const warning: Prop = { picture: chevrons(), width: 0.6, solid: 0.7 };

/** Arrows on the outside of every sharp bend. */
export function warnings(pieces: Piece[]): Placement[] {
  let end = 0;
  return pieces.flatMap(({ length, curve = 0 }) => {
    end += length;
    return Math.abs(curve) < 3 ? [] : row(warning, -1.55 * Math.sign(curve), 14, end - length, end - length / 3);
  });
}

export const checkpoint = gate({ picture: gantry("CHECKPOINT"), width: 2.9 }, SCENE_LENGTH - 1, 1.35, 0.14);
