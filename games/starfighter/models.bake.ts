import { loadObj, Model, mesh, ramp, ring, tune, type Vector } from "stripline/bake";

export const ship = mesh(loadObj("ship.obj"));

const EYE = { color: "#ffe040", glow: 1 };
const ARMOR = { color: "#fff0e8", glow: 0.8 };
const DARK = { color: "#383058", glow: 0.6 };
const CRIMSON = { color: "#f83058", glow: 0.75 };

/** A flat triangle that shows from both sides. */
const fin = (a: Vector, b: Vector, c: Vector): Model => new Model().polygon([a, b, c], { ...CRIMSON, twoSided: true });

export const drone = mesh(
  new Model()
    .loft([[[1.3, -0.1, -1.1]], ring(3, 0.5, 1.9, [1.5, 0, 0.2]), [[1.5, 0, 0.7]]], CRIMSON)
    .polygon(
      [
        [0.4, 0.25, 0],
        [0.4, -0.25, 0],
        [1.4, 0, 0.2],
      ],
      DARK,
    )
    .mirror()
    .loft([[[0, 0, -0.8]], ring(4, 0.7, 0.6, [0, 0, -0.6]), ring(4, 1.5, 1.3, [0, 0, 0])], (band) =>
      band ? DARK : EYE,
    ),
);

/** An engine of the carrier, whose intake glows. */
const pod = (x: number, y: number, size: number): Model =>
  new Model().loft(
    [ring(4, size * 0.6, size * 0.6, [x, y, -size]), ring(4, size, size, [x, y, 0]), [[x, y, size * 1.5]]],
    (band, side) => (side < 0 ? { color: "#ff80e0", glow: 1 } : band ? DARK : ARMOR),
  );

export const carrier = mesh(
  new Model()
    .add(pod(4.2, -0.6, 2.2))
    .loft(
      [
        [
          [2, 1.1, 0.4],
          [2, -0.9, 0.4],
          [2, 0, -1.2],
        ],
        [[7.4, 0.8, 0.6]],
      ],
      ARMOR,
    )
    .add(fin([1, 1.4, -0.5], [2.8, 4, 1.5], [0.6, 1.4, 2]))
    .add(fin([6.2, 0.8, 0.4], [8.2, 3.2, 1.5], [7.6, -1.6, 0.4]))
    .mirror()
    .loft(
      [[[0, 0, -3.2]], ring(8, 1.8, 1.8, [0, 0, -2.6]), ring(8, 3, 2.6, [0, 0, -2.2]), ring(8, 5.2, 3.8, [0, 0, 0])],
      (band, side) => (band === 0 ? EYE : band === 1 ? DARK : side & 1 ? CRIMSON : ARMOR),
    ),
);

export const wreckage = mesh(
  new Model().loft([ring(3, 0.5, 0.25, [0, 0, -0.1]), [[0.1, 0, 0.3]]], (_, side) => (side ? DARK : CRIMSON)),
);

function hoop(): Model {
  const [inner, outer] = [ring(8, 3.6, 3.6, [0, 0, 0]), ring(8, 4.5, 4.5, [0, 0, 0])];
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
