import { hash, type Placement, type Prop } from "stripline/bake";
import { moon, skyline, stars } from "../art/backdrops";
import { neonSign, streetLight, towerBlock } from "../art/structures";
import { avenue, route, row, type ScenePlan } from "./scene";

const lamp: Prop = { picture: streetLight("#7078a0", "#ffd870"), foot: 33, width: 0.75, solid: 0.1 };
const motel: Prop = { picture: neonSign("MOTEL", "#ff2888", "#28d0f8"), width: 1.2, solid: 0.1 };
const diner: Prop = { picture: neonSign("DINER", "#f87818", "#ff2888"), width: 1.2, solid: 0.1 };
const blocks: Prop[] = [
  { picture: towerBlock(64, 134, "#303068", "#ff48a8", 1), width: 2.6 },
  { picture: towerBlock(80, 86, "#483060", "#28d0f8", 2), width: 3.2 },
  { picture: towerBlock(56, 110, "#204060", "#80f8a0", 3), width: 2.3 },
];

function street(x: number, from: number): Placement[] {
  return row(blocks[0], x, 24, from).map((place) => ({
    ...place,
    prop: blocks[Math.floor(hash(place.at) * blocks.length)],
    x: x * (1 + hash(place.at, 1) * 0.5),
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
    ...avenue(lamp, 1.4, 26),
    ...street(4, 30),
    ...street(-4, 42),
    ...[150, 640, 1160].map((at) => ({ prop: motel, at, x: 2 })),
    ...[390, 900, 1420].map((at) => ({ prop: diner, at, x: -2 })),
  ],
};
