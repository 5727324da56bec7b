import type { Prop } from "stripline/bake";
import { mesas, streaks, sun } from "../art/backdrops";
import { arch, boulder, butte, cactus } from "../art/nature";
import { gate, route, type ScenePlan, scatter, warnings } from "./scene";

const saguaro: Prop = { picture: cactus(), width: 0.7, solid: 0.25 };
const rock: Prop = { picture: boulder(["#84302c", "#c05c34", "#f4a858"]), width: 0.8, solid: 0.85 };
const cliff: Prop = { picture: butte(104, 80, 1), width: 4.6, solid: 0.85 };
const spire: Prop = { picture: butte(52, 104, 2), width: 2.1, solid: 0.85 };
const span: Prop = { picture: arch(), width: 4.8 };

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
    ...[470, 1030, 1070, 1110].flatMap((at) => gate(span, at, 1.95, 0.9)),
    ...scatter([saguaro, saguaro, rock], 1.8, 4, 22, 3),
    ...scatter([saguaro, saguaro, rock], -1.8, -4, 22, 4),
    ...scatter([cliff, cliff, spire], 4.2, 9, 26, 5),
    ...scatter([cliff, cliff, spire], -4.2, -9, 26, 6),
    ...warnings(pieces),
  ],
};
