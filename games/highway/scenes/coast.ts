import type { Prop } from "stripline/bake";
import { cumulus, gulls, islands, mountains, sun } from "../art/backdrops";
import { dapple, flowers, ripples, speck, tufts } from "../art/ground";
import { balloon, bunting, grandstand, hotel, hut, parasol } from "../art/landmarks";
import { bush, palm } from "../art/nature";
import { billboard, gantry, lighthouse, sailboat } from "../art/structures";
import { between, gate, groundCover, route, row, type ScenePlan, scatter, shadowed, sized, warnings } from "./scene";

const CLOUD = ["#a8d0f0", "#d0e8f8", "#ffffff"];
const LEAVES = ["#14683c", "#2c9c40"];
const SHADED_SAND = "#c8a878";
const tree = shadowed({ picture: palm(), foot: 52, width: 1.6, solid: 0.1 }, SHADED_SAND, 0.5);
const tallTree = sized(tree, 1.35);
const shrub: Prop = { picture: bush(["#0c4830", "#208840", "#7cd048"], "#ff7090"), width: 0.9 };
const sign: Prop = { picture: billboard(), width: 1.4, solid: 0.75 };
const boat: Prop = { picture: sailboat(), width: 1.3 };
const beacon: Prop = { picture: lighthouse(), width: 2.6 };
const stand: Prop = { picture: grandstand(), width: 2, solid: 0.9 };
const flags: Prop = { picture: bunting(), width: 3 };
const hotels: Prop[] = [
  { picture: hotel("#ffc0b8", "#20b0b0", 4), width: 2.8 },
  { picture: hotel("#fff0c8", "#ff7090", 7), width: 3 },
];
const beachHut = shadowed({ picture: hut("#f8f4ec", "#28a8f0", "#e82838"), width: 0.7, solid: 0.8 }, SHADED_SAND, 1);
const parasols = ["#e82838", "#f8a010"].map((color) => shadowed({ picture: parasol(color), width: 0.45 }, SHADED_SAND));
const beds: Prop[] = [
  { picture: flowers(LEAVES, ["#ff4878", "#ffb0c8"], 1), width: 0.7 },
  { picture: flowers(LEAVES, ["#ffe040", "#ffffff"], 2), width: 0.7 },
];
const duneGrass: Prop = { picture: tufts(["#689838", "#98c048"], SHADED_SAND), width: 0.4 };
const surf: Prop = { picture: ripples(["#ffffff", "#90e0f8"], 1), width: 1.3 };
const palmShadow: Prop = { picture: dapple("#545870", 1), foot: 0, width: 1 };

const pieces = route(
  [110, 0],
  [170, -2],
  [140, 2.2, 8],
  [120, 0, -8],
  [200, -2.6],
  [150, 3, 12],
  [130, 0, -12],
  [160, -3],
  [190, 2.6, 6],
  [150, -1.5, -6],
);

export const coast: ScenePlan = {
  name: "COAST",
  sky: ["#1058d8", "#48a8f8", "#c8f0f8"],
  heavens: [
    { picture: sun(17, ["#88c8f8", "#d0e8f0", "#fffce0"]), x: 70, above: 58, period: 960 },
    { picture: cumulus(120, CLOUD, 1), x: 240, above: 44, speed: 1.2, period: 420 },
    { picture: cumulus(64, CLOUD, 4), x: 110, above: 26, speed: 1.1, period: 290 },
    { picture: cumulus(44, CLOUD, 2), x: 20, above: 84, speed: 1.3, period: 230 },
    { picture: balloon(11, "#ffe040", "#e82838"), x: 128, above: 44, speed: 1.5, period: 370 },
    { picture: gulls("#ffffff"), x: 40, above: 30, speed: 1.8, period: 310 },
  ],
  skyline: [
    { picture: mountains(34, 5, ["#78a8d8", "#98c4e8"], 6), x: 200 },
    { picture: islands(24, ["#388888", "#58b088", "#e8e8c8"], 3), x: 420, speed: 2.2 },
  ],
  limit: 2.1,
  surface: {
    leftLand: ["#1888e0", "#1478d8"],
    land: ["#48b048", "#40a440"],
    verge: ["#f8e0a0", "#f0d490"],
    vergeWidth: 1.2,
    shoulder: ["#f8f8f0", "#e83038"],
    road: ["#787c88", "#707480"],
    line: "#f8f8f0",
    lanes: 3,
  },
  pieces,
  objects: [
    ...gate({ picture: gantry("START"), width: 2.9 }, 40, 1.35, 0.14),
    ...row(stand, 2.9, 12, 44, 130),
    ...[66, 86, 106, 126, 960, 980, 1000, 1020, 1040].map((at) => ({ prop: flags, at, x: 0 })),
    ...row(tree, 1.75, 14, 20),
    ...row(tallTree, -1.75, 21, 20),
    ...[200, 520, 900, 1400].map((at) => ({ prop: sign, at, x: 2.6 })),
    ...[420, 1480].map((at) => ({ prop: beacon, at, x: -5 })),
    ...between(130, 560, scatter(hotels, 4.4, 7, 15, 3)),
    ...between(560, 860, scatter([shrub, tallTree], 2.6, 6, 7, 1), row(beachHut, -2.1, 14)),
    ...between(860, 1650, scatter(hotels, 4.2, 7, 15, 4)),
    ...scatter([boat, sized(boat, 1.5)], -3.6, -10, 48, 2),
    ...warnings(pieces),
  ],
  cover: groundCover(
    scatter([...beds, sized(shrub, 0.7)], 1.6, 3.4, 3, 5),
    scatter([...parasols, duneGrass], -1.4, -2.2, 6, 6),
    scatter([surf], -2.8, -6, 4, 7),
    row(palmShadow, -1, 21, 20),
  ),
  weather: { pictures: [speck("#ffd0e0", "#ff7090")], count: 8, fall: 1, flutters: true },
};
