import { Model, mesh } from "../../../sdk/bake/index.ts";

const units = (g, reach) => g.int(-reach << 16, reach << 16);
const angle = (g) => (g.chance(0.3) ? 0 : units(g, 4));

function camera(g) {
  const table = new Int32Array(30);
  const [x, y] = [g.width >> 1, g.height >> 1];
  table.set([0, g.pick([10, 40, 2047]), x, y, x, y, g.int(1, 1 << 16), g.int(2, 30) << 16, g.int(0, 30) << 16]);
  table.set([g.paint(), g.paint(), g.int(0, 32), 37837, 37837, -37837], 9);
  const pose = { x: units(g, 1), y: units(g, 1), z: units(g, 1), yaw: units(g, 1) >> 2, pitch: 0, roll: angle(g) };
  return g.call("camera_aim", { camera: table, ...pose }).camera;
}

function placedMesh(g) {
  const corner = () => [0, 1, 2].map(() => g.int(-300, 300) / 100);
  const model = new Model().box([-1, -1, -1], [1, 2, 1], g.int(0, 0xffff));
  for (let i = g.int(0, 14); i > 0; i--) {
    model.polygon([corner(), corner(), corner()], { color: g.int(0, 0xffff), glow: g.pick([0, 0, 0.7, 1]) });
  }
  return {
    camera: camera(g),
    queue: new Int32Array(g.pick([400, 400, 23])),
    mesh: mesh(model),
    x: units(g, 3),
    y: units(g, 3),
    z: units(g, 6) + (4 << 16),
    yaw: angle(g),
    pitch: angle(g),
    roll: angle(g),
    scale: g.int(0, g.pick([2, 2, 90]) << 16),
    tint: g.chance(0.3) ? g.paint() : 0,
  };
}

function blocks(g) {
  const n = g.int(0, 12);
  const place = () => g.int(-1, 2) * 256 + (g.chance(0.2) ? g.int(0, 255) : 0);
  const item = () => [
    place(),
    place(),
    g.int(-1, 3) * 4,
    g.int(-1, 4) * 4,
    g.pick([-1, -1, -1, -2, 0]),
    g.word(),
    0,
    g.word(),
  ];
  const items = Int16Array.from(Array.from({ length: n }, item).flat());
  return { grid: Int32Array.of(g.x(), g.y(), g.int(1, 14), g.int(1, 9)), items, n };
}

const POINTS = 6;
const pose = (g) => g.array("int16", POINTS * 3, () => g.int(-900, 900));

export default {
  camera_project: (g) => ({ camera: camera(g), pts: g.array("int32", 30, () => units(g, 9)), n: 10 }),
  mesh_add: placedMesh,
  mesh_draw(g) {
    const placed = placedMesh(g);
    const { camera, queue } = g.call("mesh_add", placed) ?? placed;
    return { camera, queue };
  },
  iso_draw: blocks,
  iso_emit: blocks,
  pose_blend(g) {
    const [points, frames] = [g.int(0, POINTS), g.int(1, 5)];
    const indices = g.array("int16", points, () => g.int(0, POINTS - 1));
    const animation = Int16Array.of(points, frames, g.int(0, 3), ...indices, ...g.array("int16", points * frames * 3));
    return { pose: pose(g), animation, time: units(g, 2), weight: g.pick([65536, units(g, 2)]) };
  },
  skeleton(g) {
    const piece = () => [g.int(0, POINTS - 1), g.int(0, POINTS - 1), g.int(0, 400), g.word(), g.int(-200, 200)];
    const pieces = Int16Array.from(Array.from({ length: g.int(0, 9) }, piece).flat());
    const lean = { lean_x: units(g, 1), lean_y: units(g, 1) };
    return { pose: pose(g), pieces, scale: g.int(0, 3 << 16), ...lean, tint: g.chance(0.3) ? g.paint() : 0 };
  },
};
