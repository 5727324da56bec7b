import type { Placement, Prop } from "stripline/bake";
import { gulls, islands, settingSun, skyline, streaks } from "../art/backdrops";
import { post, ripples, speck } from "../art/ground";
import { airship, liner, windTurbine } from "../art/landmarks";
import { bridgeTower, hanger, sailboat } from "../art/structures";
import { avenue, groundCover, route, SCENE_LENGTH, type ScenePlan, scatter } from "./scene";

const SPAN = 198;
const HANGERS_PER_SPAN = 22;
const tower: Prop = { picture: bridgeTower(), width: 3.3 };
const boat: Prop = { picture: sailboat().tint("#50206090"), width: 1.3 };
const ship: Prop = { picture: liner(), width: 7 };
const turbine: Prop = { picture: windTurbine("#582060"), width: 3.6 };
const railing: Prop = { picture: post("#ff9858", "#701c40", "#fff0b0"), width: 0.055 };
const waves: Prop[] = [
  { picture: ripples(["#ffd070", "#f07868"], 5), width: 1.3 },
  { picture: ripples(["#c05888", "#402068"], 6), width: 1.5 },
];
const sheen: Prop = { picture: ripples(["#785068", "#905868"], 7), width: 0.8 };

/** From mid-span up to the tower, their tops trace the sag of the main cable. */
const hangers = Array.from({ length: HANGERS_PER_SPAN / 2 }, (_, i): Prop => {
  const height = Math.round(11 + 56 * (i / (HANGERS_PER_SPAN / 2 - 1)) ** 2);
  return { picture: hanger(height), width: 0.18 };
});

function span(start: number): Placement[] {
  return Array.from({ length: HANGERS_PER_SPAN }, (_, i) => {
    const [at, fromMiddle] = [start + (i * SPAN) / HANGERS_PER_SPAN, Math.min(i, HANGERS_PER_SPAN - i)];
    return fromMiddle < hangers.length ? avenue(hangers[fromMiddle], 1.42, 1, at, at + 1) : [{ prop: tower, at, x: 0 }];
  }).flat();
}

export const bridge: ScenePlan = {
  name: "BRIDGE",
  sky: ["#281860", "#c04078", "#ffa860"],
  heavens: [
    { picture: settingSun(), x: 175, period: 960 },
    { picture: streaks(["#702868", "#ff9878"], 5), above: 36, speed: 1.2 },
    { picture: airship(), x: 262, above: 66, speed: 1.4, period: 520 },
    { picture: gulls("#381850"), x: 150, above: 26, speed: 1.8, period: 280 },
  ],
  skyline: [
    { picture: skyline(26, "#c06068", [], 3).crop(0, 0, 130, 26), x: 330, period: 480 },
    { picture: islands(16, ["#884068", "#a85068", "#d87868"], 8), x: 40, speed: 1.4 },
  ],
  limit: 1.12,
  surface: {
    land: ["#683888", "#583080"],
    verge: ["#b87880", "#a86878"],
    vergeWidth: 0.42,
    shoulder: ["#ffd0a0", "#483050"],
    shoulderWidth: 0.08,
    road: ["#584460", "#503c58"],
    line: "#ffd0a0",
    lanes: 3,
  },
  pieces: route([140, 0, 8], [300, 1.1, 14], [320, -1.4], [280, 1.5, -10], [300, -1.2, -12], [200, 0.8]),
  objects: [
    ...Array.from({ length: Math.floor(SCENE_LENGTH / SPAN) }, (_, i) => span(30 + i * SPAN)).flat(),
    ...scatter([boat, boat, ship], 6, 12, 60, 9),
    ...scatter([boat], -3, -6, 90, 10),
    ...scatter([turbine], -6, -14, 40, 11),
  ],
  cover: groundCover(
    avenue(railing, 1.44, 3),
    scatter(waves, 2.5, 6, 4, 1),
    scatter(waves, -2.5, -6, 4, 2),
    scatter([sheen], -0.4, 0.4, 10, 3),
  ),
  weather: { pictures: [speck("#fff0b0", "#ff9858").scale(0.6)], count: 10, fall: 1, fireworks: 4 },
};
