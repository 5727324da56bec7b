export default {
  project(g) {
    const n = g.int(0, 40);
    const reach = 1 << g.int(8, 30);
    const component = () => (g.chance(0.05) ? g.pick([-65536, 65536, 0]) : g.int(-65536, 65536));
    const coordinate = () => (g.chance(0.2) ? g.int(-9, 9) << 15 : g.int(-reach, reach));
    return {
      cam: Int32Array.of(
        ...g.array("int32", 3, coordinate),
        ...g.array("int32", 8, component),
        g.int(1, g.pick([255, 2000]) << 16),
        g.x() << 16,
        g.y() << 16,
        g.int(0, 1 << g.int(8, 17)),
      ),
      pts: g.array("int32", n * 3, coordinate),
      n,
    };
  },
  fill_triangles(g) {
    const n = g.int(0, 12);
    const [x_off, y_off] = [0, 1].map(() => g.pick([0, 0, g.int(-20, 20), g.int(-32800, 32800)]));
    const spread = g.pick([1, 1, 1, 4, 900]);
    const corner = (i) => (i & 1 ? g.y() & g.pick([-1, -8]) : g.x()) * g.pick([1, spread, -spread]);
    const verts = g.array("int16", n * 6, (i) => corner(i) - (i & 1 ? y_off : x_off));
    return { verts, colors: g.array("uint16", n), n, x_off, y_off };
  },
};
