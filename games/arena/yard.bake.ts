// The yard and its props, which are rigs that never move.
import { bitmap, hash, Picture, Rig, shade, tune, type Vector } from "stripline/bake";

const TILE = 32;

export const paving = bitmap(
  [0, 1, 2].map(
    (kind) =>
      new Picture(TILE, TILE, (x, y) => {
        if (x === 0 || y === 0) return "#b09078";
        const stone = ["#e0c8a0", "#d8bc94", "#d8a080"][kind];
        return shade(stone, x === 1 || y === 1 ? 1.08 : hash(x, y, kind) < 0.03 ? 0.92 : 1);
      }),
  ),
  { format: "rgb565" },
);

export const [COLUMNS, ROWS] = [10, 7];
export const cells = Uint8Array.from({ length: COLUMNS * ROWS }, (_, i) => {
  const [x, y] = [i % COLUMNS, Math.floor(i / COLUMNS)];
  return Math.abs(x - 4.5) + Math.abs(y - 3) < 2 ? 2 : (x + y) & 1;
});

export const wall = bitmap(
  new Picture(COLUMNS * TILE, 32, (x, y) => {
    if (y < 18) return "#283048";
    if (y < 20) return "#98a0b8";
    const [course, along] = [(y - 20) >> 2, x + ((y - 20) & 4) * 2];
    return y % 4 === 3 || along % 16 === 0 ? "#485070" : hash(along >> 4, course) < 0.5 ? "#687090" : "#788098";
  }),
  { format: "rgb565" },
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
    { from: "crown", to: `bend${i}`, radius: 2.6, color: "#48b050", shadow: false },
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
