import { type Color, mix, shade } from "stripline/bake";
import { ball, box, disc, type Face, hull, type Skin, type Slice, shaded } from "./model";

const BLACK = "#12101a";
const RUBBER = "#2c2a38";
const STEEL = "#9aa4b8";
const WHITE = "#f8f4ec";
const RED = "#dc1424";
const AMBER = "#ffb028";
const GLASS = "#24406c";
const GLINT = "#6ea0d0";

const within = (value: number, low: number, high: number): boolean => value >= low && value < high;

function paintwork(color: Color): Skin {
  return shaded(
    mix(shade(color, 0.45), "#201040", 0.25),
    shade(color, 0.74),
    color,
    mix(shade(color, 1.2), "#ffe0a0", 0.2),
  );
}

function wheels(track: number, radius: number, width: number, axles: number[]): Face[] {
  return axles.flatMap((z) => {
    const tyre: Skin = (at, light, normal) => {
      const hub = Math.abs(normal[0]) > 0.9 && Math.hypot(at[1] - radius, at[2] - z) < radius * 0.62;
      return hub ? STEEL : light > 0.3 ? RUBBER : BLACK;
    };
    return [-track, track].flatMap((x) => disc([x, radius, z], radius, width, tyre));
  });
}

/** The player's roadster, with its driver and their dog. */
export function roadster(braking: boolean): Face[] {
  const paint = paintwork(RED);
  const lamp = braking ? "#fff0a0" : "#ff7850";
  const body: Skin = (at, light, normal) => {
    const [x, y, z] = [Math.abs(at[0]), at[1], at[2]];
    if (z < 0.02) {
      if (within(y, 0.55, 0.72) && x < 0.86) {
        if (!within(y, 0.58, 0.69) || x < 0.3 || x > 0.83) return BLACK;
        return x > 0.72 ? AMBER : within(x, 0.49, 0.53) ? BLACK : lamp;
      }
      if (x < 0.2 && within(y, 0.39, 0.51)) return within(y, 0.43, 0.47) && x < 0.15 && x % 0.08 > 0.02 ? GLASS : WHITE;
      if (y < 0.36 && x < 0.6) return Math.abs(Math.hypot(x - 0.42, y - 0.3) - 0.045) < 0.022 ? STEEL : BLACK;
      if (y < 0.42 || within(y, 0.72, 0.76)) return paint(at, 0.3, normal);
    }
    if (normal[1] > 0.7 && within(z, 1.3, 2.45) && x < 0.68) return BLACK;
    if (normal[1] > 0.5 && within(x, 0.04, 0.15)) return WHITE;
    if (Math.abs(normal[0]) > 0.6 && within(z, 1.15, 1.7) && within(y, 0.4, 0.6)) return BLACK;
    return paint(at, light, normal);
  };
  const slice = (z: number, half: number, floor: number, top: number): Slice => [
    z,
    [half - 0.3, floor],
    [half - 0.03, floor + 0.1],
    [half, top - 0.24],
    [half - 0.08, top - 0.07],
    [half - 0.3, top],
  ];
  const screen: Skin = ([x, y], _, normal) => {
    if (y > 1.13 || Math.abs(x) > 0.72 - (y - 0.8) * 0.42 || Math.abs(normal[0]) > 0.8) return BLACK;
    return within(y - x, 0.96, 1.08) ? GLINT : GLASS;
  };
  const fur = shaded("#a86830", AMBER);
  return [
    ...hull(
      [
        slice(0, 0.95, 0.25, 0.81),
        slice(0.2, 0.99, 0.28, 0.86),
        slice(0.9, 1, 0.24, 0.88),
        slice(1.7, 0.92, 0.16, 0.82),
        slice(3.1, 0.94, 0.2, 0.78),
        slice(4.1, 0.8, 0.2, 0.52),
      ],
      body,
    ),
    ...wheels(0.77, 0.33, 0.4, [0.5, 3.2]),
    ...hull(
      [
        [2.3, [0.6, 1.14], [0.6, 1.18]],
        [2.7, [0.78, 0.76], [0.78, 0.8]],
      ],
      screen,
    ),
    ...[-0.36, 0.36].flatMap((x) =>
      hull(
        [
          [0.6, [0.14, 0.8], [0.08, 0.87]],
          [1.3, [0.24, 0.8], [0.13, 1]],
        ],
        paint,
        x,
      ),
    ),
    ...[-0.88, 0.88].flatMap((x) => box([x, 0.8, 2.3], [0.2, 0.12, 0.08], paint)),
    ...ball([-0.36, 1.14, 1.65], 0.17, ([x], light) => (Math.abs(x + 0.36) < 0.04 ? RED : light > 0.3 ? WHITE : STEEL)),
    ...ball([0.36, 1.09, 1.65], 0.14, fur),
    ...[0.27, 0.45].flatMap((x) =>
      hull(
        [
          [1.6, [0.06, 1.15], [0.01, 1.33]],
          [1.66, [0.06, 1.15], [0.01, 1.33]],
        ],
        fur,
        x,
      ),
    ),
  ];
}

interface Shape {
  half: number;
  waist: number;
  roof: number;
  /** Where the cabin meets the body at the back, and where its roof starts and ends. */
  cabin: [number, number, number];
}

function car(color: Color, { half, waist, roof, cabin }: Shape): Face[] {
  const paint = paintwork(color);
  const body: Skin = (at, light, normal) => {
    const [x, y] = [Math.abs(at[0]), at[1]];
    if (y < 0.42) return y < 0.33 ? BLACK : STEEL;
    if (at[2] < 0.02 && within(y, waist - 0.26, waist - 0.1) && x > half - 0.42)
      return x > half - 0.16 ? AMBER : "#e81828";
    if (at[2] < 0.02 && x < 0.2 && within(y, 0.48, 0.6)) return WHITE;
    return paint(at, light, normal);
  };
  const top: Skin = (at, light, normal) => {
    const side = Math.abs(normal[0]) > 0.7;
    const glazed = side ? within(at[2], cabin[1], cabin[2] + 0.2) : Math.abs(at[0]) < half - 0.26;
    if (!glazed || !within(at[1], waist + 0.06, roof - 0.07)) return paint(at, light, normal);
    return !side && at[1] > roof - 0.2 ? GLINT : GLASS;
  };
  const lower = (z: number, height: number): Slice => [
    z,
    [half - 0.06, 0.24],
    [half, height - 0.14],
    [half - 0.1, height],
  ];
  const upper = (z: number, height: number, inset: number): Slice => [
    z,
    [half - 0.1, waist - 0.02],
    [half - inset, height],
  ];
  return [
    ...hull([lower(0, waist - 0.04), lower(0.15, waist), lower(3.9, waist - 0.1)], body),
    ...hull(
      [
        upper(cabin[0], waist, 0.11),
        upper(cabin[1], roof, 0.22),
        upper(cabin[2], roof, 0.22),
        upper(cabin[2] + 0.6, waist, 0.11),
      ],
      top,
    ),
    ...wheels(half - 0.13, 0.32, 0.28, [0.6, 3.1]),
  ];
}

export const saloon = (color: Color): Face[] =>
  car(color, { half: 0.9, waist: 0.88, roof: 1.36, cabin: [0.6, 1.2, 2.4] });
export const coupe = (color: Color): Face[] =>
  car(color, { half: 0.92, waist: 0.82, roof: 1.2, cabin: [0.2, 1.5, 2.3] });
export const van = (color: Color): Face[] => car(color, { half: 0.92, waist: 1.1, roof: 1.8, cabin: [0.05, 0.2, 3] });

export function lorry(color: Color): Face[] {
  const paint = shaded("#7c849c", "#c8ccd8", WHITE);
  const trailer: Skin = (at, light, normal) => {
    const [x, y, z] = [Math.abs(at[0]), at[1], at[2]];
    if (z < 0.02 && (x < 0.025 || x > 1.02 || !within(y, 0.82, 2.62))) return "#7c849c";
    if (within(y, 1.5, 1.85) || within(y, 1.3, 1.4)) return z < 0.02 ? color : shade(color, 0.6);
    return paint(at, light, normal);
  };
  const bumper: Skin = ([x, y]) => (within(Math.abs(x), 0.6, 0.98) && y > 0.54 ? "#e81828" : RUBBER);
  return [
    ...box([0, 0.75, 0], [2.2, 1.95, 4.6], trailer),
    ...box([0, 0.45, 0.02], [2.1, 0.3, 4.4], bumper),
    ...wheels(0.8, 0.42, 0.5, [0.7, 3.8]),
  ];
}
