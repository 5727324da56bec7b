import { hash, loadObj, Model, mesh, ramp, ring, shade, tune, type Vector } from "stripline/bake";

export const ship = mesh(loadObj("ship.obj"));

export const REACH_LENGTH = 24;
const ROWS = 4;
/** From the middle of the river outward: how far across, and how high. */
const BANK = [
  [4.5, 0],
  [8.5, 0.8],
  [11.5, 6.5],
  [17, 9],
  [25, 17],
];
const ROCK = ["#f0c890", "#d87850", "#b85058", "#e89868"];

/** A length of canyon. All have the same ends, so any one can follow any other. */
function reach(seed: number): Model {
  const corner = (column: number, row: number): Vector => {
    const step = Math.abs(column) - 1;
    const jitter = (salt: number): number => hash(column * 3 + salt, row % ROWS, row % ROWS ? seed : 0) - 0.5;
    const z = (row / ROWS - 0.5) * REACH_LENGTH + jitter(2) * 4;
    if (step < 0) return [jitter(0) * 4, 0, z];
    const [x, y] = BANK[step];
    return [Math.sign(column) * (x + jitter(0) * (2 + step * 0.5)), y * (1 + jitter(1) * 0.7), z];
  };
  const model = new Model();
  for (let row = 0; row < ROWS; row++) {
    for (let column = -BANK.length; column < BANK.length; column++) {
      const [a, b] = [corner(column, row), corner(column + 1, row)];
      const [c, d] = [corner(column + 1, row + 1), corner(column, row + 1)];
      const band = Math.abs(column + 0.5) - 1.5;
      const halves =
        (row + column) & 1
          ? [
              [a, b, c],
              [a, c, d],
            ]
          : [
              [a, b, d],
              [b, c, d],
            ];
      halves.forEach((corners, half) => {
        const grain = hash(column * 2 + half, row, seed + 9);
        const water = { color: ramp(["#187898", "#38b0b8"], grain), glow: 1 };
        model.polygon(corners, band < 0 ? water : shade(ROCK[band], 0.92 + grain * 0.16));
      });
    }
  }
  return model;
}

export const reaches = [1, 2, 3].map((seed) => mesh(reach(seed)));

const upright = ([x, y, z]: Vector): Vector => [x, z, -y];

export const spire = mesh(
  new Model().add(
    new Model().loft(
      [ring(5, 3.6, 3.6, [0, 0, 0]), ring(5, 2, 2, [0.3, 0, 6]), [[0, 0, 10]]],
      (band) => ROCK[2 - band],
    ),
    upright,
  ),
);

const EYE = { color: "#ffe040", glow: 1 };

export const drone = mesh(
  new Model()
    .polygon(
      [
        [0.3, 0, -0.4],
        [1.5, 0.7, 0.2],
        [0.3, 0, 0.7],
      ],
      { color: "#f83058", glow: 0.8, twoSided: true },
    )
    .polygon(
      [
        [0.3, 0, -0.4],
        [1.1, -0.8, 0.2],
        [0.3, 0, 0.7],
      ],
      { color: "#901848", glow: 0.8, twoSided: true },
    )
    .mirror()
    .loft([[[0, 0, -1]], ring(4, 1.3, 1.1, [0, 0, 0]), [[0, 0, 1]]], (_, side) => (side % 3 ? "#282040" : EYE)),
);

export const carrier = mesh(
  new Model()
    .loft([[[4.6, -0.9, -3.5]], ring(4, 1.8, 2.4, [4.2, -0.6, 0]), [[4.2, -0.6, 3]]], { color: "#e82850", glow: 0.6 })
    .loft(
      [
        [[1.4, 0.6, -0.4]],
        [
          [3.8, -0.2, -0.6],
          [3.8, -0.8, 0.2],
          [3.8, -0.2, 1.4],
        ],
      ],
      "#8880a8",
    )
    .polygon(
      [
        [1, 1, -0.5],
        [2.6, 3.2, 1.5],
        [0.6, 1, 2],
      ],
      { color: "#e82850", glow: 0.6, twoSided: true },
    )
    .mirror()
    .loft([[[0, 0, -3]], ring(6, 1.7, 1.7, [0, 0, -2.4]), ring(6, 4.6, 3.4, [0, 0, 0]), [[0, 0, 4]]], (band) =>
      band === 0 ? EYE : { color: "#686090", glow: 0.5 },
    ),
);

function hoop(): Model {
  const [inner, outer] = [ring(6, 3.6, 3.6, [0, 0, 0]), ring(6, 4.5, 4.5, [0, 0, 0])];
  const model = new Model();
  inner.forEach((corner, i) => {
    const next = (i + 1) % inner.length;
    model.polygon([corner, inner[next], outer[next], outer[i]], { color: i & 1 ? "#fff8c0" : "#ffc820", glow: 1 });
  });
  return model;
}

export const ringOfRepair = mesh(hoop());

const dart = (color: string, width: number, length: number): Model =>
  new Model().loft([[[0, 0, -length]], ring(3, width, width, [0, 0, 0]), [[0, 0, length]]], (_, side) => ({
    color: side ? color : "#fff",
    glow: 1,
  }));

export const laser = mesh(new Model().add(dart("#50ff90", 0.5, 2.2), ([x, y, z]) => [x + 0.5, y, z]).mirror());
export const plasma = mesh(dart("#ff40c0", 1.1, 0.6));

/** Shards on a unit sphere. Growing it makes them fly apart. */
function shards(): Model {
  const model = new Model();
  for (let i = 0; i < 10; i++) {
    const [angle, far] = [i * 2.4, 0.3 + 0.07 * i];
    const at = (turn: number, out: number): Vector => [Math.cos(angle + turn) * out, Math.sin(angle + turn) * out, 0];
    const color = ramp(["#fff", "#ffe040", "#ff6020"], i / 9);
    model.polygon([at(0, far - 0.25), at(0.22, far), at(-0.1, far + 0.12)], { color, glow: 1, twoSided: true });
  }
  return model;
}

export const burst = mesh(shards());

export const chime = tune("E5 B5 E6:2", { beat: 50 });
export const victory = tune("G4 C5 E5 G5:2 E5 G5:4");
export const defeat = tune("E4 D4 C4 B3>E3:4");
