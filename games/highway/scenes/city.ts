import { hash, type Placement, type Prop } from "stripline/bake";
import { moon, skyline, stars } from "../art/backdrops";
import { pool, post, raindrop, ripples } from "../art/ground";
import { neonHoop, skyscraper, viaduct } from "../art/landmarks";
import { neonSign, streetLight, towerBlock } from "../art/structures";
import { avenue, gate, groundCover, route, row, type ScenePlan, scatter, sized } from "./scene";

const lamp: Prop = { picture: streetLight("#7078a0", "#ffd870"), foot: 33, width: 0.75, solid: 0.1 };
const motel: Prop = { picture: neonSign("MOTEL", "#ff2888", "#28d0f8"), width: 1.2, solid: 0.1 };
const diner: Prop = { picture: neonSign("DINER", "#f87818", "#ff2888"), width: 1.2, solid: 0.1 };
const blocks: Prop[] = [
  { picture: towerBlock(64, 134, "#303068", "#ff48a8", 1), width: 2.6 },
  { picture: towerBlock(80, 86, "#483060", "#28d0f8", 2), width: 3.2 },
  { picture: towerBlock(56, 110, "#204060", "#80f8a0", 3), width: 2.3 },
];
const tower: Prop = { picture: skyscraper("#182858", "#28d0f8"), width: 3.4 };
const towers = [tower, sized(tower, 0.75)];
const [pinkHoop, blueHoop] = ["#ff48a8", "#28d0f8"].map((color): Prop => ({ picture: neonHoop(color), width: 2.7 }));
const railway: Prop = { picture: viaduct(), width: 8.4 };
const lamplight: Prop = { picture: pool(["#403850", "#605058", "#887060"]), width: 0.8 };
const bollard: Prop = { picture: post("#7078a0", "#383868", "#80f8f0"), width: 0.045 };
const reflections: Prop[] = [
  { picture: ripples(["#682860", "#a03880"], 8), width: 0.45 },
  { picture: ripples(["#204870", "#2878a0"], 9), width: 0.45 },
];

function tunnel(from: number, to: number): Placement[] {
  return [...row(pinkHoop, 0, 16, from, to), ...row(blueHoop, 0, 16, from + 8, to)];
}

function street(x: number, from: number): Placement[] {
  return row(blocks[0], x, 17, from).map((place) => ({
    ...place,
    prop: blocks[Math.floor(hash(place.at) * blocks.length)],
    x: x * (1 + hash(place.at, 1) * 0.3),
  }));
}

export const city: ScenePlan = {
  name: "CITY",
  sky: ["#040418", "#101048", "#482878"],
  heavens: [
    { picture: stars(), above: 28 },
    { picture: moon(), x: 215, above: 66, period: 960 },
  ],
  skyline: [
    { picture: skyline(72, "#282060", [], 5) },
    { picture: skyline(50, "#141038", ["#c8a058", "#c8a058", "#60a0c8"], 1), speed: 2.2 },
  ],
  limit: 2,
  surface: {
    land: ["#181830", "#141428"],
    verge: ["#484468", "#403c60"],
    vergeWidth: 1,
    shoulder: ["#28d0f8", "#ff48a8"],
    shoulderWidth: 0.05,
    road: ["#282840", "#202038"],
    line: "#d8d8f8",
    lanes: 3,
  },
  pieces: route(
    [120, 0],
    [130, 2.8],
    [120, 0, 10],
    [130, -3.2, -10],
    [160, 0],
    [110, -2.6],
    [110, 3.2],
    [150, 0, 14],
    [140, 2.4, -14],
    [120, 0],
    [150, -2.8],
  ),
  objects: [
    ...avenue(lamp, 1.4, 21),
    ...street(3.7, 30),
    ...street(-3.7, 37),
    ...scatter(towers, 6, 12, 56, 1),
    ...scatter(towers, -6, -12, 56, 2),
    ...tunnel(280, 480),
    ...tunnel(940, 1140),
    ...[170, 600, 760, 1270, 1520].flatMap((at) => gate(railway, at, 1.55, 0.28)),
    ...row(motel, 2.2, 110, 60),
    ...row(diner, -2.2, 110, 115).map((place) => ({ ...place, mirrored: false })),
  ],
  cover: groundCover(
    avenue(lamplight, 0.9, 21),
    avenue(bollard, 1.16, 9),
    scatter(reflections, 0.2, 1.9, 7, 3),
    scatter(reflections, -0.2, -1.9, 7, 4),
  ),
  weather: { pictures: [raindrop("#8090c8")], count: 26, fall: 14 },
};
