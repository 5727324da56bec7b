import type { Prop } from "stripline/bake";
import { cumulus, mountains, treeLine } from "../art/backdrops";
import { boulder, maple, pine } from "../art/nature";
import { route, type ScenePlan, scatter, warnings } from "./scene";

const fir: Prop = { picture: pine(), width: 1.45, solid: 0.12 };
const amber: Prop = { picture: maple(["#702018", "#b84018", "#e88020", "#f8c040"]), width: 1.7, solid: 0.12 };
const rock: Prop = { picture: boulder(["#384858", "#687888", "#a8b8b8"]), width: 0.7, solid: 0.85 };

const pieces = route(
  [60, 0],
  [130, 0, 26],
  [130, 2, -30],
  [110, -2.4, 22],
  [90, 0, -16],
  [70, 0, 9],
  [70, 0, -9],
  [170, 3, 36],
  [160, -2.6, -40],
  [110, 0, 20],
  [130, -3, -16],
  [140, 2.4, 24],
  [150, 0, -26],
);

export const forest: ScenePlan = {
  name: "FOREST",
  sky: ["#3860a8", "#80b8d8", "#d0e8d8"],
  heavens: [{ picture: cumulus(90, ["#a8c0d8", "#d8e4e8", "#f8f8f0"], 7), x: 60, above: 56, period: 330 }],
  skyline: [
    { picture: mountains(78, 6, ["#6888b0", "#88a8c8", "#b8d0e8", "#ffffff"], 1), x: 170 },
    { picture: treeLine(26, "#78a8a0", 4), speed: 2.2 },
  ],
  limit: 2.2,
  surface: {
    land: ["#307838", "#287034"],
    verge: ["#70983c", "#689038"],
    vergeWidth: 0.35,
    shoulder: ["#e8e8d8", "#907858"],
    shoulderWidth: 0.08,
    road: ["#586068", "#505860"],
    line: "#e8e8d8",
    lanes: 3,
  },
  pieces,
  objects: [
    ...scatter([fir, fir, fir, fir, amber, amber, rock], 1.9, 6, 8, 7),
    ...scatter([fir, fir, fir, fir, amber, amber, rock], -1.9, -6, 8, 8),
    ...warnings(pieces),
  ],
};
