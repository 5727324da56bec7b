// The yard and its props, which are rigs that never move.
import { bitmap, type Color, hash, Picture, Rig, shade, tiled, tune, type Vector } from "stripline/bake";

const [WIDTH, TILE] = [320, 16];

function paving(x: number, y: number): Color {
  const [u, v] = [x % 32, y % 32];
  if (u === 0 || v === 0) return "#b09078";
  const stone = ((x >> 5) + (y >> 5)) & 1 ? "#e0c8a0" : "#d8bc94";
  return shade(stone, u === 1 || v === 1 ? 1.08 : hash(u, v) < 0.03 ? 0.92 : 1);
}

/** Lawn along the foot of the wall and in the near corners, and a mosaic sun in the middle. */
function ground(x: number, y: number): Color {
  const [dx, dy] = [Math.abs(x - 159.5), Math.abs(y - 111.5)];
  const lawn = Math.max(16 - y, y > 144 ? 63 - Math.hypot(160 - dx, 208 - y) : -9);
  if (lawn > 2) return shade("#68b058", hash(x % TILE, y % TILE, 1) < 0.12 ? 0.85 : 1);
  if (lawn > 0) return lawn > 1 ? "#487848" : "#f0e0c0";
  const radius = Math.hypot(dx, dy);
  if (radius > 47) return paving(x, y);
  if (radius > 39) return radius > 45 || radius < 41 ? "#f0e0c0" : "#68a8a8";
  const ray = Math.abs(((Math.atan2(dy, dx) / (Math.PI / 4)) % 1) - 0.5);
  return radius < 10 ? "#f0e0c0" : radius < 14 + ray * 46 ? "#e8b060" : "#d09878";
}

export const floor = tiled(new Picture(WIDTH, 208, ground), TILE, { format: "pal8" });

export const wall = bitmap(
  new Picture(WIDTH, TILE, (x, y) => {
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
