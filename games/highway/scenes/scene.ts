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
}

/** Two kilometres, in segments. */
export const SCENE_LENGTH = 1668;

/** Adds the straight that ends at the next checkpoint. */
export function route(...pieces: [length: number, curve: number, hill?: number][]): Piece[] {
  const rest = pieces.reduce((left, [length]) => left - length, SCENE_LENGTH);
  return [...pieces.map(([length, curve, hill]) => ({ length, curve, hill })), { length: rest }];
}

/** Evenly spaced. Pictures are drawn for the right of the road, so those on the left are mirrored to face it. */
export function row(prop: Prop, x: number, every: number, from = 12, to = SCENE_LENGTH - 12): Placement[] {
  const count = Math.ceil((to - from) / every);
  return Array.from({ length: count }, (_, i) => ({ prop, at: from + i * every, x, mirrored: x < 0 }));
}

export function avenue(prop: Prop, x: number, every: number, from?: number, to?: number): Placement[] {
  return [...row(prop, -x, every, from, to), ...row(prop, x, every, from, to)];
}

/** About one in `every` segments, anywhere between two distances from the middle of the road. */
export function scatter(props: Prop[], near: number, far: number, every: number, seed: number): Placement[] {
  const random = seededRandom(seed);
  return Array.from({ length: Math.floor((SCENE_LENGTH - 24) / every) }, (_, i) => ({
    prop: props[Math.floor(random() * props.length)],
    at: 12 + (i + random()) * every,
    x: near + (far - near) * random() ** 1.5,
  }));
}

/** Something that spans the road. Only its legs, which are `x` from the middle, can be hit. */
export function gate(prop: Prop, at: number, x: number, legWidth: number): Placement[] {
  const leg: Prop = { picture: new Picture(4, 1), width: legWidth, solid: 1 };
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
