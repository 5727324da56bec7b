// The canyon is a few small meshes, each drawn many times over. A bank is made for the right, and turned for the left.
import { type Color, hash, type Material, Model, mesh, ramp, ring, shade, type Vector } from "stripline/bake";

export const REACH_LENGTH = 24;

/** From the water outward: how far across, and how high. */
type Profile = [x: number, y: number][];
type Paint = (band: number, row: number, grain: number) => Material;

const glowing = (color: Color, glow = 1): Material => ({ color, glow });
const upright = (model: Model): Model => new Model().add(model, ([x, y, z]) => [x, z, -y]);

/** Stretches a profile along a reach. Its ends are never roughened, so any one can follow any other. */
function ground(profile: Profile, rows: number, roughness: number, seed: number, paint: Paint): Model {
  const corner = (column: number, row: number): Vector => {
    const jitter = (salt: number): number => (row % rows ? (hash(column * 3 + salt, row, seed) - 0.5) * roughness : 0);
    const [x, y] = profile[column];
    return [x + jitter(0) * (2 + y / 5), y * (1 + jitter(1) * 0.5), (row / rows - 0.5) * REACH_LENGTH + jitter(2) * 3];
  };
  const model = new Model();
  for (let row = 0; row < rows; row++) {
    for (let band = 0; band < profile.length - 1; band++) {
      const quad = [corner(band, row), corner(band + 1, row), corner(band + 1, row + 1), corner(band, row + 1)];
      // The diagonals alternate, like the squares of a chessboard.
      for (const half of [0, 2]) {
        const corners = [0, 1, 2].map((i) => quad[(i + half + ((row + band) & 1)) % 4]);
        model.polygon(corners, paint(band, row, hash(band * 4 + half, row, seed + 9)));
      }
    }
  }
  return model;
}

const RIVER: Profile = [-7, -2, 2, 7].map((x) => [x, 0]);
const river = (colors: Color[]) => mesh(ground(RIVER, 3, 0.8, 4, (_, __, grain) => glowing(ramp(colors, grain))));

// biome-ignore format: a point to a column reads as the slope that it is
const CLIFFS: Profile = [[4.6, 0], [6.4, 0.4], [10, 0.9], [11.4, 4], [12, 7], [15.5, 7.6], [17.5, 12], [24, 15]];

function cliffs(strata: Color[], seed: number, waterfall?: Color[]) {
  const paint: Paint = (band, row, grain) =>
    waterfall && row === 1 && band < 6
      ? glowing(ramp(waterfall, band < 2 ? grain / 2 : grain))
      : shade(strata[band], 0.9 + grain * 0.2);
  return mesh(ground(CLIFFS, 4, 1, seed, paint));
}

/** The cliffs, paved over and lined with lights. */
function ramparts() {
  // biome-ignore format: as above
  const profile: Profile = [[4.6, 0], [5.2, 0.15], [10, 0.9], [11.2, 3.6], [11.5, 4.4], [12, 7], [15.5, 7.6], [17.5, 12], [24, 15]];
  const paint: Paint = (band, row) => {
    if (band === 0) return glowing(row === 1 ? "#182848" : "#ffe890");
    if (band === 3) return glowing(row === 1 ? "#182848" : "#58c8f0");
    return glowing(shade("#486890", 0.7 + ((row + band) % 3) * 0.15), 0.6);
  };
  return mesh(ground(profile, 3, 0, 0, paint));
}

function palm(): Model {
  const model = upright(new Model().loft([ring(3, 0.7, 0.7, [0, 0, 0]), [[0.4, 0, 4.2]]], "#905838"));
  for (let i = 0; i < 6; i++) {
    const at = (turn: number, out: number, y: number): Vector => {
      const angle = (i * Math.PI) / 3 + turn;
      return [0.4 + Math.cos(angle) * out, y, Math.sin(angle) * out];
    };
    const leaf = { color: i & 1 ? "#28a058" : "#70d058", glow: 0.7, twoSided: true };
    model.polygon([at(0, 0, 3.8), at(0.35, 1.3, 4.3), at(0, 2.3, 3)], leaf);
  }
  return model;
}

function crystals(colors: Color[]): Model {
  const shard = (lean: number, tall: number): Vector[][] => [
    ring(4, 0.7, 0.7, [0, 0, 0]),
    ring(4, tall * 0.3, tall * 0.3, [lean * 0.7, 0, tall * 0.7]),
    [[lean, 0, tall]],
  ];
  const paint = (band: number, side: number): Material => glowing(colors[band + (side & 1)]);
  return upright(new Model().loft(shard(0.5, 5), paint).loft(shard(-1.8, 2.8), paint));
}

function beacon(): Model {
  const slice = (width: number, height: number): Vector[] => ring(4, width, width, [0, 0, height]);
  const skin = [glowing("#486890", 0.6), glowing("#80ffd8"), glowing("#88a8c8", 0.6)];
  return upright(new Model().loft([slice(2, 0), slice(1, 4.4), slice(2.4, 5.2), [[0, 0, 7]]], (band) => skin[band]));
}

/** A bridge from cliff to cliff, well above the ship. */
function arch(roughness: number, paint: (band: number, side: number) => Material): Model {
  const sections = Array.from({ length: 7 }, (_, i) => {
    const angle = (i * Math.PI) / 6;
    const thickness = 1.3 + roughness * (hash(i) + Math.abs(i - 3) / 3);
    return ring(4, thickness * 2, thickness * 2, [0, 0, 0]).map(
      ([along, out]): Vector => [Math.cos(angle) * (13 + out), 3 + Math.sin(angle) * (10.5 + out), along],
    );
  });
  return new Model().loft(sections, paint);
}

const SANDSTONE = ["#f8d8a0", "#58b050", "#d87850", "#b85058", "#60a848", "#e89868", "#f0b078"];
const ICE = ["#e8f8ff", "#b8d0f0", "#5878d0", "#78b0e8", "#f0f8ff", "#7088d8", "#ffffff"];
const stoneArch = mesh(arch(0.8, (band, side) => shade(SANDSTONE[2], 0.85 + hash(band, side) * 0.35)));
const steelArch = mesh(
  arch(0, (band, side) => (side === 2 && band & 1 ? glowing("#50f0ff") : glowing("#587098", 0.6))),
);

/** From the start of the canyon to its end, where the last goes on for ever. `from` counts reaches. */
export const zones = [
  {
    from: 0,
    floor: river(["#107098", "#28a8c0", "#68d8d0"]),
    banks: [cliffs(SANDSTONE, 1), cliffs(SANDSTONE, 2, ["#40b8d8", "#e8ffff"])],
    prop: mesh(palm()),
    arch: stoneArch,
  },
  {
    from: 11,
    floor: river(["#183078", "#2860b0", "#88c8f0"]),
    banks: [cliffs(ICE, 3)],
    prop: mesh(crystals(["#9038d8", "#f060e0", "#ffc8ff"])),
    arch: steelArch,
  },
  {
    from: 19,
    floor: river(["#701028", "#c83018", "#ff8828"]),
    banks: [ramparts()],
    prop: mesh(beacon()),
    arch: steelArch,
  },
];

export const spire = mesh(
  upright(
    new Model().loft(
      [ring(5, 4.2, 4.2, [0, 0, 0]), ring(5, 2.6, 2.6, [0, 0, 2.5]), ring(5, 2, 2, [0.3, 0, 6.5]), [[0, 0, 10]]],
      (band) => glowing(["#b85058", "#d87850", "#f0b078"][band], 0.55),
    ),
  ),
);
