import type { Prop } from "stripline/bake";
import { cumulus, mountains, treeLine } from "../art/backdrops";
import { dapple, flowers, post, ripples, speck, tufts } from "../art/ground";
import { hut } from "../art/landmarks";
import { birch, boulder, bower, maple, pine } from "../art/nature";
import { avenue, gate, groundCover, route, type ScenePlan, scatter, shadowed, sized, warnings } from "./scene";

const SHADE = "#184828";
const fir = shadowed({ picture: pine(), width: 1.45, solid: 0.12 }, SHADE);
const amber = shadowed(
  { picture: maple(["#702018", "#b84018", "#e88020", "#f8c040"]), width: 1.7, solid: 0.12 },
  SHADE,
);
const golden = shadowed({ picture: birch(["#907018", "#d8b020", "#f8e860"]), width: 1.1, solid: 0.12 }, SHADE);
const roof: Prop = { picture: bower(["#701828", "#b82828", "#f06030"]), width: 4.6 };
const cabin = shadowed({ picture: hut("#946038", "#744828", "#486078"), width: 1.5, solid: 0.8 }, SHADE, 1);
const rock: Prop = { picture: boulder(["#384858", "#687888", "#a8b8b8"]), width: 0.7, solid: 0.85 };
const roadside = [fir, sized(fir, 1.3), amber, sized(amber, 1.25), golden, golden, rock];
const deepWoods = [sized(fir, 1.7), sized(fir, 2.1), sized(amber, 1.7)];
const undergrowth: Prop[] = [
  { picture: tufts(["#4c9848", "#88c850"], SHADE), width: 0.6 },
  { picture: flowers(["#124834", "#1e6c40"], ["#b890f8", "#f8f4ec"], 4), width: 0.75 },
  { picture: flowers(["#702018", "#b84018"], ["#f8c040", "#e88020"], 5), width: 0.75 },
  { picture: ripples(["#e88020", "#b84018", "#f8c040"], 3), width: 0.6 },
];
const marker: Prop = { picture: post("#f8f4ec", "#a8b0a8", "#e82838"), width: 0.05 };
const leafShadow: Prop = { picture: dapple("#404854", 2), width: 1.1 };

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
    ...[420, 440, 460, 480, 500, 1100, 1120, 1140, 1160, 1180, 1200].flatMap((at) => gate(roof, at, 1.64, 0.2)),
    ...[240, 880, 1460].map((at) => ({ prop: cabin, at, x: 2.5 })),
    ...scatter(roadside, 1.9, 3.6, 9, 7),
    ...scatter(roadside, -1.9, -3.6, 9, 8),
    ...scatter(deepWoods, 4, 9, 15, 9),
    ...scatter(deepWoods, -4, -9, 15, 10),
    ...warnings(pieces),
  ],
  cover: groundCover(
    scatter(undergrowth, 1.55, 3.2, 4, 1),
    scatter(undergrowth, -1.55, -3.2, 4, 2),
    avenue(marker, 1.18, 21),
    scatter([leafShadow], -0.4, 0.4, 9, 3),
  ),
  weather: { pictures: [speck("#f8c040", "#e88020"), speck("#f06030", "#b82828")], count: 22, fall: 2, flutters: true },
};
