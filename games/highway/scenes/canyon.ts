import type { Prop } from "stripline/bake";
import { mesas, streaks, sun } from "../art/backdrops";
import { flowers, ripples, speck, stones, tufts } from "../art/ground";
import { balloon, telegraphPole, waterTower } from "../art/landmarks";
import { arch, boulder, butte, cactus } from "../art/nature";
import { between, gate, groundCover, route, row, type ScenePlan, scatter, shadowed, sized, warnings } from "./scene";

const SHADE = "#a86040";
const saguaro = shadowed({ picture: cactus(), width: 0.7, solid: 0.25 }, SHADE);
const rock: Prop = { picture: boulder(["#84302c", "#c05c34", "#f4a858"]), width: 0.8, solid: 0.85 };
const cliff: Prop = { picture: butte(104, 80, 1), width: 4.6, solid: 0.85 };
const spire: Prop = { picture: butte(52, 104, 2), width: 2.1, solid: 0.85 };
const span: Prop = { picture: arch(), width: 4.8 };
const pole: Prop = { picture: telegraphPole(), width: 0.45, solid: 0.15 };
const tank = shadowed({ picture: waterTower(), width: 1.3, solid: 0.8 }, SHADE, 1);
const desert = [saguaro, sized(saguaro, 1.4), sized(saguaro, 0.7), rock];
const walls = [sized(spire, 1.3), sized(spire, 1.7), sized(cliff, 0.8)];
const buttes = [cliff, sized(cliff, 1.5), spire];
const plain = [...scatter(buttes, 5.4, 10, 22, 5), ...scatter(buttes, -5.4, -10, 22, 6)];
const gorge = [...scatter(walls, 3.4, 4.4, 10, 7), ...scatter(walls, -3.4, -4.4, 10, 8)];
const scrub: Prop[] = [
  { picture: tufts(["#347858", "#6cac78"], SHADE), width: 0.55 },
  { picture: flowers(["#6c6c38", "#98984c"], ["#f8d040", "#98984c"], 3), width: 0.6 },
  { picture: stones(["#984030", "#e89050"], SHADE), width: 0.7 },
  { picture: ripples(["#c07840", "#f8d090"], 2), width: 0.9 },
];
const crack: Prop = { picture: ripples(["#6c5c5c", "#948078"], 4), width: 0.6 };

const pieces = route(
  [70, 0],
  [130, 3.4, 10],
  [120, -4, -6],
  [110, 4],
  [90, 0, 16],
  [140, -3.6, -20],
  [120, 3],
  [110, -4, 10],
  [110, 4, -10],
  [100, 0],
  [130, -3.4, 12],
  [130, 3.8],
  [140, -3, -12],
);

export const canyon: ScenePlan = {
  name: "CANYON",
  sky: ["#2878b8", "#90c8d0", "#f8d8a0"],
  heavens: [
    { picture: sun(20, ["#a8d0d0", "#e8e8c8", "#ffffff"]), x: 260, above: 50, period: 960 },
    { picture: streaks(["#e0f0e8", "#c0d8d0"], 2), above: 44, speed: 1.2 },
    { picture: balloon(14, "#f8f4ec", "#2868d8"), x: 100, above: 50, speed: 1.6, period: 330 },
    { picture: balloon(9, "#ffe040", "#e82838"), x: 205, above: 58, speed: 1.4, period: 270 },
    { picture: balloon(6, "#ffe040", "#38a868"), x: 150, above: 44, speed: 1.3, period: 190 },
  ],
  skyline: [
    { picture: mesas(52, ["#c89090", "#e8b098", "#e0a490"], 2) },
    { picture: mesas(32, ["#b06858", "#e09060", "#d08058"], 9), speed: 2.2 },
  ],
  limit: 2.2,
  surface: {
    land: ["#e09850", "#d88c48"],
    verge: ["#f0b870", "#e8ac68"],
    vergeWidth: 0.4,
    shoulder: ["#f8e8c8", "#a04830"],
    shoulderWidth: 0.1,
    road: ["#80706c", "#786864"],
    line: "#f8d040",
    lanes: 3,
  },
  pieces,
  objects: [
    ...[470, 500, 990, 1010, 1030, 1050, 1070, 1090, 1110].flatMap((at) => gate(span, at, 1.95, 0.9)),
    ...row(pole, 1.6, 18, 12, 420),
    ...row(pole, -1.6, 18, 1240),
    ...[130, 760, 1380].map((at) => ({ prop: tank, at, x: -2.8 })),
    ...scatter(desert, 1.8, 4, 18, 3),
    ...scatter(desert, -1.8, -4, 18, 4),
    ...between(0, 400, plain),
    ...between(400, 700, gorge),
    ...between(700, 900, plain),
    ...between(900, 1200, gorge),
    ...between(1200, 1650, plain),
    ...warnings(pieces),
  ],
  cover: groundCover(scatter(scrub, 1.5, 4, 3, 1), scatter(scrub, -1.5, -4, 3, 2), scatter([crack], -0.6, 0.6, 12, 3)),
  weather: { pictures: [speck("#f8e0b0", "#e0a868").scale(0.6)], count: 12, fall: 0 },
};
