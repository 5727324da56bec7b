// The yard and its props, which are rigs that never move.
import { bitmap, hash, Picture, Rig, rgb565, tune, type Vector } from "stripline/bake";

const WIDTH = 320;
const SLAB = 32;

/** Every other slab, then the joints, as left, right, top, bottom and colour. */
const slabs: number[][] = [];
for (let y = 48; y < 240; y += SLAB) {
  for (let x = y % 64 === 48 ? 0 : SLAB; x < WIDTH; x += 2 * SLAB)
    slabs.push([x, x + SLAB, y, y + SLAB, rgb565("#d8bc94")]);
}
for (const [color, offset] of [
  ["#b09078", 0],
  ["#f0d8b0", 1],
] as const) {
  for (let y = 48 + offset; y < 240; y += SLAB) slabs.push([0, WIDTH, y, y + 1, rgb565(color)]);
}
for (let x = SLAB; x < WIDTH; x += SLAB) slabs.push([x, x + 1, 48, 240, rgb565("#b09078")]);

const column = (i: number): Uint16Array => Uint16Array.from(slabs, (slab) => slab[i]);
export const paving = { lefts: column(0), rights: column(1), tops: column(2), bottoms: column(3), colors: column(4) };

/** The mosaic's eight rays about (0, 0), each a light and a dark triangle. */
export const rays = {
  corners: Int16Array.from(
    Array.from({ length: 16 }, (_, i) => {
      const at = (turn: number, radius: number): number[] =>
        [Math.cos, Math.sin].map((wave) => Math.round(wave((((i >> 1) + turn) * Math.PI) / 4) * radius));
      return [0, 0, ...at(0, 37), ...at(i & 1 ? 0.5 : -0.5, 16)];
    }).flat(),
  ),
  colors: Uint16Array.from({ length: 16 }, (_, i) => rgb565(i & 1 ? "#e8b060" : "#f0d090")),
};

export const wall = bitmap(
  new Picture(WIDTH, 16, (x, y) => {
    if (y < 4) return y < 3 ? "#a8b0c8" : "#485070";
    const along = x + (y & 4) * 2;
    return y % 4 === 3 || along % 16 === 0 ? "#485070" : hash(along >> 4, y >> 2) < 0.5 ? "#687090" : "#788098";
  }),
);

const FRONDS = [0, 1, 2, 3, 4];

const frondPoints = FRONDS.flatMap((i): [string, Vector][] => {
  const [x, y] = [Math.cos(i * 1.257 + 0.3), Math.sin(i * 1.257 + 0.3)];
  return [
    [`bend${i}`, [2 + x * 8, y * 6, 35]],
    [`tip${i}`, [2 + x * 16, y * 10, 29]],
  ];
});

export const palm = new Rig<string>({
  foot: [0, 0, 1],
  rim: [0, 0, 5],
  crown: [2, 0, 31],
  ...Object.fromEntries(frondPoints),
}).figure([
  { from: "foot", to: "rim", radius: 6.5, color: "#b85838" },
  { from: "rim", radius: 5, color: "#583028", shadow: false },
  { from: "rim", to: "crown", radius: 1.8, color: "#987048" },
  ...FRONDS.flatMap((i) => [
    { from: "crown", to: `bend${i}`, radius: 2.6, color: "#48b050" },
    { from: `bend${i}`, to: `tip${i}`, radius: 2.2, color: "#288848" },
  ]),
]);

export const bench = new Rig({
  leftFoot: [-12, 0, 0],
  rightFoot: [12, 0, 0],
  leftPost: [-12, -2, 13],
  rightPost: [12, -2, 13],
  leftSeat: [-13, 2, 6],
  rightSeat: [13, 2, 6],
}).figure([
  { from: "leftFoot", to: "leftPost", radius: 1.4, color: "#383850" },
  { from: "rightFoot", to: "rightPost", radius: 1.4, color: "#383850" },
  { from: "leftPost", to: "rightPost", radius: 2.4, color: "#a06038" },
  { from: "leftSeat", to: "rightSeat", radius: 3.2, color: "#c88048" },
]);

export const fanfare = tune("E5 E5 G5 B5:3", { beat: 90 });
export const dirge = tune("G4 F#4 F4 E4:4");
