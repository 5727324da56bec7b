import type { Prop } from "stripline/bake";
import { cumulus, islands, mountains, sun } from "../art/backdrops";
import { bush, palm } from "../art/nature";
import { billboard, gantry, lighthouse, sailboat } from "../art/structures";
import { gate, route, row, type ScenePlan, scatter, warnings } from "./scene";

const CLOUD = ["#a8d0f0", "#d0e8f8", "#ffffff"];
const tree: Prop = { picture: palm(), foot: 52, width: 1.6, solid: 0.1 };
const shrub: Prop = { picture: bush(["#0c4830", "#208840", "#7cd048"], "#ff7090"), width: 0.9 };
const sign: Prop = { picture: billboard(), width: 1.4, solid: 0.75 };
const boat: Prop = { picture: sailboat(), width: 1.3 };
const beacon: Prop = { picture: lighthouse(), width: 2.6 };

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
    ...row(tree, 1.75, 14, 20),
    ...row(tree, -1.75, 14, 20, 300),
    ...row(tree, -1.75, 14, 780, 1250),
    ...[200, 520, 900, 1400].map((at) => ({ prop: sign, at, x: 2.6 })),
    ...[420, 1480].map((at) => ({ prop: beacon, at, x: -5 })),
    ...scatter([shrub, shrub, tree], 2.8, 8, 16, 1),
    ...scatter([boat], -4, -12, 70, 2),
    ...warnings(pieces),
  ],
};
